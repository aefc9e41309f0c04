import { contains } from "../geometry/polygon.ts";
import type { Skipped } from "../model/building.ts";
import type { Random } from "../model/random.ts";
import type { Arrangement, Member, Rule } from "./catalogue.ts";
import { clustersIn } from "./clusters.ts";
import { facingPairs, VIEWING, viewOf } from "./facing_pairs.ts";
import { overlaps, Patch, SOLID } from "./patch.ts";
import { addSolid, type Paths, pathsAround, pathsBetween, type Places, type Solids, STAND_OFF } from "./paths.ts";
import type { Room } from "./room.ts";
import { isClear, type Leanings, leaningsOf, type Placed, scatteredSpot, spotsOn } from "./spots.ts";
import { bodyAt, hoodSpace, narrowForHoods, type Track, tracksOf, UNDER_HOOD, zonesAt } from "./tracks.ts";

/** What stands in a room, and what found no place. */
export interface Arranged {
  readonly placed: readonly Placed[];
  readonly skipped: readonly Unplaced[];
}

/** What a rule asked for in vain, and whether that rule is fixed. */
interface Unplaced extends Omit<Skipped, "space"> {
  readonly fixed: boolean;
}

/** A piece that is in a room already, with the floor that it keeps free in front and on each side, in metres. */
export interface Standing extends Placed, Pick<Arrangement, "clear" | "sides"> {}

/** A room that is being filled. Its lists only grow. */
interface Floor {
  readonly room: Room;
  readonly random: Random;
  /** By how many metres chance may outweigh a rule's leanings. */
  noise: number;
  readonly obstacles: Patch[];
  readonly solids: Solids;
  /** The pieces that reach as high as a hood. */
  readonly tall: Patch[];
  readonly placed: Placed[];
  readonly tracks: { arrangement: Arrangement; place: Track["place"]; tracks: Track[] }[];
  paths: Paths;
}

const MOST_ATTEMPTS = 8; // to fit all the essential pieces of a room
const MOST_SPOTS = 8; // that are tried for their paths, for one arrangement
const REACH = 0.25; // m over which a person reaches a piece, as past the corner of a table to a chair
const SCATTER_TRIES = 5;
const TIE_BREAK = 0.3; // m
const NO_PLACE = "No free place is left that keeps the paths open.";

/**
 * Places a room's pieces: one of each essential kind first, then the rest in order. When an essential piece finds no
 * place, the earlier ones are taken up again, and it goes in ahead of them. What is `standing` stays.
 */
export function arrange(room: Room, rules: readonly Rule[], standing: readonly Standing[], random: Random): Arranged {
  const wanted = rules.filter(({ place }) => place[0] !== "clusters");
  const { floor, missing } = withEssentials(
    floorOf(room, standing, random),
    wanted.filter(({ essential }) => essential),
  );
  const skipped: Unplaced[] = [];
  for (const rule of wanted) {
    const { essential, place } = rule;
    if (floor.placed.some(({ kind }) => rule.lacking.includes(kind))) continue;
    const asked = countOf(rule, room);
    const scattered = place.includes("scatter");
    let made = essential && !missing.includes(rule) ? 1 : 0;
    for (let i = made; i < asked && !missing.includes(rule); i++) {
      if (placeOne(floor, rule)) made++;
      else if (!scattered) break;
    }
    if (made && rule.opposite.length && !floor.placed.some(({ kind }) => leads(rule.opposite, kind))) {
      const reason = `No free wall faces the ${rule.choices[0].name} from ${VIEWING.least} to ${VIEWING.most} m.`;
      skipped.push({ what: rule.opposite[0].name, reason, fixed: rule.fixed });
    }
    if (made === asked || (made && rule.fill)) continue;
    const what = scattered ? "clutter" : rule.choices[0].name;
    skipped.push({ what, reason: made ? `Only ${made} of ${asked} found a place.` : NO_PLACE, fixed: rule.fixed });
  }
  // Clusters have no paths of their own, so nothing may go in after them.
  for (const rule of rules) {
    if (rule.place[0] !== "clusters") continue;
    const pieces = clustersIn(room, rule, countOf(rule, room), floor.obstacles);
    if (!pieces.length) skipped.push({ what: rule.choices[0].name, reason: NO_PLACE, fixed: rule.fixed });
    floor.placed.push(...pieces);
    floor.obstacles.push(...pieces.map(({ patch }) => patch));
  }
  return { placed: floor.placed.slice(standing.length), skipped };
}

function countOf({ count, perArea, max }: Rule, { area }: Room): number {
  return Math.max(count, Math.min(max, Math.floor(area / perArea)));
}

