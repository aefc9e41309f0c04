import { convexOverlap } from "../../geometry/convex.ts";
import { boundsOf, rectangle, turnedRectangle } from "../../geometry/polygon.ts";
import { along2, direction2, distance2, heading2, lerp2, scale2, type Vec2 } from "../../geometry/vec2.ts";
import { flatten, lerp3, lift, type Vec3 } from "../../geometry/vec3.ts";
import { cheapest, flatMap, sumOf } from "../../model/lists.ts";
import type { RouteObstacle } from "../../routing/problem.ts";
import { JOINED } from "../../routing/plan_tree.ts";
import type { Blocker } from "../../routing/runs/blockers.ts";
import { COLLAR, sameWay } from "../../routing/runs/lanes.ts";
import { isLevel, planOf, type Run } from "../../routing/runs/run_tree.ts";
import type { Guide, Zone, ZonePoint } from "../../routing/zone.ts";
import { MODULE_LENGTHS } from "../../systems/casings.ts";
import { type JobSite, vacate } from "../layout.ts";
import { boxAt, headingsOf } from "../terminals/place.ts";
import type { End } from "./ends.ts";
import { type StoreyNetwork, wrapOf } from "./network.ts";
import { isClosed } from "./terrain.ts";
import { outlineBetween, PLAN_GAP, type ZoneLayer, ZoneLayers } from "./zone_layers.ts";

/** A vent or a riser of a zone, with the point that a router must reach for it. */
export interface ZoneEnd extends ZonePoint {
  readonly end: End;
  /** The id of the VAV box that it lies behind. */
  readonly box: string | undefined;
  /** For a grille or a riser that is met from one side: the far end of the level stub from its point. */
  readonly stub: Vec3 | undefined;
}

/** A network whose ducts have been ripped up, as a zone for a router. */
export interface RippedZone extends Zone {
  readonly terminals: readonly ZoneEnd[];
  readonly layers: ZoneLayers;
  /** The points from the unit or the riser to the source, which is the last. */
  readonly takeoff: readonly Vec3[];
  /** The most that its duct may measure across, without insulation. */
  readonly takeoffWidth: number;
}

const OF_OTHER_NETWORKS = ["vent", "other ducts", "unit"]; // Kinds of blocker.
const WIDEST = 1.2; // m, of any duct.
const LONGEST_TAKEOFF = 2.5; // m. A first duct that is longer is a trunk, and the router's to find.
const THROUGH_WALL = 0.15; // m, for the wall that a grille sits in.
const AROUND_DWELLING = 0.2; // m, so that its boundary holds its walls.

