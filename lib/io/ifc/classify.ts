import type { AirPart, Section } from "../../model/air.ts";
import type { Building, Space } from "../../model/building.ts";
import type { Hatch, Light, Member, Opening, RoofPlane, Slab, Stair, Wall } from "../../model/fabric.ts";
import type { Furnishing, FurnitureType } from "../../model/furniture.ts";
import { capitalised } from "../../model/text.ts";
import type { Category, Solid } from "../../solids/solid.ts";

/** What a solid is in IFC's terms. */
export interface Classification {
  /** Such as `IfcDuctFitting`. */
  readonly entity: string;
  /** Such as `BEND`. */
  readonly predefined: string;
  /** The name of its type, such as `Elbow 300 x 200`. */
  readonly typeName: string;
}

/** The elements of a building by id. A solid's category says which of these its owner is. */
export type Elements = ReadonlyMap<
  string,
  Space | Wall | Opening | Slab | RoofPlane | Hatch | Member | Stair | Light | Furnishing | AirPart
>;

type Class = readonly [entity: string, predefined: string];

const PROXY: Class = ["IfcBuildingElementProxy", "USERDEFINED"];

/** By category, then by the solid's kind. */
const CLASSES: Partial<Record<Category, Record<string, Class>>> = {
  walls: {
    outside: ["IfcWall", "SOLIDWALL"],
    core: ["IfcWall", "SOLIDWALL"],
    partition: ["IfcWall", "PARTITIONING"],
    parapet: ["IfcWall", "PARAPET"],
  },
  doors: { door: ["IfcDoor", "DOOR"], hatch: ["IfcDoor", "TRAPDOOR"] },
  windows: { window: ["IfcWindow", "WINDOW"] },
  slabs: {
    ground: ["IfcSlab", "BASESLAB"],
    floor: ["IfcSlab", "FLOOR"],
    roof: ["IfcSlab", "ROOF"],
    deck: ["IfcSlab", "FLOOR"],
    railing: ["IfcRailing", "GUARDRAIL"],
  },
  ceilings: { ceiling: ["IfcCovering", "CEILING"] },
  roofs: { roof: ["IfcSlab", "ROOF"] },
  frame: {
    column: ["IfcColumn", "COLUMN"],
    beam: ["IfcBeam", "BEAM"],
    post: ["IfcMember", "POST"],
    rafter: ["IfcMember", "RAFTER"],
    truss: ["IfcMember", "MEMBER"],
  },
  stairs: {
    flight: ["IfcStairFlight", "STRAIGHT"],
    landing: ["IfcSlab", "LANDING"],
    railing: ["IfcRailing", "GUARDRAIL"],
  },
  lights: { light: ["IfcLightFixture", "DIRECTIONSOURCE"] },
  obstacles: {
    provisionForVoid: ["IfcBuildingElementProxy", "PROVISIONFORVOID"],
    tank: ["IfcTank", "STORAGE"],
    beam: ["IfcBeam", "BEAM"],
    outdoorUnit: ["IfcCondenser", "AIRCOOLED"],
  },
  vents: { transfer: ["IfcAirTerminal", "GRILLE"] },
  hangers: { hanger: ["IfcDiscreteAccessory", "BRACKET"] },
  insulation: { wrap: ["IfcCovering", "WRAPPING"] },
};

const TYPE_NAMES: Record<string, string> = { transfer: "Transfer grille", outdoorUnit: "Outdoor unit" };

/** The class of each kind of air part but vents, with what its type is called. */
export const AIR_CLASSES: Record<Exclude<AirPart["kind"], "vent">, readonly [...Class, label: string]> = {
  segment: ["IfcDuctSegment", "RIGIDSEGMENT", "Duct"],
  flexible: ["IfcDuctSegment", "FLEXIBLESEGMENT", "Flexible duct"],
  elbow: ["IfcDuctFitting", "BEND", "Elbow"],
  tee: ["IfcDuctFitting", "JUNCTION", "Tee"],
  boot: ["IfcDuctFitting", "USERDEFINED", "Boot"],
  transition: ["IfcDuctFitting", "TRANSITION", "Transition"],
  fireDamper: ["IfcDamper", "FIREDAMPER", "Fire damper"],
  balancingDamper: ["IfcDamper", "BALANCINGDAMPER", "Balancing damper"],
  filter: ["IfcFilter", "AIRPARTICLEFILTER", "Filter"],
  vavBox: ["IfcAirTerminalBox", "VARIABLEFLOWPRESSUREINDEPENDANT", "VAV box"],
  coil: ["IfcCoil", "DXCOOLINGCOIL", "Coil"],
  pump: ["IfcPump", "CIRCULATOR", "Pump"],
  heatRecovery: ["IfcAirToAirHeatRecovery", "FIXEDPLATECOUNTERFLOWEXCHANGER", "Heat-recovery unit"],
  silencer: ["IfcDuctSilencer", "NOTDEFINED", "Silencer"],
  furnace: ["IfcUnitaryEquipment", "USERDEFINED", "Furnace"],
  airHandler: ["IfcUnitaryEquipment", "AIRHANDLER", "Air handler"],
  fan: ["IfcFan", "NOTDEFINED", "Fan"],
};

