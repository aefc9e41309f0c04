import { centroidOf, depthInside, edgesOf } from "../../geometry/polygon.ts";
import { rayLength } from "../../geometry/segments.ts";
import { spiralAround } from "../../geometry/spiral.ts";
import { along2, distance2, heading2, left2, lerp2, type Vec2 } from "../../geometry/vec2.ts";
import { flatten } from "../../geometry/vec3.ts";
import type { SystemKind } from "../../model/air.ts";
import type { Shaft, Space, Storey } from "../../model/building.ts";
import { Refusal } from "../../model/errors.ts";
import { cheapestFirst, flatMap, sumOf } from "../../model/lists.ts";
import { isWell } from "../../model/uses.ts";
import type { SectionLimit } from "../../routing/runs/lanes.ts";
import {
  atticCasing,
  type Casing,
  FAN_FROM_VENT,
  fanCasing,
  type FourPorts,
  MODULE_LENGTHS,
  shaftFootCasing,
} from "../casings.ts";
import { askedHousePlant, type HousePlant, PlantRefusal, ShaftRefusal } from "../choices.ts";
import type { AirDesign, AirPassage, AirStream, DuctLayer, Riser, Unit, VentRequest } from "../design.ts";
import { atLeast, atticLayers, hangingLayers, voidFor, voidLayers } from "../layers.ts";
import { type RiserNeed, type RiserSlot, slotsIn } from "../risers.ts";
import { roomFacing, shaftWallOf } from "../shafts.ts";
import type { Sizer } from "../sizer.ts";
import type { Survey } from "../survey.ts";
import { hoodsIn } from "../vents.ts";

/** A house, as its air systems see it. */
export interface House {
  readonly survey: Survey;
  /** The occupied storeys, from the ground up. */
  readonly floors: readonly Storey[];
  readonly below: Storey | undefined;
  readonly attic: Storey;
  readonly shaft: Shaft | undefined;
  readonly plant: HousePlant;
  readonly layers: readonly DuctLayer[];
}

/** What the main unit of a house moves. */
export interface HouseUnit extends Pick<Unit, "kind" | "capacity"> {
  readonly system: SystemKind;
  readonly supply: readonly VentRequest[];
  readonly back: readonly VentRequest[];
  readonly rooms: readonly Space[];
  /** In m³/s. */
  readonly outdoor: number;
  readonly exhaust: number;
}

/** The heights of the trunks in a house's floors that are tried, in metres. Only the lowest leaves room to cross it. */
export const HOUSE_TRUNKS = [0.2, 0.25, 0.3] as const;

/** The height of the ducts that cross those trunks, in metres. */
export const HOUSE_CROSSINGS = 0.125;

/** The widest trunk over a hall, in metres. */
const WIDEST_HOUSE_TRUNK = 0.8;

const GRILLE_OVER_DUCT = 1.85; // A return grille's area over its duct's, which slows a main's air to 2.5 m/s.
const HIGHEST_GRILLE = 0.6; // m
const ATTIC_TRUNK = 0.25; // m
const TRUNK_SPARE = 1.6; // A trunk's capacity over its air, which keeps it well under its velocity cap.
const ATTIC_SPARE = 1.28; // The same for the duct from a unit in an attic, which has a filter or a coil in it.
// m ahead and aside by which a fan may leave its vent. A hood cannot move, and a WC may be too small to hold its fan.
const FAN_SHIFTS: Record<"hood" | "grille", readonly Vec2[]> = {
  hood: [[0, 0], [0.4, 0], [0.3, 0.5], [0.3, -0.5], [1, 0], [0.3, 1], [0.3, -1]],
  grille: [[0, 0], [0.6, 0]],
};
const UNIT_LENGTH = { furnace: 1.3, other: 0.8 } as const; // m, of one that lies in an attic.

