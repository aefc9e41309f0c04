import { meshBounds } from "../../../geometry/faces.ts";
import { boundsMeet, boundsOf } from "../../../geometry/polygon.ts";
import { rounded } from "../../../geometry/rounded.ts";
import type { Space, Storey } from "../../../model/building.ts";
import { cheapest, sumOf } from "../../../model/lists.ts";
import type { DuctLayer } from "../../design.ts";
import { BETWEEN_LAYERS, VOID_MARGINS } from "../../layers.ts";
import type { Survey } from "../../survey.ts";

/** The heights between which ducts could run level in one room. */
interface Gap {
  readonly bottom: number;
  readonly top: number;
  /** Whether it lies above a ceiling. */
  readonly hidden: boolean;
}

/** What ducts leave free under them, in metres. `check` holds them to the same. */
export const HEADROOM = 2.1;

// m: the height of the lowest duct, what it keeps from the slab, and what the casing of a damper takes under it.
const LEAST = { duct: 0.1, overDuct: 0.005, underDuct: 0.015 } as const;
const HEIGHTS = [0.4, 0.315, 0.25, 0.2, 0.16, 0.15, 0.125, LEAST.duct]; // m, of the usual ducts.
const RIM = 0.041; // m by which a grille or the bar of a hanger reaches past its duct.
const UNDER_SLOPE = 0.5; // m over the headroom. The lower ducts hang under a pitched roof, the further they reach.
const LONGEST_POST = 1.2; // m. What is longer in plan spans a room.

/**
 * The one or two layers in which the ducts of a storey run. Most of all they suit as many of `rooms` as they can. Then
 * there are two, so that ducts can cross, and they lie above the ceilings, pass under the beams and are `wanted` high.
 */
export function layersFor(survey: Survey, storey: Storey, rooms: readonly Space[], wanted: number): DuctLayer[] {
  const gaps = rooms.map((room) => gapsOf(survey, room));
  const beams = beamFinder(survey, storey);
  const lowestBeams = rooms.map(beams);
  const tops = new Set(rooms.flatMap((room, i) => [
    ...gaps[i].filter(({ hidden }) => !hidden).map(({ top }) => top),
    ...room.slopes ? [survey.floorOf(room) + HEADROOM + UNDER_SLOPE] : [],
  ]));
  const floors = new Set(gaps.flat().map(({ bottom, hidden }) => rounded(bottom + (hidden ? 0 : RIM), 4)));
  const bands = HEIGHTS.filter((height) => height <= Math.max(LEAST.duct, wanted) + 1e-6).flatMap((height) =>
    [2, 1].flatMap((count) => {
      const depth = count * height + (count - 1) * BETWEEN_LAYERS;
      const hung = [...tops].flatMap((top) => [RIM + LEAST.overDuct, LEAST.overDuct].map((gap) => top - gap - depth));
      return [...new Set([...hung, ...floors])].map((bottom, rank) => ({ bottom, depth, height, count, rank }));
    })
  );
  const best = cheapest(bands, ({ bottom, depth, height, count, rank }) => {
    const held = gaps.map((own) => own.find((gap) => fits(gap, bottom, bottom + depth)));
    const share = (test: (gap: Gap, i: number) => boolean): number =>
      sumOf(held.keys(), (i) => held[i] && test(held[i], i) ? 1 : 0) / rooms.length;
    const high = (i: number): boolean =>
      !!rooms[i].slopes && bottom > survey.floorOf(rooms[i]) + HEADROOM + UNDER_SLOPE;
    const merit = 20 * rooms.length * share(() => true) + 8 * count + 3 * share(({ hidden }) => hidden) +
      4 * share((_, i) => lowestBeams[i] >= bottom + height + VOID_MARGINS.over) + 10 * height -
      3 * share((_, i) => high(i)) + 2 * share((gap) => gap.hidden || fits(gap, bottom - RIM, bottom + depth + RIM));
    return 1e-4 * rank - merit;
  });
  if (!best || !gaps.flat().some((gap) => fits(gap, best.bottom, best.bottom + best.depth))) return [];
  const { bottom, height, count } = best;
  return [0, 1].slice(0, count).map((i) => (
    { storey: storey.level, z: rounded(bottom + height / 2 + i * (height + BETWEEN_LAYERS), 4), height, wrap: 0 }
  ));
}

/** Whether a room has the height for all of some layers. */
export function holds(survey: Survey, room: Space, layers: readonly DuctLayer[]): boolean {
  if (!layers.length) return false;
  const [lowest, highest] = [layers[0], layers.at(-1)!];
  return gapsOf(survey, room).some((gap) => fits(gap, lowest.z - lowest.height / 2, highest.z + highest.height / 2));
}

function fits(gap: Gap, bottom: number, top: number): boolean {
  return bottom >= gap.bottom - 1e-4 && top <= gap.top - (gap.hidden ? VOID_MARGINS.over : LEAST.overDuct) + 1e-4;
}

function gapsOf(survey: Survey, room: Space): Gap[] {
  const floor = survey.floorOf(room);
  const ceiling = floor + room.height;
  const under = { bottom: floor + (room.step ?? 0) + HEADROOM + LEAST.underDuct, top: ceiling, hidden: false };
  const panel = room.voidDepth ? survey.ceilingOf(room) : undefined;
  if (!panel) return [under];
  return [under, {
    bottom: Math.max(ceiling + VOID_MARGINS.under, panel.top + VOID_MARGINS.over),
    top: ceiling + room.voidDepth,
    hidden: true,
  }];
}

/** Gives the underside of the lowest beam over a room's headroom. */
function beamFinder({ building }: Survey, { elevation, height }: Storey): (room: Space) => number {
  const beams = (building.source?.ifc?.elements ?? []).filter(({ kind }) => kind === "beam")
    .map(({ bodies }) => meshBounds(bodies))
    .filter(({ min: [x0, y0, z0], max: [x1, y1] }) =>
      z0 > elevation + HEADROOM && z0 < elevation + height && Math.max(x1 - x0, y1 - y0) > LONGEST_POST
    );
  return ({ outline }) => {
    const bounds = boundsOf(outline.outer);
    const over = beams.filter(({ min: [x0, y0], max: [x1, y1] }) =>
      boundsMeet(bounds, { min: [x0, y0], max: [x1, y1] }, -0.05)
    );
    return Math.min(...over.map((beam) => beam.min[2]));
  };
}
