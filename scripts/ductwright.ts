#!/usr/bin/env node
/**
 * The `ductwright` command.
 *
 * @module
 */
import process from "node:process";
import { runCommand } from "./run_command.ts";

process.exitCode = await runCommand(process.argv.slice(2), "ductwright");
