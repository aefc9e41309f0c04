import createGraph from "ngraph.graph";
import { aStar } from "ngraph.path";
import { freeSpaceOf } from "../../lib/air/grown/free_space.ts";
import { levelsOf } from "../../lib/air/grown/levels.ts";
import { surfaceEndings } from "../../lib/air/grown/surface_endings.ts";
import { bodiesOf, surfaceOf } from "../../lib/air/grown/volumes.ts";
import { generate } from "../../lib/generate/generate.ts";
import { resolveOptions } from "../../lib/model/options.ts";
import { streamOf } from "../../lib/model/random.ts";
import { centreOf } from "../../lib/routing/grid/grid.ts";
import { largeHall } from "../grown/large_hall.ts";
import { type BenchRow, medianTimes } from "./measure.ts";

const TRUNKS = 8;

export default async function (): Promise<BenchRow[]> {
  let seed = 0;
  const [factories] = await medianTimes([() => generate({ type: "factory", seed: ++seed })], { runs: 21, warmUps: 3 });
  return [...await wholeHall(), await oneTrunk(), { work: "Generating a default factory", ours: factories }];
}

// In a process of its own, so that the peak is this hall's alone.
async function wholeHall(): Promise<BenchRow[]> {
  const script = `
    import { growDucts } from "${import.meta.resolve("../../mod.ts")}";
    import { largeHall } from "${import.meta.resolve("../grown/large_hall.ts")}";
    import process from "node:process";
    const start = performance.now(), { skipped } = growDucts(largeHall(1)), ms = performance.now() - start;
    console.log(JSON.stringify({ ms, skipped: skipped.length, megabytes: process.resourceUsage().maxRSS / 1024 }));`;
  const cwd = new URL("../..", import.meta.url);
  const { stdout } = await new Deno.Command(Deno.execPath(), { args: ["eval", script], cwd, stderr: "inherit" })
    .output();
  const { ms, skipped, megabytes } = JSON.parse(new TextDecoder().decode(stdout));
  const work = "A 60 × 40 × 10 m hall at 0.25 m: 8 trunks, 40 branches, 30 vents";
  return [
    { work, ours: ms, note: `${78 - skipped} of 78 made, cold` },
    { work: "That hall's peak memory", ours: megabytes, beside: "The limit", theirs: 500, unit: "MB", atMost: 1 },
  ];
}

async function oneTrunk(): Promise<BenchRow> {
  const options = resolveOptions(largeHall(1));
  const { volume, obstacles, starts, ends } = options.region!;
  const hindrances = obstacles.map((obstacle, i) => ({ owner: { id: `${i}` }, ...bodiesOf(obstacle.volume) }));
  const levels = levelsOf(options, { area: 2400, diameter: 0.63 });
  const free = freeSpaceOf(options, { boundary: surfaceOf(volume), hindrances }, levels);
  const { grid, room, costs } = free;
  const endings = surfaceEndings(free, starts!.map((v) => surfaceOf(v)), ends!.map((v) => surfaceOf(v)));
  const pairs = Array.from({ length: TRUNKS }, (_, i) => endings.pickTrunk(i, streamOf(1, "trunk", i)));
  const [level] = free.levels.routed, reach = free.reachOf(level), leg = Math.ceil(2 * reach / grid.spacing);

  // The same free cells and the same costs, of which the least is 1, so that its heuristic is the same as ours.
  // This graph takes about 1.2 GB.
  const graph = createGraph<readonly number[], number>();
  room.forEach((half, cell) => half >= reach && graph.addNode(cell, centreOf(grid, cell)));
  room.forEach((half, cell) => {
    for (const next of [0, 2, 4].map((heading) => cell + grid.steps[heading])) {
      if (half >= reach && room[next] >= reach) {
        graph.addLink(cell, next, grid.spacing * (costs[cell] + costs[next]) / 2);
      }
    }
  });
  const finder = aStar(graph, {
    distance: (_from, _to, link) => link.data,
    heuristic: ({ data: a }, { data: b }) => Math.abs(a[0] - b[0]) + Math.abs(a[1] - b[1]) + Math.abs(a[2] - b[2]),
  });
  const found = (path: unknown): void => {
    if (!path) throw new Error("A trunk of the benchmark found no way.");
  };
  const [ours, theirs] = await medianTimes([
    () => pairs.forEach((pair) => found(free.search({ ...pair, reach, leg, turnCost: level.turnCost }))),
    () => pairs.forEach(({ starts: [start], ends: [end] }) => found(finder.find(start.cell, end.cell).length)),
  ], { runs: 3, warmUps: 0 });
  return {
    work: "One trunk through the large hall",
    ours: ours / TRUNKS,
    beside: "ngraph.path A* on the same grid",
    theirs: theirs / TRUNKS,
    faster: 5,
    note: `Mean of ${TRUNKS} trunks on 1.5 million cells; only ours counts turns`,
  };
}
