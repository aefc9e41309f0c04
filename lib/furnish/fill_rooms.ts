import { elementId } from "../fabric/ids.ts";
import { type Layout, layoutsOf } from "../fabric/layouts.ts";
import { areaOf } from "../geometry/polygon.ts";
import { sortedBy } from "../geometry/sorted.ts";
import { arcTangent } from "../geometry/trig.ts";
import type { Building, Space } from "../model/building.ts";
import type { Furnishing } from "../model/furniture.ts";
import { groupBy } from "../model/lists.ts";
import { type Random, streamOf } from "../model/random.ts";
import type { RoomUse } from "../model/uses.ts";
import { airPatches } from "./air_patches.ts";
import type { Arranged } from "./arrange.ts";
import type { Catalogue, PlacingRule } from "./catalogue.ts";
import { homesOf, rulesIn, suitsHome } from "./conditions.ts";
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
  /** Whether it has work in a room with these rules and these pieces. */
  readonly fills: (rules: readonly PlacingRule[], held: readonly Furnishing[]) => boolean;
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
}

/**
 * Runs a pass over the rooms, by use and from the largest down, so that the best room of a home gets what the home
 * needs only once. Rooms above each other are arranged once, as long as they have the same rules and floor free.
 */
export function fillRooms(building: Building, catalogue: Catalogue, pass: FurnishingPass): Building {
  const heldIn = groupBy(building.furniture, ({ space }) => space);
  const isToFill = ({ id, use }: Space): boolean => pass.fills(catalogue.rules.get(use) ?? [], heldIn.get(id) ?? []);
  if (!building.spaces.some(isToFill)) return building;
  const jobs = jobsOf(building, [...catalogue.rules.keys()], isToFill);
  const homes = homesOf(building, heldIn);
  const airOn = airPatches(building, catalogue.tallest);
  const openingsIn = groupBy(building.openings, ({ wall }) => wall);
  const roomFinders = new Map<Layout, ReturnType<typeof roomFinder>>();
  const airFinders = new Map<number, ReturnType<typeof patchFinder>>();
  const known = new Map<string, Arranged>();
  const results = new Map<FillingJob, Arranged>();
  for (const job of sortedBy(jobs, (a, b) => a.turn - b.turn || b.area - a.area)) {
    const { space, layout, index } = job;
    const home = homes.get(space)!;
    const rules = catalogue.rules.get(space.use)!;
    const suited = rules.map((rule) => suitsHome(rule, home));
    const air = cached(airFinders, space.storey, () => patchFinder(airOn.get(space.storey)!, layout.spaces.length))(
      space,
    );
    const held = (heldIn.get(space.id) ?? []).map((piece): PlacedPiece => (
      { kind: piece.kind, patch: footprintOf(piece, building.furnitureTypes[piece.kind]), fixed: true }
    ));
    const arrange = (): Arranged =>
      pass.arrange({
        roomAround: (air) =>
          cached(roomFinders, layout, () => roomFinder(building, layout, openingsIn))(layout.spaces[index], air),
        air,
        rulesFor: (room, random) => rulesIn(room, rules, suited, random),
        held,
        stream: () => streamOf(building.options.seed, pass.name, layout.storey.plan, index),
      });
    const arranged = layout.copies.length === 1 ? arrange() : cached(
      known,
      `${layout.storey.level} ${index} ${suited.map(Number)} ${
        signatureOf(air.concat(held.map(({ patch }) => patch)))
      }`,
      arrange,
    );
    for (const { kind } of arranged.placed) home.kinds.add(kind);
    results.set(job, arranged);
  }
  const told = new Set(building.skipped.map(({ what, space }) => `${what} ${space}`));
  const furniture = building.furniture.slice();
  const skipped = building.skipped.slice();
  for (const job of jobs) {
    const { space, index } = job;
    addPieces(furniture, space, elementId(pass.name, space.storey, index), results.get(job)!);
    for (const { rule, what, reason } of results.get(job)!.skipped) {
      // What a home needs once is not missed where a later room found a place for it.
      const isElsewhere = !rule.essential && rule.homeLacks.some((kind) => homes.get(space)!.kinds.has(kind));
      if (!isElsewhere && !told.has(`${what} ${space.id}`)) skipped.push({ what, space: space.id, reason });
    }
  }
  const added = new Set(furniture.slice(building.furniture.length).map(({ kind }) => kind));
  const addedTypes = Object.fromEntries([...added].map((kind) => [kind, catalogue.types.get(kind)!]));
  return { ...building, furniture, furnitureTypes: { ...building.furnitureTypes, ...addedTypes }, skipped };
}

function jobsOf(building: Building, order: readonly RoomUse[], isToFill: (space: Space) => boolean): FillingJob[] {
  const jobs: FillingJob[] = [];
  for (const layout of layoutsOf(building)) {
    const areas = layout.spaces.map(({ outline }) => areaOf(outline));
    for (const { spaces } of layout.copies) {
      spaces.forEach((space, index) => {
        if (isToFill(space)) jobs.push({ space, layout, index, turn: order.indexOf(space.use), area: areas[index] });
      });
    }
  }
  return jobs;
}

function cached<K, V>(cache: Map<K, V>, key: K, make: () => V): V {
  if (!cache.has(key)) cache.set(key, make());
  return cache.get(key)!;
}

function addPieces(furniture: Furnishing[], { id: space, storey }: Space, prefix: string, { placed }: Arranged): void {
  for (let i = 0; i < placed.length; i++) {
    const { kind, patch: { x, y, cos, sin } } = placed[i];
    furniture.push({ id: `${prefix}-${i}`, storey, space, kind, at: [x, y], angle: arcTangent(sin + 0, cos) + 0 });
  }
}

function signatureOf(patches: readonly Patch[]): string {
  return patches.map(({ x, y, cos, halfX, halfY, headroom }) =>
    [x, y, cos, halfX, halfY, headroom].map((value) => Math.round(value * 1000)).join()
  ).sort().join(" ");
}