/** Takes the ducts of a network out of the obstacles, and states the problem of laying them again. */
export function ripUp(network: StoreyNetwork): RippedZone | undefined {
  const { job, stream, level, layers: all, dwelling } = network.setting;
  const { survey } = job;
  const wrap = wrapOf(stream, all);
  const behind = flatMap([...network.leaves.values()], (leaf) => leaf.behind ? [leaf.behind] : []);
  const runs = flatMap([network, ...behind], ({ tree }) => tree.runs);
  const ends = flatMap(
    [...network.ends],
    (end) =>
      (end.behind ?? [end]).filter(({ first }) => first).map((each) => ({ end: each, box: end.behind && end.id })),
  );
  if (!ends.length || !all.length) return undefined;

  const sizer = survey.sizers[stream.duty];
  const own = busiestLevel(network);
  const other = all.find(({ z }) => z !== own.z);
  const flow = sumOf(ends, ({ end }) => end.flow);
  const largestVent = Math.max(0, ...ends.map(({ end }) => end.kind === "vent" ? end.flow : 0));
  const limit = { width: WIDEST, height: own.height };
  const widthFor = (air: number): number =>
    2 * wrap + Math.max(
      sizer.sectionFor(air, "main", limit).width,
      sizer.sectionFor(Math.min(air, largestVent), "branch", limit).width,
    );

  const storey = survey.storey(level)!;
  const rooms = survey.spacesOn(level).filter((room) => dwelling !== undefined && room.dwelling === dwelling);
  const { min, max } = boundsOf(flatMap(rooms, ({ outline }) => outline.outer));
  const boundary = rooms.length
    ? rectangle(along2(min, [-1, -1], AROUND_DWELLING), along2(max, [1, 1], AROUND_DWELLING))
    : storey.outline.outer;
  const ids = new Set(ends.map(({ end }) => end.id));
  vacate(job, [...runs.map(({ blocker }) => blocker), ...blockersOfVents(network, ids)]);

  for (const { end, start, spot } of flatMap([network, ...behind], ({ leaves }) => [...leaves.values()])) {
    // Where repair moved a vent, another network may have taken its first place since.
    if (spot && end.first?.start?.taken.some((blocker) => isTaken(job, blocker))) {
      const { first } = end;
      end.first = { ...first, start, spot };
      job.undo.record(() => end.first = first);
    }
  }

  const fork = network.sources[0];
  const takeoff = takeoffOf(network, own, widthFor(flow));
  const isOpen = (id: string | undefined): boolean => {
    const room = survey.space(id);
    const starts = takeoff.length === 1 && id === fork.room;
    return !!room && (starts || !isClosed(room)) && (dwelling === undefined || room.dwelling === dwelling);
  };
  const at = flatten(takeoff.at(-1)!);
  const layers = new ZoneLayers(job.obstacles, own, other, wrap, widthFor(flow), at);
  const terminals = ends.map(({ end, box }) => zoneEnd(network, end, box, own, widthFor(end.flow), at));
  const outlets = network.tree.runs.filter(({ parent }) => !parent);
  const closed = takeoff.length > 1 ? direction2(at, flatten(takeoff.at(-2)!)) : backOf(network);
  const source = {
    at,
    flow,
    axis: fork.headings[0] ?? runs[0].direction,
    reach: takeoff.length > 1 ? 0 : fork.reach,
    closed,
  };

  const obstacles = layers.slice(boundary, ({ partition }) => isOpen(partition!.left) && isOpen(partition!.right));
  if (takeoff.length > 1) obstacles.push(stubObstacle("", "takeoff", flatten(takeoff.at(-2)!), at, widthFor(flow)));
  for (const { end, at, stub, flow } of terminals) {
    if (stub) obstacles.push(stubObstacle(end.id, end.kind, flatten(stub), at, widthFor(flow)));
    for (const blocker of end.first!.start?.taken ?? []) {
      const [bottom, top] = [own.z - own.height / 2, own.z + own.height / 2];
      if (blocker.top <= bottom || blocker.bottom >= top) continue;
      obstacles.push({ id: end.id, kind: "vent", outline: outlineBetween(blocker, bottom, top), meets: at });
    }
  }
  return {
    source,
    terminals,
    boundary,
    obstacles,
    guides: guidesOf(runsToFirstPlaces(network, behind), wrap, takeoff),
    gap: PLAN_GAP,
    collar: COLLAR,
    bendCost: survey.building.options.air.bendCost,
    widthFor,
    capacityOf: (width, goesOver) =>
      sizer.capacity({ width: width - 2 * wrap, height: goesOver ? layers.bridgeHeight(width) : own.height }),
    overhead: (from, to, width) => layers.overhead(from, to, width),
    layers,
    takeoff,
    takeoffWidth: outlets.length === 1 ? outlets[0].limit.width : widthFor(flow) - 2 * wrap,
  };
}

/** The layer in which `search` laid the most duct. The one for trunks counts double. */
function busiestLevel({ tree: { runs }, setting: { layers } }: StoreyNetwork): ZoneLayer {
  const lengthAt = (z: number): number => sumOf(runs.filter(isLevel), (run) => run.from[2] === z ? run.length : 0);
  const { z, height } = cheapest(layers, (layer) => -lengthAt(layer.z) * (layer === layers[0] ? 2 : 1))!;
  // No duct is higher than the highest there, which may just pass under something.
  const highest = Math.max(0, ...runs.map(({ from, to, limit }) => from[2] === z && to[2] === z ? limit.height : 0));
  return { z, height: highest || height };
}

/** What stands for some vents in the obstacles, at their first places or where repair moved them. */
function blockersOfVents({ setting: { job, layout } }: StoreyNetwork, ids: ReadonlySet<string>): Blocker[] {
  const around = ({ at }: { at: Vec3 }): Blocker[] => job.obstacles.near({ centre: at, size: [2, 2, 2], angle: 0 });
  return [...new Set(flatMap(layout.vents.filter(({ id }) => ids.has(id)), around))].filter(({ id }) => ids.has(id));
}

function isTaken({ obstacles }: JobSite, { minX, minY, maxX, maxY, bottom, top, outline }: Blocker): boolean {
  const around = boxAt([(minX + maxX) / 2, (minY + maxY) / 2], [1, 0], maxX - minX, maxY - minY, bottom, top);
  return obstacles.near(around).some((other) =>
    OF_OTHER_NETWORKS.includes(other.kind) && convexOverlap(outline, other.outline)
  );
}

/** The direction from a plenum back to its unit: the one of four in which no duct may leave it. */
function backOf({ sources, tree: { runs } }: StoreyNetwork): Vec2 | undefined {
  const open = [
    ...flatMap(sources, ({ headings }) => headings),
    ...runs.filter(({ parent }) => !parent).map(({ direction }) => direction),
  ];
  return headingsOf(open[0]).find((heading) => !open.some((way) => sameWay(way, heading)));
}

