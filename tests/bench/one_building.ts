// Generates and checks the building whose options are the first argument, and prints the peak memory in MB. With a
// folder as the second argument, it exports there too.
import process from "node:process";
import { check, generate, save } from "../../mod.ts";

const [options, folder] = Deno.args;
const building = generate(JSON.parse(options));
check(building);
if (folder) { for (const name of ["a.ifc", "a.glb"]) await save(building, `${folder}/${name}`); }
console.log(process.resourceUsage().maxRSS / 1024);