function leads(arrangements: readonly Arrangement[], kind: string): boolean {
  return arrangements.some(({ required }) => required[0].kind === kind);
}

function floorOf(room: Room, standing: readonly Standing[], random: Random): Floor {
  const obstacles = room.walls.concat(room.fixed);
  for (const { kind, patch, clear, sides } of standing) {
    const { halfX, halfY } = patch;
    obstacles.push(patch);
    if (clear > 0) obstacles.push(patch.holding(new Patch(0, halfY + clear / 2, 1, 0, halfX, clear / 2, 0)));
    if (sides > 0) obstacles.push(patch.holding(new Patch(0, 0, 1, 0, halfX + sides, halfY, 0)));
    if (kind === "cooker") obstacles.push(hoodSpace(patch));
  }
  const solids: Solids = [];
  for (const patch of obstacles) if (patch.headroom === SOLID) addSolid(solids, patch);
  const paths = pathsBetween(room.entries.concat(standing.map(({ patch }) => standingPlaces(patch))), solids);
  return { room, random, noise: TIE_BREAK, obstacles, solids, tall: [], placed: standing.slice(), tracks: [], paths };
}

function withEssentials(start: Floor, essentials: readonly Rule[]): { floor: Floor; missing: Rule[] } {
  const { room, random, obstacles, solids, placed, paths } = start;
  // Losing an early rule's piece is worse than losing all the later ones.
  const lossOf = (missing: Rule[]): number => missing.reduce((sum, rule) => sum + 2 ** -essentials.indexOf(rule), 0);
  let order = essentials, best: { floor: Floor; missing: Rule[] } | undefined;
  for (let attempt = 0; attempt < MOST_ATTEMPTS; attempt++) {
    const noise = TIE_BREAK + Math.max(0, attempt - 1);
    const floor: Floor = {
      room,
      random,
      noise,
      obstacles: obstacles.slice(),
      solids: solids.slice(),
      tall: [],
      placed: placed.slice(),
      tracks: [],
      paths,
    };
    // Later attempts start from a rule's smaller choices.
    const skip = attempt < MOST_ATTEMPTS / 2 ? 0 : 1;
    const missing = order.filter((rule) => !placeOne(floor, rule, Math.min(skip, rule.choices.length - 1)));
    if (!best || lossOf(missing) < lossOf(best.missing)) best = { floor, missing };
    const blocked = missing.find((rule) => rule !== order[0]);
    if (!blocked) break;
    order = [blocked, ...order.filter((rule) => rule !== blocked && (rule !== order[0] || !missing.includes(rule)))];
    if (order.length < essentials.length) {
      // The first piece did not fit even in the empty room.
      const rest = withEssentials(start, essentials.filter((rule) => order.includes(rule)));
      return {
        floor: rest.floor,
        missing: essentials.filter((rule) => !order.includes(rule) || rest.missing.includes(rule)),
      };
    }
  }
  best!.floor.noise = TIE_BREAK;
  return best!;
}

function placeOne(floor: Floor, rule: Rule, firstChoice = 0): boolean {
  const { room, random, obstacles, placed } = floor, places = rule.place;
  if (places.includes("scatter")) {
    const arrangement = random.pick(rule.choices);
    for (let i = 0; i < SCATTER_TRIES; i++) {
      const body = scatteredSpot(room, arrangement, obstacles, placed, random);
      if (body && stand(floor, arrangement, body, rule.fixed)) return true;
    }
    return false;
  }
  const leanings = leaningsOf(rule, room, placed);
  const choices = rule.choices.slice(firstChoice);
  for (const seat of choices) {
    for (const screen of rule.opposite) if (placeFacing(floor, seat, screen, leanings, rule.fixed)) return true;
  }
  for (const arrangement of choices) {
    for (const place of places as readonly Track["place"][]) {
      // What turns a corner needs both walls.
      if (place === "wall" && places.includes("corner") && arrangement.clear === 0) continue;
      const spots = spotsOn(tracksFor(floor, arrangement, place), obstacles, room, leanings.marks);
      for (const spot of spots) spot.score = leanings.scoreOf(spot) + floor.noise * random.next();
      for (let i = 0; i < MOST_SPOTS && spots.length; i++) {
        const { track, at, score } = takeBest(spots);
        if (score === -Infinity) break;
        if (!stand(floor, track.arrangement, bodyAt(track, at), rule.fixed)) continue;
        obstacles.push(...zonesAt(track, at));
        return true;
      }
    }
  }
  return false;
}

