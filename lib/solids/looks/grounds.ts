import { differenceOf, offsetOf } from "../../geometry/booleans.ts";
import { IDENTITY, uprightFrame } from "../../geometry/frame.ts";
import {
  areaOf,
  boundsOf,
  contains,
  type Polygon,
  polygonOf,
  rectangle,
  type Ring,
  spanAlong,
} from "../../geometry/polygon.ts";
import { add2, along2, dot2, left2, scale2, type Vec2 } from "../../geometry/vec2.ts";
import { flatten, lift } from "../../geometry/vec3.ts";
import type { Building, Storey } from "../../model/building.ts";
import { cheapest, flatMap } from "../../model/lists.ts";
import { extrusion, prism } from "../shapes.ts";
import type { Shape } from "../solid.ts";
import { entrancePieces, entrancesOf, footOf, GRADE, type OutsideDoor } from "./entrances.ts";
import { type FinishPatch, inlaid } from "./finishes.ts";
import type { Obstructions } from "./obstructions.ts";
import { addition, type Piece } from "./piece.ts";
import { planIn } from "./trim.ts";

/** The street that a building faces. */
interface Street {
  /** The unit direction from the building to the street. */
  readonly toward: Vec2;
  /** How far along `toward` its pavement begins. */
  readonly start: number;
}

// In metres.
const MARGIN = 25; // From the building to the edge of the ground.
const SOIL = 0.2;
const APRON = { house: 0.5, other: 2.5 } as const; // The paving along the walls.
const STREET = { setBack: 7, pavement: 2, road: 7 } as const;
const BESIDE_DOOR = 0.3; // By which a path or a drive is wider than its door, at each side.
const FORECOURT = 7; // Before a garage that does not face the street, for a car to turn in.
const GARDEN = { side: 4, back: 9 } as const; // From a house to its hedge.
const HEDGE = { thickness: 0.6, height: 1, fromPaving: 0.2, shortest: 2 } as const;
const FACING = 0.7; // The cosine of the widest angle at which a door still faces the street.

/**
 * The ground around a building, and its plinth. A street passes the main entrance, with a path to each door and a drive
 * to each garage. A house has a hedge around its garden, and a factory stands in a yard.
 */
export function groundsOf(building: Building, ground: Storey, obstructions: Obstructions): Piece[] {
  const { type } = building;
  const decks = building.slabs.filter(({ kind, storey }) => kind === "deck" && storey === ground.level);
  const built = [ground, ...decks].map(({ outline }) => outline);
  const corners = flatMap(built, ({ outer }) => outer);
  const entrances = entrancesOf(building, decks);
  const street = type === "factory" ? undefined : streetBefore(corners, entrances);
  const ways = flatMap(entrances, (entrance) => waysTo(entrance, street));
  const apron = offsetOf([ground.outline], APRON[type === "house" ? "house" : "other"]);
  const patches = [...street ? streetPatches(street, corners) : [], ...apron.map(paved), ...ways];

  const { min, max } = boundsOf(corners);
  const plot = polygonOf(rectangle([min[0] - MARGIN, min[1] - MARGIN], [max[0] + MARGIN, max[1] + MARGIN]));
  const land = inlaid(
    differenceOf([plot], built),
    patches,
    type === "factory" ? "asphalt" : "grass",
    GRADE - SOIL,
    SOIL,
  );
  const footings = [...plinthShapes(building, ground), ...padShapes(building, ground.outline)];
  const hedge = street && type === "house" ? hedgeShapes(street, corners, ways) : [];
  const whole = { id: ground.id, storey: ground.level };
  return [
    ...entrancePieces(building, ground, decks, entrances, obstructions),
    addition(whole, ["site", "site", "Ground"], IDENTITY, land),
    addition(whole, ["site", "site", "Plinth"], IDENTITY, footings),
    addition(whole, ["site", "site", "Hedge"], IDENTITY, hedge),
  ].filter(({ shapes }) => shapes.length);
}

function streetBefore(corners: readonly Vec2[], entrances: readonly OutsideDoor[]): Street | undefined {
  const main = cheapest(
    entrances,
    ({ into, onto }) => into === "lobby" || onto === "porch" ? 0 : into === "hall" ? 1 : 2,
  );
  return main && { toward: main.outward, start: spanAlong(corners, main.outward).high + STREET.setBack };
}

