import { polygonOf, rectangle } from "../geometry/polygon.ts";
import type { Vec3 } from "../geometry/vec3.ts";
import type { MaterialName, Opening, Wall } from "../model/fabric.ts";
import { block, elevationFrame, extrusion } from "./shapes.ts";
import type { Shape } from "./solid.ts";

/** What a door looks like and how it moves. It opens toward +y of a frame at the middle of its threshold. */
export interface Door {
  /** A `shutter` closes a garage or a loading bay, and a `steel` door a lift. */
  readonly style: "panelled" | "glazed" | "shutter" | "steel";
  readonly motion: "swings" | "slides" | "rolls";
  /** The sign of x at the hinged side, or 0 for two leaves. */
  readonly hinge: number;
  readonly width: number;
  readonly height: number;
  /** That of its wall. */
  readonly thickness: number;
}

/** The part of a door that moves. It reaches from the threshold up to `head`. */
export interface Leaf {
  /** The x of the edge that is fixed to the lining. */
  readonly hinged: number;
  /** The x of the other edge. */
  readonly free: number;
  readonly head: number;
  readonly shapes: readonly Shape[];
}

/** The thickness of the boards that line a doorway, in metres. */
export const LINING = 0.03;

/** The thickness of a leaf, in metres. */
export const LEAF = 0.04;

const HANDLE_HEIGHT = 1.0; // m
const STILE = 0.08; // m of steel around the glass of a leaf.
const MEETING_GAP = 0.003; // m from the middle of a double door to each leaf.
const LEAF_MATERIALS = { panelled: "wood", glazed: "glass", shutter: "shutter", steel: "metal" } as const;

/** The door in an opening. One with neither a swing nor a style rolls up in an outside wall, and is a lift's in any other. */
export function doorOf({ width, height, swing, style }: Opening, { kind, thickness }: Wall): Door {
  const outside = kind === "outside";
  const sizes = { width, height, thickness };
  if (!swing) {
    if (style === "glazed") return { style, motion: "slides", hinge: 1, ...sizes };
    if (style === "pocket") return { style: "panelled", motion: "slides", hinge: 1, ...sizes };
    if (outside) return { style: "shutter", motion: "rolls", hinge: 1, ...sizes };
    return { style: "steel", motion: "slides", hinge: 0, ...sizes };
  }
  const hinge = swing.hinge === "both" ? 0 : (swing.hinge === "to") === (swing.into === "right") ? -1 : 1;
  const isGlazed = style === "glazed" || (outside && !hinge);
  return { style: isGlazed ? "glazed" : "panelled", motion: "swings", hinge, ...sizes };
}

/** The jambs and the head of a door. */
export function liningShapes({ style, width, height, thickness }: Door): Shape[] {
  const x = width / 2;
  const y = thickness / 2;
  const material = style === "panelled" ? "paint" : "steel";
  return [
    block([-x, -y, 0], [LINING - x, y, height - LINING], material),
    block([x - LINING, -y, 0], [x, y, height - LINING], material),
    block([-x, -y, height - LINING], [x, y, height], material),
  ];
}

/** The leaves of a closed door. */
export function leavesOf({ style, hinge, width, height, thickness }: Door): Leaf[] {
  const clear = width / 2 - LINING;
  const head = height - LINING;
  const level = Math.min(HANDLE_HEIGHT, height / 2);
  const reach = Math.min(thickness / 2, 0.06);
  const edges = hinge ? [[hinge * clear, -hinge * clear]] : [[-clear, -MEETING_GAP], [clear, MEETING_GAP]];
  return edges.map(([hinged, free]) => {
    const back = Math.sign(hinged - free);
    const shapes = leafShapes(Math.min(hinged, free), Math.max(hinged, free), head, LEAF_MATERIALS[style]);
    if (style === "panelled" || style === "glazed") {
      const grip: Vec3 = [free + back * 0.05, -reach, level];
      shapes.push(block(grip, [free + back * 0.17, reach, level + 0.025], "metal"));
    }
    return { hinged, free, head, shapes };
  });
}

function leafShapes(left: number, right: number, head: number, material: MaterialName): Shape[] {
  if (material !== "glass") return [block([left, -LEAF / 2, 0], [right, LEAF / 2, head], material)];
  const stile = Math.min(STILE, (right - left) / 4, head / 8);
  const pane = rectangle([left + stile, 2 * stile], [right - stile, head - stile]);
  const polygon = polygonOf(rectangle([left, 0], [right, head]), [pane]);
  return [
    extrusion(elevationFrame([0, LEAF / 2, 0]), { kind: "polygon", polygon }, LEAF, "steel"),
    block([left + stile, -LEAF / 4, 2 * stile], [right - stile, LEAF / 4, head - stile], material),
  ];
}
