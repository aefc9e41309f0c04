import type { Building, Storey } from "../model/building.ts";

/** The levels of the attic over a floor and of the basement or crawlspace under it, whose ducts are shown with it. */
export function servedFrom({ storeys }: Building, { kind, level }: Storey): number[] {
  const serves = (other: Storey): boolean =>
    other.kind === "attic" ? other.level === level + 1 : other.level === -1 && level === 0;
  return kind === "floor" ? storeys.filter(serves).map((other) => other.level) : [];
}
