import { type Box, boxOutline } from "../geometry/frame.ts";
import { areaOf, boundsOf, depthInside } from "../geometry/polygon.ts";
import { along2, distance2, distanceToSegment, heading2, left2, lerp2, type Vec2 } from "../geometry/vec2.ts";
import { flatten, lift } from "../geometry/vec3.ts";
import type { Building, Space } from "../model/building.ts";
import { idCounter } from "../model/ids.ts";
import { byStorey, flatMap } from "../model/lists.ts";
import { type Random, streamOf } from "../model/random.ts";
import type { Obstacle } from "../model/region.ts";
import { boxBlocker, obstaclesOf } from "../solids/obstacles.ts";
import type { AirDesign, DuctLayer } from "../systems/design.ts";
import { designSystems } from "../systems/design_air.ts";
import { isCirculation, Survey } from "../systems/survey.ts";
import { isClosed } from "./route/terrain.ts";
import { boxAt } from "./terminals/place.ts";

/** The kinds of obstacle that `air.congestion` adds. */
export const CONGESTION_KINDS: readonly Obstacle["kind"][] = ["beam", "pipe", "tray"];

// In metres. A beam fills every layer of ducts, and a pipe or a tray lies in one.
const BARS = [
  { kind: "beam", name: "Beam", width: 0.15, depth: Infinity, lengths: [1, 3] },
  { kind: "pipe", name: "Pipe", width: 0.11, depth: 0.11, lengths: [1.5, 5] },
  { kind: "tray", name: "Cable tray", width: 0.3, depth: 0.06, lengths: [1.5, 4] },
] as const;
const TRIES_PER_AREA = 0.8; // For each m² of a room, at a congestion of 1.
const SHORTEST = 0.8; // m
const STEP = 0.2; // m by which a bar is shortened until it fits.
const APART = 0.05; // m from everything else.
const AROUND_PLANT = 0.9; // m that stay free around risers, hoods, units and the way from a hatch.

/**
 * Scatters beams, pipes and cable trays through the layers that ducts run in, as `air.congestion` asks. Each room has
 * its own random stream, so a higher value keeps the bars of a lower one. They leave the plant its place.
 */
export function withCongestion(building: Building, given?: AirDesign): Building {
  const { air: { congestion }, seed } = building.options;
  if (!congestion) return building;
  const survey = new Survey(building);
  const design = given ?? designSystems(survey);
  const obstacles = obstaclesOf(building);
  const layersOn = byStorey(design.layers);
  const nextId = idCounter();
  const added: Obstacle[] = [];
  for (const { level, kind: storeyKind } of building.storeys) {
    const layers = layersOn(level);
    if (!layers.length) continue;
    obstacles.load(level);
    const kept = keptFree(building, design, level);
    const rooms = survey.spacesOn(level).filter((room) =>
      !isClosed(room) && (storeyKind !== "floor" || room.voidDepth)
    );
    for (const room of rooms) {
      const random = streamOf(seed, "congestion", room.id);
      const tries = Math.floor(congestion * TRIES_PER_AREA * areaOf(room.outline) + random.next());
      const fits = (box: Box): boolean => {
        const [from, to] = endsOf(box);
        return boxOutline(box).every((corner) => depthInside(room.outline, corner) > 0) &&
          kept.every(({ at, radius }) => distanceToSegment(at, from, to) > radius) &&
          !obstacles.near(box, APART).length;
      };
      for (let i = 0; i < tries; i++) {
        const { bar: { kind, name }, boxes } = drawBar(room, layers, storeyKind === "floor", random);
        const box = boxes.find(fits);
        if (!box) continue;
        const id = nextId(`service-${kind}`);
        obstacles.grid.add(boxBlocker(id, kind, box));
        const [from, to] = endsOf(box).map((end) => lift(end, box.centre[2]));
        const volume = kind === "pipe"
          ? { shape: "cylinder", from, to, radius: box.size[1] / 2 } as const
          : { shape: "box", ...box } as const;
        const parts = [{ volume, material: "steel" }];
        added.push({ id, storey: level, name, kind, space: room.id, connecting: false, parts });
      }
    }
  }
  return { ...building, obstacles: [...building.obstacles, ...added] };
}

/** A random bar in a room, at its full length and then shorter. It draws the same count of numbers every time. */
function drawBar(
  room: Space,
  layers: readonly DuctLayer[],
  inVoid: boolean,
  random: Random,
): { bar: (typeof BARS)[number]; boxes: Box[] } {
  const { min, max } = boundsOf(room.outline.outer);
  const at: Vec2 = [random.between(min[0], max[0]), random.between(min[1], max[1])];
  const bar = random.pick(BARS);
  const axis = random.pick([heading2(room.axis), left2(heading2(room.axis))]);
  const layer = random.pick(layers);
  const longest = random.between(bar.lengths[0], bar.lengths[1]);
  // A corridor is the only way for the trunks, so there the services keep to the layer over them.
  if (inVoid && isCirculation(room) && (bar.kind === "beam" || layer === layers[0])) return { bar, boxes: [] };
  const heights = bar.kind === "beam"
    ? flatMap(layers, ({ z, height }) => [z - height / 2, z + height / 2])
    : [layer.z - bar.depth / 2, layer.z + bar.depth / 2];
  const boxes: Box[] = [];
  for (let length = longest; length >= SHORTEST; length -= STEP) {
    boxes.push(boxAt(at, axis, length, bar.width, Math.min(...heights), Math.max(...heights)));
  }
  return { bar, boxes };
}

/** The circles in plan that hold a storey's risers, its hoods, the best site of each unit, and the way to that. */
function keptFree({ hatches }: Building, { risers, units }: AirDesign, level: number): { at: Vec2; radius: number }[] {
  const around = (at: Vec2, size: number): { at: Vec2; radius: number } => ({ at, radius: size / 2 + AROUND_PLANT });
  const hoods = flatMap(flatMap(units, ({ streams }) => streams), ({ vents }) => vents)
    .filter(({ kind, via }) => kind === "hood" && via === level);
  const hatch = hatches.find(({ storey }) => storey === level);
  return [
    ...risers.map(({ at, limit, throughWall }) => around(at, limit.width + 2 * throughWall)),
    ...hoods.map(({ at }) => around(flatten(at!), 0)),
    ...flatMap(units.filter(({ storey, sites }) => storey === level && sites.length), ({ size, sites, hung }) => {
      const at = flatten(sites[0].at);
      if (hung || !hatch) return [around(at, hung ? 0 : 2 * size[0])];
      const from = flatten(hatch.box.centre);
      const steps = Math.ceil(distance2(from, at) / AROUND_PLANT) || 1;
      return [
        around(at, 2 * size[0]),
        ...Array.from({ length: steps }, (_, i) => around(lerp2(from, at, i / steps), 0)),
      ];
    }),
  ];
}

function endsOf({ centre, size, angle }: Box): Vec2[] {
  return [-1, 1].map((sign) => along2(flatten(centre), heading2(angle), sign * size[0] / 2));
}
