import type * as Crypto from "node:crypto";
import type * as Fs from "node:fs";
import type * as Path from "node:path";
import type * as Readline from "node:readline";
import type * as Url from "node:url";
import type * as Threads from "node:worker_threads";
import type * as Zlib from "node:zlib";
import { Refusal } from "../model/errors.ts";

interface Builtins {
  crypto: typeof Crypto;
  fs: typeof Fs;
  path: typeof Path;
  readline: typeof Readline;
  url: typeof Url;
  worker_threads: typeof Threads;
  zlib: typeof Zlib;
}

/** A module of Deno's and Node's. It is fetched when used, so that the library also loads in a browser. */
export function builtin<Name extends keyof Builtins>(name: Name): Builtins[Name] {
  return globalThis.process.getBuiltinModule(`node:${name}`) as Builtins[Name];
}

/** The default export of a user's module, which must be a function. */
export async function importFunction<T>(path: string, what: string): Promise<T> {
  let module;
  try {
    module = await import(builtin("url").pathToFileURL(path).href);
  } catch (error) {
    throw new Refusal(`Cannot load the ${what} in ${path}: ${String(error).split("\n")[0]}`);
  }
  if (typeof module.default === "function") return module.default;
  throw new Refusal(`${path} has no ${what}. Give it a function as its default export.`);
}

/** The SHA-256 of some bytes or of a text's UTF-8, in hexadecimal. */
export function sha256(content: string | Uint8Array): string {
  return builtin("crypto").createHash("sha256").update(content).digest("hex");
}
