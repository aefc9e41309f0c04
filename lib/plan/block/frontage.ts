import { sumOf } from "../../model/lists.ts";
import { extentOf, gapsIn, overlapOf, type Span, spanAlong } from "./axes.ts";
import { type Bay, type Circulation, frontOf, frontWallOf } from "./circulation.ts";
import type { CorePart } from "./core.ts";
import { type CorridorFace, isOn } from "./corridors.ts";
import { DOOR_WALL } from "./measure.ts";

/** The least depth of a room behind the corridor's wall, in metres. */
export const SHALLOWEST_ROOM = 2.2;

const LONGEST_SEALED = 20; // m. No row of lifts and shafts is longer.

const isNotch = ({ use }: CorePart): boolean => use === "lift" || use === "shaft";

/**
 * What is left of the corridors' walls while rooms are placed. A lift or a shaft is only a notch in a band: the floor behind it
 * is free, but needs a door beside it.
 */
export class Frontage {
  readonly notches: readonly Bay[];
  /** The bays that take the whole depth of a room. */
  readonly solid: Bay[];
  readonly #notchSpans = new Map<CorridorFace, Span[]>();
  readonly #freeSpans = new Map<CorridorFace, Span[]>();

  constructor(readonly circulation: Circulation, core: readonly CorePart[]) {
    this.notches = core.filter(isNotch);
    this.solid = core.filter((part) => !isNotch(part));
  }

  /** Notes that a room has taken a bay. */
  add(bay: Bay): void {
    this.solid.push(bay);
    this.#freeSpans.clear();
  }

  /** The stretches of the notches that lie in a stretch of a face, wholly or in part. */
  notchesIn(face: CorridorFace, span: Span): Span[] {
    if (!this.#notchSpans.has(face)) {
      const own = this.notches.filter((notch) => isOn(face, frontOf(notch)));
      this.#notchSpans.set(face, own.map((notch) => spanAlong(face, frontWallOf(notch))));
    }
    return this.#notchSpans.get(face)!.filter((notch) => overlapOf(notch, span) > 1e-3);
  }

  /** Whether a stretch of a face has wall enough for a door beside its notches. */
  takesDoor(face: CorridorFace, span: Span): boolean {
    const notches = this.notchesIn(face, span);
    const walls = notches.length ? gapsIn(span, notches) : [span];
    return walls.some((wall) => extentOf(wall) >= DOOR_WALL - 1e-6);
  }

  /** The metres of band on both sides of a bay that could have no door once a room stands in it. */
  sealedBy({ face, span }: Bay): number {
    if (!this.#freeSpans.has(face)) {
      this.#freeSpans.set(face, this.circulation.freeSpans(face, SHALLOWEST_ROOM, this.solid));
    }
    const free = this.#freeSpans.get(face)!.find((each) => overlapOf(each, span) > 0) ?? span;
    const sides: Span[] = [[free[0], span[0]], [span[1], free[1]]];
    return sumOf(sides, (side) => extentOf(side) > LONGEST_SEALED || this.takesDoor(face, side) ? 0 : extentOf(side));
  }
}
