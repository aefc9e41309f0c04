import { type PartFlow, pressureView } from "../../analysis/pressure.ts";
import { type AirPart, isVent } from "../../model/air.ts";
import type { Building } from "../../model/building.ts";
import { QUANTITIES } from "../duct_colours.ts";
import { colourAt, SYSTEM_COLOURS, VIRIDIS } from "../palette.ts";
import { flowTag, sizeTag, spaced } from "../wording.ts";
import type { Scene, ScenePart } from "./scene.ts";

type Quantity = keyof typeof QUANTITIES;

/** What the viewer says of each air part on some levels, and the keys to their colours. */
export function airFigures(building: Building, levels: ReadonlySet<number>): Pick<Scene, "parts" | "keys"> {
  const { parts: flows, fans } = pressureView(building);
  const rooms = new Map(building.spaces.map(({ id, name }) => [id, name]));
  const quantities = Object.keys(QUANTITIES) as Quantity[];
  const valueOf = (own: PartFlow, quantity: Quantity): number => own[quantity] * (quantity === "flow" ? 1000 : 1);
  const most = quantities.map((quantity) =>
    [...flows.values()].reduce((most, own) => Math.max(most, valueOf(own, quantity)), 0)
  );
  const partOf = (part: AirPart): ScenePart => {
    const own = flows.get(part.id), fan = fans.find(({ id }) => id === part.id), [port] = part.ports;
    const room = "space" in part && rooms.get(part.space!), facts: [string, string][] = room ? [["Room", room]] : [];
    if (fan) {
      facts.push(["Flow", flowTag(fan.flow)], ["Pressure", `${fan.pressure.toFixed(0)} Pa`]);
      return { title: spaced(part.kind), facts, colours: {} };
    }
    facts.push(["Flow", flowTag(port.flow)], ["Size", `${sizeTag(port.section)} mm`]);
    if (own) {
      facts.push(["Velocity", `${own.velocity.toFixed(1)} m/s`]);
      facts.push(["From the fan", `${own.distance.toFixed(1)} m, ${own.pressure.toFixed(1)} Pa`]);
    }
    const shades = own
      ? quantities.map((quantity, i) => [quantity, colourAt(VIRIDIS, valueOf(own, quantity) / most[i])])
      : [];
    return {
      title: `${part.system} ${isVent(part) ? part.style : spaced(part.kind)}`,
      facts,
      parent: own?.parent,
      colours: { system: SYSTEM_COLOURS[part.system], ...Object.fromEntries(shades) },
      vent: isVent(part) || undefined,
    };
  };
  const systems = Object.entries(SYSTEM_COLOURS).filter(([name]) =>
    building.air.parts.some(({ system }) => system === name)
  );
  const scales = quantities.map((quantity, i) => {
    const entries = VIRIDIS.map(([share, colour]) => [String(Number((share * most[i]).toPrecision(2))), colour]);
    return [quantity, { title: QUANTITIES[quantity], entries }];
  });
  return {
    parts: Object.fromEntries(
      building.air.parts.filter(({ storey }) => levels.has(storey)).map((part) => [part.id, partOf(part)]),
    ),
    keys: {
      system: { title: "", entries: systems },
      ...Object.fromEntries(scales),
      material: { title: "", entries: [] },
    },
  };
}
