import builtInRules from "../../data/furniture_rules.json" with { type: "json" };
import builtInTypes from "../../data/furniture_types.json" with { type: "json" };
import { boundsOf } from "../geometry/polygon.ts";
import { Refusal } from "../model/errors.ts";
import type { FurniturePart, FurnitureType } from "../model/furniture.ts";
import type { ResolvedOptions } from "../model/options.ts";
import type { FurnitureEntry, FurnitureGroup, FurnitureRule } from "../model/options/furniture.ts";
import { quoted, suggestion } from "../model/suggest.ts";
import type { RoomUse } from "../model/uses.ts";
import { cornersOf, overlaps, type Patch, patchAt } from "./patch.ts";

/** One piece of an arrangement, placed about the middle of the arrangement's body. */
export interface GroupPiece {
  readonly kind: string;
  readonly type: FurnitureType;
  readonly patch: Patch;
  readonly optional: boolean;
}

/** A piece or a group, ready to place. It faces +y, and its body is the box around the pieces that it must have. */
export interface FurnitureSet {
  /** What a report calls it: the name of its first piece. */
  readonly name: string;
  readonly required: readonly GroupPiece[];
  /** These stand where there is room for them. */
  readonly optional: readonly GroupPiece[];
  readonly halfWidth: number;
  readonly halfDepth: number;
  readonly height: number;
  /** The floor that stays free in front of it, and on each side, in metres. */
  readonly clear: number;
  readonly sides: number;
  /** The same with left and right exchanged, where it may stand either way. */
  readonly mirrored?: FurnitureSet;
}

/** What a rule may name beside types. `entrance` is a way out of the home, and `kitchen` a way into a kitchen. */
const LANDMARKS = ["window", "door", "entrance", "kitchen", "corner", "middle"] as const;
type Landmark = (typeof LANDMARKS)[number];

/** A rule with its names looked up and its defaults filled in. */
export interface PlacingRule extends Required<Omit<FurnitureRule, "piece" | "opposite">> {
  readonly choices: readonly FurnitureSet[];
  readonly opposite: readonly FurnitureSet[];
  /** For each landmark: 1 where it draws a piece, −1 where it repels one, and else 0. */
  readonly pull: Readonly<Record<Landmark, number>>;
}

/** The kinds of piece, and the rules by room use. */
export interface Catalogue {
  readonly types: ReadonlyMap<string, FurnitureType>;
  /** In the order in which the rooms of a home are furnished. */
  readonly rules: ReadonlyMap<RoomUse, readonly PlacingRule[]>;
  /** The height of the tallest type. */
  readonly tallest: number;
}

const USUAL_CLEAR = 0.6; // m
const TOLERANCE = 0.002; // m
const FACING = { front: [1, 0], left: [0, 1], back: [-1, 0], right: [0, -1] } as const;
const RULE_DEFAULTS = {
  place: ["wall"],
  essential: false,
  count: 1,
  perArea: Infinity,
  max: Infinity,
  fill: false,
  minArea: 0,
  maxArea: Infinity,
  unless: [],
  homeLacks: [],
  opensTo: [],
  buildings: [],
  otherwise: false,
  lacking: [],
  chance: 1,
  near: [],
  awayFrom: [],
  facing: [],
  beside: [],
} as const;
const BUILT_IN = compile({});

/** The built-in catalogue with the user's types, groups and rules laid over it. */
export function catalogueOf(options: ResolvedOptions["furniture"]): Catalogue {
  return Object.values(options).some((value) => value !== undefined) ? compile(options) : BUILT_IN;
}

