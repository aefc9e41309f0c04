import type { Segment } from "../../geometry/polygon.ts";
import { along2, distance2, left2, lerp2, nearestOnSegment, type Vec2 } from "../../geometry/vec2.ts";
import { flatten, lift } from "../../geometry/vec3.ts";
import { cheapest, cheapestFirst, flatMap, groupBy, sumOf } from "../../model/lists.ts";
import type { Blocker } from "../../routing/runs/blockers.ts";
import { boxBlocker } from "../../solids/obstacles.ts";
import { FAN_FROM_VENT } from "../../systems/casings.ts";
import type { Unit, UnitSite, VentRequest } from "../../systems/design.ts";
import { isCirculation } from "../../systems/survey.ts";
import { ductNode } from "../duct_tree.ts";
import { type JobSite, occupy, type StoreyLayout, streamKey, vacate } from "../layout.ts";
import { mouthOf, placeUnit, portOf, type RoomBefore } from "../sites/place_unit.ts";
import { addOutdoorVent, stackOver } from "../terminals/outdoors.ts";
import { boxAt } from "../terminals/place.ts";
import { riserVent } from "../terminals/riser_vents.ts";
import { placeTransfers } from "../terminals/transfers.ts";
import { centrelinesOf } from "./centrelines.ts";
import { boxEnd, type End, outdoorEnd, portEnd, riserEnd, ventEnd } from "./ends.ts";
import { StoreyNetwork, wrapOf } from "./network.ts";
import { type Outcome, type Round, withRepair } from "./repair.ts";
import { leadOf, portFork, riserForks } from "./sources.ts";
import type { StoreyDesign, StoreyStream } from "./storey_design.ts";

/** Something to lay after the trunks: the branches of a stream, or a small unit with all its ducts. */
interface Task {
  /** The ids by which it can be missed. */
  readonly ids: readonly string[];
  readonly lay: () => Outcome;
}

const ACROSS_CORRIDOR = 1.5; // m
const MOST_ROUNDS = 10;
// What trunks keep free to their sides, in metres: one alone in its corridor, and mains that lie side by side.
const MARGINS = { alone: [0.25, 0.08, 0], together: [0.02] } as const;

/**
 * Places the units and vents of one storey, and lays its ducts. `risers` holds the blockers of the risers, by id. Its
 * networks are added to `laid`.
 */
export function layStorey(
  job: JobSite,
  work: StoreyDesign,
  risers: ReadonlyMap<string, Blocker>,
  laid: StoreyNetwork[],
): StoreyLayout {
  const layout: StoreyLayout = { sites: [], vents: [], trees: [], transfers: [], walkways: [], repairs: [] };
  // On a roof, every intake goes before any outlet.
  const groupOf = ({ group }: Unit): string => work.layers.length ? group : "";
  const units = groupBy(work.units, groupOf);
  const needsDucts = ({ unit, stream, vents, joiners }: StoreyStream): boolean =>
    vents.some(({ kind }) => kind === "room" || kind === "hood") || joiners.length > 0 ||
    stream.outdoors !== undefined ||
    (!stream.facesRiser && unit.storey === work.level);
  const streams = groupBy(work.streams.filter(needsDucts), ({ unit }) => groupOf(unit));
  for (const { stream, riser, vents } of work.streams) {
    for (const vent of vents.filter(({ kind }) => kind === "riser" || kind === "plenum")) {
      const { spot, top } = riserVent(job, stream, riser!, vent);
      layout.vents.push(spot);
      layout.trees.push({ stream: streamKey(stream), top });
    }
  }
  for (const key of new Set([...units.keys(), ...streams.keys()])) {
    const group = { ...work, units: units.get(key) ?? [], streams: streams.get(key) ?? [] };
    let networks: StoreyNetwork[] = [];
    const { retried, missed } = withRepair(job.undo, roundsFor(group), (round) => {
      const attempt = new GroupAttempt(job, layout, group, risers, round);
      networks = attempt.networks;
      return attempt.lay();
    });
    job.missed.push(...missed);
    for (const part of retried) layout.repairs.push({ kind: "re-routed", part });
    laid.push(...networks);
    for (const network of networks) {
      for (const top of centrelinesOf(network)) layout.trees.push({ stream: streamKey(network.setting.stream), top });
    }
  }
  for (const passage of work.passages) layout.transfers.push(...placeTransfers(job, layout, passage));
  return layout;
}

