import createGraph from "ngraph.graph";
import { aStar } from "ngraph.path";
import preset from "../../data/presets/attic.json" with { type: "json" };
import { designAir } from "../../lib/air/add_air.ts";
import { layDucts } from "../../lib/air/route/lay_ducts.ts";
import type { DuctNode } from "../../lib/air/duct_tree.ts";
import { boundsOf, ringContains } from "../../lib/geometry/polygon.ts";
import { distance2, type Vec2 } from "../../lib/geometry/vec2.ts";
import { flatten } from "../../lib/geometry/vec3.ts";
import { sumOf } from "../../lib/model/lists.ts";
import { obstaclesOf } from "../../lib/solids/obstacles.ts";
import { Survey } from "../../lib/systems/survey.ts";
import { check, generate, type RoutingProblem } from "../../mod.ts";
import { type BenchRow, median, medianTimes, timeOf } from "./measure.ts";

const ATTICS = 100, TURNS = 10, CELL = 0.1;
const HOUSES = { first: 1000, warmUp: 20, timed: 100 };

// The works take turns, so that a busy machine slows all of them alike, and each warms up again before it is timed.
export default async function (): Promise<BenchRow[]> {
  const attics = Array.from({ length: ATTICS }, (_, i) => atticOf(i + 1));
  let theirLength = 0, ourLength = 0, seed = 0;
  const checkNext = () => check(generate({ seed: seed++ }));
  while (seed < HOUSES.first) attics[seed % ATTICS].route(), checkNext();
  const grid: number[] = [], search: number[] = [], houses: number[] = [], copies: number[] = [];
  for (let turn = 0; turn < TURNS; turn++) {
    for (const { problem, route } of attics.filter((_, i) => i % TURNS === turn)) {
      const searches = gridSearches(problem);
      grid.push(...await medianTimes([searches], { runs: 3 }));
      search.push(...await medianTimes([route], { runs: 3 }));
      theirLength += lengthOfUnion(searches()) / ATTICS;
      const supply = route().flatMap(({ trees }) => trees).filter(({ stream }) => stream.startsWith("supply"));
      ourLength += sumOf(supply, ({ top }) => lengthOf(top)) / ATTICS;
    }
    for (let i = 0; i < HOUSES.warmUp; i++) checkNext();
    for (let i = 0; i < HOUSES.timed; i++) houses.push(timeOf(checkNext));
    for (let i = 0; i < ATTICS / TURNS; i++) {
      const house = generate({ seed: seed++ });
      copies.push(timeOf(() => JSON.parse(JSON.stringify(house))));
    }
  }
  const theirs = median(grid), house = median(houses), whole = "Generating and checking a default house";
  return [
    {
      work: "search on an attic: all its networks, with placing their units and vents",
      ours: median(search),
      beside: "ngraph.path A*, one search a supply vent, 0.1 m grid",
      theirs,
      faster: 10,
    },
    {
      work: "Its supply duct in plan",
      ours: ourLength,
      beside: "The union of those paths",
      theirs: theirLength,
      unit: "m",
      atMost: 1,
    },
    { work: whole, ours: house, beside: "Those searches for one attic", theirs, faster: 1 },
    { work: whole, ours: house, beside: "JSON.parse(JSON.stringify(house))", theirs: median(copies) },
  ];
}

// A house that is ready to be routed again and again, with the problem that a router gets in its attic.
function atticOf(seed: number) {
  const problems: RoutingProblem[] = [];
  const house = generate({ ...preset as object, seed, router: (problem) => (problems.push(problem), []) });
  const bare = { ...house, furniture: house.furniture.filter(({ storey }) => storey === 0) };
  const survey = new Survey(bare), design = designAir(bare), obstacles = obstaclesOf(bare);
  return { problem: problems[0], route: () => layDucts(survey, design, obstacles).layoutsBy("search") };
}

// The grid has the posts, the hatch and the walls as obstacles. Its paths may run through units and other ducts.
function gridSearches({ source, terminals, boundary, obstacles }: RoutingProblem): () => Vec2[][] {
  const { min, max } = boundsOf(boundary);
  const solid = obstacles.filter(({ kind }) => ["post", "hatch", "outside wall"].includes(kind));
  const graph = createGraph<Vec2>(), rows = Math.ceil((max[1] - min[1]) / CELL) + 1, cells: number[] = [];
  for (let x = 0; min[0] + x * CELL < max[0]; x++) {
    for (let y = 0; y < rows - 1; y++) {
      const at: Vec2 = [min[0] + x * CELL, min[1] + y * CELL], cell = x * rows + y;
      if (!ringContains(boundary, at) || solid.some(({ outline }) => ringContains(outline, at))) continue;
      cells.push(graph.addNode(cell, at).id as number);
      for (const other of [cell - 1, cell - rows]) if (graph.hasNode(other)) graph.addLink(cell, other);
    }
  }
  const away = (cell: number, point: Vec2): number => distance2(graph.getNode(cell)!.data, point);
  const nearest = (point: Vec2): number => cells.reduce((a, b) => away(b, point) < away(a, point) ? b : a);
  const finder = aStar(graph, {
    distance: () => CELL,
    heuristic: ({ data: a }, { data: b }) => Math.abs(a[0] - b[0]) + Math.abs(a[1] - b[1]),
  });
  const start = nearest(source), vents = terminals.map(({ at }) => nearest(at));
  return () => vents.map((vent) => finder.find(start, vent).map(({ data }) => data));
}

function lengthOfUnion(paths: Vec2[][]): number {
  return new Set(paths.flatMap((path) => path.slice(1).map((to, i) => [path[i], to].sort().join()))).size * CELL;
}

function lengthOf({ at, children }: DuctNode): number {
  return sumOf(children, (child) => distance2(flatten(at), flatten(child.at)) + lengthOf(child));
}