/** Where one duct leaves a shaft or the face of a small unit, every router gets the stub that `search` built there. */
function takeoffOf(
  { sources, tree: { runs }, setting: { job } }: StoreyNetwork,
  own: ZoneLayer,
  width: number,
): Vec3[] {
  const busiest = (parent: Run | undefined): Run | undefined =>
    cheapest(runs.filter((run) => run.parent === parent), ({ load }) => -load);
  const run = busiest(undefined);
  const fork = sources.find(({ at }) => at === run?.from) ?? sources[0];
  const ways = fork.headings.length + runs.filter(({ parent, from }) => !parent && from === fork.at).length;
  const room = job.survey.space(fork.room);
  const onlyWay = runs.filter(({ parent }) => !parent).length === 1;
  if (ways > 1 && !(room && isClosed(room) && onlyWay)) return [fork.at];
  const shortest = fork.reach + fork.lead + width / 2 + 2 * COLLAR;
  if (!run) return [fork.at, lift(along2(flatten(fork.at), fork.headings[0], shortest), fork.at[2])];
  if (Math.abs(run.to[2] - own.z) > 1e-6) {
    // It leaves in another layer, as over other trunks, and the router takes over where it comes out of that.
    const points = [fork.at];
    for (let next: Run | undefined = run; next && isLevel(next); next = busiest(next)) {
      const after = busiest(next);
      points.push(after?.from ?? lerp3(next.from, next.to, 0.5));
    }
    return points;
  }
  const tee = Math.min(run.length, ...runs.map(({ parent, leavesAt }) => parent === run ? leavesAt : Infinity));
  const pastWall = Math.max(shortest, ...run.walls.slice(0, 1).map(({ to }) => to + width / 2 + 2 * COLLAR));
  const endsAtVent = !busiest(run);
  const length = tee <= LONGEST_TAKEOFF && !endsAtVent ? tee : Math.min(pastWall, endsAtVent ? tee / 2 : tee);
  return [fork.at, lift(along2(flatten(fork.at), run.direction, length), own.z)];
}

function zoneEnd(
  network: StoreyNetwork,
  end: End,
  box: string | undefined,
  own: ZoneLayer,
  width: number,
  source: Vec2,
): ZoneEnd {
  const { place, start, spot } = end.first!;
  const found = [...network.leaves].find(([, leaf]) => leaf.end === end && leaf.spot?.at.join() === spot?.at.join());
  const last = found?.[0];
  const axis = heading2(end.room?.axis ?? 0);
  if (start?.reach !== undefined) {
    return { end, box, at: flatten(start.at), flow: end.flow, axis, reach: start.reach, stub: undefined };
  }
  const duct = { limit: { width, height: own.height }, wrap: 0, levels: [own.z] };
  const { at: face, heading, reach = THROUGH_WALL } = start ?? place.starts(duct)[0];
  const way: Vec2 = last ? direction2(flatten(last.to), flatten(last.from)) : heading;
  const length = Math.min(
    last ? last.length / (last.parent ? 1 : 3) : Infinity,
    reach + MODULE_LENGTHS.balancingDamper + width / 2 + 3 * COLLAR,
  );
  const stub = last?.to ?? face;
  // A stub that reached right back to the takeoff would leave a router no duct to lay, and so no way to join it.
  const isAtSource = distance2(along2(flatten(stub), way, length), source) < JOINED;
  return {
    end,
    box,
    at: along2(flatten(stub), way, isAtSource ? length / 2 : length),
    flow: end.flow,
    axis: way,
    reach: width / 2,
    closed: scale2(way, -1),
    stub,
  };
}

function stubObstacle(id: string, kind: string, from: Vec2, meets: Vec2, width: number): RouteObstacle {
  const length = distance2(from, meets);
  const outline = length > 1e-6
    ? turnedRectangle(lerp2(from, meets, 0.5), direction2(from, meets), length, width)
    : turnedRectangle(meets, [1, 0], width, width);
  return { id, kind, outline, meets };
}

/** The ducts that `search` laid, but for those that lead only to a place to which repair moved one vent. */
function runsToFirstPlaces(network: StoreyNetwork, behind: readonly StoreyNetwork[]): Run[] {
  return flatMap([network, ...behind], ({ tree: { runs }, leaves }) => {
    const astray = new Set<Run>();
    for (const [last, { end, spot }] of leaves) {
      if (spot?.at.join() === end.first?.spot?.at.join()) continue;
      for (let run: Run | undefined = last; run && run.load < end.flow + 1e-9; run = run.parent) astray.add(run);
    }
    return runs.filter((run) => !astray.has(run));
  });
}

/** The plan of the ducts that `search` laid beyond the takeoff. */
function guidesOf(runs: readonly Run[], wrap: number, takeoff: readonly Vec3[]): Guide[] {
  const source = flatten(takeoff.at(-1)!);
  return flatMap(runs.filter(isLevel), (run) => {
    const [start, to] = planOf(run);
    const onTakeoff = takeoff.slice(0, -1).some((point) => distance2(flatten(point), start) < 1e-6);
    const from = onTakeoff ? source : start;
    const ahead = distance2(start, from) + distance2(from, to) < run.length + 1e-6;
    return ahead && distance2(from, to) > 1e-3 ? [{ from, to, width: run.limit.width + 2 * wrap }] : [];
  });
}
