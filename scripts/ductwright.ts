#!/usr/bin/env node
/**
 * The `ductwright` command.
 *
 * @module
 */
import process from "node:process";

// The first to have `process.getBuiltinModule`.
const OLDEST_NODE = { major: 22, minor: 3 };

const [major, minor] = process.versions.node.split(".").map(Number);
if (major < OLDEST_NODE.major || major === OLDEST_NODE.major && minor < OLDEST_NODE.minor) {
  console.error(
    `error: Ductwright needs Node ${OLDEST_NODE.major}.${OLDEST_NODE.minor} or later, and this is ` +
      `Node ${process.versions.node}. Update Node, or use Deno.`,
  );
  process.exitCode = 2;
} else {
  // Loaded only now, because an older Node cannot even parse the library.
  const { runCommand } = await import("./run_command.ts");
  process.exitCode = await runCommand(process.argv.slice(2), "ductwright");
}
