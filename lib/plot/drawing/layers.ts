import type { AirSystem } from "../../model/air.ts";
import { FAULT_COLOUR, INK, mix, SYSTEM_COLOURS } from "../palette.ts";

/** How the marks of a layer look. */
export interface LayerStyle {
  /** Its name in a legend. Layers with one label are switched on and off together. */
  readonly label: string;
  /** Of lines and text. */
  readonly colour: string;
  /** Of lines, in millimetres of paper. With 0, areas have no outline. */
  readonly weight: number;
  readonly fill?: string;
  /** Of the fill. */
  readonly opacity?: number;
  readonly dashed?: boolean;
}

/** A system's ducts, those on the level above or below, what other ducts hide of them, and its vents. */
export type AirLayer = "duct" | "beyond" | "hidden" | "vent";

function air(system: AirSystem): Record<AirLayer, LayerStyle> {
  const colour = SYSTEM_COLOURS[system];
  const label = `${system} air`;
  const fill = mix(colour, "#ffffff", 0.55);
  return {
    duct: { label, colour, weight: 0.18, fill, opacity: 0.9 },
    beyond: { label, colour, weight: 0.15, fill, opacity: 0.35, dashed: true },
    hidden: { label, colour, weight: 0.13, dashed: true },
    vent: { label, colour, weight: 0.25, fill: "#ffffff" },
  };
}

const SUPPLY = air("supply");
const RETURN = air("return");
const EXHAUST = air("exhaust");
const OUTDOOR = air("outdoor");

const STYLES = {
  "A-ELEV": { label: "beyond the cut", colour: "#f0f1f2", weight: 0.1, fill: "#f0f1f2" },
  "A-AREA": { label: "rooms", colour: "#b9bcc2", weight: 0, fill: "#f7f6f2" },
  "A-FLOR": { label: "rooms", colour: "#7d828b", weight: 0.18 },
  "A-WALL-BYND": { label: "walls", colour: "#d5d6d8", weight: 0.05, fill: "#d5d6d8" },
  "A-ROOF": { label: "roof and frame", colour: "#8b8478", weight: 0.18, dashed: true },
  "S-BEAM": { label: "roof and frame", colour: "#c9c2b4", weight: 0.1, dashed: true },
  "A-FLOR-STRS": { label: "stairs", colour: "#565b64", weight: 0.15, fill: "#ffffff" },
  "A-FLOR-OVHD": { label: "stairs", colour: "#7d828b", weight: 0.15, dashed: true },
  "A-FLOR-HRAL": { label: "stairs", colour: INK, weight: 0.25 },
  "I-FURN": { label: "furniture", colour: "#7d828b", weight: 0.13, fill: "#ffffff" },
  "Q-EQPM": { label: "machines", colour: "#565b64", weight: 0.2, fill: "#dde3e0" },
  "A-DOOR": { label: "doors", colour: "#565b64", weight: 0.13, fill: "#ffffff" },
  "A-GLAZ": { label: "windows", colour: INK, weight: 0.13, fill: "#ffffff" },
  "A-WALL": { label: "walls", colour: INK, weight: 0.1, fill: INK },
  "A-SLAB": { label: "slabs and roofs", colour: INK, weight: 0.1, fill: "#565b64" },
  "A-CLNG": { label: "ceilings", colour: "#7d828b", weight: 0.13, fill: "#b9bcc2" },
  "A-CLNG-BULK": { label: "bulkheads", colour: "#8b8478", weight: 0.13, dashed: true },
  "S-COLS": { label: "roof and frame", colour: INK, weight: 0.1, fill: "#565b64" },
  "E-LITE": { label: "lights", colour: "#c2a53c", weight: 0.13, fill: "#fff6c9", opacity: 0.6 },
  "M-HVAC-ODAR-BYND": OUTDOOR.beyond,
  "M-HVAC-EXHS-BYND": EXHAUST.beyond,
  "M-HVAC-RETN-BYND": RETURN.beyond,
  "M-HVAC-SUPP-BYND": SUPPLY.beyond,
  "M-HVAC-EQPM-BYND": { label: "air movers", colour: "#565b64", weight: 0.18, dashed: true },
  "M-HVAC-INSL": { label: "insulation", colour: "#d9d2bd", weight: 0, fill: "#d9d2bd" },
  "M-HVAC-ODAR": OUTDOOR.duct,
  "M-HVAC-EXHS": EXHAUST.duct,
  "M-HVAC-RETN": RETURN.duct,
  "M-HVAC-SUPP": SUPPLY.duct,
  "M-HVAC-ODAR-HIDN": OUTDOOR.hidden,
  "M-HVAC-EXHS-HIDN": EXHAUST.hidden,
  "M-HVAC-RETN-HIDN": RETURN.hidden,
  "M-HVAC-SUPP-HIDN": SUPPLY.hidden,
  "M-HVAC-TRAN": { label: "transfer grilles", colour: "#565b64", weight: 0.2, fill: "#ffffff" },
  "M-HVAC-EQPM": { label: "air movers", colour: INK, weight: 0.3, fill: "#c4ccd4", opacity: 0.9 },
  "M-HVAC-ODFF": OUTDOOR.vent,
  "M-HVAC-EDFF": EXHAUST.vent,
  "M-HVAC-RDFF": RETURN.vent,
  "M-HVAC-SDFF": SUPPLY.vent,
  "M-ANNO-TEXT": { label: "sizes and flows", colour: "#0b4468", weight: 0.1 },
  "A-AREA-IDEN": { label: "room names", colour: INK, weight: 0.1 },
  "G-ANNO-DIMS": { label: "dimensions", colour: "#565b64", weight: 0.13 },
  "G-ANNO-TTLB": { label: "title", colour: INK, weight: 0.18, fill: INK },
  "G-ANNO-FALT-OTHR": { label: "in the way", colour: FAULT_COLOUR, weight: 0.3, fill: FAULT_COLOUR, opacity: 0.5 },
  "G-ANNO-FALT-TRYD": { label: "routes tried", colour: FAULT_COLOUR, weight: 0.3, dashed: true },
  "G-ANNO-FALT-STOP": { label: "routes tried", colour: INK, weight: 0.45 },
  "G-ANNO-FALT": { label: "faults", colour: FAULT_COLOUR, weight: 0.5, fill: FAULT_COLOUR, opacity: 0.15 },
} satisfies Record<string, LayerStyle>;

/** A layer's name, after the US National CAD Standard. `BYND` lies on another level, and `HIDN` under a duct. */
export type LayerName = keyof typeof STYLES;

/** Every layer's style, from the back to the front. */
export const LAYERS: Readonly<Record<LayerName, LayerStyle>> = STYLES;

/** The layers of each air system. */
export const AIR_LAYERS: Readonly<Record<AirSystem, Record<AirLayer, LayerName>>> = {
  supply: { duct: "M-HVAC-SUPP", beyond: "M-HVAC-SUPP-BYND", hidden: "M-HVAC-SUPP-HIDN", vent: "M-HVAC-SDFF" },
  return: { duct: "M-HVAC-RETN", beyond: "M-HVAC-RETN-BYND", hidden: "M-HVAC-RETN-HIDN", vent: "M-HVAC-RDFF" },
  exhaust: { duct: "M-HVAC-EXHS", beyond: "M-HVAC-EXHS-BYND", hidden: "M-HVAC-EXHS-HIDN", vent: "M-HVAC-EDFF" },
  outdoor: { duct: "M-HVAC-ODAR", beyond: "M-HVAC-ODAR-BYND", hidden: "M-HVAC-ODAR-HIDN", vent: "M-HVAC-ODFF" },
};
