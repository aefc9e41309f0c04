import { pressureView } from "../../analysis/pressure.ts";
import { rounded } from "../../geometry/rounded.ts";
import { type AirPart, isMover, isVent, MODULE_KINDS } from "../../model/air.ts";
import type { Building } from "../../model/building.ts";
import { partsOfStoreys } from "../served_from.ts";
import { flowTag, sizeTag } from "../wording.ts";
import type { Fact } from "./facts.ts";

/** An air part's place in its network, and its figures. */
export interface ScenePart {
  readonly system: string;
  /** The name of its network. */
  readonly network: string;
  readonly facts: readonly Fact[];
  /** The next part toward the air mover. */
  readonly parent?: string;
  /** Its value on each colour scale. An air mover has none, and nor has a part that no air reaches. */
  readonly values?: Readonly<Record<string, number>>;
  /** The levels with which it is shown. */
  readonly levels: readonly number[];
  /** The height of its highest port. */
  readonly top: number;
  readonly vent?: true;
  readonly mover?: true;
  /** Set on a damper, a VAV box or another module in a run. */
  readonly module?: true;
}

/** What the viewer knows of the air parts on some levels, by id. */
export function scenePartsOf(building: Building, levels: ReadonlySet<number>): Record<string, ScenePart> {
  const { parts: flows, fans } = pressureView(building);
  const duties = new Map(fans.map((fan) => [fan.id, fan]));
  const networks = new Map(building.air.networks.map(({ id, name }) => [id, name]));
  const shownOn = new Map(building.air.parts.map(({ id }) => [id, [] as number[]]));
  for (const [level, parts] of partsOfStoreys(building)) for (const { id } of parts) shownOn.get(id)!.push(level);

  const partOf = (part: AirPart): ScenePart => {
    const { id, system, ports } = part;
    const own = flows.get(id);
    const duty = duties.get(id);
    const network = networks.get(part.network) ?? part.network;
    const facts: Fact[] = duty
      ? [["Flow", flowTag(duty.flow)], ["Pressure", `${duty.pressure.toFixed(0)} Pa`]]
      : [["Network", network], [ports[0].joins ? "Flow" : "Design flow", flowTag(ports[0].flow)], [
        "Duct size",
        `${sizeTag(ports[0].section)} mm`,
      ]];
    if (isMover(part) && part.capacity) {
      const { heating, cooling } = part.capacity;
      facts.push(["Heating", `${(heating / 1000).toFixed(1)} kW`], ["Cooling", `${(cooling / 1000).toFixed(1)} kW`]);
    }
    if (part.wrap) facts.push(["Insulation", `${Math.round(part.wrap.thickness * 1000)} mm`]);
    if (own) {
      facts.push(["Velocity", `${own.velocity.toFixed(1)} m/s`]);
      facts.push(["From the fan", `${own.distance.toFixed(1)} m, ${own.pressure.toFixed(1)} Pa`]);
    }
    return {
      system,
      network,
      facts,
      // A part that no air reaches still leads back to where its duct is broken.
      parent: duty ? undefined : own?.parent ?? ports[0].joins,
      values: own && {
        flow: rounded(own.flow * 1000, 1),
        velocity: rounded(own.velocity, 2),
        pressure: rounded(own.pressure, 1),
      },
      levels: shownOn.get(id)!,
      top: rounded(Math.max(...ports.map(({ at }) => at[2]))),
      vent: isVent(part) || undefined,
      mover: isMover(part) || undefined,
      module: (MODULE_KINDS as readonly string[]).includes(part.kind) || undefined,
    };
  };
  return Object.fromEntries(
    building.air.parts.filter(({ storey }) => levels.has(storey)).map((part) => [part.id, partOf(part)]),
  );
}