/** Puts in a seat and the screen that it faces, both or neither, and keeps the view between them free. */
function placeFacing(
  floor: Floor,
  seat: Arrangement,
  screen: Arrangement,
  leanings: Leanings,
  fixed: boolean,
): boolean {
  const { room, obstacles, random } = floor;
  const screens = spotsOn(tracksFor(floor, screen, "wall"), obstacles, room, []);
  const pairs = facingPairs(room, seat, tracksFor(floor, seat, "wall"), screens, obstacles);
  for (const pair of pairs) pair.score += leanings.scoreOf(pair.seat) + floor.noise * random.next();
  for (let i = 0; i < MOST_SPOTS && pairs.length; i++) {
    const pair = takeBest(pairs);
    const view = viewOf(pair);
    if (!isClear(view, 0, obstacles)) continue;
    const spots = [pair.seat, pair.screen];
    const members = spots.flatMap(({ track }) => track.arrangement.required);
    const patches = spots.flatMap(({ track, at }) => patchesOf(track.arrangement, bodyAt(track, at)));
    if (patches.some((a, k) => patches.some((b, m) => m < k && overlaps(a, b)))) continue;
    if (!commit(floor, members, patches, fixed)) continue;
    obstacles.push(view);
    for (const { track, at } of spots) addOptional(floor, track.arrangement, bodyAt(track, at), fixed);
    for (const { track, at } of spots) obstacles.push(...zonesAt(track, at));
    return true;
  }
  return false;
}

function tracksFor({ room, tall, tracks: known }: Floor, arrangement: Arrangement, place: Track["place"]): Track[] {
  let entry = known.find((each) => each.arrangement === arrangement && each.place === place);
  if (!entry) known.push(entry = { arrangement, place, tracks: tracksOf(room, arrangement, place) });
  let overhead: Patch[] | undefined;
  for (const track of entry.tracks) narrowForHoods(track, () => overhead ??= room.overhead().concat(tall));
  return entry.tracks;
}

function takeBest<T extends { readonly score: number }>(candidates: T[]): T {
  let best = 0;
  for (let i = 1; i < candidates.length; i++) if (candidates[i].score > candidates[best].score) best = i;
  return candidates.splice(best, 1)[0];
}

function patchesOf({ required }: Arrangement, body: Patch): Patch[] {
  return required.map(({ patch }) => body.holding(patch));
}

/** Puts an arrangement on a free patch, with those of its optional pieces that fit, unless it cuts something off. */
function stand(floor: Floor, arrangement: Arrangement, body: Patch, fixed: boolean): boolean {
  if (!commit(floor, arrangement.required, patchesOf(arrangement, body), fixed)) return false;
  addOptional(floor, arrangement, body, fixed);
  return true;
}

function addOptional(floor: Floor, { optional }: Arrangement, body: Patch, fixed: boolean): void {
  for (const member of optional) {
    const patch = body.holding(member.patch);
    if (
      isClear(patch, member.type.size[2], floor.obstacles) && contains(floor.room.space.outline, [patch.x, patch.y])
    ) {
      commit(floor, [member], [patch], fixed);
    }
  }
}

function commit(floor: Floor, members: readonly Member[], patches: readonly Patch[], fixed: boolean): boolean {
  const { room, solids } = floor, firstAdded = solids.length, goals: Places[] = [];
  for (let i = 0; i < members.length; i++) {
    const { size, category } = members[i].type;
    if (size[2] > room.heightOver(patches[i])) return false;
    if (category !== "clutter") goals.push(standingPlaces(patches[i]));
  }
  for (const patch of patches) addSolid(solids, patch);
  const paths = pathsAround(floor.paths, solids, firstAdded, goals);
  if (!paths) {
    solids.length = firstAdded;
    return false;
  }
  floor.paths = paths;
  for (let i = 0; i < members.length; i++) {
    const { kind, type } = members[i];
    floor.obstacles.push(patches[i]);
    floor.placed.push({ kind, patch: patches[i], fixed });
    if (kind === "cooker") floor.obstacles.push(hoodSpace(patches[i]));
    if (type.size[2] > UNDER_HOOD) floor.tall.push(patches[i]);
  }
  return true;
}

/** Where a person may stand to use a piece: before it, beside it or behind it, and last within reach of it. */
function standingPlaces({ x, y, cos, sin, halfX, halfY }: Patch): Places {
  const places: number[] = [];
  const front = halfY + STAND_OFF;
  const side = halfX + STAND_OFF;
  const add = (u: number, v: number): number => places.push(x + cos * u - sin * v, y + sin * u + cos * v);
  const addBothSides = (u: number, v: number): number => add(u, v) + add(-u, v);
  add(0, front);
  addBothSides(side, 0);
  add(0, -front);
  addBothSides(side, front);
  addBothSides(halfX / 2, front);
  addBothSides(side + REACH, 0);
  return places;
}
