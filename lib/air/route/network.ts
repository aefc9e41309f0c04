import type { Segment } from "../../geometry/polygon.ts";
import {
  along2,
  direction2,
  distance2,
  distanceToSegment,
  left2,
  nearestOnSegment,
  scale2,
} from "../../geometry/vec2.ts";
import type { Vec2 } from "../../geometry/vec2.ts";
import { flatten, lift } from "../../geometry/vec3.ts";
import { type Section, sectionArea } from "../../model/air.ts";
import { cheapest, cheapestFirst, flatMap, sumOf } from "../../model/lists.ts";
import { Blocker } from "../../routing/runs/blockers.ts";
import { findPath, type Origin, type PathResult, type Start } from "../../routing/runs/find_path.ts";
import type { SectionLimit, Terrain } from "../../routing/runs/lanes.ts";
import {
  endOf,
  type Fork,
  planOf,
  type Reservation,
  type Run,
  type RunStretch,
  RunTree,
} from "../../routing/runs/run_tree.ts";
import { boxBlocker } from "../../solids/obstacles.ts";
import type { AirStream, DuctLayer } from "../../systems/design.ts";
import type { Sizer } from "../../systems/sizer.ts";
import { MODULE_LENGTHS } from "../../systems/casings.ts";
import { type JobSite, occupy, type StoreyLayout, vacate, type VentSpot } from "../layout.ts";
import { addOutdoorVent } from "../terminals/outdoors.ts";
import { boxAt, type DuctSize, type Place, type PlacedStart } from "../terminals/place.ts";
import type { Reach } from "../terminals/room_places.ts";
import type { End } from "./ends.ts";
import type { Outcome, Round } from "./repair.ts";
import { type Access, terrainOf } from "./terrain.ts";

/** What stands at the end of a run. */
export interface RunEnd {
  readonly end: End;
  readonly spot: VentSpot | undefined;
  readonly start: PlacedStart;
  readonly module: RunStretch | undefined;
  /** For a VAV box: the ducts behind it. */
  readonly behind: StoreyNetwork | undefined;
}

/** Where one stream's ducts may run on one storey. */
export interface NetworkSetting {
  readonly job: JobSite;
  readonly layout: StoreyLayout;
  readonly stream: AirStream;
  readonly level: number;
  readonly layers: readonly DuctLayer[];
  /** The centrelines that its trunks follow. */
  readonly guides: readonly Segment[];
  /** The dwelling that holds its unit, which its ducts do not leave. */
  readonly dwelling: string | undefined;
}

/** How hard a search tries. */
interface Effort extends Reach {
  /** The most places for a vent, and the most straight lines. */
  readonly places: number;
  readonly legs: number;
}

// For a vent's first place, for its other places, and for a vent that an earlier round missed.
const EFFORTS = {
  first: { radius: 0, step: 0.3, places: 1, legs: 25 },
  usual: { radius: 1.8, step: 0.3, places: 40, legs: 300 },
  urgent: { radius: 5, step: 0.22, places: 300, legs: 2500 },
} as const;
const FIRST_PLACES: readonly Reach[] = [{ radius: 2.4, step: 0.2 }, { radius: 12, step: 0.5 }];
const ELBOW_ROOM = 0.15; // m around the drop at a vent's first place, for its damper and its first bend.
const BEHIND_GRILLE = 0.45; // m, for the same.
const TRUNK = { legs: 1500, step: 0.3, widest: 1.2, offLayer: 2 } as const;
const LEGS_WITH_MARGIN = 20; // For each metre from the source. A trunk that needs more is better laid without its margin.
// In metres: how near a trunk passes a place that it serves, and its offsets from the centreline.
const COVERED = { corridor: 1.5, attic: 2.4 } as const;
const LANES = [0, 1, -1, 2, -2, 3, -3, 4, -4, 5, -5, 6, -6, 7, -7, 8, -8].map((tenths) => tenths / 10);
const ATTIC_LANES = [0, 0.3, -0.3, 0.6, -0.6, 0.9, -0.9, 1.3, -1.3, 1.7, -1.7];
const SHORT_OF_END = [0, 0.6, 1.2]; // m
const KEPT = "other vents"; // The kind of the blockers that keep first places free. An urgent duct may take those.
// A way to a first place may cost so many bends, and so many metres for walls, before other places are looked at.
const PLAIN_BENDS = 2;
const PLAIN_WALLS = 2;
const SHARING = 0.85; // A vent shares a duct that passes it at under this share of its distance from the tree.

