import { Refusal } from "../geometry/refusal.ts";
import { Arcs } from "./arcs.ts";
import type { GraphProblem } from "./problem.ts";
import { search, treeCost } from "./search.ts";
import { treeBound } from "./tree_bound.ts";

/** What is used of HiGHS. */
interface Solver {
  solve(problem: string, options: object): { Status: string; Columns: Record<string, { Primal?: number }> };
}

const MOST = { terminals: 14, edges: 400 } as const;
const SAME_COST = 1e-6; // m
// The limit is on work and not on time, so that every machine gives the same answer. The heuristics only cost time.
const SETTINGS = {
  mip_rel_gap: 0,
  mip_max_nodes: 200,
  mip_heuristic_effort: 0,
  mip_heuristic_run_feasibility_jump: false,
  mip_heuristic_run_rins: false,
  mip_heuristic_run_rens: false,
  mip_heuristic_run_root_reduced_cost: false,
  output_flag: false,
} as const;

let solver: Solver | undefined;

/**
 * Loads the solver that the router `exact` needs. `generate` cannot wait for that, so call this once before it. Sweeps
 * and commands do so themselves.
 *
 * @example
 * ```ts
 * import { loadExact, routeDucts } from "@ductwright/ductwright";
 *
 * await loadExact();
 * console.log(routeDucts({ source: [0, 0], vents: [[4, 3], [4, -2]], router: "exact" }).length);
 * ```
 */
export async function loadExact(): Promise<void> {
  const { default: load } = await import("highs");
  solver ??= await (load as unknown as () => Promise<Solver>)();
}

/** The tree on the graph that reaches the most terminals within the capacities, and of those has the least `treeCost`. */
export function exact(problem: GraphProblem): number[] {
  const { edges, terminals } = problem;
  if (!solver) throw new Refusal('The router "exact" needs its solver. Call await loadExact() once before this.');
  if (terminals.length > MOST.terminals || edges.length > MOST.edges) throw tooLarge(problem, "was given");
  // Most of a solver's time goes into the proof, and for most zones a bound gives that at once.
  const known = search(problem);
  const { reached, cost } = treeBound(problem, new Arcs(problem));
  const reachesMost = terminals.filter(({ node }) => known[node] >= 0).length === reached;
  return reachesMost && treeCost(problem, known) < cost + SAME_COST ? known : solveProgram(problem);
}

/** That tree by a mixed-integer program: each terminal draws its own flow from the root, along arcs that are bought. */
export function solveProgram(problem: GraphProblem): number[] {
  const arcs = new Arcs(problem);
  const { Status, Columns } = solver!.solve(programOf(problem, arcs), SETTINGS);
  if (Status !== "Optimal") throw tooLarge(problem, "could not prove a best tree for");
  const parents = problem.nodes.map(() => -1);
  arcs.head.forEach((node, arc) => {
    if ((Columns[`x${arc}`]?.Primal ?? 0) > 0.5) parents[node] = arcs.head[arc ^ 1];
  });
  return parents;
}

function tooLarge({ terminals, edges }: GraphProblem, why: string): Refusal {
  return new Refusal(
    `The router "exact" is for small zones, and ${why} one with ${terminals.length} terminals and ` +
      `${edges.length} edges. Use it on houses, or use "search".`,
  );
}

// In the LP format. For arc a and terminal k: xa buys it, ba is a bend at its start, fa_k carries, and mk is a miss.
function programOf({ nodes, root, terminals, bendCost }: GraphProblem, arcs: Arcs): string {
  const { head, cost, capacity } = arcs;
  const usable = [...head.keys()].filter((arc) => head[arc] !== root);
  const into = nodes.map((_, node) => node === root ? [] : arcs.from(node).map((arc) => arc ^ 1));
  const missCost = usable.reduce((sum, arc) => sum + cost[arc] + bendCost, 1);
  const total = terminals.reduce((sum, { flow }) => sum + flow, 0);
  const plus = (names: readonly string[]): string => names.map((name) => ` + ${name}`).join("");
  const minus = (names: readonly string[]): string => names.map((name) => ` - ${name}`).join("");
  const bought = (list: readonly number[]): string[] => list.map((arc) => `x${arc}`);
  const rows = into.filter((list) => list.length).map((list) => `${plus(bought(list))} <= 1`);

  terminals.forEach(({ node: end }, k) => {
    const carried = (list: readonly number[]): string[] => list.map((arc) => `f${arc}_${k}`);
    nodes.forEach((_, node) => {
      if (node === root || (node !== end && !into[node].length)) return;
      const leaving = arcs.from(node).filter((arc) => head[arc] !== root);
      rows.push(`${plus(carried(into[node]))}${minus(carried(leaving))}${node === end ? ` + m${k} = 1` : " = 0"}`);
    });
    // A duct that passes a terminal gives it air.
    rows.push(`${plus(bought(into[end]))} + m${k} <= 1`);
    for (const arc of usable) {
      rows.push(`f${arc}_${k} - x${arc} <= 0`);
      const tail = head[arc ^ 1];
      const straight = into[tail].filter((before) => !arcs.bends(before, arc));
      if (tail !== root && bendCost) rows.push(`f${arc}_${k}${minus(carried(straight))} - b${arc} <= 0`);
    }
  });
  for (const arc of usable.filter((each) => capacity[each] < total)) {
    const shares = terminals.map(({ flow }, k) => `${(flow / total).toFixed(9)} f${arc}_${k}`);
    rows.push(`${plus(shares)} - ${(capacity[arc] / total).toFixed(9)} x${arc} <= 0`);
  }
  const objective = [
    ...usable.flatMap((arc) => [`${cost[arc].toFixed(9)} x${arc}`, `${bendCost.toFixed(9)} b${arc}`]),
    ...terminals.map((_, k) => `${missCost.toFixed(3)} m${k}`),
  ];
  const binaries = [...bought(usable), ...terminals.map((_, k) => `m${k}`)];
  return ["Minimize", plus(objective), "Subject To", ...rows, "Binary", ...binaries, "End"].join("\n");
}
