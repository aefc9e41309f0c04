// The entry of `deno task COMMAND`. The installed `ductwright` command, which also runs under Node, has its own.
import { runCommand } from "./run_command.ts";

// A task starts in the project's folder, and paths are to start from where the user stands.
Deno.chdir(Deno.env.get("INIT_CWD") ?? ".");
const code = await runCommand(Deno.args, "deno task");
// An orderly shutdown would only wait for the compiler and free the heap. But Deno needs one more turn of the event
// loop to store its code cache.
setTimeout(() => Deno.exit(code));
