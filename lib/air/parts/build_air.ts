import type { Box } from "../../geometry/frame.ts";
import { centroidOf } from "../../geometry/polygon.ts";
import { angle2, left2 } from "../../geometry/vec2.ts";
import { along3, DOWN, flatten, lift, scale3, type Vec3 } from "../../geometry/vec3.ts";
import type { Air, AirMover, AirPart, AirZone, Network, Port, Vent } from "../../model/air.ts";
import type { Skipped } from "../../model/building.ts";
import type { Draft } from "../../model/draft.ts";
import { idCounter } from "../../model/ids.ts";
import { flatMap, groupBy } from "../../model/lists.ts";
import type { AirStream, Unit, UnitSite } from "../../systems/design.ts";
import { levelAcross } from "../arms.ts";
import { dropInlineNodes } from "../duct_tree.ts";
import { isUpright } from "../envelopes.ts";
import { buildParts } from "../fittings.ts";
import { type JobSite, type StoreyLayout, streamKey, type VentSpot } from "../layout.ts";
import { addFloorDampers } from "../route/fire_dampers.ts";
import { bodyOf, portOf } from "../sites/place_unit.ts";
import { sizeTree } from "../sizing.ts";
import { coldSpacesOf, wrapFor } from "./insulation.ts";
import { streamTree } from "./stream_tree.ts";

/** The air systems of a building, without their hangers, and what found no place. */
export interface BuiltAir {
  readonly air: Air;
  readonly skipped: readonly Skipped[];
}

/** An air mover that is still gaining ports. */
type OpenMover = AirMover & { readonly ports: Port[] };

const NAMES = { supply: "Supply", return: "Return", exhaust: "Exhaust", outdoor: "Outdoor air" } as const;
const PURPOSES = { hood: "Cooker hood", flue: "Flue", fume: "Fume", dust: "Dust" } as const;
const MOST_THROAT = 0.08; // m. A wider one would cut inside its corner by more than ducts keep apart.

/** Sizes the centrelines of all storeys and turns them into parts. A vent that no duct reached stays, unconnected. */
export function buildAir(job: JobSite, layouts: readonly StoreyLayout[]): BuiltAir {
  const { survey, design } = job;
  const nextId = idCounter();
  const sites = new Map(flatMap(layouts, (layout) => layout.sites).map(({ unit, site }) => [unit, site]));
  const spots = new Map(flatMap(layouts, ({ vents }) => vents).map((spot) => [spot.id, spot]));
  const tops = groupBy(flatMap(layouts, ({ trees }) => trees), ({ stream }) => stream);
  const risers = new Map(design.risers.map((riser) => [riser.id as string | undefined, riser]));
  const cold = coldSpacesOf(survey, design.layers);
  const parts: AirPart[] = [];
  const skipped: Skipped[] = [];
  const networks = new Map<string, Network>();

  const units = design.units.filter(({ id }) => sites.has(id));
  const movers = new Map(units.map((unit) => [unit, moverOf(unit, sites.get(unit.id)!)]));
  parts.push(...movers.values());
  const joiners = flatMap(units, (unit) =>
    unit.streams.filter(({ joins }) => joins).map((stream) => (
      { key: streamKey(stream), unit, stream, storey: unit.storey, port: portOf(stream, sites.get(unit.id)!) }
    )));
  const joinerOf = new Map(joiners.map((joiner) => [joiner.key, joiner]));
  const facing = groupBy(joiners.filter(({ stream }) => stream.facesRiser), ({ stream }) => stream.joins);
  const floors = survey.building.storeys;

  for (const unit of design.units) {
    const mover = movers.get(unit);
    if (!mover) {
      skipped.push({ what: unit.id, space: unit.sites[0]?.space, reason: "No place in the ceiling has room for it." });
    }
    for (const stream of unit.streams.filter(({ joins }) => !joins)) {
      const network = networks.get(stream.id) ?? networkOf(stream, mover);
      networks.set(stream.id, network);
      const waiting = new Set([...stream.vents.map(({ id }) => id), ...stream.outdoors ? [stream.outdoors] : []]);
      const own = tops.get(streamKey(stream))?.map(({ top }) => top) ?? [];
      const site = sites.get(unit.id);
      const riser = risers.get(stream.riser);
      const root = site &&
        streamTree(
          job,
          stream,
          { storey: unit.storey, port: portOf(stream, site) },
          riser,
          own,
          riser && facing.get(stream.id) || [],
        );
      if (root) {
        root.joins = unit.id;
        const leaves = new Map<unknown, string>();
        const nameLeaves = (node: typeof root): void => {
          const joiner = joinerOf.get(node.joins!);
          if (joiner) leaves.set(node, joiner.key), node.joins = joiner.unit.id;
          node.children.forEach(nameLeaves);
        };
        nameLeaves(dropInlineNodes(root));
        addFloorDampers(survey, root);
        sizeTree(root, survey.sizers[stream.duty]);
        const built = buildParts(root, {
          network,
          air: stream.air === "out" ? "fromRoot" : "toRoot",
          nextId,
          mostThroat: MOST_THROAT,
        });
        const insulated = cold.length && (stream.system === "supply" || stream.system === "return");
        for (const part of built.parts as Draft<AirPart>[]) {
          const { ports } = part;
          // A riser is made in lengths, each of which belongs to the storey that it starts in.
          if (ports.length === 2 && isUpright(ports[0].direction) && isUpright(ports[1].direction)) {
            const bottom = Math.min(ports[0].at[2], ports[1].at[2]);
            part.storey = floors.findLast(({ elevation }) => elevation <= bottom + 1e-6)?.level ?? part.storey;
          }
          const wrap = insulated && wrapFor(part, cold);
          if (wrap) part.wrap = wrap;
          parts.push(part);
        }
        built.ends.forEach((port, node) => {
          if (node === root) mover!.ports.push(port);
          else if (leaves.has(node)) movers.get(joinerOf.get(leaves.get(node)!)!.unit)!.ports.push(port);
          else if (waiting.delete(node.joins!)) parts.push(ventOf(spots.get(node.joins!)!, port, network));
        });
      }
      for (const id of waiting) parts.push(looseVent(job, unit, stream, site, spots.get(id), id, network));
    }
  }

  const isPart = new Set(parts.map(({ id }) => id));
  // A riser that was missed cut off all the vents that it feeds.
  const fedBy = new Map(
    flatMap(design.units, ({ storey, streams }) =>
      streams.map(({ riser, vents }) =>
        [
          riser,
          vents.filter(({ via }) => via !== storey).map(({ id }) => id),
        ] as const
      )),
  );
  const repairs = flatMap(
    flatMap(layouts, (layout) => layout.repairs),
    (repair) => fedBy.get(repair.part)?.map((part) => ({ ...repair, part })) ?? [repair],
  )
    .map(({ kind, part }) => ({ kind, part: joinerOf.get(part)?.unit.id ?? part })).filter(({ part }) =>
      isPart.has(part)
    );
  const repaired = [...new Set(repairs.map(({ part }) => part))].filter((id) =>
    spots.has(id) && !spots.get(id)!.unrouted
  );
  const air: Air = {
    networks: [...networks.values()],
    parts,
    hangers: [],
    clearances: flatMap([...sites.values()], ({ service }) => service ? [service] : []),
    walkways: flatMap(layouts, ({ walkways }) => walkways),
    repaired,
    repairs,
    transfers: flatMap(layouts, ({ transfers }) => transfers).map((transfer) => ({
      id: nextId("transfer"),
      ...transfer,
    })),
    zones: flatMap(units, (unit) =>
      unit.zones.map(({ system, spaces }): AirZone => {
        const id = nextId("zone");
        return { id, name: `Zone ${id.slice("zone-".length)}`, system, unit: unit.id, spaces };
      })),
  };
  return { air, skipped };
}

