// Times the plans of two-storey offices, without their fabric or air: rectangles of growing area, and awkward outlines
// against a rectangle of the same area.
// deno run -A tests/bench/plan_scaling.ts
import process from "node:process";
import { areaOf, type Polygon, polygonOf, rectangle } from "../../lib/geometry/polygon.ts";
import { resolveOptions } from "../../lib/model/options.ts";
import { planOffice } from "../../lib/plan/block/tiers.ts";
import { roundOutline } from "../block/outlines.ts";

const SEEDS = [1, 2, 3];

function plate(area: number): Polygon {
  const length = Math.sqrt(1.5 * area);
  return polygonOf(rectangle([0, 0], [length, area / length]));
}

/** The mean milliseconds of processor time for one plan, in the quicker of two rounds. */
function timeOf(footprint: Polygon): number {
  const round = (): number => {
    const before = process.cpuUsage();
    for (const seed of SEEDS) planOffice(resolveOptions({ type: "office", storeys: 2, seed, footprint }));
    return process.cpuUsage(before).user / 1000 / SEEDS.length;
  };
  return Math.min(round(), round());
}

function report(name: string, time: number, other: number, against: string): void {
  console.log(`${name.padEnd(12)} ${time.toFixed(0).padStart(5)} ms, ${(time / other).toFixed(1)} times ${against}`);
}

const courtyards = Array.from({ length: 100 }, (_, i) => {
  const [x, y] = [16 + 28 * (i % 10), 16 + 28 * Math.floor(i / 10)];
  return rectangle([x, y], [x + 12, y + 12]);
});
const AWKWARD = {
  round: roundOutline(100, 48),
  jagged: roundOutline(100, 500, 0.5),
  courtyards: polygonOf(rectangle([0, 0], [296, 296]), courtyards),
};

// The first plans only warm the engine up.
for (const footprint of [plate(600), plate(3000), plate(20_000), AWKWARD.round]) timeOf(footprint);
for (const area of [3000, 10_000, 30_000, 60_000, 99_000]) {
  report(`${area} m²`, timeOf(plate(area)), timeOf(plate(area / 10)), "a tenth of the area");
}
for (const [name, outline] of Object.entries(AWKWARD)) {
  report(name, timeOf(outline), timeOf(plate(areaOf(outline))), "a rectangle of the same area");
}
