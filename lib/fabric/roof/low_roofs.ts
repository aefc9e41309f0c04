import { differenceOf, unionOf } from "../../geometry/booleans.ts";
import { clamp } from "../../geometry/clamp.ts";
import { areaOf, contains, depthInside, perimeterOf, type Polygon, polygonOf } from "../../geometry/polygon.ts";
import { along2, cross2, direction2, distance2, dot2, left2, lerp2, type Vec2 } from "../../geometry/vec2.ts";
import type { Building, Storey } from "../../model/building.ts";
import type { Wall } from "../../model/fabric.ts";
import { cheapest, flatMap, groupBy } from "../../model/lists.ts";
import type { RoomUse } from "../../model/uses.ts";
import { OUTSIDE_WALL } from "../../plan/plan.ts";
import { type Stretch, without } from "../stretches.ts";
import { FLASHING, sidesOf, underRoofs, type WingSide } from "./abutments.ts";
import { roofPlanes, type RoofShape, roofThickness } from "./faces.ts";
import { type Hips, hipsOver, type Rim } from "./hips.ts";
import { porchFrame } from "./porch_frame.ts";
import type { RoofParts, RoofStyle } from "./style.ts";
import { wallsUnder } from "./walls.ts";

/** The roof over a wing or a porch, before it has a pitch. */
interface LowRoof {
  readonly hips: Hips;
  /** The sides at which it ends in a gable or in half of one. */
  readonly verges: readonly WingSide[];
}

/** How far a lower roof stays under the edge of the main one, in metres. */
export const UNDER_MAIN_EAVES = 0.1;

const LEAST_SLOPE = 0.176; // 10°
const STEEPEST_LEAN_TO = 0.404; // 22°. At the pitch of the main roof, one would hide the storey above.
const DAYLIT: readonly RoomUse[] = ["bedroom", "living", "dining", "kitchen", "office"];
// In metres.
const USUAL_SILL = 0.9;
const WALL_FOR_WINDOW = 1.8;
const PORCH = { eaves: 2.45, overhang: 0.25 };
const NARROWEST_WING = 0.01;
const TOUCH = 0.005;

/**
 * The roofs that lean against a house: over what each storey leaves bare of the one below, and over porches. They
 * stay under `mainEaves`, the height of the lowest edge of the main roof.
 */
export function lowRoofsOf(building: Building, style: RoofStyle, mainEaves: number): RoofParts[] {
  const floors = building.storeys.filter(({ kind }) => kind === "floor");
  return flatMap(floors, (storey, i) => {
    const upper: Storey | undefined = floors[i + 1];
    const wings = upper && upper.outline !== storey.outline ? bareParts(storey.outline, upper.outline) : [];
    const porches = building.spaces.filter((space) => space.use === "porch" && space.storey === storey.level)
      .map(({ outline }) => outline);
    // A wing's roof carries on over a porch that touches it.
    const joined = porches.filter(({ outer }) =>
      outer.some((corner) => wings.some((wing) => depthInside(wing, corner) > -TOUCH))
    );
    const top = storey.elevation + storey.height;
    const ceiling = mainEaves - UNDER_MAIN_EAVES;
    const porchEaves = storey.elevation + PORCH.eaves;
    return [
      ...(joined.length ? unionOf([...wings, ...joined]) : wings).map((wing) => {
        const sheltered = joined.filter(({ outer }) => contains(wing, lerp2(outer[0], outer[2], 0.5)));
        const { hips, verges } = lowRoof(
          wing,
          upper!.outline,
          sheltered.length ? "hipped" : style.form,
          style.overhang,
        );
        const shape = wingShape(building, style, hips, upper!, ceiling);
        const gables = { storey: upper!.level, base: top, material: style.facade };
        return {
          roofs: roofPlanes(shape, top, { storey: storey.level, material: style.covering, lining: "paint" }),
          walls: wallsUnder(shape, verges.map(gablePlan), 0, gables),
          members: flatMap(sheltered, (porch) => porchFrame(porch, storey, top)),
        };
      }),
      ...porches.filter((porch) => !joined.includes(porch)).map((porch) => {
        const { hips } = lowRoof(porch, storey.outline, style.form, Math.min(style.overhang, PORCH.overhang));
        const shape = pitchedWithin(hips, style, Math.min(ceiling, top + sillOf(building) - FLASHING) - porchEaves);
        return {
          roofs: roofPlanes(shape, porchEaves, { storey: storey.level, material: style.covering, lining: "paint" }),
          walls: [],
          members: porchFrame(porch, storey, porchEaves),
        };
      }),
    ];
  });
}

function bareParts(lower: Polygon, upper: Polygon): Polygon[] {
  return differenceOf([lower], [upper]).filter((part) => areaOf(part) > NARROWEST_WING * perimeterOf(part) / 2);
}

function sillOf({ options }: Building): number {
  return options.windows.sill ?? USUAL_SILL;
}