/** Finds a house's storeys and the place of its unit. `storeyFlow` is the most air that one storey's trunk carries. */
export function houseOf(survey: Survey, shaft: Shaft | undefined, storeyFlow: number): House {
  const { storeys, options } = survey.building;
  const floors = storeys.filter(({ kind }) => kind === "floor");
  const below = storeys.find(({ level }) => level === floors[0].level - 1);
  const attic = storeys.at(-1)!;
  const closet = shaft && roomFacing(survey, floors[0].level, shaft, -shaft.depth / 2)?.use === "closet";
  const built = (below?.kind as HousePlant | undefined) ?? (closet ? "closet" : "attic");
  const plant = askedHousePlant(options) ?? built;
  if (plant !== built && plant !== "attic") {
    throw new Refusal(
      `air.plant is "${plant}", and this house has no such place for a unit. Generate it with that option.`,
    );
  }
  const bare = options.air.waive?.includes("bare-duct");
  const { atticInsulation, crawlspaceInsulation } = survey.figures;
  const carries = (height: number): boolean =>
    survey.sizers.house.capacity({ width: WIDEST_HOUSE_TRUNK, height }) >= TRUNK_SPARE * storeyFlow;
  const trunks = HOUSE_TRUNKS.find(carries) ?? HOUSE_TRUNKS.at(-1)!;
  const layers = flatMap(storeys, (storey) => {
    if (storey === attic) return atticLayers(storey, bare ? 0 : atticInsulation);
    if (storey !== below) return storey.voidDepth ? voidLayers(storey, survey.soffitOf(storey), trunks) : [];
    const wrap = storey.kind === "crawlspace" && !bare ? crawlspaceInsulation : 0;
    return hangingLayers(storey, survey.soffitOf(storey), trunks, wrap);
  });
  return { survey, floors, below, attic, shaft, plant, layers };
}

/** The level of the storey in which the ducts over a room run. */
export function overhead({ floors, attic }: House, { storey }: Space): number {
  return storey === floors.at(-1)!.level ? attic.level : storey;
}

/** The level of the storey that a room's supply comes from: the basement under it, where the unit stands there. */
export function suppliedFrom(house: House, room: Space): number {
  return house.plant !== "attic" && house.below && room.storey === house.floors[0].level
    ? house.below.level
    : overhead(house, room);
}

/** The design of a house with a main unit, a fan for each hood, and the fans of `others`. */
export function designHouse(house: House, main: HouseUnit, others: readonly Unit[], passages: AirPassage[]): AirDesign {
  const { survey, floors, layers } = house;
  const { unit, risers } = mainUnit(house, main);
  const hoods = flatMap(
    flatMap(floors, ({ level }) => survey.spacesOn(level)),
    (room) => hoodsIn(survey, room, overhead(house, room)).map((hood) => fanFor(house, room, hood)),
  );
  return { units: [unit, ...hoods, ...others], risers, layers, passages };
}

/** A fan that takes the air of one grille or hood to the outdoors. */
export function fanFor(house: Pick<House, "survey" | "attic" | "layers">, room: Space, vent: VentRequest): Unit {
  const { survey, attic } = house;
  const layer = house.layers.findLast(({ storey }, i, all) =>
    storey === vent.via && (storey !== attic.level || all[i - 1]?.storey !== storey)
  )!;
  const { width, height } = survey.sizers.small.sectionFor(vent.flow, "main", { width: 0.4, height: layer.height });
  const outside = edgesOf(survey.storey(vent.via)!.outline);
  const middle = centroidOf(room.outline.outer);
  const points = vent.at ? [flatten(vent.at)] : spiralAround(middle, heading2(room.axis), 0.3, 1.5)
    .filter((at) => depthInside(room.outline, at) > 0.25).take(16).toArray();
  const places = flatMap(points, (point) =>
    flatMap([0, 1, 2, 3], (turn) => {
      const direction = heading2(room.axis + turn * Math.PI / 2);
      return flatMap(FAN_SHIFTS[vent.at ? "hood" : "grille"], ([ahead, aside], i) => {
        const at = along2(along2(point, direction, ahead), left2(direction), aside);
        const centre = along2(at, direction, FAN_FROM_VENT + 0.12);
        const space = survey.spaceAt(vent.via, centre);
        if (!space || isWell(space.use) || depthInside(space.outline, centre) <= 0.15) return [];
        if (
          space !== room && vent.via === room.storey && (!space.voidDepth || space.dwelling !== room.dwelling)
        ) return [];
        const toWall = vent.via === attic.level ? 0 : rayLength(at, direction, outside);
        const cost = 1.5 * i + distance2(point, middle) + 0.2 * toWall + (toWall && toWall < 1.2 ? 2 : 0);
        return [{ at, direction, space: space.id, cost }];
      });
    }));
  const { ports, ...casing } = fanCasing(layer, { width, height }, cheapestFirst(places, ({ cost }) => cost));
  const purpose = vent.kind === "hood" ? "hood" : undefined;
  const stream = {
    id: survey.nextId("exhaust"),
    system: "exhaust",
    purpose,
    flow: vent.flow,
    duty: "small",
    above: vent.via !== attic.level,
  } as const;
  const streams: AirStream[] = [
    { ...stream, air: "in", port: ports.inlet, vents: [vent] },
    { ...stream, air: "out", port: ports.outlet, vents: [], outdoors: survey.nextId("vent") },
  ];
  return { id: survey.nextId("fan"), kind: "fan", storey: vent.via, group: "house", ...casing, streams, zones: [] };
}

