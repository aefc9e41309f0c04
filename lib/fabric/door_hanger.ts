import { doorwaysCollide } from "../solids/door_swings.ts";
import { JAMB } from "./door_sites.ts";
import type { PlannedOpening } from "./layouts.ts";

/** The ways in which one door or archway could be made, from the best to the worst. */
export interface DoorChoices {
  /** The ids of the spaces on its two sides. */
  readonly spaces: readonly string[];
  /** They are worked out only as far as they are read, because the first one mostly serves. */
  usual(): Iterable<PlannedOpening>;
  /** For where every usual one collides with another door. */
  readonly lastResorts: readonly PlannedOpening[];
}

interface HungDoor {
  readonly choices: DoorChoices;
  opening: PlannedOpening;
}

/** Hangs the doors of a storey one by one, so that none strikes another or bars another doorway. */
export class DoorHanger {
  readonly #doors: HungDoor[] = [];
  readonly #bySpace = new Map<string, HungDoor[]>();

  /** The doors and archways so far. A later one may still move an earlier one. */
  get openings(): PlannedOpening[] {
    return this.#doors.map(({ opening }) => opening);
  }

  /** Makes the best choice that is free, or for which the doors in its way can be hung differently. */
  hang(choices: DoorChoices): PlannedOpening | undefined {
    const opening = this.#firstFree(choices, choices.usual()) ??
      this.#makeRoom(choices, choices.usual(), false) ??
      this.#firstFree(choices, choices.lastResorts) ??
      this.#makeRoom(choices, [...choices.usual(), ...choices.lastResorts], true);
    if (!opening) return undefined;
    const door = { choices, opening };
    this.#doors.push(door);
    for (const space of choices.spaces) this.#bySpace.set(space, [...this.#bySpace.get(space) ?? [], door]);
    return opening;
  }

  #neighbours(choices: DoorChoices): HungDoor[] {
    const [one, other] = choices.spaces.map((space) => this.#bySpace.get(space) ?? []);
    return [...new Set(one.concat(other ?? []))].filter((door) => door.choices !== choices);
  }

  #firstFree(
    choices: DoorChoices,
    candidates: Iterable<PlannedOpening>,
    newcomer?: PlannedOpening,
  ): PlannedOpening | undefined {
    const others = this.#neighbours(choices).map(({ opening }) => opening).concat(newcomer ?? []);
    for (const candidate of candidates) if (!others.some((other) => conflict(candidate, other))) return candidate;
  }

  #makeRoom(choices: DoorChoices, candidates: Iterable<PlannedOpening>, anyhow: boolean): PlannedOpening | undefined {
    for (const candidate of candidates) {
      const inTheWay = this.#neighbours(choices).filter(({ opening }) => conflict(candidate, opening));
      const before = inTheWay.map(({ opening }) => opening);
      const allMoved = inTheWay.every((door) => {
        const moved = this.#firstFree(door.choices, door.choices.usual(), candidate) ??
          (anyhow ? this.#firstFree(door.choices, door.choices.lastResorts, candidate) : undefined);
        if (moved) door.opening = moved;
        return moved;
      });
      if (allMoved) return candidate;
      inTheWay.forEach((door, i) => door.opening = before[i]);
    }
  }
}

function conflict(one: PlannedOpening, other: PlannedOpening): boolean {
  const overlaps = one.wall === other.wall &&
    Math.abs(one.offset - other.offset) < (one.width + other.width) / 2 + JAMB;
  return overlaps || doorwaysCollide({ wall: one.wall, opening: one }, { wall: other.wall, opening: other });
}
