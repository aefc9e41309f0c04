import { elementId } from "../fabric/ids.ts";
import { type Layout, layoutsOf } from "../fabric/layouts.ts";
import { areaOf } from "../geometry/polygon.ts";
import { sortedBy } from "../geometry/sorted.ts";
import { arcTangent } from "../geometry/trig.ts";
import type { Building, Skipped, Space } from "../model/building.ts";
import type { Furnishing } from "../model/furniture.ts";
import { groupBy } from "../model/lists.ts";
import { type Random, streamOf } from "../model/random.ts";
import type { RoomUse } from "../model/uses.ts";
import { airPatches } from "./air_patches.ts";
import type { Arranged } from "./arrange.ts";
import type { Catalogue, PlacingRule } from "./catalogue.ts";
import { homesOf, type Household, rulesIn, suits } from "./conditions.ts";
import { footprintOf, type Patch } from "./patch.ts";
import { type BareRoom, patchFinder, roomFinder } from "./room.ts";
import type { PlacedPiece } from "./spots.ts";

/** A room that a pass is to fill. */
export interface RoomToFill {
  /** The room, around the floor that the air system takes. */
  readonly roomAround: (air: readonly Patch[]) => BareRoom;
  readonly air: readonly Patch[];
  /** The rules that apply to it, with those that depend on chance drawn from `random`. */
  readonly rulesFor: (room: BareRoom, random: Random) => PlacingRule[];
  /** What it holds already. */
  readonly held: readonly PlacedPiece[];
  /** Starts the room's own random stream. */
  readonly stream: () => Random;
}

/** One round of placing: the fixed fittings, or the loose furniture. */
export interface FurnishingPass {
  /** What the ids of its pieces start with. It keys the random streams too. */
  readonly name: string;
  /** Whether it places the pieces of fixed rules, or those of the others. */
  readonly fixed: boolean;
  /** Whether it may add to a room that holds these pieces. */
  readonly addsTo: (held: readonly Furnishing[]) => boolean;
  readonly arrange: (room: RoomToFill) => Arranged;
}

/** A space to fill, which is the copy of `layout.spaces[index]` on its storey. */
interface FillingJob {
  readonly space: Space;
  readonly layout: Layout;
  readonly index: number;
  /** Lower goes first. */
  readonly turn: number;
  readonly area: number;
  readonly held: readonly Furnishing[];
  /** How its copies on other storeys were arranged. They all share this list. */
  readonly precedents: Precedent[];
  arranged: Arranged;
}

/** An arranged room, with all that may differ between the copies of a room. */
interface Precedent {
  readonly suited: readonly boolean[];
  readonly air: readonly Patch[];
  readonly held: readonly Furnishing[];
  readonly arranged: Arranged;
}

const NOTHING: Arranged = { placed: [], skipped: [] };
const SAME_PLACE = 0.0005; // m

/**
 * Runs a pass over the rooms, by use and from the largest down, so that the best room of a home gets what the home
 * needs only once. Rooms above each other are arranged once, as long as they have the same rules and floor free.
 */
export function fillRooms(building: Building, catalogue: Catalogue, pass: FurnishingPass): Building {
  const heldIn = groupBy(building.furniture, ({ space }) => space);
  const uses = [...catalogue.rules.keys()]
    .filter((use) => catalogue.rules.get(use)!.some(({ fixed }) => fixed === pass.fixed));
  const isToFill = ({ id, use }: Space): boolean => uses.includes(use) && pass.addsTo(heldIn.get(id) ?? []);
  if (!building.spaces.some(isToFill)) return building;
  const jobs = jobsOf(building, uses, isToFill, heldIn);
  const homes = homesOf(building, heldIn);
  const airOn = airPatches(building, catalogue.tallest);
  const openingsIn = groupBy(building.openings, ({ wall }) => wall);
  const roomFinders = new Map<Layout, ReturnType<typeof roomFinder>>();
  const airFinders = new Map<number, ReturnType<typeof patchFinder>>();
  for (const job of sortedBy(jobs, (a, b) => a.turn - b.turn || b.area - a.area)) {
    const { space, layout, index, area, held, precedents } = job;
    const home = homes.get(space)!;
    const rules = catalogue.rules.get(space.use)!;
    const suited = rules.map((rule) => suits(rule, area, home));
    if (!rules.some(({ fixed }, i) => suited[i] && fixed === pass.fixed)) continue;
    const airIn = cached(airFinders, space.storey, () => patchFinder(airOn.get(space.storey)!, layout.spaces.length));
    const air = airIn(space);
    let precedent = precedents.find((other) => isAlike(other, { suited, air, held }));
    if (!precedent) {
      const roomOf = cached(roomFinders, layout, () => roomFinder(building, layout, openingsIn));
      const arranged = pass.arrange({
        roomAround: (taken) => roomOf(layout.spaces[index], taken),
        air,
        rulesFor: (room, random) => rulesIn(room, rules, suited, random),
        held: held.map((piece) => (
          { kind: piece.kind, patch: footprintOf(piece, building.furnitureTypes[piece.kind]), fixed: true }
        )),
        stream: () => streamOf(building.options.seed, pass.name, layout.storey.plan, index),
      });
      precedents.push(precedent = { suited, air, held, arranged });
    }
    job.arranged = precedent.arranged;
    for (const { kind } of job.arranged.placed) home.kinds.add(kind);
  }
  return { ...building, ...piecesOf(building, jobs, catalogue, pass.name), skipped: skippedOf(building, jobs, homes) };
}

