import { along3, distance3, dot3, DOWN, sub3, type Vec3 } from "../geometry/vec3.ts";
import type { AirPart, Hanger } from "../model/air.ts";
import { faceReach } from "../solids/duct_shapes.ts";
import { type Faults, millimetres } from "./faults.ts";
import type { Ductwork } from "./joints.ts";
import { middleOf } from "./part_shapes.ts";

const SLACK = 0.03; // m between a bar and the duct on it: the depth of the bar.

/** Reports hangers whose duct is missing, or does not rest on them. */
export function checkHangers(hangers: readonly Hanger[], { byId }: Ductwork, faults: Faults): void {
  for (const hanger of hangers) {
    const { id, at } = hanger;
    const link = byId.get(hanger.part);
    if (link?.job !== "duct") {
      faults.add("loose-hanger", hanger, [], at, `${id} should carry ${hanger.part}, and there is no such duct.`);
    } else if (!link.misshapen) {
      const gap = gapTo(link.part, at);
      if (gap > SLACK) {
        faults.add("loose-hanger", hanger, [link.id], at, `${id} is ${millimetres(gap)} from ${link.id}.`);
      }
    }
  }
}

/** How far a point lies from the underside of a duct or its wrap, along the whole of its centreline. */
function gapTo(part: AirPart, point: Vec3): number {
  const { ports } = part;
  const wrap = part.wrap?.thickness ?? 0;
  const depth = part.kind === "segment" ? faceReach(ports[0], DOWN, wrap) : ports[0].section.height / 2 + wrap;
  const over = along3(point, DOWN, -depth);
  const middle = middleOf(part);
  if (middle) return Math.min(...ports.map(({ at }) => distanceToLine(over, at, middle)));
  const line = part.kind === "flexible" ? part.path : [ports[0].at, ports[1].at];
  let least = Infinity;
  for (let i = 1; i < line.length; i++) least = Math.min(least, distanceToLine(over, line[i - 1], line[i]));
  return least;
}

function distanceToLine(point: Vec3, from: Vec3, to: Vec3): number {
  const run = sub3(to, from);
  const share = dot3(sub3(point, from), run) / dot3(run, run) || 0;
  return distance3(point, along3(from, run, Math.max(0, Math.min(1, share))));
}
