import { VERSION } from "../lib/model/building.ts";
import { Refusal } from "../lib/model/errors.ts";
import { suggestion } from "../lib/model/suggest.ts";
import { asksForHelp, exitCodeOf } from "./exit_code.ts";
import { type Command, helpOf, parseFlags } from "./flags.ts";

/** Each command is loaded only when it runs. */
const COMMANDS: Record<string, () => Promise<{ command: Command }>> = {
  demo: () => import("./commands/demo.ts"),
  export: () => import("./commands/export.ts"),
  sweep: () => import("./commands/sweep.ts"),
  merge: () => import("./commands/merge.ts"),
  inspect: () => import("./commands/inspect.ts"),
};

/** Runs a command line and gives its exit code. `prefix` is what the user types before a command. */
export function runCommand([name = "--help", ...args]: string[], prefix: string): Promise<number> {
  const names = Object.keys(COMMANDS);
  return exitCodeOf(async () => {
    if (name === "--version") console.log(VERSION);
    else if (asksForHelp(name) || name === "help") {
      console.log(`Usage: ${prefix} COMMAND [--help]\n`);
      for (const name of names) console.log(`  ${name.padEnd(8)} ${(await COMMANDS[name]()).command.summary}`);
    } else {
      if (!names.includes(name)) throw new Refusal(`There is no command "${name}". ${suggestion(name, names)}`);
      const { command } = await COMMANDS[name]();
      if (!args.some(asksForHelp)) return await command.run(parseFlags(args, command), prefix);
      console.log(helpOf(command, prefix));
    }
    return 0;
  });
}
