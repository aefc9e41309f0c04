import { meshBounds } from "../../geometry/faces.ts";
import { areaOf } from "../../geometry/polygon.ts";
import { distance2 } from "../../geometry/vec2.ts";
import { distance3 } from "../../geometry/vec3.ts";
import { isVent } from "../../model/air.ts";
import type { Building } from "../../model/building.ts";
import { sumOf } from "../../model/lists.ts";
import { capitalised } from "../../model/text.ts";
import { EXISTING } from "../../solids/existing/existing_solids.ts";
import type { Solid } from "../../solids/solid.ts";
import { fluesOf } from "../drawing/air.ts";
import { flowTag, spaced } from "../wording.ts";

/** One row of an element's properties. */
export type Fact = readonly [label: string, text: string];

/** What the viewer says of an element. */
export interface Description {
  readonly name: string;
  readonly place: string;
  readonly facts: readonly Fact[];
}

/** Names and places each solid so that no two read alike, and lists its properties. */
export function describeSolids(building: Building, solids: readonly Solid[]): Description[] {
  const storeys = new Map(building.storeys.map(({ level, name }) => [level, name]));
  const spaces = new Map(building.spaces.map((space) => [space.id, space]));
  const facts = factsById(building);
  const flues = fluesOf(building);
  const inFlues = new Set(building.air.parts.filter(({ network }) => flues.has(network)).map(({ id }) => id));
  const descriptions = solids.map(({ owner, name, kind, category, storey, space, shapes }) => {
    const room = spaces.get(space!);
    const dwelling = (room ?? spaces.get(owner))?.dwelling;
    const outdoors = category === "vents" && building.spaces.length ? "Outdoors" : undefined;
    const place = new Set([room?.name ?? outdoors, dwelling && `Flat ${dwelling}`, storeys.get(storey)]);
    const materials = new Set(
      category === "spaces" || kind === EXISTING ? [] : shapes.map(({ material }) => spaced(material)),
    );
    return {
      name: !inFlues.has(owner)
        ? name
        : category === "vents"
        ? "Flue terminal"
        : `Flue ${name[0].toLowerCase()}${name.slice(1)}`,
      place: [...place].filter(Boolean).join(" · "),
      facts: [...facts.get(owner) ?? [], ...materials.size ? [["Material", [...materials].join(", ")] as const] : []],
    };
  });
  for (const alike of Map.groupBy(descriptions, ({ name, place }) => `${name}\n${place}`).values()) {
    if (alike.length > 1) alike.forEach((own, i) => own.name += ` (${i + 1})`);
  }
  return descriptions;
}

function factsById(building: Building): Map<string, Fact[]> {
  const facts = new Map<string, Fact[]>();
  const add = <T extends { readonly id: string }>(list: readonly T[], factsOf: (element: T) => Fact[]): void => {
    for (const element of list) facts.set(element.id, factsOf(element));
  };
  const names = new Map(building.spaces.map(({ id, name }) => [id, name]));
  const sides = new Map(
    building.walls.map(({ id, left, right }) => [id, [left, right].map((side) => names.get(side!) ?? "outdoors")]),
  );
  const between = (wall: string): Fact => ["Between", sides.get(wall)?.join(" and ") ?? "unknown rooms"];
  const zones = new Map(building.air.zones.flatMap(({ name, spaces }) => spaces.map((id) => [id, name] as const)));
  const vents = Map.groupBy(building.air.parts.filter(isVent), ({ space }) => space);

  add(building.spaces, ({ id, use, outline, height, voidDepth }) => [
    ["Use", spaced(use)],
    ["Area", `${areaOf(outline).toFixed(1)} m²`],
    ["Height", metres(height)],
    ...voidDepth ? [["Ceiling void", metres(voidDepth)] as const] : [],
    ...zones.has(id) ? [["Zone", zones.get(id)!] as const] : [],
    ...[...Map.groupBy(vents.get(id) ?? [], ({ system }) => system)].map(([system, own]): Fact => [
      `${capitalised(system)} air`,
      flowTag(sumOf(own, ({ ports }) => ports[0].flow)),
    ]),
  ]);
  add(building.walls, ({ id, from, to, height, thickness, fireRating }) => [
    between(id),
    ["Length", metres(distance2(from, to))],
    ["Height", metres(height)],
    ["Thickness", millimetres(thickness)],
    ...ratingOf(fireRating),
  ]);
  add(building.openings, ({ wall, width, height, sill }) => [
    between(wall),
    ["Size", metres(width, height)],
    ["Sill", metres(sill)],
  ]);
  add(building.slabs, ({ outline, top, thickness, fireRating }) => [
    ["Area", `${areaOf(outline).toFixed(1)} m²`],
    ["Top at", metres(top)],
    ...ratingOf(fireRating),
    ["Thickness", millimetres(thickness)],
  ]);
  add(building.roofs, ({ slope, thickness }) => [
    ["Pitch", `${(Math.atan(Math.hypot(...slope)) * 180 / Math.PI).toFixed(0)}°`],
    ["Thickness", millimetres(thickness)],
  ]);
  add(building.members, ({ from, to, width, depth }) => [
    ["Length", metres(distance3(from, to))],
    ["Section", millimetres(width, depth)],
  ]);
  add(building.stairs, ({ flights }) => [
    ["Width", metres(flights[0].width)],
    ["Risers", `${sumOf(flights, ({ risers }) => risers)} of ${millimetres(flights[0].riserHeight)}`],
    ["Going", millimetres(flights[0].going)],
  ]);
  add(building.hatches, ({ box }) => [["Size", metres(...box.size)]]);
  add(building.lights, ({ box, watts }) => [["Size", metres(...box.size)], ["Power", `${watts} W`]]);
  add(building.furniture, ({ kind }) => [["Size", metres(...building.furnitureTypes[kind].size)]]);
  add(building.obstacles, ({ kind }) => [["Kind", spaced(kind)]]);
  add(building.source?.ifc?.elements ?? [], ({ id, kind, bodies }) => {
    const bounds = meshBounds(bodies);
    return [
      ["Kind", kind],
      ...facts.get(id) ?? [["Extent", metres(...[0, 1, 2].map((i) => bounds.max[i] - bounds.min[i]))]],
    ];
  });
  add(building.air.transfers, ({ mount, from, to, flow, body }) => [
    ["Flow", flowTag(flow)],
    ["From", names.get(from)!],
    ["To", mount === "ceiling" ? "its ceiling void" : names.get(to)!],
    ["Size", metres(...body.size)],
  ]);
  add(building.air.hangers, ({ part, span }) => [["Carries", part], ["Span", millimetres(span)]]);
  add(building.air.parts, (part) => {
    if ("body" in part) return [["Size", metres(...part.body.size)]];
    return part.kind === "segment" ? [["Length", metres(distance3(part.ports[0].at, part.ports[1].at))]] : [];
  });
  return facts;
}

function ratingOf(minutes?: number): Fact[] {
  return minutes ? [["Fire rating", `${minutes} minutes`]] : [];
}

function metres(...lengths: readonly number[]): string {
  return `${lengths.map((length) => length.toFixed(2)).join(" × ")} m`;
}

function millimetres(...lengths: readonly number[]): string {
  return `${lengths.map((length) => Math.round(length * 1000)).join(" × ")} mm`;
}
