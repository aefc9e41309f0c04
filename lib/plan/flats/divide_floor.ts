import { areaOf, lengthOf } from "../../geometry/polygon.ts";
import { welded } from "../../geometry/weld.ts";
import { cheapest, sumOf } from "../../model/lists.ts";
import { streamOf } from "../../model/random.ts";
import { wallsBetween } from "../block/measure.ts";
import { type PlannedRoom, type Portion, WIDE_OPENING } from "../block/portions.ts";
import { Balconies, drawBalconyStyle } from "./balconies.ts";
import { cutIntoFlats, type FlatStorey, halvingsOf, keyOf, streamAt } from "./cut_bands.ts";
import { type Flat, planFlat } from "./plan_flat.ts";

/** The rooms and balconies of a storey's flats, and the floor that holds no flat. */
export interface FlatDivision {
  readonly rooms: readonly PlannedRoom[];
  readonly unused: readonly Portion[];
}

/** `FlatPlanner.sketch` or `FlatPlanner.divide`. */
export type FlatDivider = (bands: readonly Portion[], storey: FlatStorey) => FlatDivision;

// On the scale of `misfit`: a flat that an architect would redraw, and floor that holds no flat.
const POOR_FLAT = 22;
const UNUSED = { each: 10, perM2: 0.5 } as const;
const MOST_HALVINGS = 2;
const MOST_JOINED = 1.5; // times the largest flat, for one that takes in floor which holds none

/** Divides the storeys of one building into flats. A portion gets the same rooms on each, and is worked out once. */
export class FlatPlanner {
  readonly #known = new Map<string, Flat | undefined>();

  constructor(readonly seed: string) {}

  /** Cuts bands into flats without their rooms, each as one space. That is enough to compare the schemes of a block. */
  sketch(bands: readonly Portion[], storey: FlatStorey): FlatDivision {
    const { units, failed } = cutIntoFlats(bands, storey, this.seed);
    return { rooms: units.map((unit, i) => ({ ...unit, use: "living", dwelling: `${i + 1}` })), unused: failed };
  }

  /** Cuts bands into flats of the sizes in the mix, and lays each out. */
  divide(bands: readonly Portion[], storey: FlatStorey): FlatDivision {
    const { outlines, measure, rules, onGround } = storey;
    const { units, failed } = cutIntoFlats(bands, storey, this.seed);
    const flats = new Map<Portion, Flat>();
    for (const portion of units.flatMap((unit) => this.#wholeOrHalved(unit, storey))) {
      const flat = this.#plan(portion, storey);
      if (flat) flats.set(portion, flat);
      else failed.push(portion);
    }
    const unused = joinFailed(
      failed,
      flats,
      (portion) => areaOf(portion.cell) <= MOST_JOINED * rules.largest ? this.#plan(portion, storey) : undefined,
    );
    const balconies = new Balconies(outlines, measure, drawBalconyStyle(onGround, streamOf(this.seed, "balconies")));
    const rooms = [...flats.values()].flatMap((flat, i) => {
      const own = copied(flat.rooms);
      return [...own, ...balconies.addTo(own, flat.has)].map((room) => Object.assign(room, { dwelling: `${i + 1}` }));
    });
    return { rooms, unused };
  }

  /** A portion that makes a poor flat or none is cut in two, if the halves do better. One may become common rooms. */
  #wholeOrHalved(unit: Portion, storey: FlatStorey): Portion[] {
    const costOf = (portion: Portion): number => lossOf(portion, this.#plan(portion, storey));
    if ((this.#plan(unit, storey)?.cost ?? Infinity) < POOR_FLAT) return [unit];
    return cheapest([[unit], ...halvingsOf(unit, storey).slice(0, MOST_HALVINGS)], (parts) => sumOf(parts, costOf))!;
  }

  #plan(portion: Portion, storey: FlatStorey): Flat | undefined {
    const { cell, axes } = portion;
    const { measure, rules } = storey;
    const key = [[axes.u], cell.outer, measure.frontage(cell).flat(), measure.facades(cell).flat()]
      .map((points) => points.map(keyOf).sort()).join("|") + JSON.stringify(rules);
    if (!this.#known.has(key)) this.#known.set(key, planFlat(portion, storey, streamAt(this.seed, cell)));
    return this.#known.get(key);
  }
}

/** The cost of a portion's flat, or of its having none. */
function lossOf({ cell }: Portion, flat?: Flat): number {
  return flat?.cost ?? UNUSED.each + UNUSED.perM2 * areaOf(cell);
}

/** Copies of some rooms, whose ways lead to each other. */
function copied(rooms: readonly PlannedRoom[]): PlannedRoom[] {
  const copies = new Map(rooms.map((room) => [room, { ...room }]));
  for (const copy of copies.values()) {
    copy.from &&= copies.get(copy.from);
    copy.ways &&= copy.ways.map((way) => ({ ...way, to: copies.get(way.to!) }));
  }
  return [...copies.values()];
}

/** What is no flat alone may enlarge one of `flats`, or make one with another such portion. Returns the rest. */
function joinFailed(
  failed: readonly Portion[],
  flats: Map<Portion, Flat>,
  plan: (portion: Portion) => Flat | undefined,
): Portion[] {
  const unused = new Set(failed);
  for (const portion of unused) {
    const adjoins = (other: Portion): boolean =>
      other !== portion && lengthOf(wallsBetween(portion.cell, other.cell)) >= 2 * WIDE_OPENING;
    for (const other of [...unused, ...flats.keys()].filter(adjoins)) {
      const joined = { cell: welded([portion.cell, other.cell])[0], axes: other.axes };
      const flat = plan(joined);
      if (!flat || flat.cost >= lossOf(portion) + lossOf(other, flats.get(other))) continue;
      unused.delete(portion);
      unused.delete(other);
      flats.delete(other);
      flats.set(joined, flat);
      break;
    }
  }
  return [...unused];
}
