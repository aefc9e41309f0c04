import { clamp } from "../../geometry/clamp.ts";
import { rounded } from "../../geometry/rounded.ts";
import type { SystemKind } from "../../model/air.ts";
import type { Shaft, Storey } from "../../model/building.ts";
import { Refusal } from "../../model/errors.ts";
import { flatMap, sumOf } from "../../model/lists.ts";
import { UNIT_FROM_SHAFT } from "../casings.ts";
import { blockPlantOf, ShaftRefusal, storeySystemsOf } from "../choices.ts";
import type { AirDesign, AirPassage, DuctLayer } from "../design.ts";
import { atLeast, BETWEEN_LAYERS, hangingLayers, VOID_MARGINS, voidFor, voidLayers } from "../layers.ts";
import { roomFacing } from "../shafts.ts";
import type { Survey } from "../survey.ts";
import { heatRecoveryStorey } from "./heat_recovery.ts";
import { outdoorAirStorey } from "./outdoor_air.ts";
import { shaftPlant } from "./shaft_plant.ts";
import type { BlockStorey, Service, Share } from "./storey.ts";
import { vavStorey } from "./vav.ts";

/** The heights of a VAV system's trunks, from the lowest, and of the ducts that cross them, in metres. */
export const VAV_LAYERS = { trunks: [0.2, 0.25, 0.3, 0.4], crossings: 0.2 } as const;

/** The widest trunk over a corridor, in metres. */
export const WIDEST_TRUNK = 1.2;

const RECIPES: Record<Exclude<SystemKind, "furnace">, (storey: BlockStorey) => Service[]> = {
  "heat-recovery": heatRecoveryStorey,
  "outdoor-air": outdoorAirStorey,
  vav: vavStorey,
};
const HEADROOM = 2.15; // m under exposed ducts and their hangers.

/** An office, an apartment block or a tower: each storey gets the system that suits its rooms, from every shaft. */
export function blockSystems(survey: Survey, shafts: readonly Shaft[]): AirDesign {
  const { storeys, options } = survey.building;
  const floors = storeys.filter(({ kind }) => kind === "floor");
  const homes = floors.map(({ level }) => survey.spacesOn(level).some(({ dwelling }) => dwelling !== undefined));
  const systems = storeySystemsOf(options, homes) as (keyof typeof RECIPES)[];
  const shared = shafts.map(() => ({ outdoor: survey.nextId("outdoor"), exhaust: survey.nextId("exhaust") }));
  const passages: AirPassage[] = [];
  const layers = new Map(floors.map((storey, i) => [storey.level, layersOf(survey, storey, systems[i])]));

  const byStorey = floors.map((storey, i) => {
    const services = shafts.map((shaft, k): Service => {
      const hall = roomFacing(survey, storey.level, shaft);
      if (!hall) throw new Refusal(`${shaft.id} faces no room on ${storey.name}. Its front must lie on a corridor.`);
      const shares = { central: emptyShare(), corridor: emptyShare() };
      return { storey, shaft, hall, group: shaft.id, shared: shared[k], ...shares, exhaust: [], hoods: [], units: [] };
    });
    RECIPES[systems[i]]({ survey, storey, layers: layers.get(storey.level)!, services, passages });
    for (const service of services) requireTrunk(survey, service, layers.get(storey.level)![0], systems[i]);
    return services;
  });

  const hasPlantRooms = shafts.every((shaft) =>
    roomFacing(survey, floors[0].level, shaft, -shaft.depth - UNIT_FROM_SHAFT)?.use === "plant"
  );
  const plant = options.air.plant || hasPlantRooms ? blockPlantOf(options, floors.length) : "roof";
  const central = systems.find((system) => system !== "heat-recovery") ?? "outdoor-air";
  const trunkOf = (level: number): number => layers.get(level)![0].height;
  const plants = shafts.map((_, k) =>
    shaftPlant(survey, byStorey.map((services) => services[k]), central, plant, trunkOf)
  );
  return {
    units: flatMap(plants, ({ units }) => units),
    risers: flatMap(plants, ({ risers }) => risers),
    layers: [...layers.values()].flat(),
    passages,
  };
}

function emptyShare(): Share {
  return { supply: [], back: [], zones: [], rooms: new Map(), swept: [] };
}

// Ducts that only ventilate are all of a size, so they share the void evenly.
function layersOf(survey: Survey, storey: Storey, system: SystemKind): DuctLayer[] {
  const soffit = survey.soffitOf(storey);
  const exposed = !storey.voidDepth;
  const depth = exposed ? Math.min(0.8, soffit - storey.elevation - HEADROOM) : storey.voidDepth;
  const both = depth - VOID_MARGINS.under - VOID_MARGINS.over - BETWEEN_LAYERS;
  const trunks = system === "vav"
    ? clamp(rounded(both - VAV_LAYERS.crossings), VAV_LAYERS.trunks[0], 0.6)
    : clamp(Math.floor(both / 2 * 100 + 1e-6) / 100, 0.1, 0.3);
  return exposed
    ? hangingLayers({ ...storey, ceilingHeight: HEADROOM }, soffit, trunks, 0)
    : voidLayers(storey, soffit, trunks);
}

function requireTrunk(
  { sizers }: Survey,
  { central, storey }: Service,
  { height }: DuctLayer,
  system: SystemKind,
): void {
  const flow = sumOf(central.supply, (vent) => vent.flow);
  const carried = (each: number): number => sizers.block.capacity({ width: WIDEST_TRUNK, height: each });
  if (flow <= carried(height)) return;
  const needed = [...VAV_LAYERS.trunks, 0.5, 0.6, 0.8].find((each) => carried(each) >= flow);
  throw new ShaftRefusal(
    `A shaft must bring ${
      Math.round(flow * 1000)
    } L/s to ${storey.name}, and its void of ${storey.voidDepth} m holds a ` +
      `trunk for ${Math.round(carried(height) * 1000)} L/s. It needs more shafts` +
      (needed ? `, or a void of ${atLeast(voidFor(needed, VAV_LAYERS.crossings))} m.` : ".") +
      (system === "vav" ? ' With air.system "outdoor-air" its ducts would be a fifth of that.' : ""),
    flow / (carried(height) || flow),
  );
}
