import { addAirBodies } from "../../../check/air_bodies.ts";
import { type ChainLink, join } from "../../../check/chain.ts";
import { checkClashes, checkShapes } from "../../../check/clashes.ts";
import type { Ends } from "../../../check/connections.ts";
import { reportEnds } from "../../../check/ends.ts";
import type { Faults } from "../../../check/faults.ts";
import { joinParts, type Link } from "../../../check/joints.ts";
import { ROLE } from "../../../check/roles.ts";
import { bodyKind, Scene } from "../../../check/scene.ts";
import { Surface } from "../../../check/surface.ts";
import { joinedMesh, meshBounds } from "../../../geometry/faces.ts";
import type { AirPart } from "../../../model/air.ts";
import type { Fault } from "../../../model/report.ts";
import { clashesOf, solidElementsOf } from "./clashes.ts";
import { middleOf } from "./figures.ts";
import type { Entity, IfcModel } from "./ifc_model.ts";
import { type IfcNetwork, type IfcPart, type PartPort, streamOf } from "./network.ts";
import { labelOf, type Relations } from "./relations.ts";

/** A file's parts, ready to be traced: in the order of its network, with their joints and their defects. */
export interface Judged {
  readonly links: readonly ChainLink[];
  readonly ends: Ends;
}

const DRAWN_SLACK = 0.011; // m by which a body may differ from its ports. Connector rings stand 4 mm proud.

/** Judges the parts of our own file as `check` judges a model's, against the other elements as they are drawn. */
export function judgeOwn(
  model: IfcModel,
  relations: Relations,
  network: IfcNetwork,
  parts: readonly AirPart[],
  faults: Faults,
): Judged {
  const ductwork = joinParts(parts, faults);
  const { links, loose } = ductwork;
  const air = new Set(network.parts.map(({ entity }) => entity));
  const lifts = model.all("IfcSpace").filter(({ ObjectType }) => ObjectType === "lift");
  const others = [...solidElementsOf(model, relations).filter((entity) => !air.has(entity)), ...lifts];
  const scene = new Scene(links.length + others.length);
  addAirBodies(scene, links, { hangers: [], transfers: [] });
  for (const entity of others) addDrawn(scene, model, relations, entity);
  scene.finish();
  checkShapes(scene, links, faults);
  for (const link of links) checkDrawn(link, network.parts[link.index].entity, model, scene, faults);

  // The file does not hold a region's volume, and states instead where ducts end on it and which of them leave it.
  const endings = new Set(["region", ...others.map(labelOf)]);
  const proper = new Set(loose.map(({ port }) => port).filter(({ joins }) => endings.has(joins!)));
  const outside = new Set(
    links.filter(({ index }) => relations.valueOf(network.parts[index].entity, "Ductwright_Part", "OutsideRegion")),
  );
  const ends = reportEnds(ductwork, proper, outside, scene, faults);
  checkClashes(links, scene, faults);
  return { links, ends };
}

function addDrawn(scene: Scene, model: IfcModel, relations: Relations, entity: Entity): void {
  const bounds = model.uncutBoundsOf(entity);
  if (!bounds) return;
  // Only an element that a duct comes near needs its openings cut.
  const shape = (): Surface => new Surface(joinedMesh(model.meshesOf(entity)));
  const element = { id: labelOf(entity), storey: relations.levelOf(entity), connecting: true };
  scene.add(bodyKind(ROLE.obstacle, shape), element);
  scene.hold(...bounds.min, ...bounds.max);
}

/** Reports a part whose body has been redrawn, so that it no longer has the shape that its ports give it. */
function checkDrawn(link: Link, entity: Entity, model: IfcModel, scene: Scene, faults: Faults): void {
  if (link.misshapen || link.job !== "duct") return;
  const { min, max } = meshBounds(model.meshesOf(entity));
  const bounds = scene.boundsOf(link.index);
  const fits = [0, 1, 2].every((axis) =>
    min[axis] > bounds[axis] - DRAWN_SLACK && max[axis] < bounds[axis + 3] + DRAWN_SLACK &&
    link.ports.every(({ at }) => at[axis] > min[axis] - DRAWN_SLACK && at[axis] < max[axis] + DRAWN_SLACK)
  );
  if (fits) return;
  const message = `${link.id} is not drawn as its ports describe it.`;
  link.defect ??= faults.add("misshapen-part", link.part, [], link.ports[0].at, message);
}

/** Judges parts from what any file says of their ports. Clashes go to `overlaps`, and are defects if that is `faults`. */
export function judgeAny(
  model: IfcModel,
  relations: Relations,
  { parts }: IfcNetwork,
  faults: Faults,
  overlaps: Faults,
): Judged {
  const links = parts.map(({ entity, kind, job, ports }, index): ChainLink & { readonly ports: PartPort[] } => {
    const id = labelOf(entity);
    // A port that is joined to several others counts as one port for each.
    const each = ports.flatMap((port) => port.mates.length > 1 ? port.mates.map(() => port) : port);
    const part = { id, storey: relations.levelOf(entity) };
    const streams = kind === "IfcAirToAirHeatRecovery" ? each.map(streamOf) : undefined;
    const own = kind === "IfcFan" ? "fan" : kind;
    return { index, id, part, kind: own, job, ports: each, joints: [], streams, defect: undefined };
  });
  const linkOf = new Map<IfcPart, (typeof links)[number]>(parts.map((part, i) => [part, links[i]]));
  const placeOf = (port: PartPort, mate: PartPort): number =>
    linkOf.get(port.part)!.ports.indexOf(port) + port.mates.indexOf(mate);
  const open = new Map<ChainLink, Fault>();
  for (const [part, link] of linkOf) {
    for (const port of part.ports) {
      for (const mate of port.mates) {
        const i = placeOf(port, mate);
        if (!link.joints[i]) join(link, i, linkOf.get(mate.part)!, placeOf(mate, port), faults);
      }
    }
    // Equipment has ports for power and drains too, which many files do not tell apart.
    if (!/^IfcDuct(Segment|Fitting)$/.test(part.kind)) continue;
    const report = (words: string, at = middleOf(model, part.entity)): void => {
      open.set(link, faults.add("open-end", link.part, [], at, `${link.id} has ${words}.`));
    };
    if (!part.ports.length) report("no ports");
    for (const { mates, at } of part.ports) if (!mates.length) report("an open end", at);
  }
  const byEntity = new Map(parts.map(({ entity }, i) => [entity, links[i]]));
  for (const { part, other, at } of clashesOf(model, relations, parts)) {
    const link = linkOf.get(part)!;
    const fault = overlaps.add("clash", link.part, [labelOf(other)], at, `${link.id} enters ${labelOf(other)}.`);
    if (overlaps !== faults) continue;
    for (const each of [link, byEntity.get(other)]) if (each) each.defect ??= fault;
  }
  return { links, ends: { sources: [], sinks: [], open } };
}