// A hung unit has rounds of its own. Where there is no main to lay again, all that is left to try is who goes first.
function roundsFor({ layers, units, streams }: StoreyDesign): number {
  if (!layers.length) return 1;
  const hasMains = units.some(({ hung }) => !hung) || streams.some(({ unit }) => !unit.hung);
  return hasMains ? MOST_ROUNDS : Math.min(MOST_ROUNDS, units.length + 1);
}

/** One round of laying the ducts that compete for the same part of a storey. */
class GroupAttempt {
  readonly networks: StoreyNetwork[] = [];
  readonly #guides: readonly Segment[];
  /** Whether the mains of several streams lie side by side over the corridor, as they do between flats. */
  readonly #crowded: boolean;
  /** The ends in rooms of each stream. */
  readonly #ends = new Map<StoreyStream, End[]>();

  constructor(
    readonly job: JobSite,
    readonly layout: StoreyLayout,
    readonly work: StoreyDesign,
    readonly risers: ReadonlyMap<string, Blocker>,
    readonly round: Round,
  ) {
    const { survey } = job;
    const storey = survey.storey(work.level)!;
    this.#crowded = survey.spacesOn(work.level).some(({ dwelling }) => dwelling !== undefined);
    this.#guides = (storey.kind === "attic" && survey.storey(work.level - 1) || storey).corridors;
  }

  lay(): Outcome {
    const { work, round } = this;
    for (const each of work.streams) this.#ends.set(each, this.#roomEnds(each, each.vents.filter(({ at }) => at)));
    // A hood has only one place, so nothing may take that. Nor may a trunk take that of a vent that it shut in.
    this.#reserve((end, { vents }) =>
      [end, ...end.behind ?? []].some(({ id }) => round.urgent.includes(id)) ||
      vents.some(({ id, kind }) => id === end.id && kind === "hood")
    );

