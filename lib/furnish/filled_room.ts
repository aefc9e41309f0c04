import { contains } from "../geometry/polygon.ts";
import type { Random } from "../model/random.ts";
import type { FurnitureSet, GroupPiece, PlacingRule } from "./catalogue.ts";
import { facingPairs, viewOf } from "./facing_pairs.ts";
import { isClear, overlaps, Patch, SOLID } from "./patch.ts";
import { addSolid, ARM, type Destination, type Paths, pathsAround, pathsBetween, type SolidPatches } from "./paths.ts";
import { type Preferences, preferencesOf } from "./preferences.ts";
import type { BareRoom } from "./room.ts";
import { type PlacedPiece, scatteredSpot, spotsOn } from "./spots.ts";
import {
  bodyAt,
  hoodSpace,
  narrowForHoods,
  type PlacingTrack,
  snugTracks,
  tracksOf,
  UNDER_HOOD,
  zonesAt,
} from "./tracks.ts";

/** A piece that is in a room already, with the floor that it keeps free in front and on each side, in metres. */
export interface StandingPiece extends PlacedPiece, Pick<FurnitureSet, "clear" | "sides"> {}

/** By how many metres chance may outweigh a rule's preferences, so that it only breaks ties. */
export const TIE_BREAK = 0.3;

const MOST_SPOTS = 8; // that are tried for their paths, for one arrangement
const SCATTER_TRIES = 5; // for one piece of clutter

/** A room while it is being filled. Pieces go in one by one, and none is taken out: to try again, start from a copy. */
export class FilledRoom {
  /** By how many metres chance may outweigh a rule's preferences. */
  noise = TIE_BREAK;
  /** The pieces that reach as high as a hood. */
  readonly #tall: Patch[] = [];
  /** Tracks remember which obstacles they have seen, so a second piece of a kind looks only at the newer ones. */
  readonly #tracks: { arrangement: FurnitureSet; place: PlacingTrack["place"]; tracks: PlacingTrack[] }[] = [];

  private constructor(
    readonly room: BareRoom,
    private readonly random: Random,
    readonly placed: PlacedPiece[],
    /** Everything that a new piece must keep off, with the floor that other pieces keep free. */
    readonly obstacles: Patch[],
    private readonly solids: SolidPatches,
    private paths: Paths,
  ) {}

  /** A room with only some fixed pieces in it. */
  static around(room: BareRoom, standing: readonly StandingPiece[], random: Random): FilledRoom {
    const obstacles = room.walls.concat(room.fixed);
    for (const { kind, patch, clear, sides } of standing) {
      const { halfX, halfY } = patch;
      obstacles.push(patch);
      if (clear > 0) obstacles.push(patch.holding(new Patch(0, halfY + clear / 2, 1, 0, halfX, clear / 2, 0)));
      if (sides > 0) obstacles.push(patch.holding(new Patch(0, 0, 1, 0, halfX + sides, halfY, 0)));
      if (kind === "cooker") obstacles.push(hoodSpace(patch));
    }
    const solids: SolidPatches = [];
    for (const patch of obstacles) if (patch.headroom === SOLID) addSolid(solids, patch);
    const paths = pathsBetween(room.entries, standing.map(({ patch }) => patch), solids);
    return new FilledRoom(room, random, standing.slice(), obstacles, solids, paths);
  }

  /** A copy of a room that nothing has been placed in yet. */
  copy(): FilledRoom {
    const { room, random, placed, obstacles, solids, paths } = this;
    return new FilledRoom(room, random, placed.slice(), obstacles.slice(), solids.slice(), paths);
  }

  /** Whether it holds a piece of one of these types. */
  holds(kinds: readonly string[]): boolean {
    return kinds.length > 0 && this.placed.some(({ kind }) => kinds.includes(kind));
  }

