import { type CriticalPath, pressureView } from "../analysis/pressure.ts";
import { rounded } from "../geometry/rounded.ts";
import { isMover, isVent } from "../model/air.ts";
import type { Building } from "../model/building.ts";
import { Refusal } from "../model/errors.ts";
import { requireKnownKeys } from "../model/known_keys.ts";
import { requireBuilding } from "../model/require_building.ts";
import { describePart } from "./drawing/air.ts";
import { axisOf, type Figure, figureOf } from "./figure.ts";
import { SYSTEM_COLOURS } from "./palette.ts";
import type { PlotTrace } from "./plotly.ts";
import { flowTag, kindName, plotText } from "./wording.ts";

/** Which critical paths to plot. */
export interface PressurePlotOptions {
  /** The id of an air mover. Without it, the furnace or air handler that works hardest. */
  readonly mover?: string;
}

/**
 * The pressure lost along the critical path of each network of one air mover. Steps are fittings, slopes friction.
 *
 * @example
 * ```ts
 * import { generate, plotPressure } from "@ductwright/ductwright";
 *
 * const figure = plotPressure(generate({ seed: 7 }));
 * console.log(figure.data.map(({ name }) => name));
 * ```
 */
export function plotPressure(building: Building, options: PressurePlotOptions = {}): Figure {
  requireBuilding(building, "plotPressure");
  requireKnownKeys("plotPressure", options, ["mover"]);
  const { mover } = options;
  const { fans, fanPressure } = pressureView(building);
  const fan = fans.find(({ id, pressure }) => mover === undefined ? pressure === fanPressure : id === mover);
  if (!fan) {
    const known = fans.length ? ` ${mover}. Choose from ${fans.slice(0, 8).map(({ id }) => id).join(", ")}` : "";
    throw new Refusal(`${building.name} has no air mover${known}.`);
  }
  const parts = new Map(building.air.parts.map((part) => [part.id, part]));
  const farthest = Math.max(1, ...fan.paths.map(({ steps }) => steps.at(-1)!.distance));
  const traceOf = ({ system, steps, pressure }: CriticalPath): PlotTrace => {
    const last = parts.get(steps.at(-1)!.id)!;
    const space = isVent(last) ? last.space : undefined;
    const unit = last.ports.slice(1).map(({ joins }) => parts.get(joins!)).find((part) => part && isMover(part));
    const end = unit?.id ?? building.spaces.find(({ id }) => id === space)?.name ??
      (isVent(last) ? "Outdoors" : "Open end");
    const notes = steps.map((step, i) => {
      const own = step.pressure - (steps[i - 1]?.pressure ?? 0);
      return plotText(
        ...describePart(parts.get(step.id)!),
        `loses ${own.toFixed(1)} Pa, ${step.pressure.toFixed(1)} Pa so far`,
      );
    });
    return {
      type: "scatter",
      mode: "lines+markers+text",
      name: system,
      x: [0, ...steps.map((step) => rounded(step.distance, 2))],
      y: [0, ...steps.map((step) => rounded(step.pressure, 2))],
      line: { color: SYSTEM_COLOURS[system], width: 2.5 },
      marker: { size: 5 },
      text: [...steps.map(() => ""), plotText(`${end} · ${Math.round(pressure)} Pa`)],
      textposition: steps.at(-1)!.distance < farthest / 8 ? "top right" : "top center",
      textfont: { color: SYSTEM_COLOURS[system] },
      hoverinfo: "text",
      hovertext: [kindName(fan.kind), ...notes],
    };
  };

  const duty = `${fan.id} moves ${flowTag(fan.flow)} against ${Math.round(fan.pressure)} Pa`;
  return figureOf([`${building.name}: pressure along the critical paths`, duty], fan.paths.map(traceOf), {
    xaxis: axisOf("distance along the duct from the air mover (m)", { range: [0, rounded(1.13 * farthest)] }),
    yaxis: axisOf("pressure lost (Pa)", {
      range: [0, rounded(1.12 * Math.max(1, ...fan.paths.map(({ pressure }) => pressure)))],
    }),
    showlegend: true,
  });
}
