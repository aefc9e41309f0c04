import createGraph from "ngraph.graph";
import { aStar } from "ngraph.path";
import { Attic } from "../../lib/air/house/attic.ts";
import { placeAtticFurnace } from "../../lib/air/house/place_furnace.ts";
import { UNDER_ATTIC } from "../../lib/air/house/supply_zones.ts";
import { loadedRooms, storeyAir, totalOf } from "../../lib/air/needs.ts";
import { sizerFor, VELOCITY_CAPS } from "../../lib/air/sizing.ts";
import { Works } from "../../lib/air/works.ts";
import { ceilingPatches, floorsOf, netFor } from "../../lib/air/zone/obstacles.ts";
import { placeVents } from "../../lib/air/zone/place_vents.ts";
import { routeZone, type Twig } from "../../lib/air/zone/route_zone.ts";
import { boundsOf, contains } from "../../lib/geometry/polygon.ts";
import { distance2, type Vec2 } from "../../lib/geometry/vec2.ts";
import { type Building, check, generate } from "../../mod.ts";
import preset from "../../data/presets/attic.json" with { type: "json" };
import { type BenchRow, median, medianTimes, timeOf } from "./measure.ts";

const ATTICS = 200, TURNS = 10, CELL = 0.1;
const HOUSES = { first: 4000, warmUp: 50, timed: 200 };

// The works take turns, so that a busy machine slows all of them alike, and each warms up again before it is timed.
export default async function (): Promise<BenchRow[]> {
  const attics = Array.from({ length: ATTICS }, (_, i) => atticOf(generate({ ...preset as object, seed: i + 1 })));
  let theirLength = 0, ourLength = 0, seed = 0;
  const checkNext = () => check(generate({ seed: seed++ }));
  while (seed < HOUSES.first) attics[seed % ATTICS].route(), checkNext();
  const grid: number[] = [], search: number[] = [], houses: number[] = [], copies: number[] = [];
  for (let turn = 0; turn < TURNS; turn++) {
    for (const attic of attics.filter((_, i) => i % TURNS === turn)) {
      const searches = gridSearches(attic);
      grid.push(...await medianTimes([searches], { runs: 3 }));
      search.push(...await medianTimes([attic.route], { runs: 3 }));
      theirLength += lengthOfUnion(searches()) / ATTICS;
      ourLength += lengthOf(attic.route().tree) / ATTICS;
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
      work: "search on an attic, with placing its vents and building its graph",
      ours: median(search),
      beside: "ngraph.path A*, one search a vent, 0.1 m grid",
      theirs,
      faster: 10,
    },
    {
      work: "Its duct",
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

// A house's attic with its furnace in place, ready to be routed again and again.
function atticOf(house: Building) {
  const floors = floorsOf(house), below = floors.get(0)!, attic = new Attic(house, floors.get(1)!);
  const shapes = { main: "rectangular", branch: "rectangular" } as const;
  const works = new Works(house, sizerFor({ frictionRate: 0.65, caps: VELOCITY_CAPS.house, shapes }));
  const hall = below.spaces.find(({ use }) => use === "hall");
  const air = storeyAir(loadedRooms(house).get(0)!, ({ room }) => Number(room === hall));
  const flows = { supply: totalOf(air, "supply"), intake: totalOf(air, "return"), outdoor: totalOf(air, "exhaust") };
  const ceiling = ceilingPatches(below, attic.floor);
  const { net, root, place } = placeAtticFurnace(works, attic, below, ceiling, { ...flows, riser: 0 })!;
  const zone = { net, layer: attic.layer, rules: UNDER_ATTIC, roots: [root] }, takeBack = net.checkpoint();
  const route = () => {
    takeBack();
    netFor(attic.floor, attic.layer); // The obstacles are already in `net`, but gathering them is part of the work.
    const spots = placeVents(works, zone, below, air, [...ceiling]);
    return { spots, tree: routeZone(works, zone, spots)[0] };
  };
  return { attic, furnace: place.centre, route };
}

// The grid has the posts, the hatch and the walls as obstacles. Its paths may run through the furnace and the walkway.
function gridSearches({ attic, furnace, route }: ReturnType<typeof atticOf>): () => Vec2[][] {
  const [{ outline }] = attic.floor.spaces,
    { min, max } = boundsOf(outline.outer),
    net = netFor(attic.floor, attic.layer);
  const graph = createGraph<Vec2>(), rows = Math.ceil((max[1] - min[1]) / CELL) + 1, cells: number[] = [];
  for (let x = 0; min[0] + x * CELL < max[0]; x++) {
    for (let y = 0; y < rows - 1; y++) {
      const at: Vec2 = [min[0] + x * CELL, min[1] + y * CELL], cell = x * rows + y;
      if (!contains(outline, at) || !net.clearance(at, [1, 0], UNDER_ATTIC.width, 0)) continue;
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
  const source = nearest(furnace), vents = route().spots.map(({ at }) => nearest(at));
  return () => vents.map((vent) => finder.find(source, vent).map(({ data }) => data));
}

function lengthOfUnion(paths: Vec2[][]): number {
  return new Set(paths.flatMap((path) => path.slice(1).map((to, i) => [path[i], to].sort().join()))).size * CELL;
}

function lengthOf({ at, children }: Twig): number {
  return children.reduce((sum, child) => sum + distance2(at, child.at) + lengthOf(child), 0);
}