/** The ducts of one stream on one storey. */
export class StoreyNetwork {
  readonly tree: RunTree;
  readonly leaves = new Map<Run, RunEnd>();
  readonly trunks = new Set<Run>();
  /** All that it has been asked to reach. */
  readonly ends = new Set<End>();
  readonly #sizer: Sizer;
  readonly #wrap: number;
  readonly #widest: number;

  constructor(readonly setting: NetworkSetting, readonly sources: readonly Fork[]) {
    const { job, stream, layers } = setting;
    this.tree = new RunTree(sources, job.obstacles.grid, job.undo);
    this.#sizer = job.survey.sizers[stream.duty];
    this.#wrap = wrapOf(stream, layers);
    this.#widest = Math.min(TRUNK.widest, sources[0]?.widest ?? Infinity);
  }

  /** Finds the first place of a vent, and keeps it free of other ducts. */
  reserve(end: End): void {
    if (end.behind) return end.behind.forEach((each) => this.reserve(each));
    if (end.kind !== "vent") return;
    const { job } = this.setting;
    const duct = this.#ductOf(this.#sectionsFor(end.flow, "branch")[0]);
    const roomy = ({ at, heading, reach }: PlacedStart): boolean => {
      const around = reach && boxAt(flatten(at), heading, 2 * reach, 2 * reach, at[2] - 0.01, at[2] + 0.01);
      return !around ||
        job.obstacles.near(around, ELBOW_ROOM).every(({ kind }) => kind !== "other ducts" && kind !== KEPT);
    };
    const firstWhere = (
      reach: Reach,
      wanted: (start: PlacedStart) => boolean,
    ): { place: Place; start: PlacedStart } | undefined => {
      for (const place of end.places(reach)) {
        const [start] = place.starts(duct);
        if (start && wanted(start)) return { place, start };
      }
    };
    const isFree = (start: PlacedStart): boolean => start.isFree?.() !== false;
    const found = firstWhere(FIRST_PLACES[0], (start) => isFree(start) && roomy(start)) ??
      firstWhere(FIRST_PLACES[1], isFree) ?? firstWhere(FIRST_PLACES[1], () => true);
    if (!found) return;
    const { place, start: { at, heading, reach, taken, spot } } = found;
    const { width, height } = duct.limit;
    const behind = boxAt(
      along2(flatten(at), heading, BEHIND_GRILLE / 2),
      heading,
      BEHIND_GRILLE,
      width,
      at[2] - height / 2,
      at[2] + height / 2,
    );
    // A hood cannot move, so the room for its first bend is kept too.
    const fixed = spot?.style === "hood";
    const side = width + 2 * (ELBOW_ROOM + width);
    const bend = fixed && boxAt(flatten(at), heading, side, side, at[2] - height / 2, at[2] + height / 2);
    const extra = reach === undefined ? behind : bend;
    const kept = [
      ...taken.map(({ id, outline, bottom, top }) => new Blocker(id, fixed ? "vent" : KEPT, outline, bottom, top)),
      ...extra ? [boxBlocker(end.id, KEPT, extra)] : [],
    ];
    end.first = { place, spot, kept, start: found.start };
    occupy(job, end.first.kept);
  }

