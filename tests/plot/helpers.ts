import { type Building, type Figure, generate } from "../../mod.ts";
import { DISPLAY } from "../../lib/model/display.ts";

export const NAME = `Zoë's <b>屋🏠</b> & "$x$" </script>`;

export const house = generate({ type: "house", seed: 7, storeys: 2, air: { plant: "closet" } });

/** The house with one vent's duct gone, and that vent. */
export function withStrandedVent(storey: number) {
  const vent = house.air.parts.find((part) =>
    part.kind === "vent" && part.system === "supply" && part.storey === storey
  )!;
  const parts = house.air.parts.filter(({ id }) => id !== vent.ports[0].joins);
  return { vent, broken: { ...house, air: { ...house.air, parts } } as Building };
}

/** What Jupyter is given for a cell's value. */
export async function bundleOf(value: object): Promise<Record<string, string>> {
  return await (value as Record<symbol, () => Record<string, string>>)[DISPLAY]();
}

/** The separate lines of a figure's traces of one name. */
export function linesOf({ data }: Figure, name: string): [number, number][][] {
  return data.filter((trace) => trace.name === name && trace.mode === "lines").flatMap(({ x, y }) => {
    const lines: [number, number][][] = [[]];
    x!.forEach((value, i) => value === null ? lines.push([]) : lines.at(-1)!.push([Number(value), Number(y![i])]));
    return lines.filter(({ length }) => length);
  });
}
