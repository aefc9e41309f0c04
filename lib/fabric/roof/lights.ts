import { convexOverlap } from "../../geometry/convex.ts";
import { centroidOf, depthInside, turnedRectangle } from "../../geometry/polygon.ts";
import { angle2, direction2, distance2, length2, lerp2, type Vec2 } from "../../geometry/vec2.ts";
import { flatten, lift, type Vec3 } from "../../geometry/vec3.ts";
import type { Building, Space } from "../../model/building.ts";
import type { Light } from "../../model/fabric.ts";
import { cheapestFirst, flatMap } from "../../model/lists.ts";
import { elementId } from "../ids.ts";
import { memberOutline } from "../members.ts";
import { heightOn } from "./faces.ts";
import { rafterDrop } from "./timbers.ts";

/** Where the middle of a lamp's top is fixed, and how it is turned. */
interface Mount {
  readonly at: Vec3;
  readonly angle: number;
}

const LAMP: Vec3 = [0.14, 0.14, 0.09]; // m
const WATTS = 12;
const OVERHEAD = 2.2; // m over the floor, from where a lamp is in nobody's way.
const LOW_COST = 4; // The metres from the hatch that are worth one more metre of height, up to `OVERHEAD`.
const CLEAR = 0.05; // m from other timbers.
const PLACES_ON_RAFTER = [0.3, 0.5, 0.7, 0.85];

/** A lamp on a rafter near the hatch of an attic, and one under each porch's roof. They are numbered after `others`. */
export function roofLights(building: Building, others: readonly Light[]): Light[] {
  const lights: Light[] = [];
  for (const space of building.spaces) {
    const { id, storey, use } = space;
    const mount = use === "attic" ? onRafter(building, space) : use === "porch" && underPorchRoof(building, space);
    if (!mount) continue;
    const index = [...others, ...lights].filter((light) => light.storey === storey).length;
    const box = { centre: lift(flatten(mount.at), mount.at[2] - LAMP[2] / 2), size: LAMP, angle: mount.angle };
    lights.push({ id: elementId("light", storey, index), storey, space: id, shape: "round", box, watts: WATTS });
  }
  return lights;
}

function onRafter({ members, hatches, storeys }: Building, attic: Space): Mount | undefined {
  const hatch = hatches.find(({ storey }) => storey === attic.storey);
  if (!hatch) return undefined;
  const floor = storeys.find(({ level }) => level === attic.storey)!.elevation;
  const timbers = members.filter(({ storey }) => storey === attic.storey);
  const places = flatMap(timbers.filter(({ kind }) => kind === "rafter"), (rafter) => {
    const from = flatten(rafter.from);
    const to = flatten(rafter.to);
    const rise = rafter.to[2] - rafter.from[2];
    const slope = Math.abs(rise) / distance2(from, to);
    const under = rafter.from[2] - rafterDrop(slope) / 2 - slope * LAMP[0] / 2;
    return PLACES_ON_RAFTER.map((share) => ({ rafter, at: lerp2(from, to, share), top: under + share * rise }));
  });
  const target = flatten(hatch.box.centre);
  const alongRafter = ({ rafter }: typeof places[number]): Vec2 => direction2(flatten(rafter.from), flatten(rafter.to));
  const best = cheapestFirst(
    places,
    ({ at, top }) => distance2(at, target) + LOW_COST * Math.max(0, floor + OVERHEAD - top),
  )
    .find((place) => {
      const outline = turnedRectangle(place.at, alongRafter(place), LAMP[0], LAMP[1]);
      return timbers.every((other) => other === place.rafter || !convexOverlap(outline, memberOutline(other), CLEAR));
    });
  return best && { at: lift(best.at, best.top), angle: angle2(alongRafter(best)) };
}

function underPorchRoof({ roofs }: Building, porch: Space): Mount | undefined {
  const middle = centroidOf(porch.outline.outer);
  // A hip or a ridge may pass through the very middle, where either plane will do.
  const roof = roofs.find(({ storey, outline }) => storey === porch.storey && depthInside(outline, middle) > -1e-3);
  return roof &&
    { at: lift(middle, heightOn(roof, middle) - length2(roof.slope) * LAMP[0] / 2), angle: angle2(roof.slope) };
}
