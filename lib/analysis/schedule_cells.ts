import { rounded } from "../geometry/rounded.ts";

/** A figure for a schedule: `factor` times the value, to so many decimals. No value gives an empty cell. */
export function cell(value: number | undefined, digits: number, factor = 1): number | undefined {
  return value === undefined ? undefined : rounded(value * factor, digits);
}

/** A flow in m³/s as a cell in L/s. */
export function litres<Flow extends number | undefined>(flow: Flow): Flow extends number ? number : undefined {
  return cell(flow, 1, 1000) as Flow extends number ? number : undefined;
}
