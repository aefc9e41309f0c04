import { asksForHelp, exitCodeOf } from "./exit_code.ts";
import { jupyterCommand, NOTEBOOKS } from "./jupyter.ts";

const HELP = `Opens the notebooks in JupyterLab, with the Deno kernel ready. Installs JupyterLab if it finds none.

Usage: deno task lab [JUPYTERLAB FLAGS]

Examples:
  deno task lab
  deno task lab --no-browser --port 8890`;

if (Deno.args.some(asksForHelp)) console.log(HELP);
else {
  const code = await exitCodeOf(async () => {
    const lab = jupyterCommand(["lab", ...Deno.args], { cwd: NOTEBOOKS }).spawn();
    // Ctrl-C reaches JupyterLab too, which asks before it stops.
    Deno.addSignalListener("SIGINT", () => {});
    Deno.addSignalListener("SIGTERM", () => lab.kill());
    return (await lab.status).code;
  });
  Deno.exit(code);
}