/** A wing has the main roof's pitch, unless that takes from a room above the last wall that could hold its window. */
function wingShape(building: Building, style: RoofStyle, hips: Hips, upper: Storey, ceiling: number): RoofShape {
  const steep = pitchedWithin(hips, style, Math.min(ceiling, upper.elevation + upper.height) - upper.elevation);
  const roofs = roofPlanes(steep, upper.elevation, { storey: upper.level - 1, material: "", lining: "" });
  const sill = sillOf(building);
  const holdsWindow = (wall: Wall, covered: readonly Stretch[]): boolean =>
    covered.reduce<Stretch[]>(without, [[0, distance2(wall.from, wall.to)]])
      .some(([low, high]) => high - low >= WALL_FOR_WINDOW);
  const fronts = groupBy(
    building.walls.filter(({ storey, kind }) => storey === upper.level && kind === "outside"),
    ({ left }) => left,
  );
  // Another wing may stand against a room's other walls, so only those that rise from the ground count.
  const below = building.storeys.find(({ level }) => level === upper.level - 1)!.outline;
  const risesFromGround = ({ from, to, thickness }: Wall): boolean =>
    depthInside(below, lerp2(from, to, 0.5)) < thickness;
  const darkens = building.spaces.some(({ id, use }) => {
    const walls = DAYLIT.includes(use) ? fronts.get(id) ?? [] : [];
    const covered = walls.map((wall) => underRoofs(roofs, wall, sill));
    const isCovered = (wall: Wall, i: number): boolean =>
      covered[i].some(([low, high]) => high > 0 && low < distance2(wall.from, wall.to));
    return walls.some(isCovered) && !walls.some((wall, i) => risesFromGround(wall) && holdsWindow(wall, covered[i]));
  });
  return darkens ? pitchedWithin(hips, style, sill - FLASHING) : steep;
}

/** A roof at the house's pitch, or flatter so that its top lies no more than `room` over its eaves. */
function pitchedWithin(hips: Hips, { slope }: RoofStyle, room: number): RoofShape {
  const usual = hips.slopes === 1 ? Math.min(slope, STEEPEST_LEAN_TO) : slope;
  const steepest = Math.min(usual, room / hips.run);
  return hips.pitched(clamp((room - roofThickness(steepest)) / hips.run, LEAST_SLOPE, usual));
}

function lowRoof(outline: Polygon, taller: Polygon, form: RoofStyle["form"], overhang: number): LowRoof {
  const rings = [outline.outer, ...outline.holes].map((ring) => sidesOf(ring, taller));
  const verges = form === "gabled" && rings.length === 1 ? vergesOf(rings[0]) : [];
  const rims = rings.map((sides) => rimOf(sides, verges, overhang));
  const area = differenceOf([polygonOf(rims[0].ring, rims.slice(1).map(({ ring }) => ring))], [taller]);
  return { hips: hipsOver(area, rims, overhang), verges };
}

/** A rectangle gets a lean-to, or a gable where it reaches far from a short abutment. Other shapes get only hips. */
function vergesOf(sides: readonly WingSide[]): WingSide[] {
  const directions = sides.map(({ edge }) => direction2(...edge));
  if (sides.length !== 4 || directions.some((along, i) => cross2(along, directions[(i + 1) % 4]) < 0.999)) return [];
  const lengthOf = ({ edge }: WingSide): number => distance2(...edge);
  const back = cheapest(sides.filter(({ abuts }) => abuts), (side) => -lengthOf(side));
  if (!back) return [];
  const [flank, front, otherFlank] = [1, 2, 3].map((by) => sides[(sides.indexOf(back) + by) % 4]);
  if (front.abuts) return [];
  const isGable = !flank.abuts && !otherFlank.abuts && lengthOf(flank) > lengthOf(back) / 2;
  return isGable ? [front] : [flank, otherFlank].filter(({ abuts }) => !abuts);
}

/** The edge of a roof, which overhangs every side that is free. */
function rimOf(sides: readonly WingSide[], verges: readonly WingSide[], overhang: number): Rim {
  const ring: Vec2[] = [];
  const isEaves: boolean[] = [];
  sides.forEach((side, i) => {
    const before = sides.at(i - 1)!;
    const [u, v] = [before, side].map(({ edge }) => direction2(...edge));
    const [outU, outV] = [before, side].map(({ abuts }) => abuts ? 0 : overhang);
    const corner = side.edge[0];
    const start = along2(corner, left2(v), -outV);
    const turn = cross2(u, v);
    // Where a free side carries on from an abutment, the overhang starts with a step.
    if (outU !== outV && Math.abs(turn) < 0.5) {
      ring.push(along2(corner, left2(u), -outU), start);
      isEaves.push(false);
    } else ring.push(along2(start, v, (outV * dot2(u, v) - outU) / turn));
    isEaves.push(!side.abuts && !verges.includes(side));
  });
  return { ring, isEaves };
}

function gablePlan({ edge }: WingSide): Pick<Wall, "from" | "to" | "thickness" | "outline"> {
  const thickness = OUTSIDE_WALL.house;
  const inward = left2(direction2(...edge));
  const [from, to] = edge.map((end) => along2(end, inward, thickness / 2));
  return { from, to, thickness, outline: [...edge, ...edge.map((end) => along2(end, inward, thickness)).reverse()] };
}