/** What the risers of a house must carry, in their order along its shaft. Storeys are given by their flows. */
export function houseRiserNeeds(
  sizers: { readonly main: Sizer; readonly small: Sizer },
  flows: { readonly supply: number; readonly back: number; readonly outdoor: number; readonly exhaust: number },
  storey: { readonly supply: number; readonly back: number; readonly trunk: number; readonly wrap: number },
  inAttic: boolean,
): RiserNeed[] {
  const { main: sizer, small } = sizers;
  const { wrap } = storey;
  // From an attic, all the air of the supply riser comes to it along the attic floor.
  const linked = inAttic && flows.supply / ATTIC_TRUNK > storey.supply / storey.trunk;
  const takeoff = linked ? { flow: flows.supply, height: ATTIC_TRUNK } : { flow: storey.supply, height: storey.trunk };
  const indoors = [
    { flow: flows.supply, sizer, wrap, takeoff },
    { flow: flows.back, sizer, wrap, takeoff: { flow: storey.back * GRILLE_OVER_DUCT, height: HIGHEST_GRILLE } },
  ];
  return inAttic ? indoors : [{ flow: flows.exhaust, sizer: small }, { flow: flows.outdoor, sizer: small }, ...indoors];
}

function mainUnit(house: House, main: HouseUnit): { unit: Unit; risers: Riser[] } {
  const { survey, attic, below, floors, shaft, plant, layers } = house;
  const furnace = main.kind === "furnace";
  const duty = furnace ? "house" : "small";
  const flowOf = (vents: readonly VentRequest[]): number => sumOf(vents, ({ flow }) => flow);
  const flows = {
    supply: flowOf(main.supply),
    return: flowOf(main.back),
    outdoor: main.outdoor,
    exhaust: main.exhaust,
  };
  const inAttic = plant === "attic";
  const onRiser = (vents: readonly VentRequest[]): readonly VentRequest[] =>
    vents.filter(({ via, kind }) => !inAttic || via !== attic.level || kind === "riser");
  const busiest = (vents: readonly VentRequest[]): number =>
    Math.max(
      0,
      ...layers.map(({ storey }) => storey === attic.level ? 0 : flowOf(vents.filter(({ via }) => via === storey))),
    );
  const trunkLayers = layers.filter(({ storey }, i) => storey !== layers[i - 1]?.storey);
  const trunk = Math.min(...trunkLayers.map(({ height }) => height));
  for (const { storey, height } of trunkLayers) {
    if (storey !== attic.level) requireTrunk(survey, flowOf(main.supply.filter(({ via }) => via === storey)), height);
  }

  const slots: Partial<Record<FourPorts, RiserSlot>> = {};
  if (shaft) {
    const wrap = Math.max(...layers.map((layer) => layer.wrap));
    const needs = houseRiserNeeds(
      { main: survey.sizers[duty], small: survey.sizers.small },
      { ...flows, supply: flowOf(onRiser(main.supply)), back: flowOf(onRiser(main.back)) },
      { supply: busiest(main.supply), back: Math.max(...main.back.map(({ flow }) => flow)), trunk, wrap },
      inAttic,
    );
    if (plant === "closet") needs.push({ ...needs.pop()!, atEnd: true });
    const placed = slotsIn(shaft, shaftWallOf(survey, shaft), needs, furnace ? "heat-recovery" : undefined);
    [slots.return, slots.supply, slots.outdoor, slots.exhaust] = placed.toReversed();
    if (!onRiser(main.supply).length) slots.supply = undefined;
    if (!onRiser(main.back).length) slots.return = undefined;
  }

  const foot = below ?? floors[0];
  const [layer, upper] = layers.filter(({ storey }) => storey === attic.level);
  const ductIn = (layer: DuctLayer, flow: number): { layer: DuctLayer; limit: SectionLimit } => (
    { layer, limit: survey.sizers[duty].sectionFor(flow, "main", { width: 1.2, height: layer.height }) }
  );
  // Where one duct on the attic floor cannot carry all the supply, it leaves the unit higher up and divides there.
  const outlet = [layer, upper].find(({ height }) =>
    survey.sizers[duty].capacity({ width: 1.2, height }) >= ATTIC_SPARE * flows.supply
  );
  if (inAttic && !outlet) {
    const flow = Math.round(flows.supply * 1000);
    throw new PlantRefusal(`No duct in the attic can carry the ${flow} L/s that this house takes.`, "closet");
  }
  const { ports, ...casing }: Casing<FourPorts> = inAttic
    ? atticCasing(
      attic,
      survey.spacesOn(attic.level)[0],
      { supply: ductIn(outlet!, flows.supply), return: ductIn(slots.return ? upper : layer, flows.return) },
      UNIT_LENGTH[furnace ? "furnace" : "other"],
      furnace ? MODULE_LENGTHS.filter : 0,
      floors.at(-1)!.corridors,
      slots.return?.at ?? middleOf(floors.at(-1)!),
      slots.return && { supply: slots.supply?.at, return: slots.return.at },
    )
    : shaftFootCasing(
      foot,
      survey.spaceAt(foot.level, slots.supply!.at)?.id,
      slots as Record<FourPorts, RiserSlot>,
      below ? 0 : slots.supply!.throughWall + 0.03,
    );

  const risers: Riser[] = [];
  const vents = { supply: main.supply, return: main.back, outdoor: [], exhaust: [] };
  const streams = (["supply", "return", "outdoor", "exhaust"] as const).map((system): AirStream => {
    const slot = slots[system];
    const indoors = system === "supply" || system === "return";
    const id = survey.nextId(system);
    if (slot) {
      const toAttic = inAttic || !indoors || vents[system].some(({ via }) => via === attic.level);
      const bottom = inAttic ? floors[0].elevation : foot.elevation + (system === "return" ? 0 : casing.size[2]);
      const reached = inAttic && system === "supply" ? layer : upper;
      const top = toAttic ? reached.z + reached.height / 2 + reached.wrap : attic.elevation - 0.2;
      risers.push({ id: `riser-${id}`, ...slot, bottom, top });
    }
    return {
      id,
      system,
      purpose: furnace && system === "exhaust" ? "flue" : undefined,
      air: system === "return" || system === "outdoor" ? "in" : "out",
      flow: flows[system],
      duty: indoors ? duty : "small",
      port: ports[system],
      module: !furnace || !indoors ? undefined : system === "supply" ? "coil" : "filter",
      above: system === "return" && slot !== undefined,
      vents: vents[system],
      outdoors: indoors ? undefined : survey.nextId("vent"),
      riser: slot && `riser-${id}`,
      facesRiser: !inAttic,
    };
  });
  const { kind, capacity, system, rooms } = main;
  const storey = inAttic ? attic.level : foot.level;
  const zones = [{ system, spaces: rooms.map(({ id }) => id) }];
  return {
    unit: { id: survey.nextId(kind), kind, storey, group: "house", ...casing, streams, zones, capacity },
    risers,
  };
}

function requireTrunk({ sizers, building }: Survey, flow: number, height: number): void {
  const carries = (each: number): boolean => sizers.house.capacity({ width: WIDEST_HOUSE_TRUNK, height: each }) >= flow;
  if (carries(height)) return;
  const needed = HOUSE_TRUNKS.find(carries);
  const remedy = needed ? `a void of ${atLeast(voidFor(needed, 0))} m (air.voidDepth)` : "more than one trunk";
  const problem = `A storey of ${building.name} takes ${Math.round(flow * 1000)} L/s, which needs ${remedy}.`;
  throw new ShaftRefusal(`${problem} With air.system "heat-recovery" its ducts would fit.`, 1);
}

function middleOf({ corridors, outline }: Storey): Vec2 {
  return corridors.length ? lerp2(...corridors[0], 0.5) : centroidOf(outline.outer);
}
