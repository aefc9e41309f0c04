import { sumOf } from "../../model/lists.ts";
import { extentOf, gapsIn, overlapOf, type Span, spanAlong } from "./axes.ts";
import { type Bay, type Circulation, frontOf, frontWallOf } from "./circulation.ts";
import type { CorePart } from "./core.ts";
import { type CorridorFace, isOn } from "./corridors.ts";
import { DOOR_WALL } from "./measure.ts";

/** The least depth of a room behind the corridor's wall, in metres. */
export const SHALLOWEST_ROOM = 2.2;

/**
 * What is left of the corridors' walls at one moment. A lift or a shaft is only a notch in a band: the floor behind it
 * is free, but needs a door beside it.
 */
export class Frontage {
  readonly notches: readonly Bay[];
  /** The bays that take the whole depth of a room. */
  readonly solid: readonly Bay[];
  readonly #notchSpans = new Map<CorridorFace, Span[]>();
  readonly #freeSpans = new Map<CorridorFace, Span[]>();

  constructor(readonly circulation: Circulation, core: readonly CorePart[], taken: readonly Bay[]) {
    const notches = new Set<Bay>(core.filter(({ use }) => use === "lift" || use === "shaft"));
    this.notches = [...notches];
    this.solid = taken.filter((bay) => !notches.has(bay));
  }

  /** The stretches of a face that notches take. */
  notchesOn(face: CorridorFace): Span[] {
    if (!this.#notchSpans.has(face)) {
      const own = this.notches.filter((notch) => isOn(face, frontOf(notch)));
      this.#notchSpans.set(face, own.map((notch) => spanAlong(face, frontWallOf(notch))));
    }
    return this.#notchSpans.get(face)!;
  }

  /** Whether a stretch of a face has wall enough for a door beside its notches. */
  takesDoor(face: CorridorFace, span: Span): boolean {
    return gapsIn(span, this.notchesOn(face)).some((wall) => extentOf(wall) >= DOOR_WALL - 1e-6);
  }

  /** The metres of band on both sides of a bay that could have no door once a room stands in it. */
  sealedBy({ face, span }: Bay): number {
    if (!this.#freeSpans.has(face)) {
      this.#freeSpans.set(face, this.circulation.freeSpans(face, SHALLOWEST_ROOM, this.solid));
    }
    const free = this.#freeSpans.get(face)!.find((each) => overlapOf(each, span) > 0) ?? span;
    return sumOf(gapsIn(free, [span]), (beside) => this.takesDoor(face, beside) ? 0 : extentOf(beside));
  }
}
