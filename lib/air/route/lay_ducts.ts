import { turnedRectangle } from "../../geometry/polygon.ts";
import { left2 } from "../../geometry/vec2.ts";
import type { Vec3 } from "../../geometry/vec3.ts";
import { byStorey, flatMap, sumOf } from "../../model/lists.ts";
import type { ResolvedOptions } from "../../model/options.ts";
import { Blocker } from "../../routing/runs/blockers.ts";
import { UndoLog } from "../../routing/runs/undo_log.ts";
import type { Obstacles } from "../../solids/obstacles.ts";
import type { AirDesign } from "../../systems/design.ts";
import type { Survey } from "../../systems/survey.ts";
import { type DuctNode, ductNode } from "../duct_tree.ts";
import { type JobSite, occupy, type StoreyLayout, streamKey } from "../layout.ts";
import { layStorey } from "./lay_storey.ts";
import { type StoreyNetwork, wrapOf } from "./network.ts";
import { layByRouter } from "./other_router.ts";
import { designByStorey, type StoreyDesign } from "./storey_design.ts";

/** The ducts of a design as `search` has laid them, from which every router starts. */
export interface SearchedDucts {
  readonly job: JobSite;
  /** The layout of each storey, with the supply ducts of a router. Each call gives trees of its own. */
  readonly layoutsBy: (router: ResolvedOptions["router"]) => StoreyLayout[];
}

/**
 * Lays the ducts of a design, storey by storey. Storeys that are alike are laid once. It leaves `obstacles` as it found
 * them.
 */
export function layDucts(
  survey: Survey,
  design: AirDesign,
  obstacles: Obstacles,
): SearchedDucts {
  const { building } = survey;
  const job: JobSite = { survey, design, obstacles, undo: new UndoLog(), outdoorVents: [], missed: [] };
  const insulated = design.layers.filter(({ wrap }) => wrap);
  const streams = new Map(flatMap(design.units, ({ streams }) => streams).map((stream) => [stream.riser, stream]));
  const risers = new Map(design.risers.map(({ id, at, front, limit, bottom, top }) => {
    const wrap = 2 * wrapOf(streams.get(id)!, insulated);
    return [
      id,
      new Blocker("", "riser", turnedRectangle(at, left2(front), limit.width + wrap, limit.height + wrap), bottom, top),
    ];
  }));
  occupy(job, [...risers.values()]);

  const likeness = likenessOf(survey);
  const known = new Map<string, { work: StoreyDesign; layout: StoreyLayout }>();
  const networks: StoreyNetwork[] = [];
  const originals: StoreyLayout[] = [];
  // From the top down, so that the ducts which can only go up find their way out first.
  const layouts = designByStorey(survey, design).toReversed().map((work) => {
    const key = likeness.keyOf(work);
    const same = key && known.get(key);
    if (same) {
      const rise = survey.storey(work.level)!.elevation - survey.storey(same.work.level)!.elevation;
      const from = likeness.idsOf(same.work);
      return () => copyOf(same.layout, work.level, rise, new Map(likeness.idsOf(work).map((id, i) => [from[i], id])));
    }
    for (
      const { level } of key
        ? [work]
        : building.storeys.length > 6
        ? [work, { level: work.level - 1 }]
        : building.storeys
    ) obstacles.load(level);
    const layout = layStorey(job, work, risers, networks);
    if (key) known.set(key, { work, layout });
    originals.push(layout);
    return () => withOwnTrees(layout);
  }).reverse();
  const installed = obstacles.grid.removeAdded();

  const layoutsBy: SearchedDucts["layoutsBy"] = (router) => {
    if (router === "search") return layouts.map((finish) => finish());
    const before = originals.map(listsOf);
    const takeBack = job.undo.checkpoint();
    for (const blocker of installed) obstacles.grid.add(blocker);
    const cutOff = layByRouter(networks, router);
    // Copies are made only now, so that they hold the ducts of this router.
    const finished = layouts.map((finish) => finish());
    for (const { vents } of cutOff.size ? finished : []) {
      vents.forEach((spot, i) => vents[i] = { ...spot, unrouted: spot.unrouted ?? cutOff.get(spot.id) });
    }
    takeBack();
    obstacles.grid.removeAdded();
    originals.forEach((layout, i) => Object.assign(layout, before[i]));
    return finished;
  };
  return { job, layoutsBy };
}

