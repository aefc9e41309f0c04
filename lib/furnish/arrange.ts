import { sumOf } from "../model/lists.ts";
import type { Random } from "../model/random.ts";
import type { FurnitureSet, PlacingRule } from "./catalogue.ts";
import { clustersIn } from "./clusters.ts";
import { VIEWING } from "./facing_pairs.ts";
import { FilledRoom, type StandingPiece, TIE_BREAK } from "./filled_room.ts";
import type { BareRoom } from "./room.ts";
import type { PlacedPiece } from "./spots.ts";

/** What was put in a room, and what found no place. */
export interface Arranged {
  readonly placed: readonly PlacedPiece[];
  readonly skipped: readonly Unplaced[];
}

/** What a rule asked for in vain. */
interface Unplaced {
  readonly rule: PlacingRule;
  readonly what: string;
  readonly reason: string;
}

/** A room with the first piece of each essential rule in it, but for those that are `missing`. */
interface Essentials {
  readonly filled: FilledRoom;
  readonly missing: readonly PlacingRule[];
}

/** How often a room is filled to fit all its essential pieces. A fixed one, such as a toilet, is worth more work. */
const MOST_ATTEMPTS = { loose: 8, fixed: 20 } as const;
const ATTEMPTS_AT_A_SIZE = 3;
const MOST_PIECES = 1000; // that one rule places one by one
const NO_PLACE = "No free place is left that keeps the paths open.";

/**
 * Places a room's pieces around those that are `standing`: one of each essential rule first, then the rest in the
 * order of their rules.
 */
export function arrange(
  room: BareRoom,
  rules: readonly PlacingRule[],
  standing: readonly StandingPiece[],
  random: Random,
): Arranged {
  const essentials = rules.filter(({ essential, place }) => essential && place[0] !== "clusters");
  const { filled, missing } = withStandIns(FilledRoom.around(room, standing, random), essentials, rules);
  const skipped: Unplaced[] = [];
  for (const rule of rules) {
    if (filled.holds(rule.lacking)) continue;
    const what = rule.place[0] === "scatter" ? "clutter" : rule.choices[0].name;
    const asked = countOf(rule, room);
    const made = missing.includes(rule) ? 0 : placeAll(filled, rule, asked);
    if (!made) skipped.push({ rule, what, reason: NO_PLACE });
    else if (made < asked && !rule.fill && rule.place[0] !== "clusters") {
      skipped.push({ rule, what, reason: `Only ${made} of ${asked} found a place.` });
    }
    if (made && rule.opposite.length && !filled.holds(firstKindsOf(rule.opposite))) {
      const reason = `No free wall faces the ${what} from ${VIEWING.least} to ${VIEWING.most} m.`;
      skipped.push({ rule, what: rule.opposite[0].name, reason });
    }
  }
  // A later rule may have found a tighter place for what an essential one could not place.
  const isMadeUp = ({ rule }: Unplaced): boolean => missing.includes(rule) && filled.holds(firstKindsOf(rule.choices));
  return { placed: filled.placed.slice(standing.length), skipped: skipped.filter((entry) => !isMadeUp(entry)) };
}

/** Places what a rule asks for, beyond the first piece of an essential one. Returns how many then stand. */
function placeAll(filled: FilledRoom, rule: PlacingRule, asked: number): number {
  if (rule.place[0] === "clusters") {
    const before = filled.placed.length;
    for (const { arrangement, body, aisles } of clustersIn(filled.room, rule.choices, asked, filled.obstacles)) {
      filled.addCluster(arrangement, body, aisles, rule.fixed);
    }
    return filled.placed.length - before;
  }
  let made = rule.essential ? 1 : 0;
  for (let i = made; i < Math.min(asked, MOST_PIECES); i++) {
    if (filled.place(rule)) made++;
    // Clutter may have better luck the next time.
    else if (rule.place[0] !== "scatter") break;
  }
  return made;
}

function firstKindsOf(arrangements: readonly FurnitureSet[]): string[] {
  return arrangements.map(({ required }) => required[0].kind);
}

function countOf({ count, perArea, max }: PlacingRule, { area }: BareRoom): number {
  return Math.max(count, Math.min(max, Math.floor(area / perArea)));
}

/**
 * Places the essential pieces. Where one finds no place, the rules that stand in for it take its turn, so that a
 * wardrobe cannot take the only place for a bed, nor a refrigerator that for a cooker.
 */
function withStandIns(
  start: FilledRoom,
  essentials: readonly PlacingRule[],
  rules: readonly PlacingRule[],
): Essentials {
  const first = withEssentials(start, essentials);
  if (first.missing.length === 0) return first;
  const spare = rules.filter((rule) =>
    !rule.essential && countOf(rule, start.room) === 1 && !first.filled.holds(rule.lacking)
  );
  const standInsFor = (lost: PlacingRule): PlacingRule[] => spare.filter((rule) => standsIn(rule, lost));
  const replaced = first.missing.filter((rule) => standInsFor(rule).length > 0);
  if (replaced.length === 0) return first;
  const turns = new Set(essentials.flatMap((rule) => replaced.includes(rule) ? standInsFor(rule) : [rule]));
  const { filled, missing } = withEssentials(start, [...turns]);
  return { filled, missing: replaced.concat(missing.filter(({ essential }) => essential)) };
}

/** Whether a rule places what it finds lacking, and any choice of another rule would have supplied that. */
function standsIn({ lacking, choices }: PlacingRule, other: PlacingRule): boolean {
  return choices.concat(other.choices).every(({ required }) => required.some(({ kind }) => lacking.includes(kind)));
}

/**
 * Places one piece of each rule. When one finds no place, the room is filled again with that one first. Later attempts
 * leave more to chance, and start further down each rule's choices, which get smaller.
 */
function withEssentials(start: FilledRoom, essentials: readonly PlacingRule[]): Essentials {
  if (essentials.length === 0) return { filled: start, missing: [] };
  // Losing an early rule's piece is worse than losing all the later ones.
  const lossOf = ({ missing }: Essentials): number => sumOf(missing, (rule) => 2 ** -essentials.indexOf(rule));
  let order = essentials;
  let best: Essentials | undefined;
  for (let attempt = 0; attempt < MOST_ATTEMPTS.fixed; attempt++) {
    if (attempt >= MOST_ATTEMPTS.loose && !best!.missing.some(({ fixed }) => fixed)) break;
    const filled = start.copy();
    const firstChoice = Math.floor(Math.max(0, attempt - 1) / ATTEMPTS_AT_A_SIZE);
    filled.noise = TIE_BREAK + Math.max(0, attempt - 1);
    const missing = order.filter((rule) =>
      !filled.place(rule, Math.min(firstChoice, rule.choices.length - 1)) && !filled.squeezeIn(rule)
    );
    filled.noise = TIE_BREAK;
    if (!best || lossOf({ filled, missing }) < lossOf(best)) best = { filled, missing };
    const blocked = missing.find((rule) => rule !== order[0]);
    if (!blocked) break;
    if (missing[0] === order[0]) {
      // This piece does not fit even in the empty room, so the others go on without it.
      const rest = withEssentials(start, essentials.filter((rule) => rule !== order[0]));
      return { filled: rest.filled, missing: [order[0], ...rest.missing] };
    }
    order = [blocked, ...order.filter((rule) => rule !== blocked)];
  }
  return best!;
}