    const sites = new Map<Unit, UnitSite>();
    for (const unit of work.units.filter(({ hung }) => !hung)) {
      const site = this.#place(unit, Math.floor(round.index / 2));
      if (!site) return { missed: [unit.id], joined: 0 };
      sites.set(unit, site);
    }
    const central = work.streams.filter(({ unit }) => !unit.hung);
    const opened = central.map((each) => this.#open(each, sites.get(each.unit)));
    // The ducts between a unit and its risers or its own grilles are the largest, and have the least choice.
    const linked = opened.toReversed().map(({ network, links, ends }) => network.joinAll(links, round, false, ends));
    // A fan needs no main, so one that was missed can go ahead of the trunks that took its place.
    const hung = work.units.filter(({ hung }) => hung);
    const early = hung.filter((unit) =>
      unit.streams.every(({ joins }) => !joins) && idsOf(unit).some((id) => round.urgent.includes(id))
    );
    for (const unit of early) linked.push(this.#layUnit(unit, opened));
    const crowded = this.#crowded;
    const inShaft = this.work.layers.length > 1 && opened.length > 1 &&
      opened.every(({ work }) => work.riser?.throughWall) &&
      this.job.survey.storey(work.level)!.kind === "floor";
    const trunks = opened.filter(({ demands }) => demands.length > (inShaft ? 0 : 1));
    const margins = crowded ? MARGINS.together : MARGINS.alone.slice(round.index % 2);
    // Where mains are alike, each round gives the lane by the shaft to another.
    const turn = crowded ? round.index % (trunks.length || 1) : 0;
    const isUrgent = ({ id, behind }: End): boolean => round.urgent.includes(id) || !!behind?.some(isUrgent);
    const inTurn = cheapestFirst(
      [...trunks.slice(turn), ...trunks.slice(0, turn)],
      ({ ends }) => crowded && round.index % 3 && ends.some(isUrgent) ? 0 : 1,
    );
    const waysOut = inTurn.map((each, i) => inShaft && i ? [this.#wayOut(each)] : []);
    occupy(this.job, waysOut.flat());
    inTurn.forEach((each, i) => {
      vacate(this.job, waysOut[i]);
      each.network.layTrunks(each.demands, margins);
      // What was missed before goes ahead of the trunks of other streams.
      const urgent = each.ends.filter((end) => end.kind !== "outdoors" && isUrgent(end));
      each.ends = each.ends.filter((end) => !urgent.includes(end));
      linked.push(each.network.joinAll(urgent, round, false, each.ends));
    });
    this.#reserve((end) => !(end.behind?.[0] ?? end).first);

    const intakesFirst = cheapestFirst(
      opened,
      ({ work: { stream } }) => stream.outdoors ? (stream.air === "in" ? 1 : 2) : 0,
    );
    const tasks: Task[] = [
      ...intakesFirst.map(({ work: each, network, ends }) => ({
        ids: flatMap(ends, (end) => [end.id, ...end.behind?.map(({ id }) => id) ?? []]),
        lay: () => this.#join(each, network, ends, sites.get(each.unit), round, false),
      })),
      ...hung.filter((unit) => !early.includes(unit)).map((unit) => ({
        ids: idsOf(unit),
        lay: () => this.#layUnit(unit, opened),
      })),
    ];
    const urgency = ({ ids }: Task): number => {
      const index = round.urgent.findIndex((id) => ids.includes(id));
      return index < 0 ? Infinity : index;
    };
    const outcomes = [
      ...linked,
      ...tasks.toSorted((a, b) => Math.sign(urgency(a) - urgency(b) || 0)).map(({ lay }) => lay()),
    ];
    return { missed: flatMap(outcomes, ({ missed }) => missed), joined: sumOf(outcomes, ({ joined }) => joined) };
  }

  /** The strip of the upper layer by which a stream gets out of its shaft and over the trunks that are laid before it. */
  #wayOut({ work: { riser } }: Opened): Blocker {
    const { at, front, throughWall, limit } = riser!;
    const { z, height } = this.work.layers.at(-1)!;
    const middle = along2(at, front, throughWall + ACROSS_CORRIDOR / 2);
    return boxBlocker(
      "",
      "other ducts",
      boxAt(middle, front, ACROSS_CORRIDOR, limit.width, z - height / 2, z + height / 2),
    );
  }

  #roomEnds({ stream }: StoreyStream, vents: readonly VentRequest[], preferred?: Vec2): End[] {
    const ducted = vents.filter(({ kind }) => kind === "room" || kind === "hood");
    const damper = stream.vents.length > 1 && stream.purpose !== "hood" ? "balancingDamper" : undefined;
    return [...groupBy(ducted, ({ id, box }) => box ?? id).values()].map((group) =>
      group.length > 1
        ? boxEnd(group.map((vent) => ventEnd(this.job, stream, vent, damper)))
        : ventEnd(this.job, stream, group[0], group[0].box ? "vavBox" : damper, preferred)
    );
  }

  #reserve(wanted: (end: End, work: StoreyStream) => boolean): void {
    for (const [each, ends] of this.#ends) {
      const network = this.#networkOf(each, []);
      for (const end of ends) if (wanted(end, each)) network.reserve(end);
    }
  }