function moverOf(unit: Unit, site: UnitSite): OpenMover {
  const { id, kind, storey, streams, capacity } = unit;
  const { id: network, system } = streams.find((stream) => stream.system === "supply") ?? streams[0];
  const mover: Draft<OpenMover> = { id, kind, storey, network, system, ports: [], body: bodyOf(unit, site) };
  if (site.space) mover.space = site.space;
  if (capacity) mover.capacity = capacity;
  return mover;
}

function networkOf({ id, system, purpose }: AirStream, mover: AirMover | undefined): Network {
  const name = `${purpose ? PURPOSES[purpose] : NAMES[system]} ${id.slice(system.length + 1)}`;
  return { id, name, system, ...mover && { mover: mover.id }, ...purpose && { purpose } };
}

function ventOf(spot: VentSpot, port: Port, { id: network, system }: Network): Vent {
  const { id, style, mount, storey, space, plenum, unrouted } = spot;
  const vent: Draft<Vent> = {
    id,
    kind: "vent",
    storey,
    network,
    system,
    ports: [port],
    style,
    mount,
    body: plateOver(port, spot),
  };
  if (space) vent.space = space;
  if (plenum) vent.plenum = plenum;
  if (unrouted) vent.unrouted = unrouted;
  return vent;
}

/** A vent that no duct reaches, at its first place or, failing that, where it was wished for. */
function looseVent(
  { survey }: JobSite,
  unit: Unit,
  stream: AirStream,
  site: UnitSite | undefined,
  known: VentSpot | undefined,
  id: string,
  network: Network,
): Vent {
  const request = stream.vents.find((vent) => vent.id === id);
  const room = survey.space(request?.space);
  const flow = request?.flow ?? stream.flow;
  const preferred: Vec3 = room
    ? lift(request!.at ? flatten(request!.at) : centroidOf(room.outline.outer), survey.floorOf(room) + room.height)
    : lift(flatten((site ?? unit.sites[0])?.at ?? [0, 0, 0]), survey.building.storeys.at(-1)!.elevation + 5);
  const look = {
    style: room ? "grille" : "louvre",
    mount: "ceiling",
    arriving: DOWN,
    rim: 0.04,
    thickness: 0.025,
  } as const;
  const spot: VentSpot = known ??
    { id, ...look, storey: room?.storey ?? unit.storey, space: room?.id, at: preferred, flow };
  const cause = !site
    ? "no room for its unit"
    : known
    ? "riser not reached"
    : room
    ? "no room for the vent"
    : "no way outdoors";
  const section = spot.neck ?? survey.sizers[stream.duty].sectionFor(flow, "branch");
  const direction = scale3(spot.arriving, -1);
  const port: Port = {
    at: spot.at,
    direction,
    across: spot.across ?? levelAcross(direction),
    section,
    air: stream.air === "out" ? "in" : "out",
    flow,
  };
  return ventOf({ ...spot, unrouted: spot.unrouted ?? { cause, blockedBy: [] } }, port, network);
}

function plateOver({ at, direction, across, section }: Port, { rim, thickness, body }: VentSpot): Box {
  if (body) return body;
  const centre = along3(at, direction, -thickness / 2);
  const [width, height] = [section.width + 2 * rim, section.height + 2 * rim];
  if (isUpright(direction)) return { centre, size: [width, height, thickness], angle: angle2(flatten(across)) };
  const size: Vec3 = Math.abs(across[2]) > 0.7 ? [height, thickness, width] : [width, thickness, height];
  return { centre, size, angle: angle2(left2(flatten(direction))) };
}
