import { fileURLToPath } from "node:url";

/** The project's folder. */
export const ROOT = fileURLToPath(new URL("..", import.meta.url));

/** An empty folder that goes away at the end of its `using` block. */
export function scratch() {
  const path = Deno.realPathSync(Deno.makeTempDirSync({ prefix: "ductwright-" }));
  const at = (name: string) => `${path}/${name}`;
  return {
    path,
    at,
    /** Writes a file, as JSON unless it is text or bytes, and gives its path. */
    write(name: string, content: unknown) {
      Deno.mkdirSync(at(name).replace(/[^/]*$/, ""), { recursive: true });
      if (content instanceof Uint8Array) Deno.writeFileSync(at(name), content);
      else Deno.writeTextFileSync(at(name), typeof content === "string" ? content : JSON.stringify(content));
      return at(name);
    },
    read: (name: string) => Deno.readTextFileSync(at(name)),
    list: (folder = ".") => [...Deno.readDirSync(at(folder))].map(({ name }) => name).sort(),
    [Symbol.dispose]: () => Deno.removeSync(path, { recursive: true }),
  };
}

/** Runs a program to its end, as one who stands in `cwd` would. */
export function runIn(cwd: string, program: string, args: string[], env: Record<string, string> = {}) {
  const command = new Deno.Command(program, { args, cwd, env: { NO_COLOR: "1", INIT_CWD: cwd, ...env } });
  const { code, stdout, stderr } = command.outputSync(), decoder = new TextDecoder();
  return { code, stdout: decoder.decode(stdout), stderr: decoder.decode(stderr) };
}

/** Runs one of the project's tasks from `cwd`. */
export function task(cwd: string, ...args: string[]) {
  return runIn(cwd, Deno.execPath(), ["task", "-q", "--config", `${ROOT}deno.json`, ...args]);
}
