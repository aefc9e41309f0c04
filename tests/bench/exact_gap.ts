// deno run -A tests/bench/exact_gap.ts [ZONES] [FIRST SEED]
// How far the two searches are from the best tree, in the zones of default houses. The solver of `exact` takes minutes
// over a few of them, so it is asked only where the bound that it starts from leaves a gap of over 5 %. The bound
// never understates a gap.
import { distance3 } from "../../lib/geometry/vec3.ts";
import { sumOf } from "../../lib/model/lists.ts";
import { Arcs } from "../../lib/routing/arcs.ts";
import { exact } from "../../lib/routing/exact.ts";
import { treeBound } from "../../lib/routing/tree_bound.ts";
import { type Building, check, generate, loadExact, Refusal, type Router, searchGraph, treeCost } from "../../mod.ts";

const MOST_TERMINALS = 14; // As for `exact`.
const WIDE_GAP = 1.05;
const [zones = 500, first = 1] = Deno.args.map(Number);
const ratios: number[] = [];
const metres = { houses: 0, search: 0, searchGraph: 0 };
let fewer = 0;
let tooLarge = 0;
let unsolved = 0;
await loadExact();

const besideBest: Router = (problem) => {
  const found = searchGraph(problem);
  if (problem.terminals.length > MOST_TERMINALS) return tooLarge++, found;
  const scoreOf = (parents: readonly number[]) => ({
    reached: problem.terminals.filter(({ node }) => parents[node] >= 0).length,
    cost: treeCost(problem, parents),
  });
  const ours = scoreOf(found);
  let best = treeBound(problem, new Arcs(problem));
  try {
    if (ours.reached < best.reached || ours.cost > WIDE_GAP * best.cost) best = scoreOf(exact(problem));
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    unsolved++;
  }
  if (ours.reached < best.reached) fewer++;
  else if (best.reached) ratios.push(ours.cost / best.cost);
  return found;
};

function supplyLength({ air }: Building): number {
  return sumOf(air.parts.filter(({ system, kind }) => system === "supply" && kind !== "furnace"), (part) => {
    const middle = "corner" in part ? part.corner : "centre" in part ? part.centre : part.ports[0].at;
    return sumOf(part.ports, ({ at }) => distance3(at, middle));
  });
}

let seed = first;
for (; ratios.length < zones; seed++) {
  const houses = [besideBest, "search" as const].map((router) => generate({ seed, router }));
  if (houses.map(check).every(({ served, vents }) => served === vents)) {
    metres.houses++;
    metres.searchGraph += supplyLength(houses[0]);
    metres.search += supplyLength(houses[1]);
  }
}
const mean = sumOf(ratios, (ratio) => ratio) / ratios.length;
const over = ratios.filter((ratio) => ratio > WIDE_GAP).length;
console.log({
  last: seed - 1,
  zones: ratios.length,
  mean,
  worst: Math.max(...ratios),
  over,
  fewer,
  tooLarge,
  unsolved,
  metres,
});