function compile(options: ResolvedOptions["furniture"]): Catalogue {
  const table = <T>(builtIn: object, given: object | undefined): Map<string, T> =>
    new Map([...Object.entries(builtIn), ...Object.entries(given ?? {})]);
  const entries = table<FurnitureEntry>(builtInTypes, options.types);
  const groups = table<FurnitureGroup>(builtInRules.groups, options.groups);
  const types = new Map([...entries].map(([kind, entry]) => [kind, typeOf(kind, entry)]));
  const typeNamed = (kind: string, where: string): FurnitureType => {
    if (types.has(kind)) return types.get(kind)!;
    throw new Refusal(
      `${where} names ${quoted(kind)}, which is not in furniture.types. ${suggestion(kind, [...types.keys()])}`,
    );
  };
  const { without = [] } = options;
  for (const kind of without) typeNamed(kind, "furniture.without");
  const overlapping = new Map<string, string[]>();
  const usable = new Set<string>();
  const arrangements = (names: FurnitureRule["opposite"], where: string): FurnitureSet[] =>
    [names ?? []].flat().flatMap((name) => {
      const group = groups.get(name) ?? { clear: entries.get(name)?.clear ?? USUAL_CLEAR, pieces: [{ kind: name }] };
      const pieces = group.pieces.filter(({ kind }) => !without.includes(kind));
      // A group is there for its first piece: nightstands do not go in without their bed.
      if (pieces[0] !== group.pieces[0] || pieces.every(({ optional }) => optional)) return [];
      const owner = groups.has(name) ? `furniture.groups.${name}` : where;
      const arrangement = arrangementOf({ ...group, pieces }, (kind) => typeNamed(kind, owner));
      if (overlapsItself(arrangement)) {
        overlapping.set(name, pieces.map(({ kind }) => kind));
        return [];
      }
      for (const { kind } of pieces) usable.add(kind);
      return [arrangement];
    });
  const compiled = (rule: FurnitureRule, where: string): PlacingRule => {
    const { near = [], awayFrom = [], facing = [], beside = [], lacking = [], homeLacks = [] } = rule;
    const drawnTo = [...near, ...awayFrom].filter((name) => !LANDMARKS.includes(name as Landmark));
    for (const kind of [...drawnTo, ...facing, ...beside, ...lacking, ...homeLacks]) typeNamed(kind, where);
    return ruleOf(rule, arrangements(rule.piece, where), arrangements(rule.opposite, where));
  };
  const rules = new Map<RoomUse, PlacingRule[]>();
  const sources = { rooms: table<FurnitureRule[]>(builtInRules.rooms, options.rooms), extra: table({}, options.extra) };
  for (const [option, byUse] of Object.entries(sources)) {
    for (const [use, given = []] of byUse as Map<RoomUse, FurnitureRule[] | undefined>) {
      rules.set(use, [...rules.get(use) ?? [], ...given.map((rule) => compiled(rule, `furniture.${option}.${use}`))]);
    }
  }
  // A built-in group that an enlarged type has outgrown is passed over, as long as the type can stand in another way.
  for (const [name, kinds] of overlapping) {
    const isGiven = (given: object | undefined, key: string): boolean => Object.hasOwn(given ?? {}, key);
    if (isGiven(options.groups, name) || kinds.some((kind) => isGiven(options.types, kind) && !usable.has(kind))) {
      throw new Refusal(`furniture.groups.${name} has pieces that overlap. Move them apart, or make them smaller.`);
    }
  }
  return { types, rules, tallest: Math.max(...[...types.values()].map(({ size }) => size[2])) };
}

function ruleOf(rule: FurnitureRule, choices: readonly FurnitureSet[], opposite: readonly FurnitureSet[]): PlacingRule {
  const given = Object.entries(rule).filter(([key, value]) => key in RULE_DEFAULTS && value !== undefined);
  const filled = { ...RULE_DEFAULTS, ...Object.fromEntries(given) };
  const pullOf = (name: Landmark): number =>
    Number(!!rule.near?.includes(name)) - Number(!!rule.awayFrom?.includes(name));
  const pull = Object.fromEntries(LANDMARKS.map((name) => [name, pullOf(name)])) as PlacingRule["pull"];
  // Hoods and extract rates follow cookers and toilets, so the air system must know of them.
  const fixed = rule.fixed ??
    choices.some(({ required }) => required.some(({ kind }) => kind === "cooker" || kind === "toilet"));
  return { ...filled, choices, opposite, pull, fixed };
}

