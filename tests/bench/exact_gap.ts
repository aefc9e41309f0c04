// deno run -A tests/bench/exact_gap.ts [ZONES] [FIRST SEED]
// How far the two searches are from `exact`, in the zones of default houses.
import { distance3 } from "../../lib/geometry/vec3.ts";
import { sumOf } from "../../lib/model/lists.ts";
import { exact } from "../../lib/routing/exact.ts";
import { type Building, check, generate, loadExact, Refusal, type Router, searchGraph, treeCost } from "../../mod.ts";

const BUILT = 60; // The seeds for which the ducts of all three are built and measured.
const zones = Number(Deno.args[0] ?? 500);
const ratios: number[] = [];
const metres = { houses: 0, search: 0, searchGraph: 0, exact: 0 };
let fewer = 0;
let refused = 0;

const exactBesideSearch: Router = (problem) => {
  const found = searchGraph(problem);
  const best = exact(problem);
  const [reached, most] = [found, best].map((tree) => problem.terminals.filter(({ node }) => tree[node] >= 0).length);
  if (reached < most) fewer++;
  else if (most) ratios.push(treeCost(problem, found) / treeCost(problem, best));
  return best;
};

function supplyLength({ air }: Building): number {
  return sumOf(air.parts.filter(({ system, kind }) => system === "supply" && kind !== "furnace"), (part) => {
    const middle = "corner" in part ? part.corner : "centre" in part ? part.centre : part.ports[0].at;
    return sumOf(part.ports, ({ at }) => distance3(at, middle));
  });
}

await loadExact();
for (let seed = Number(Deno.args[1] ?? 1); ratios.length + fewer < zones; seed++) {
  try {
    const routers = seed > BUILT ? [exactBesideSearch] : [exactBesideSearch, searchGraph, "search" as const];
    const houses = routers.map((router) => generate({ seed, router }));
    if (seed <= BUILT && houses.map(check).every(({ served, vents }) => served === vents)) {
      metres.houses++;
      (["exact", "searchGraph", "search"] as const).forEach((name, i) => metres[name] += supplyLength(houses[i]));
    }
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    refused++;
  }
  const mean = sumOf(ratios, (ratio) => ratio) / ratios.length;
  const over = ratios.filter((ratio) => ratio > 1.05).length;
  console.log(
    JSON.stringify({ seed, zones: ratios.length, mean, worst: Math.max(...ratios), over, fewer, refused, metres }),
  );
}
