import { type AirPart, isVent, type Vent } from "../model/air.ts";
import type { Building, Storey } from "../model/building.ts";

const INTO_STOREY = 0.3; // m that a duct must reach into a storey to count as passing through it.

/** The levels of the attic over a floor and of the basement or crawlspace under it, whose ducts are shown with it. */
export function servedFrom({ storeys }: Building, { kind, level }: Storey): number[] {
  const serves = (other: Storey): boolean =>
    other.kind === "attic" ? other.level === level + 1 : other.kind !== "floor" && other.level === -1 && level === 0;
  return kind === "floor" ? storeys.filter(serves).map((other) => other.level) : [];
}

/** Whether a vent is in the ceiling under an attic, or in the floor over a basement or a crawlspace. */
export function isFedFrom({ kind, level }: Storey, { storey, mount }: Vent): boolean {
  return kind === "attic"
    ? storey === level - 1 && mount === "ceiling"
    : level < 0 && storey === 0 && mount === "floor";
}

/**
 * The air parts that belong in a 3D view of each level: its own, the risers that pass through it, the ducts that serve
 * it from an attic or a basement, and the vents on other levels that its ducts feed, each with its drop.
 */
export function partsOfStoreys(building: Building): Map<number, Set<AirPart>> {
  const { storeys, air: { parts } } = building;
  const byId = new Map(parts.map((part) => [part.id, part]));
  const shown = new Map(storeys.map(({ level }) => [level, new Set<AirPart>()]));
  for (const part of parts) {
    const heights = part.ports.map(({ at }) => at[2]);
    const low = Math.min(...heights) + INTO_STOREY;
    const high = Math.max(...heights) - INTO_STOREY;
    const drop = isVent(part) ? dropTo(part, byId) : [];
    for (const storey of storeys) {
      const { level, elevation, height } = storey;
      if (part.storey === level || high > elevation && low < elevation + height) shown.get(level)!.add(part);
      if (isVent(part) && (isFedFrom(storey, part) || level === part.storey || level === drop.at(-1)!.storey)) {
        for (const own of drop) shown.get(level)!.add(own);
      }
    }
  }
  for (const storey of storeys) {
    for (const level of servedFrom(building, storey)) {
      for (const part of parts) if (part.storey === level) shown.get(storey.level)!.add(part);
    }
  }
  return shown;
}

// A vent and the parts behind it, up to the first that leaves a level run.
function dropTo(vent: Vent, byId: ReadonlyMap<string, AirPart>): AirPart[] {
  const drop: AirPart[] = [vent];
  for (let part = byId.get(vent.ports[0].joins!); part && !drop.includes(part); part = byId.get(part.ports[0].joins!)) {
    drop.push(part);
    const runsLevel = part.kind !== "boot" && Math.abs(part.ports[0].direction[2]) < 0.5;
    if (runsLevel || "body" in part) break;
  }
  return drop;
}