  /**
   * Lays trunks along the corridors to within reach of some places, the farthest first. Each keeps the room for all the
   * air that no other trunk has come near yet. `margins` are what it keeps free to its sides, the best first.
   */
  layTrunks(demands: readonly Pick<End, "near" | "flow">[], margins: readonly number[]): void {
    const { job: { survey }, guides, level } = this.setting;
    if (!guides.length) return;
    const attic = survey.storey(level)!.kind === "attic";
    const covered = COVERED[attic ? "attic" : "corridor"];
    const source = flatten(this.sources[0].at);
    const terrain = this.#terrain({ dwelling: undefined, common: true, keeps: "corridors" });
    let taps = demands.map(({ near, flow }) => {
      const guide = cheapest(guides, (each) => distanceToSegment(near, ...each))!;
      return { at: nearestOnSegment(near, ...guide), along: direction2(...guide), flow };
    });
    let flow = sumOf(taps, (tap) => tap.flow);
    taps = cheapestFirst(taps, ({ at }) => -distance2(at, source)).filter(({ at }) => distance2(at, source) > covered);
    while (taps.length) {
      const [{ at, along }, ...others] = taps;
      const before = this.tree.runs.length;
      const last = this.#layTrunk(at, along, flow, attic ? ATTIC_LANES : LANES, margins, terrain);
      if (last) this.tree.openEnd(last, this.#wrap);
      for (const run of this.tree.runs.slice(before)) this.trunks.add(run);
      const laid = this.tree.runs.slice(before).map(planOf);
      taps = others.filter((tap) =>
        distance2(tap.at, at) > covered && laid.every((run) => distanceToSegment(tap.at, ...run) > covered)
      );
      if (last) flow = sumOf(taps, (tap) => tap.flow) * 1.15;
    }
  }

  /** Joins some ends to the tree: the urgent ones first, and then the farthest. `later` ones may share their ducts. */
  joinAll(ends: readonly End[], round: Round, stopAtMiss: boolean, later: readonly End[] = []): Outcome {
    const source = ends.length ? flatten(this.sources[0].at) : undefined;
    const rank = (end: End): number => {
      const urgency = Math.max(
        ...[end, ...end.behind ?? []].map(({ id }) => round.urgent.includes(id) ? 1e3 - round.urgent.indexOf(id) : 0),
      );
      return -1e3 * urgency - distance2(end.near, source!);
    };
    const pending = cheapestFirst(ends, rank);
    for (const end of ends) this.ends.add(end);
    const missed: string[] = [];
    let joined = 0;
    for (let end = pending.shift(); end && !(stopAtMiss && missed.length); end = pending.shift()) {
      const outcome = this.#join(end, [...pending, ...later], round);
      missed.push(...outcome.missed);
      joined += outcome.joined;
    }
    return { missed, joined };
  }

  #layTrunk(
    at: Vec2,
    along: Vec2,
    flow: number,
    lanes: readonly number[],
    margins: readonly number[],
    terrain: Terrain,
  ): Run | undefined {
    const { job: { survey }, level, layers } = this.setting;
    const limit = { width: this.#widest, height: layers[0].height };
    const quiet = this.#sizer.sectionFor(flow, "main", limit);
    const tight = this.#sizer.tightSection(flow, limit);
    const attempts = [
      ...margins.map((margin) => ({ section: quiet, margin })),
      ...margins.slice(tight === quiet ? margins.length : -2).map((margin) => ({ section: tight, margin })),
      { section: this.#sizer.tightSection(flow / 2, limit), margin: 0 },
    ];
    // A trunk that can end in line with a fork needs no bend there.
    const inLine = flatMap(
      this.tree.forks,
      (fork) =>
        fork.headings.map((heading) => nearestOnSegment(at, flatten(fork.at), along2(flatten(fork.at), heading, 1e3))),
    );
    const points = [
      ...inLine.filter((point) => distance2(point, at) <= Math.max(...lanes) + 0.2),
      ...flatMap(lanes, (aside) => [along2(at, left2(along), aside)]),
    ];
    const fewLegs = Math.min(TRUNK.legs, LEGS_WITH_MARGIN * distance2(at, flatten(this.sources[0].at)));
    for (const { section, margin } of attempts) {
      const duct = this.#ductOf(section);
      const origins = flatMap(
        points,
        (point) =>
          flatMap([along, scale2(along, -1)], (heading) =>
            SHORT_OF_END.map((short): Origin => {
              const from = along2(point, heading, short);
              const starts = (): Start[] => {
                const room = survey.spaceAt(level, from)?.id;
                const allowed = terrain.entryCost(room) < Infinity;
                return allowed
                  ? duct.levels.map((z, i) => ({ at: lift(from, z), heading, room, cost: 3 * i, reach: 0 }))
                  : [];
              };
              return { at: from, cost: 2 * short + 0.3 * distance2(point, at), starts };
            })),
      );
      const { path } = this.#find(origins, duct, Math.min(flow, this.#sizer.capacity(section)), terrain, {
        ...TRUNK,
        legs: margins.length > 1 && margin ? fewLegs : TRUNK.legs,
        margin,
      }, 0);
      if (path) {
        return this.tree.lay(path, {
          limit: section,
          wrap: this.#wrap,
          flow: 0,
          capacity: this.#sizer.capacity(section),
        });
      }
    }
  }