  #networkOf({ stream, unit }: StoreyStream, sources: ConstructorParameters<typeof StoreyNetwork>[1]): StoreyNetwork {
    const { job, layout, work: { level } } = this;
    const layers = stream.above && (unit.hung || !this.#crowded) ? this.work.layers.toReversed() : this.work.layers;
    const dwelling = unit.hung ? job.survey.space(unit.sites[0]?.space)?.dwelling : undefined;
    return new StoreyNetwork({ job, layout, stream, level, layers, guides: this.#guides, dwelling }, sources);
  }

  #place(unit: Unit, skip: number): UnitSite | undefined {
    const { job, layout, work: { layers } } = this;
    const roomBefore: RoomBefore = (stream, site) => mouthOf(stream, site, leadOf(stream), wrapOf(stream, layers));
    const site = placeUnit(job, layout, unit, skip, roomBefore);
    if (site && skip && site !== unit.sites[0]) {
      job.undo.append(layout.repairs, { kind: "unit-moved", part: unit.id });
    }
    return site;
  }

  /** Starts a stream's network at its riser or its port, and gives what it must reach. */
  #open(each: StoreyStream, site: UnitSite | undefined): Opened {
    const { job, work: { level, layers } } = this;
    const { survey } = job;
    const { unit, stream, riser, joiners } = each;
    const storey = survey.storey(level)!;
    const wrap = wrapOf(stream, layers);
    const ends = [...this.#ends.get(each)!];
    let sources;
    const links: End[] = [];
    if (site && !stream.facesRiser) {
      const port = portOf(stream, site);
      const duct = stream.port.limit ?? survey.sizers[stream.duty].sectionFor(stream.flow, "main");
      const fork = portFork(unit, stream, port, site.space, duct, wrap);
      const [from, to] = [flatten(port.at), flatten(fork.at)];
      const half = duct.height / 2 + wrap;
      const plumb = port.direction[2] !== 0;
      if (!unit.hung && layers.length) {
        const plenum = plumb
          ? boxAt(from, port.axis, 2 * fork.reach, 2 * fork.reach, port.at[2], fork.at[2] + half)
          : boxAt(
            lerp2(from, along2(to, flatten(port.direction), fork.reach), 0.5),
            flatten(port.direction),
            distance2(from, to) + fork.reach,
            2 * fork.reach,
            port.at[2] - half,
            port.at[2] + half,
          );
        occupy(job, [boxBlocker("", "other ducts", plenum)]);
      }
      sources = [fork];
      const ahead = along2(to, flatten(port.direction), fork.reach + FAN_FROM_VENT);
      const overHall = cheapest(
        unit.hung ? [] : this.#guides.map((guide) => nearestOnSegment(ahead, ...guide)),
        (at) => distance2(at, ahead),
      );
      links.push(...this.#roomEnds(each, each.vents.filter(({ at }) => !at), overHall ?? ahead));
      const beyond = stream.flow - sumOf(ends, ({ flow }) => flow);
      if (riser) links.push(riserEnd(riser, beyond, survey.spaceAt(level, riser.at), this.risers.get(riser.id)!));
    } else {
      const free = storey.kind !== "floor" || !riser!.throughWall;
      sources = riserForks(
        riser!,
        layers,
        survey.spaceAt(level, riser!.at),
        free,
        wrapOf(stream, job.design.layers.filter((layer) => layer.wrap)),
      );
    }
    const demands = [
      ...ends.map(({ near, room, flow }) => (
        {
          near: storey.kind === "floor" && room && !isCirculation(room) && stream.duty !== "house"
            ? survey.entranceOf(room)
            : near,
          flow,
        }
      )),
      ...joiners.map((joiner) => ({
        near: survey.entranceOf(survey.space(joiner.sites[0].space)!),
        flow: joiner.streams[0].flow,
      })),
    ];
    const outdoors = stream.outdoors && (!stream.facesRiser || storey === survey.building.storeys.at(-1));
    if (outdoors) ends.push(outdoorEnd(job, stream, storey, flatten(sources[0].at)));
    const network = this.#networkOf(each, sources);
    for (const end of links) network.reserve(end);
    job.undo.append(this.networks, network);
    return { work: each, network, ends, links, demands };
  }

  #join(
    each: StoreyStream,
    network: StoreyNetwork,
    ends: readonly End[],
    site: UnitSite | undefined,
    round: Round,
    stopAtMiss: boolean,
  ): Outcome {
    const stack = ends[0]?.kind === "outdoors" && this.#stackOver(each, site);
    if (stack) return { missed: [], joined: 1 };
    return this.work.layers.length
      ? network.joinAll(ends, round, stopAtMiss)
      : { missed: ends.map(({ id }) => id), joined: 0 };
  }

  /** Ends a stream straight above its port or its riser, where that can be done. */
  #stackOver({ stream, riser }: StoreyStream, site: UnitSite | undefined): boolean {
    const { job, layout, work: { level, layers } } = this;
    const port = site && !stream.facesRiser ? portOf(stream, site) : undefined;
    if (port && port.direction[2] <= 0) return false;
    const limit = riser?.limit ?? stream.port.limit;
    const section = job.survey.sizers[stream.duty].sectionFor(stream.flow, "main", limit);
    const from = port ? port.at : lift(riser!.at, riser!.top);
    const axis = port ? port.axis : left2(riser!.front);
    // What is kept for the first bend is in the way of nothing but this stack.
    const clear = port && layers.length
      ? this.networks.find(({ setting }) => setting.stream === stream)!.sources[0].at[2] + section.height / 2
      : from[2];
    const start = stackOver(job, stream, lift(flatten(from), clear), axis, section.width, section.height);
    if (!start) return false;
    const spot = start.spot!;
    occupy(job, start.taken);
    addOutdoorVent(job, stream, spot);
    job.undo.append(layout.vents, spot);
    const leaf = ductNode(spot.at, level, [], {
      joins: spot.id,
      flow: stream.flow,
      limit: section,
      across: spot.across,
    });
    job.undo.append(layout.trees, { stream: streamKey(stream), top: ductNode(from, level, [leaf]) });
    return true;
  }