function streetPatches(street: Street, corners: readonly Vec2[]): FinishPatch[] {
  const { low, high } = spanAlong(corners, left2(street.toward));
  const strip = (from: number, to: number): Polygon =>
    squareTo(street, [street.start + from, low - 3 * MARGIN], [street.start + to, high + 3 * MARGIN]);
  const { pavement, road } = STREET;
  return [{ outline: strip(pavement, pavement + road), material: "asphalt" }, paved(strip(0, 2 * pavement + road))];
}

/** The path or the drive of an entrance. A door at the side or the back has only the paving along the walls. */
function waysTo(entrance: OutsideDoor, street: Street | undefined): FinishPatch[] {
  const { frame, outward, opening, forVehicles, onto } = entrance;
  const x = opening.width / 2 + BESIDE_DOOR;
  const ahead = (length: number): Ring => planIn(frame, [-x, 0], [x, length]);
  const laid = (ring: Ring): FinishPatch => ({
    outline: polygonOf(ring),
    material: forVehicles ? "asphalt" : "paving",
  });
  if (!street) return [laid(ahead(2 * MARGIN))];
  const toPavement = (from: Vec2): number => street.start - dot2(from, street.toward);
  const facing = dot2(outward, street.toward);
  const foot = footOf(entrance);
  if (facing > FACING) return onto === "terrace" ? [] : [laid(ahead(toPavement(foot) / facing))];
  if (!forVehicles) return [];
  if (facing < -FACING) return [laid(ahead(2 * MARGIN))];
  const turn = along2(foot, outward, FORECOURT - x);
  const across = dot2(turn, left2(street.toward));
  const drive = squareTo(street, [dot2(turn, street.toward), across - x], [street.start, across + x]);
  return [laid(ahead(FORECOURT)), laid(drive.outer)];
}

function hedgeShapes(street: Street, corners: readonly Vec2[], ways: readonly FinishPatch[]): Shape[] {
  const paving = ways.map(({ outline }) => outline);
  const back = spanAlong(corners, street.toward).low - GARDEN.back;
  const { low, high } = spanAlong([...corners, ...flatMap(paving, ({ outer }) => outer)], left2(street.toward));
  const garden = (inset: number): Polygon =>
    squareTo(street, [back + inset, low - GARDEN.side + inset], [
      street.start - HEDGE.fromPaving - inset,
      high + GARDEN.side - inset,
    ]);
  return differenceOf([garden(0)], [garden(HEDGE.thickness), ...offsetOf(paving, HEDGE.fromPaving)])
    .filter((part) => areaOf(part) > HEDGE.shortest * HEDGE.thickness)
    .map((part) => prism(part, GRADE, HEDGE.height, "leaf"));
}

/** A rectangle whose corners are given toward the street, and along it. */
function squareTo({ toward }: Street, min: Vec2, max: Vec2): Polygon {
  return polygonOf(rectangle(min, max).map(([u, v]) => add2(scale2(toward, u), scale2(left2(toward), v))));
}

function paved(outline: Polygon): FinishPatch {
  return { outline, material: "paving" };
}

// A deck, and a building that has no storey below ground, need something between their slab and the soil.
function plinthShapes({ slabs }: Building, { level }: Storey): Shape[] {
  return slabs.filter(({ kind, storey, top, thickness }) =>
    (kind === "ground" || kind === "deck") && storey === level && top - thickness > GRADE
  )
    .map(({ outline, top, thickness }) => prism(outline, GRADE - SOIL, top - thickness - GRADE + SOIL, "concrete"));
}

// The model knows no ground, and stands an outdoor unit at about the height of the ground floor.
function padShapes({ obstacles }: Building, outline: Polygon): Shape[] {
  return obstacles.filter(({ kind }) => kind === "outdoorUnit").flatMap(({ parts: [{ volume }] }) => {
    if (volume.shape !== "box") return [];
    const at: Vec2 = flatten(volume.centre);
    const [width, height, tall] = volume.size;
    const depth = volume.centre[2] - tall / 2 - GRADE;
    if (depth <= 0 || contains(outline, at)) return [];
    const frame = uprightFrame(lift(at, GRADE), volume.angle);
    return [extrusion(frame, { kind: "rectangle", width, height }, depth, "concrete")];
  });
}
