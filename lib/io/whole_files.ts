import type { Stats } from "node:fs";
import { Refusal } from "../model/errors.ts";
import { onFile } from "./files.ts";
import { builtin } from "./runtime.ts";

/** Refuses a path at which no file can be put, and gives the facts of the file that is there now. */
export function requireFilePath(path: string): Stats | undefined {
  // Only a shell reads ~ as the home folder. A real folder of that name is lost from view, and dangerous to delete.
  if (/^~[/\\]/.test(path)) throw new Refusal(`Cannot write ${path}: ~ is not expanded here. Give the whole path.`);
  const old = onFile("write", path, () => builtin("fs").statSync(path, { throwIfNoEntry: false }));
  if (old && !old.isFile()) throw new Refusal(`Cannot write ${path}: it is a folder or a device. Name a file.`);
  return old;
}

/** A file that appears under its name whole, or not at all. */
export class PendingFile {
  readonly #target: string;
  readonly #temporary: string;
  #descriptor: number | undefined;

  constructor(readonly path: string) {
    const fs = builtin("fs");
    const { dirname, join } = builtin("path");
    const old = requireFilePath(path);
    this.#target = old ? fs.realpathSync(path) : path;
    this.#temporary = join(dirname(this.#target), `.${crypto.randomUUID()}.tmp`);
    this.#descriptor = onFile("write", path, () => {
      fs.mkdirSync(dirname(this.#target), { recursive: true });
      return fs.openSync(this.#temporary, "wx", old && old.mode & 0o777);
    });
  }

  /** Adds to its end. */
  write(content: string | Uint8Array): void {
    onFile("write", this.path, () => builtin("fs").writeFileSync(this.#descriptor!, content));
  }

  /** Puts it in place. */
  commit(): void {
    onFile("write", this.path, () => {
      this.#close();
      builtin("fs").renameSync(this.#temporary, this.#target);
    });
  }

  /** Drops it, unless it has been committed. */
  discard(): void {
    this.#close();
    builtin("fs").rmSync(this.#temporary, { force: true });
  }

  #close(): void {
    const descriptor = this.#descriptor;
    this.#descriptor = undefined;
    if (descriptor !== undefined) builtin("fs").closeSync(descriptor);
  }
}

/** Writes some files, and makes their folders. None is put in place before all are written. */
export function writeWhole(files: readonly (readonly [path: string, content: string | Uint8Array])[]): void {
  const pending: PendingFile[] = [];
  try {
    for (const [path, content] of files) {
      pending.push(new PendingFile(path));
      pending.at(-1)!.write(content);
    }
    for (const file of pending) file.commit();
  } finally {
    for (const file of pending) file.discard();
  }
}

/** Writes one file piece by piece, and puts it in place when `fill` has ended. */
export async function writeStreamed(path: string, fill: (file: PendingFile) => Promise<void>): Promise<void> {
  const file = new PendingFile(path);
  try {
    await fill(file);
    file.commit();
  } finally {
    file.discard();
  }
}

/** Refuses an output that is one of the inputs, under whatever name. */
export function protectInputs(inputs: readonly string[], outputs: readonly string[]): void {
  const fs = builtin("fs");
  const real = (path: string): string | false => fs.existsSync(path) && fs.realpathSync(path);
  const clash = outputs.find((output) => real(output) && inputs.some((input) => real(input) === real(output)));
  if (clash) throw new Refusal(`${clash} is an input of this run, and would be overwritten. Choose another output.`);
}
