import { block } from "./shapes.ts";
import type { Shape } from "./solid.ts";

// In metres.
const LID = 0.035;
const HANDLE = { width: 0.02, length: 0.1, depth: 0.015 };
const LADDER = { width: 0.4, stile: 0.022, rung: 0.06, fromEnd: 0.02, gap: 0.004 };
// Four sections of 0.78 m reach a floor 2.9 m below, at the usual 70°.
const SECTIONS = 4;
const RUNGS = 3; // To a section.

/** A thin lid with a handle under it and a folded ladder on it, in an opening from -`x` to `x` and from -`y` to `y`. */
export function loftLadderShapes(x: number, y: number, height: number): Shape[] {
  const underside = HANDLE.depth - height / 2;
  const end = x - LADDER.fromEnd;
  const side = Math.min(y, LADDER.width / 2);
  const inner = side - LADDER.stile;
  const thickness = (height - HANDLE.depth - LID) / SECTIONS;
  const shapes = [
    block([-x, -y, underside], [x, y, underside + LID], "wood"),
    block(
      [0.75 * x, -HANDLE.length / 2, -height / 2],
      [0.75 * x + HANDLE.width, HANDLE.length / 2, underside],
      "steel",
    ),
  ];
  for (let section = 0; section < SECTIONS; section++) {
    const bottom = underside + LID + section * thickness;
    const top = bottom + thickness - LADDER.gap;
    shapes.push(block([-end, -side, bottom], [end, -inner, top], "timber"));
    shapes.push(block([-end, inner, bottom], [end, side, top], "timber"));
    for (let rung = 0; rung < RUNGS; rung++) {
      const at = end * ((2 * rung + 1) / RUNGS - 1);
      shapes.push(block([at - LADDER.rung / 2, -inner, bottom], [at + LADDER.rung / 2, inner, top], "timber"));
    }
  }
  return shapes;
}
