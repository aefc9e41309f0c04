import { runCommand } from "./run_command.ts";

// A task starts in the project's folder, and paths are to start from where the user stands.
Deno.chdir(Deno.env.get("INIT_CWD") ?? ".");
Deno.exitCode = await runCommand(Deno.args, "deno task");
