// What users bring of their own: drawn rooms, architects' models and routers.
import * as fc from "fast-check";
import type { RoutingProblem } from "../../lib/routing/problem.ts";
import { randomTree } from "../../lib/routing/random_tree.ts";
import { search } from "../../lib/routing/search.ts";
import { architectFile, flat } from "../own/architect_file.ts";
import { between, changed, changes } from "./arbitraries.ts";

const NAMES = ["Living", "Bedroom", "Kitchen", "Bath", "WC", "Hall", "Corridor", "Office", "Open office", "Laundry"];
const name = fc.constantFrom(...NAMES, "Stair", "Shaft", "Lift", "Plant", "Garage", "Balcony", "Attic", "Room");
const maybe = (arbitrary) => fc.oneof(fc.constant([]), arbitrary);
const side = fc.oneof({ weight: 5, arbitrary: between(1.2, 7) }, { weight: 1, arbitrary: between(0.01, 1.2) });
const slip = fc.oneof({ weight: 6, arbitrary: fc.constant(0) }, { weight: 1, arbitrary: between(-0.5, 0.5) });

/** The options of `readBuilding` that both formats take. */
export const readOptions = fc.oneof(
  { weight: 3, arbitrary: fc.constant({}) },
  {
    weight: 1,
    arbitrary: fc.constantFrom("heat-recovery", "outdoor-air", "vav").map((system) => ({ air: { system } })),
  },
  {
    weight: 1,
    arbitrary: fc.oneof(
      between(1, 300, 1).map((airflow) => ({ rooms: { "space-0-0": { airflow } } })),
      fc.constantFrom("shaft", "stair", "wc", "attic").map((use) => ({ rooms: { "space-0-1": { use } } })),
      fc.constant({ units: [{ room: "space-0-1" }] }),
    ),
  },
);

/** GeoJSON of rooms on a grid, sheared and carelessly drawn, on one level or two. */
export const drawnRooms = fc.record({
  widths: fc.array(side, { minLength: 1, maxLength: 4 }),
  depths: fc.array(side, { minLength: 1, maxLength: 3 }),
  rooms: fc.array(fc.record({ name, slip }), { minLength: 12, maxLength: 12 }),
  shear: fc.oneof(fc.constant(0), between(-0.6, 0.6)),
  level: fc.constantFrom(0, 0, 0, "0;1", "-1;0"),
  edits: maybe(changes),
}).map(({ widths, depths, rooms, shear, level, edits }) => {
  const spans = (sides: number[]) => {
    let reached = 0;
    return sides.map((side) => [reached, reached += side]);
  };
  const features = spans(widths).flatMap(([west, east], i) =>
    spans(depths).map(([south, north], k) => {
      const { name, slip } = rooms[i * depths.length + k];
      const ring = [[west, south], [east + slip, south], [east, north], [west, north - slip], [west, south]];
      const coordinates = [ring.map(([x, y]) => [x + shear * y, y].map((value) => +value.toFixed(3)))];
      return { type: "Feature", properties: { name, level }, geometry: { type: "Polygon", coordinates } };
    })
  );
  return { type: "FeatureCollection", features: changed(features, edits).value };
});

const thing = fc.record({
  entity: fc.constantFrom("WALL", "BEAM", "COLUMN", "SLAB", "COVERING", "STAIR", "DOOR", "WINDOW", "SPACE", "ROOF"),
  at: fc.tuple(between(-1, 10), between(-1, 7), between(-0.5, 3)),
  size: fc.tuple(side, side, between(0.01, 3)),
}).map(({ entity, at, size }) => (
  { class: `IFC${entity}`, name: "Thing", box: [...at, ...size.map((side, axis) => +(at[axis] + side).toFixed(2))] }
));

/** An architect's flat on one storey or two, with things left out, added and moved, and perhaps a damaged line. */
export const architectModels = fc.record({
  names: fc.array(name, { maxLength: 5, size: "max" }),
  height: fc.oneof(between(1.9, 3.6), between(2.4, 3)),
  storeys: fc.constantFrom(1, 1, 2),
  missing: fc.array(fc.nat(24), { maxLength: 3 }),
  added: fc.array(thing, { maxLength: 3 }),
  angle: fc.oneof(fc.constant(0), between(0, 6.28)),
  damage: fc.option(fc.tuple(fc.noBias(fc.nat(999)), fc.constantFrom("$", "#1", "#99999", "0.", "-1.", "()", "'x'")), {
    freq: 2,
  }),
}, { noNullPrototype: true });

/** The bytes of such a model. Damage replaces one value of the file. */
export function bytesOf({ names, height, storeys, missing, added, angle, damage }): Uint8Array {
  const drawn = Array.from({ length: storeys }, (_, i) => flat(names, height, i * (height + 0.2))).flat();
  const bytes = architectFile([...drawn.filter((_, i) => !missing.includes(i)), ...added], { angle });
  if (!damage) return bytes;
  const text = new TextDecoder().decode(bytes);
  const values = [...text.matchAll(/(?<=[(,])[^(),;]+(?=[,)])/g)];
  const { index, 0: value } = values[Math.floor(damage[0] / 1000 * values.length)];
  return new TextEncoder().encode(text.slice(0, index) + damage[1] + text.slice(index + value.length));
}

const ANSWERS = {
  search: (problem: RoutingProblem) => search(problem),
  random: (problem: RoutingProblem) => Array.from(randomTree(problem)),
  anyParents: ({ nodes, random }: RoutingProblem) => nodes.map(() => Math.floor(random() * (nodes.length + 1)) - 1),
  anyNeighbours({ nodes, edges, random }: RoutingProblem) {
    const parents = nodes.map(() => -1);
    for (const { from, to } of edges) if (random() < 0.7) parents[Math.max(from, to)] = Math.min(from, to);
    return parents;
  },
  straight: ({ source, terminals }: RoutingProblem) => terminals.map(({ at }) => [source, at]),
  corners: ({ source, terminals }: RoutingProblem) => terminals.map(({ at }) => [source, [at[0], source[1]], at]),
  chain: ({ source, terminals }: RoutingProblem) => [
    terminals.reduce((line, { at }) => [...line, [line.at(-1)![0], at[1]], at], [source]),
  ],
  detours: ({ source, terminals, random }: RoutingProblem) =>
    terminals.map(({ at }) => {
      const x = source[0] + 20 * (random() - 0.5) ** 3;
      return [at, [x, at[1]], [x, source[1]], source];
    }),
};

/** A router that answers well, carelessly or at random, with a building for it. */
export const routers = fc.record({
  answer: fc.constantFrom(...Object.keys(ANSWERS)),
  edits: maybe(changes),
  building: fc.oneof(
    { weight: 6, arbitrary: fc.constant({ type: "house" }) },
    {
      weight: 1,
      arbitrary: fc.constant({ type: "office", storeys: 1, footprint: [[0, 0], [24, 0], [24, 14], [0, 14]] }),
    },
  ),
  seed: fc.nat(999),
}, { noNullPrototype: true });

/** The options of that building, with that router. */
export function routedOptions({ answer, edits, building, seed }) {
  return { ...building, seed, router: (problem: RoutingProblem) => changed(ANSWERS[answer](problem), edits).value };
}
