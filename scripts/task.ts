import { runCommand } from "./run_command.ts";

// A task starts in the project's folder, and paths are to start from where the user stands.
Deno.chdir(Deno.env.get("INIT_CWD") ?? ".");
// All output is written by then, and an orderly shutdown would only wait for the compiler and free the heap.
Deno.exit(await runCommand(Deno.args, "deno task"));