function jobsOf(
  building: Building,
  order: readonly RoomUse[],
  isToFill: (space: Space) => boolean,
  heldIn: ReadonlyMap<string, readonly Furnishing[]>,
): FillingJob[] {
  const jobs: FillingJob[] = [];
  for (const layout of layoutsOf(building)) {
    const areas = layout.spaces.map(({ outline }) => areaOf(outline));
    const precedents = layout.spaces.map((): Precedent[] => []);
    for (const { spaces } of layout.copies) {
      spaces.forEach((space, index) => {
        if (!isToFill(space)) return;
        const turn = order.indexOf(space.use);
        const held = heldIn.get(space.id) ?? [];
        jobs.push({
          space,
          layout,
          index,
          turn,
          area: areas[index],
          held,
          precedents: precedents[index],
          arranged: NOTHING,
        });
      });
    }
  }
  return jobs;
}

function isAlike(a: Omit<Precedent, "arranged">, b: Omit<Precedent, "arranged">): boolean {
  if (a.air.length !== b.air.length || a.held.length !== b.held.length) return false;
  const isSamePiece = ({ kind, at, angle }: Furnishing, other: Furnishing): boolean =>
    kind === other.kind && at[0] === other.at[0] && at[1] === other.at[1] && angle === other.angle;
  return a.suited.every((holds, i) => holds === b.suited[i]) &&
    a.held.every((piece, i) => isSamePiece(piece, b.held[i])) &&
    // The parts of the air system may come in another order on another storey.
    b.air.every((patch, i) => isSamePatch(patch, a.air[i]) || a.air.some((other) => isSamePatch(patch, other)));
}

function isSamePatch(a: Patch, b: Patch): boolean {
  return Math.abs(a.x - b.x) + Math.abs(a.y - b.y) + Math.abs(a.cos - b.cos) + Math.abs(a.sin - b.sin) +
      Math.abs(a.halfX - b.halfX) + Math.abs(a.halfY - b.halfY) + Math.abs(a.headroom - b.headroom) < SAME_PLACE;
}

function cached<K, V>(cache: Map<K, V>, key: K, make: () => V): V {
  if (!cache.has(key)) cache.set(key, make());
  return cache.get(key)!;
}

/** The building's pieces and their types, with those of the jobs added under ids that start with `name`. */
function piecesOf(
  building: Building,
  jobs: readonly FillingJob[],
  { types }: Catalogue,
  name: string,
): Pick<Building, "furniture" | "furnitureTypes"> {
  const furniture = building.furniture.slice();
  const kinds = new Set<string>();
  for (const { space: { id: space, storey }, index, arranged: { placed } } of jobs) {
    const prefix = elementId(name, storey, index);
    for (let i = 0; i < placed.length; i++) {
      const { kind, patch: { x, y, cos, sin } } = placed[i];
      // Adding zero turns −0 into 0, as saving the model would.
      furniture.push({ id: `${prefix}-${i}`, storey, space, kind, at: [x, y], angle: arcTangent(sin + 0, cos) + 0 });
      kinds.add(kind);
    }
  }
  const added = Object.fromEntries([...kinds].map((kind) => [kind, types.get(kind)!]));
  return { furniture, furnitureTypes: { ...building.furnitureTypes, ...added } };
}

function skippedOf(building: Building, jobs: readonly FillingJob[], homes: ReadonlyMap<Space, Household>): Skipped[] {
  const told = groupBy(building.skipped, ({ space }) => space);
  const skipped = building.skipped.slice();
  for (const { space, arranged } of jobs) {
    for (const { rule, what, reason } of arranged.skipped) {
      // What a home needs once is not missed where a later room found a place for it.
      if (!rule.essential && rule.homeLacks.some((kind) => homes.get(space)!.kinds.has(kind))) continue;
      if (!told.get(space.id)?.some((entry) => entry.what === what)) skipped.push({ what, space: space.id, reason });
    }
  }
  return skipped;
}
