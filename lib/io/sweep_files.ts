import { Refusal } from "../model/errors.ts";
import { builtin } from "./runtime.ts";

/** Where the record of a file of rows lies. */
export const recordPath = (path: string): string => `${path}.sweep`;

/** Where rows gather until their file is whole. */
export const journalPath = (path: string): string => `${path}.partial`;

/** Refuses a path that holds a sweep's rows, or is about to. They may have taken days. */
export function protectSweep(path: string): void {
  const fs = builtin("fs");
  const names = fs.existsSync(path) ? [path, fs.realpathSync(path)] : fs.existsSync(journalPath(path)) ? [path] : [];
  const record = names.map(recordPath).find((name) => fs.existsSync(name));
  if (record) throw new Refusal(`${path} holds the rows of a sweep. Choose another name, or delete ${record} first.`);
}
