import { boxOutline } from "../../geometry/frame.ts";
import { convexHull } from "../../geometry/hull.ts";
import { centroidOf, distanceToRing, type Ring, ringContains, turnedRectangle } from "../../geometry/polygon.ts";
import { add2, direction2, distance2, lerp2, rotate2, type Vec2 } from "../../geometry/vec2.ts";
import { flatten } from "../../geometry/vec3.ts";
import type { Building } from "../../model/building.ts";
import type { FurnitureType } from "../../model/furniture.ts";
import type { Volume } from "../../model/region.ts";
import { area, circle, line, type Pen } from "./marks.ts";

/** Draws a storey's furniture, machines and lights. */
export function drawContents(draw: Pen, building: Building, level: number): void {
  const symbols = new Map(Object.entries(building.furnitureTypes).map(([kind, type]) => [kind, seenFromAbove(type)]));
  for (const { kind, at, angle } of building.furniture.filter(({ storey }) => storey === level)) {
    const note = { at, lines: [building.furnitureTypes[kind].name] };
    symbols.get(kind)!.forEach((ring, i) =>
      draw("I-FURN", area(ring.map((point) => add2(at, rotate2(point, angle))), i ? undefined : note))
    );
  }
  const machines = building.obstacles.filter(({ kind, storey }) => storey === level && kind !== "outdoorUnit");
  for (const { name, parts } of machines) {
    parts.forEach(({ volume }, i) => {
      const rings = volumeRings(volume);
      draw("Q-EQPM", { kind: "area", rings, note: i ? undefined : { at: centroidOf(rings[0]), lines: [name] } });
    });
  }
  for (const { shape, box } of building.lights.filter(({ storey }) => storey === level)) {
    const at = flatten(box.centre);
    const radius = box.size[0] / 2;
    if (shape === "panel") draw("E-LITE", area(boxOutline(box)));
    else {
      const [a, b, c, d] = turnedRectangle(at, [1, 0], radius * Math.SQRT2, radius * Math.SQRT2);
      draw("E-LITE", area(circle(at, radius)), line(a, c), line(b, d));
    }
  }
}

// From the lowest part to the highest, without those that a higher one hides.
function seenFromAbove({ parts }: FurnitureType): Ring[] {
  const rings = parts.toSorted((a, b) => a.centre[2] + a.size[2] / 2 - b.centre[2] - b.size[2] / 2)
    .map(({ shape, centre, size }) =>
      shape === "box" ? boxOutline({ centre, size, angle: 0 }) : circle(flatten(centre), size[0] / 2)
    );
  const covers = (ring: Ring, point: Vec2): boolean => ringContains(ring, point) || distanceToRing(ring, point) < 0.01;
  return rings.filter((ring, i) => !rings.slice(i + 1).some((higher) => ring.every((point) => covers(higher, point))));
}

/** A volume seen from above: its outline, then its holes. A mesh is drawn as its convex hull. */
export function volumeRings(volume: Volume): readonly Ring[] {
  switch (volume.shape) {
    case "box":
      return [boxOutline(volume)];
    case "prism":
      return [volume.outline.outer, ...volume.outline.holes];
    case "cylinder": {
      const a = flatten(volume.from);
      const b = flatten(volume.to);
      const length = distance2(a, b);
      if (length < 1e-6) return [circle(a, volume.radius)];
      return [turnedRectangle(lerp2(a, b, 0.5), direction2(a, b), length, 2 * volume.radius)];
    }
    case "mesh":
      return [convexHull(volume.indices.map((i) => [volume.positions[3 * i], volume.positions[3 * i + 1]]))];
  }
}