  /**
   * Puts in the first of a rule's choices that fits, from the index `firstChoice` on and then back from there. False
   * when none does.
   */
  place(rule: PlacingRule, firstChoice = 0): boolean {
    if (rule.place[0] === "scatter") return this.#scatter(rule);
    const preferences = preferencesOf(rule, this.room, this.placed);
    const choices = firstChoice
      ? rule.choices.slice(firstChoice).concat(rule.choices.slice(0, firstChoice).reverse())
      : rule.choices;
    for (const seat of choices) {
      for (const screen of rule.opposite) if (this.#placeFacing(seat, screen, preferences, rule.fixed)) return true;
    }
    for (const arrangement of choices) {
      for (const place of rule.place as readonly PlacingTrack["place"][]) {
        // An arrangement that turns a corner has no front of its own, and needs both walls.
        if (place === "wall" && arrangement.clear === 0 && rule.place.includes("corner")) continue;
        if (this.#placeOnTracks(this.#tracksFor(arrangement, place), preferences, rule.fixed)) return true;
      }
    }
    return false;
  }

  /** Puts a piece that may stand in the open into any gap that holds it, however far from the room's middle. */
  squeezeIn(rule: PlacingRule): boolean {
    if (!rule.place.includes("centre")) return false;
    const preferences = preferencesOf(rule, this.room, this.placed);
    return rule.choices.some((arrangement) => {
      const tracks = this.#withRoomForHoods(snugTracks(this.room, arrangement, this.obstacles));
      return this.#placeOnTracks(tracks, preferences, rule.fixed);
    });
  }

  /**
   * Puts in a cluster on a free patch, if a path leads to it. Its aisles stay free, so any path that crosses it could
   * go round it, and the paths can ignore it.
   */
  addCluster({ required }: FurnitureSet, body: Patch, aisles: readonly Patch[], fixed: boolean): void {
    const paths = pathsAround(this.paths, this.solids, this.solids.length, [{ patch: body, arm: ARM.own }]);
    if (!paths) return;
    this.paths = paths;
    this.obstacles.push(body, ...aisles);
    for (const { kind, patch } of required) this.placed.push({ kind, patch: body.holding(patch), fixed });
  }

  #scatter({ choices, fixed }: PlacingRule): boolean {
    const arrangement = this.random.pick(choices);
    for (let i = 0; i < SCATTER_TRIES; i++) {
      const body = scatteredSpot(this.room, arrangement, this.obstacles, this.placed, this.random);
      if (body && this.#stand(arrangement, body, fixed)) return true;
    }
    return false;
  }

  #placeOnTracks(tracks: readonly PlacingTrack[], { marks, scoreOf }: Preferences, fixed: boolean): boolean {
    const spots = spotsOn(tracks, this.obstacles, this.room, marks);
    for (const spot of spots) spot.score = scoreOf(spot) + this.noise * this.random.next();
    for (let i = 0; i < MOST_SPOTS && spots.length; i++) {
      const { track, at, score } = takeBest(spots);
      if (score === -Infinity) break;
      if (!this.#stand(track.arrangement, bodyAt(track, at), fixed)) continue;
      this.obstacles.push(...zonesAt(track, at));
      return true;
    }
    return false;
  }

  /** Puts in a seat and the screen that it faces, both or neither, and keeps the view between them free. */
  #placeFacing(seat: FurnitureSet, screen: FurnitureSet, { scoreOf }: Preferences, fixed: boolean): boolean {
    const { room, obstacles } = this;
    const screens = spotsOn(this.#tracksFor(screen, "wall"), obstacles, room, []);
    const pairs = facingPairs(room, seat, this.#tracksFor(seat, "wall"), screens, obstacles);
    for (const pair of pairs) pair.score += scoreOf(pair.seat) + this.noise * this.random.next();
    for (let i = 0; i < MOST_SPOTS && pairs.length; i++) {
      const pair = takeBest(pairs);
      const view = viewOf(pair);
      if (!isClear(view, 0, obstacles)) continue;
      const spots = [pair.seat, pair.screen];
      const pieces = spots.flatMap(({ track }) => track.arrangement.required);
      const patches = spots.flatMap(({ track, at }) => patchesOf(track.arrangement, bodyAt(track, at)));
      if (patches.some((a, k) => patches.some((b, m) => m < k && overlaps(a, b)))) continue;
      if (!this.#commit(pieces, patches, fixed)) continue;
      obstacles.push(view);
      for (const { track, at } of spots) this.#addOptional(track.arrangement, bodyAt(track, at), fixed);
      for (const { track, at } of spots) obstacles.push(...zonesAt(track, at));
      return true;
    }
    return false;
  }

  #tracksFor(arrangement: FurnitureSet, place: PlacingTrack["place"]): PlacingTrack[] {
    let entry = this.#tracks.find((each) => each.arrangement === arrangement && each.place === place);
    if (!entry) this.#tracks.push(entry = { arrangement, place, tracks: tracksOf(this.room, arrangement, place) });
    return this.#withRoomForHoods(entry.tracks);
  }

  /** Narrows the tracks of one arrangement, if it has a cooker. */
  #withRoomForHoods(tracks: PlacingTrack[]): PlacingTrack[] {
    if (tracks[0]?.arrangement.required.some(({ kind }) => kind === "cooker")) {
      const overhead = this.room.overhead().concat(this.#tall);
      for (const track of tracks) narrowForHoods(track, overhead);
    }
    return tracks;
  }

  /** Puts an arrangement on a free patch, with those of its optional pieces that fit, unless it cuts something off. */
  #stand(arrangement: FurnitureSet, body: Patch, fixed: boolean): boolean {
    if (!this.#commit(arrangement.required, patchesOf(arrangement, body), fixed)) return false;
    this.#addOptional(arrangement, body, fixed);
    return true;
  }

  #addOptional({ optional }: FurnitureSet, body: Patch, fixed: boolean): void {
    for (const piece of optional) {
      const patch = body.holding(piece.patch);
      if (isClear(patch, piece.type.size[2], this.obstacles) && contains(this.room.space.outline, [patch.x, patch.y])) {
        this.#commit([piece], [patch], fixed);
      }
    }
  }

  /** Records some pieces on their patches, if they fit under the ceiling and everything stays within reach. */
  #commit(pieces: readonly GroupPiece[], patches: readonly Patch[], fixed: boolean): boolean {
    const { room, solids, obstacles } = this;
    const firstAdded = solids.length;
    const destinations: Destination[] = [];
    // The first piece of a group comes last, since the place for one of its chairs mostly serves a table too.
    for (let i = pieces.length - 1; i >= 0; i--) {
      const { size, category } = pieces[i].type;
      const arm = pieces.length > 1 || pieces[i].optional ? ARM.shared : ARM.own;
      if (size[2] > room.heightOver(patches[i])) return false;
      if (category !== "clutter") destinations.push({ patch: patches[i], arm });
    }
    for (const patch of patches) addSolid(solids, patch);
    const paths = pathsAround(this.paths, solids, firstAdded, destinations);
    if (!paths) {
      solids.length = firstAdded;
      return false;
    }
    this.paths = paths;
    for (let i = 0; i < pieces.length; i++) {
      const { kind, type } = pieces[i];
      obstacles.push(patches[i]);
      this.placed.push({ kind, patch: patches[i], fixed });
      if (kind === "cooker") obstacles.push(hoodSpace(patches[i]));
      if (type.size[2] > UNDER_HOOD) this.#tall.push(patches[i]);
    }
    return true;
  }
}

function takeBest<T extends { readonly score: number }>(candidates: T[]): T {
  let best = 0;
  for (let i = 1; i < candidates.length; i++) if (candidates[i].score > candidates[best].score) best = i;
  return candidates.splice(best, 1)[0];
}

function patchesOf({ required }: FurnitureSet, body: Patch): Patch[] {
  return required.map(({ patch }) => body.holding(patch));
}