/** Tells which storeys can share a layout, and lists the ids that such a layout names, in an order that they share. */
function likenessOf(
  survey: Survey,
): { keyOf(work: StoreyDesign): string | undefined; idsOf(work: StoreyDesign): string[] } {
  const { members, hatches, obstacles, walls, slabs, furniture, lights } = survey.building;
  const membersOn = byStorey(members);
  const wallsOn = byStorey(walls);
  const slabsOn = byStorey(slabs);
  const furnitureOn = byStorey(furniture);
  const lightsOn = byStorey(lights);
  return {
    keyOf({ level, units, streams, passages, layers }) {
      const { kind, plan, height, elevation } = survey.storey(level)!;
      const reachesOut = streams.some(({ stream, vents }) =>
        stream.outdoors || vents.some(({ space }) => survey.space(space)!.storey !== level)
      );
      if (kind !== "floor" || reachesOut || obstacles.length || survey.building.roofs.length) return undefined;
      // A weighted sum tells whether anything has been moved. Heights count from the floor.
      const place = ([x, y, z = elevation]: readonly number[]): number => x + Math.PI * y + Math.E * (z - elevation);
      const sum = <T>(items: readonly T[], valueOf: (item: T) => number): string =>
        sumOf(items.keys(), (i) => (1 + i / items.length) * valueOf(items[i])).toFixed(4);
      return [
        plan,
        height.toFixed(4),
        sum(membersOn(level), ({ from, to, width }) => place(from) + place(to) + width),
        sum(furnitureOn(level), ({ at, angle }) => place(at) + angle),
        sum(lightsOn(level), ({ box }) => place(box.centre)),
        sum(
          wallsOn(level),
          (wall) =>
            place(wall.from) + place(wall.to) +
            sumOf(survey.openingsIn(wall), (each) => each.offset + each.width + each.height),
        ),
        hatches.some(({ storey }) => storey === level || storey === level + 1) ? level : "",
        sum(layers, ({ z, height, wrap }) => place([height, wrap, z])),
        units.map(({ size, sites }) => `${size} ${sum(sites, ({ at, angle }) => place(at) + angle)}`),
        streams.map(({ unit, vents, joiners }) =>
          `${unit.group} ${vents.map(({ flow, kind }) => `${kind} ${flow}`)} ${joiners.length} ${
            sum(vents, ({ at }) => at ? place(at) : 0)
          }`
        ),
        passages.map(({ flow }) => flow),
      ].join("|");
    },
    idsOf: ({ level, units, streams }) => [
      ...flatMap(units, (unit) => [unit.id, ...unit.streams.map(streamKey)]),
      ...flatMap(streams, ({ stream, vents }) => [streamKey(stream), ...vents.map(({ id }) => id)]),
      ...[...survey.spacesOn(level), ...wallsOn(level), ...slabsOn(level).filter(({ kind }) => kind === "ceiling")].map(
        ({ id }) => id,
      ),
    ],
  };
}

function listsOf({ sites, vents, trees, transfers, walkways, repairs }: StoreyLayout): StoreyLayout {
  return {
    sites: [...sites],
    vents: [...vents],
    trees: [...trees],
    transfers,
    walkways: [...walkways],
    repairs: [...repairs],
  };
}

// Making the parts joins and sizes the trees in place.
function withOwnTrees(layout: StoreyLayout): StoreyLayout {
  const copyNode = (node: DuctNode): DuctNode => {
    const copy = ductNode(node.at, node.storey, node.children.map(copyNode), node);
    copy.modules = node.modules?.map((module) => ({ ...module }));
    return copy;
  };
  return { ...listsOf(layout), trees: layout.trees.map(({ stream, top }) => ({ stream, top: copyNode(top) })) };
}

function copyOf(layout: StoreyLayout, storey: number, rise: number, ids: ReadonlyMap<string, string>): StoreyLayout {
  const raised = (at: Vec3): Vec3 => [at[0], at[1], at[2] + rise];
  const named = <T extends string | undefined>(id: T): T => (id && (ids.get(id) ?? id)) as T;
  const copyNode = (node: DuctNode): DuctNode => {
    const modules = node.modules?.map((module) => ({ ...module, centre: module.centre && raised(module.centre) }));
    const copy = ductNode(raised(node.at), storey, node.children.map(copyNode), node);
    copy.joins = named(node.joins);
    copy.modules = modules;
    return copy;
  };
  return {
    sites: layout.sites.map(({ unit, site: { at, angle, space, service } }) => ({
      unit: named(unit),
      site: {
        at: raised(at),
        angle,
        space: named(space),
        service: service && { ...service, centre: raised(service.centre) },
      },
    })),
    vents: layout.vents.map((spot) => ({
      ...spot,
      id: named(spot.id),
      storey,
      space: named(spot.space),
      at: raised(spot.at),
      body: spot.body && { ...spot.body, centre: raised(spot.body.centre) },
    })),
    trees: layout.trees.map(({ stream, top }) => ({ stream: named(stream), top: copyNode(top) })),
    transfers: layout.transfers.map(({ from, to, host, body, ...rest }) => (
      {
        ...rest,
        storey,
        from: named(from),
        to: named(to),
        host: named(host),
        body: { ...body, centre: raised(body.centre) },
      }
    )),
    walkways: [],
    repairs: layout.repairs.map(({ kind, part }) => ({ kind, part: named(part) })),
  };
}