  /** Hangs a small unit and lays its ducts. If they do not all fit, it moves on to its next site. */
  #layUnit(unit: Unit, mains: readonly Opened[]): Outcome {
    const { job, layout, work, round: outer } = this;
    const own = work.streams.filter((each) => each.unit === unit);
    const { retried, ...outcome } = withRepair(job.undo, MOST_ROUNDS, (inner) => {
      const round = {
        ...inner,
        urgent: [...outer.urgent, ...inner.index > 2 ? inner.urgent : inner.urgent.slice(0, 1)],
      };
      const site = this.#place(unit, inner.index);
      if (!site) return { missed: idsOf(unit), joined: 0 };
      const room = job.survey.space(site.space);
      const mouths = unit.streams.map((stream) => [boxBlocker("", "other ducts", mouthOf(stream, site)!)]);
      occupy(job, mouths.flat());
      const steps = unit.streams.map((stream, i) => (): Outcome => {
        const port = portOf(stream, site);
        if (stream.joins) {
          const { network } = mains.find((main) => main.work.stream.id === stream.joins)!;
          return network.joinAll([portEnd(streamKey(stream), stream.flow, port, room, mouths[i])], round, true);
        }
        const each = own.find((candidate) => candidate.stream === stream)!;
        vacate(job, mouths[i]);
        const { network, links, ends } = this.#open(each, site);
        return network.joinAll([...links, ...ends], round, !inner.last);
      });
      const isUrgent = (i: number): boolean => idsOf({ ...unit, streams: [unit.streams[i]] }).includes(round.urgent[0]);
      const missed: string[] = [];
      let joined = 0;
      for (const i of cheapestFirst([...steps.keys()], (i) => isUrgent(i) ? 0 : 1)) {
        if (missed.length && !inner.last) break;
        const step = steps[i]();
        missed.push(...step.missed);
        joined += step.joined;
      }
      return { missed, joined };
    });
    for (const part of retried) job.undo.append(layout.repairs, { kind: "re-routed", part });
    return outcome;
  }
}

/** A network that has its sources, with the ends that it must reach and the places that its trunks must pass. */
interface Opened {
  readonly work: StoreyStream;
  readonly network: StoreyNetwork;
  ends: readonly End[];
  /** What is joined before those: its riser, and the grilles that sit before its port. */
  readonly links: readonly End[];
  readonly demands: readonly Pick<End, "near" | "flow">[];
}

function idsOf({ streams }: Unit): string[] {
  return flatMap(
    streams,
    (stream) =>
      stream.joins ? [streamKey(stream)] : stream.outdoors ? [stream.outdoors] : stream.vents.map(({ id }) => id),
  );
}