function typeOf(
  kind: string,
  { name = kind, category = "furniture", size, mass, heatGain = 0, parts }: FurnitureEntry,
): FurnitureType {
  const whole = [{ material: "wood", centre: [0, 0, size[2] / 2], size }] as const;
  const given: NonNullable<FurnitureEntry["parts"]> = parts ?? whole;
  // A part that rounding has sunk into the floor is lifted onto it.
  const all = given.flatMap(({ shape = "box", material, centre: [x, y, z], size, mirror = "" }): FurniturePart[] =>
    (mirror.includes("x") ? [x, -x] : [x]).flatMap((x) =>
      (mirror.includes("y") ? [y, -y] : [y]).map((y): FurniturePart => (
        {
          shape,
          centre: [x, y, z > size[2] / 2 - TOLERANCE ? Math.max(z, size[2] / 2) : z],
          size: shape === "box" ? size : [size[0], size[0], size[2]],
          material,
        }
      ))
    )
  );
  const sticksOut = (part: FurniturePart): boolean =>
    size.some((side, k) =>
      Math.abs(part.centre[k] - (k === 2 ? side / 2 : 0)) + part.size[k] / 2 > side / 2 + TOLERANCE
    );
  if (all.some(sticksOut)) {
    throw new Refusal(
      `furniture.types.${kind} has a part outside its size of ${size.join(" × ")} m. Enlarge it, or move the part.`,
    );
  }
  if (all.every((part) => part.centre[2] - part.size[2] / 2 > TOLERANCE)) {
    throw new Refusal(`furniture.types.${kind} floats. Let one of its parts reach down to z = 0.`);
  }
  return { name, category, size, parts: all, mass, heatGain };
}

function arrangementOf(group: FurnitureGroup, typeNamed: (kind: string) => FurnitureType): FurnitureSet {
  const laidOut = group.pieces.map(({ kind, at = [0, 0], faces = "front", optional = false }): GroupPiece => {
    const type = typeNamed(kind);
    return { kind, type, optional, patch: patchAt(at, FACING[faces], type.size[0], type.size[1]) };
  });
  const body = laidOut.filter(({ optional }) => !optional);
  const { min, max } = boundsOf(body.flatMap(({ patch }) => cornersOf(patch)));
  const centred = laidOut.map(({ kind, type, optional, patch }) => ({
    kind,
    type,
    optional,
    patch: patch.moved(-(min[0] + max[0]) / 2, -(min[1] + max[1]) / 2),
  }));
  const arrangement = {
    name: laidOut[0].type.name.toLowerCase(),
    required: centred.filter(({ optional }) => !optional),
    optional: centred.filter(({ optional }) => optional),
    halfWidth: (max[0] - min[0]) / 2,
    halfDepth: (max[1] - min[1]) / 2,
    height: Math.max(...body.map(({ type }) => type.size[2])),
    clear: group.clear,
    sides: group.sides ?? 0,
    mirrored: undefined,
  };
  if (!group.mirror) return arrangement;
  const [required, optional] = [arrangement.required.map(mirrorOf), arrangement.optional.map(mirrorOf)];
  return { ...arrangement, mirrored: { ...arrangement, required, optional } };
}

function overlapsItself({ required }: FurnitureSet): boolean {
  return required.some((a, i) => required.slice(0, i).some((b) => overlaps(a.patch, b.patch)));
}

function mirrorOf(piece: GroupPiece): GroupPiece {
  const { x, y, cos, sin, halfX, halfY } = piece.patch;
  return { ...piece, patch: patchAt([-x, y], [cos, -sin], 2 * halfX, 2 * halfY) };
}
