import { ringContains } from "../../geometry/polygon.ts";
import { distance2 } from "../../geometry/vec2.ts";
import { dot3, lerp3, type Vec3 } from "../../geometry/vec3.ts";
import type { Slab, Wall } from "../../model/fabric.ts";
import { cutOf, flatFace, wallFace } from "../fabric_plates.ts";
import { extentOf } from "../holes.ts";
import type { Link } from "../joints.ts";
import { middleOf } from "../part_shapes.ts";
import { drawn, type Face } from "../plates.ts";
import { ROLE } from "../roles.ts";
import type { Installation } from "./installation.ts";

/** A part whose centreline passes the middle of a wall or a slab. */
export interface Penetration {
  readonly link: Link;
  readonly host: Wall | Slab;
  readonly face: Face;
  readonly at: Vec3;
}

/** Where ducts pass the walls and slabs that `matters` picks. It looks in their holes: anywhere else is a clash. */
export function crossingsOf(
  { building, walls, links, scene }: Pick<Installation, "building" | "walls" | "links" | "scene">,
  matters: (host: Wall | Slab) => boolean,
): Penetration[] {
  const slabs = new Map(building.slabs.filter(matters).map((slab) => [slab.id, slab]));
  const crossings: Penetration[] = [];
  for (const hole of building.holes) {
    const host = hole.kind === "wall" ? walls.get(hole.host) : slabs.get(hole.host);
    if (!host || !matters(host)) continue;
    const face = "from" in host ? wallFace(host) : flatFace(host);
    const ring = cutOf(hole);
    for (const body of scene.within(extentOf(hole, host, face))) {
      if (scene.roles[body] !== ROLE.part || links[body].job !== "duct") continue;
      const at = pointThrough(links[body], face);
      const seen = at && drawn(face, at[0], at[1], at[2]);
      if (!seen || !ringContains(ring, seen)) continue;
      // A hole may reach past the end of its wall, into the next one.
      if ("from" in host && (seen[0] < 0 || seen[0] > distance2(host.from, host.to))) continue;
      crossings.push({ link: links[body], host, face, at });
    }
  }
  return crossings;
}

function pointThrough({ part, ports }: Link, { normal, low, high }: Face): Vec3 | undefined {
  const middle = middleOf(part);
  const line = part.kind === "flexible"
    ? part.path
    : middle
    ? ports.flatMap(({ at }) => [at, middle])
    : [ports[0].at, ports[1].at];
  for (let i = 1; i < line.length; i++) {
    const start = dot3(normal, line[i - 1]) - (low + high) / 2;
    const end = dot3(normal, line[i]) - (low + high) / 2;
    if (start < 0 !== end < 0) return lerp3(line[i - 1], line[i], start / (start - end));
  }
}