  #join(end: End, pending: readonly End[], round: Round): Outcome {
    const { job, layout, stream, dwelling } = this.setting;
    const { first, room } = end;
    const quiet = stream.duty === "block" && stream.system === "supply" && !room?.dwelling;
    const terrain = this.#terrain({
      room,
      dwelling: room?.dwelling ?? dwelling,
      common: dwelling === undefined,
      keeps: quiet ? "quiet" : "anywhere",
    });
    const reservations = this.#reservationsFor(end, pending, quiet, round);
    const urgent = round.urgent.includes(end.id) || end.behind?.some(({ id }) => round.urgent.includes(id));
    const efforts: Effort[] = [
      ...first || end.kind === "outdoors" ? [EFFORTS.first] : [],
      EFFORTS.usual,
      ...urgent ? [EFFORTS.urgent] : [],
    ];
    vacate(job, first?.kept ?? []);
    let stoppedBy: Blocker | undefined;
    for (const effort of efforts) {
      const places = first && effort === EFFORTS.first
        ? []
        : Iterator.from(end.places(effort)).take(end.kind === "vent" ? effort.places : Infinity).toArray();
      if (first) places.unshift(first.place);
      for (const reservation of reservations) {
        const duct = this.#ductOf(reservation.limit);
        const origins = places.map(({ at, cost, starts }) => ({ at, cost, starts: () => starts(duct) }));
        const length = end.module ? MODULE_LENGTHS[end.module] : 0;
        job.obstacles.grid.ignoring = effort === EFFORTS.urgent ? KEPT : undefined;
        const result = this.#find(origins, duct, end.flow, terrain, { ...effort, margin: 0, offLayer: 1.05 }, length);
        job.obstacles.grid.ignoring = undefined;
        if (!result.path) {
          stoppedBy = result.stoppedBy ?? stoppedBy;
          continue;
        }
        const { path, start: { spot, taken } } = result;
        const run = this.tree.lay(path, reservation);
        occupy(job, taken);
        if (spot) job.undo.append(layout.vents, spot);
        if (spot && end.kind === "outdoors") addOutdoorVent(job, stream, spot);
        if (spot && first?.spot && !spot.body && distance2(flatten(spot.at), flatten(first.spot.at)) > 1e-6) {
          job.undo.append(layout.repairs, { kind: "vent-moved", part: end.id });
        }
        const behind = end.behind && new StoreyNetwork({ ...this.setting, guides: [] }, [endOf(run, this.#wrap)]);
        this.leaves.set(run, { end, spot, start: result.start, module: path.module, behind });
        job.undo.record(() => this.leaves.delete(run));
        return behind ? behind.joinAll(end.behind!, round, false) : { missed: [], joined: 1 };
      }
    }
    occupy(job, first?.kept ?? []);
    const tried = stoppedBy && [{ route: [], stoppedAt: end.near, cause: stoppedBy.kind, blocker: stoppedBy.outline }];
    const unrouted = {
      cause: stoppedBy?.kind ?? "ducts full",
      blockedBy: stoppedBy?.id ? [stoppedBy.id] : [],
      ...tried && { tried },
    };
    const missed = end.behind ?? [end];
    for (const each of missed) if (each.first?.spot) job.undo.append(layout.vents, { ...each.first.spot, unrouted });
    return { missed: missed.map(({ id }) => id), joined: 0 };
  }

  /** The sizes to try for an end's duct: one that the ends along its way can share, its own, and its own flattened. */
  #reservationsFor(end: End, pending: readonly End[], alone: boolean, round: Round): Reservation[] {
    const { runs } = this.tree;
    const nearestTo = (point: Vec2): Vec2 =>
      cheapest(runs.map((run) => nearestOnSegment(point, ...planOf(run))), (at) => distance2(at, point))!;
    const onTheWay = (): End[] => {
      const joint = nearestTo(end.near);
      return pending.filter(({ near, room }) =>
        (!alone || room === end.room) && !(end.module === "vavBox") && room?.dwelling === end.room?.dwelling &&
        distanceToSegment(near, end.near, joint) < SHARING * distance2(near, nearestTo(near))
      );
    };
    const shared = sumOf(runs.length ? onTheWay() : pending, ({ flow }) => flow);
    const role = end.kind === "vent" && (runs.length || pending.length) ? "branch" : "main";
    const nearest = cheapest(runs, (run) => distanceToSegment(end.near, ...planOf(run)));
    const own = this.#sectionsFor(end.flow, role, nearest?.limit.height);
    const wide = shared
      ? this.#sectionsFor(end.flow + shared, "main").filter((each) => sectionArea(each) > sectionArea(own[0]))
      : [];
    const reservationOf = (limit: Section, least: number): Reservation => {
      const capacity = pending.length || runs.length
        ? Math.max(least, round.index ? this.#sizer.capacity(limit) : this.#sizer.quietFlow(limit))
        : least;
      return { limit, wrap: this.#wrap, flow: end.flow, capacity };
    };
    return [
      ...wide.map((limit) => reservationOf(limit, end.flow + shared)),
      ...own.map((limit) => reservationOf(limit, end.flow)),
    ];
  }

  /**
   * The section for some air in the layer of the trunks, and then a flatter one that fits every layer and the side of
   * a duct of the height `joined`.
   */
  #sectionsFor(flow: number, role: "main" | "branch", joined = Infinity): Section[] {
    const { layers, stream } = this.setting;
    const heights = [layers[0].height, Math.min(joined, ...layers.map(({ height }) => height))];
    const port = stream.facesRiser ? undefined : stream.port.limit;
    const sections = heights.map((height) =>
      this.#sizer.sectionFor(flow, role, {
        width: port?.width ?? this.#widest,
        height: Math.min(height, port?.height ?? height),
      })
    );
    const [usual, flat] = sections;
    return flat !== usual && flow <= sectionArea(flat) * this.#sizer.rules.caps[role] ? sections : [usual];
  }

  #ductOf(limit: SectionLimit): DuctSize {
    const levels = this.setting.layers.filter(({ height }) => height >= limit.height - 1e-9).map(({ z }) => z);
    for (const { at } of this.sources) {
      if (!this.setting.layers.some(({ z }) => Math.abs(z - at[2]) < 1e-6)) levels.unshift(at[2]);
    }
    return { limit, wrap: this.#wrap, levels };
  }

  #terrain(access: Access): Terrain {
    const { job, level, guides } = this.setting;
    return terrainOf(job.survey, level, guides.length ? guides : job.survey.storey(level)!.corridors, access);
  }

  #find<S extends Start>(
    origins: readonly Origin<S>[],
    { limit, wrap, levels }: DuctSize,
    flow: number,
    terrain: Terrain,
    { legs, step, margin, offLayer }: { legs: number; step: number; margin: number; offLayer: number },
    moduleLength: number,
  ): PathResult<S> {
    const { job, level } = this.setting;
    const { bendCost } = job.survey.building.options.air;
    const costed = levels.map((z, i) => ({ z, cost: i ? offLayer : 1 }));
    return findPath(this.tree, {
      origins,
      limit,
      wrap,
      flow,
      levels: costed,
      terrain,
      moduleLength,
      margin,
      bendCost,
      step,
      mostLegs: legs,
      // An attic or a crawlspace is one room, so a map would say no more than the distance.
      rooms: legs > EFFORTS.first.legs && job.survey.spacesOn(level).length > 1
        ? job.survey.roomGridOf(level)
        : undefined,
      mostDetour: legs > EFFORTS.first.legs ? Infinity : PLAIN_BENDS * bendCost + PLAIN_WALLS,
    });
  }
}

/** The thickness of the insulation on a stream's ducts in some layers. Only air that is heated or cooled needs any. */
export function wrapOf({ system }: AirStream, layers: readonly DuctLayer[]): number {
  return system === "supply" || system === "return" ? layers[0]?.wrap ?? 0 : 0;
}