/** For each category of furniture: its entity, and the predefined types that the key of a piece can suggest. */
const FURNITURE_CLASSES: Record<FurnitureType["category"], readonly [string, Record<string, RegExp>]> = {
  furniture: ["IfcFurniture", {
    CHAIR: /chair|stool/i,
    TABLE: /table/i,
    DESK: /desk/i,
    BED: /bed$/i,
    FILECABINET: /fil(e|ing)/i,
    SHELF: /shel[fv]|bookcase|rack/i,
    SOFA: /sofa/i,
  }],
  sanitary: ["IfcSanitaryTerminal", {
    BATH: /bath/i,
    SHOWER: /shower/i,
    SINK: /sink/i,
    TOILETPAN: /toilet/i,
    URINAL: /urinal/i,
    WASHHANDBASIN: /basin/i,
  }],
  appliance: ["IfcElectricAppliance", {
    DISHWASHER: /dishwasher/i,
    ELECTRICCOOKER: /cooker|stove/i,
    REFRIGERATOR: /fridge|refrigerator/i,
    TUMBLEDRYER: /dryer/i,
    WASHINGMACHINE: /washer|washing/i,
    PHOTOCOPIER: /copier/i,
  }],
  tank: ["IfcTank", {}],
  clutter: ["IfcFurniture", {}],
};

/** Indexes the elements that exports say more about than their solids do. */
export function elementsOf(building: Building): Elements {
  const { spaces, walls, openings, slabs, roofs, hatches, members, stairs, lights, furniture, air } = building;
  const elements = new Map<string, NonNullable<ReturnType<Elements["get"]>>>();
  for (const list of [spaces, walls, openings, slabs, roofs, hatches, members, stairs, lights, furniture, air.parts]) {
    for (const element of list) elements.set(element.id, element);
  }
  return elements;
}

/** The air part that a solid is the body of, if any. */
export function partOf(solid: Solid, elements: Elements): AirPart | undefined {
  const element = elements.get(solid.id);
  return element && "ports" in element ? element : undefined;
}

/** The IFC class and type of a solid. */
export function classify(solid: Solid, building: Building, elements: Elements): Classification {
  if (solid.category === "spaces") return { entity: "IfcSpace", predefined: "INTERNAL", typeName: solid.kind };
  const element = elements.get(solid.owner);
  const part = partOf(solid, elements);
  if (part) return classifyPart(part);
  if (solid.category === "furniture" && element) {
    const { kind } = element as Furnishing;
    const { name, category } = building.furnitureTypes[kind];
    const [entity, hints] = FURNITURE_CLASSES[category];
    const predefined = Object.keys(hints).find((key) => hints[key].test(kind)) ?? "USERDEFINED";
    return { entity, predefined, typeName: name };
  }
  const [entity, predefined] = CLASSES[solid.category]?.[solid.kind] ?? PROXY;
  const label = solid.category === "walls" ? `${solid.kind} wall` : TYPE_NAMES[solid.kind] ?? solid.kind;
  return {
    entity,
    predefined,
    typeName: capitalised(label) + (element && solid.id === solid.owner ? sizeOf(element) : ""),
  };
}

function classifyPart(part: AirPart): Classification {
  if (part.kind === "vent") {
    const typeName = `${capitalised(part.style)} ${sectionName(part.ports[0].section)}`;
    const predefined = part.style === "hood" ? "USERDEFINED" : part.style.toUpperCase();
    return { entity: "IfcAirTerminal", predefined, typeName };
  }
  const [entity, predefined, label] = AIR_CLASSES[part.kind];
  if ("body" in part) return { entity, predefined, typeName: label };
  const { ports } = part;
  const changes = part.kind === "tee" || part.kind === "boot" || part.kind === "transition";
  const size = changes ? ports.map((port) => sectionName(port.section)).join(" / ") : sectionName(ports[0].section);
  return { entity, predefined, typeName: `${label} ${size}` };
}

function sizeOf(element: NonNullable<ReturnType<Elements["get"]>>): string {
  if ("thickness" in element) return ` ${millimetres(element.thickness)} ${element.material}`;
  if ("depth" in element) return ` ${millimetres(element.width)} x ${millimetres(element.depth)} ${element.material}`;
  if (!("sill" in element)) return "";
  return ` ${millimetres(element.width)} x ${millimetres(element.height)}${element.style ? ` ${element.style}` : ""}`;
}

function sectionName({ shape, width, height }: Section): string {
  return shape === "round" ? `D${millimetres(width)}` : `${millimetres(width)} x ${millimetres(height)}`;
}

function millimetres(metres: number): number {
  return Math.round(metres * 1000);
}
