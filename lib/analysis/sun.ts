import usual from "../../data/loads.json" with { type: "json" };
import { heading2, type Vec2 } from "../geometry/vec2.ts";
import type { Building } from "../model/building.ts";

/** The hours of the summer design day at which cooling loads are taken, in solar time. */
export const DESIGN_HOURS: readonly number[] = usual.hours;

/** The sun at each design hour on a room without windows. */
export const NO_SUN: readonly number[] = DESIGN_HOURS.map(() => 0);

/**
 * Gives a function that adds to `sun`, for each design hour, the watts that fall on some glass. `outward` is the unit
 * vector that the glass faces, in the building's frame.
 */
export function sunAdder(
  { site, options }: Building,
): (sun: readonly number[], outward: Vec2, area: number) => readonly number[] {
  const given = options.climate.sun;
  const [northSide, southSide] = (site.geo?.latitude ?? 0) < 0
    ? ["sunny", "shaded"] as const
    : ["shaded", "sunny"] as const;
  const { shareOfPeakSun: shares, peakSun } = usual;
  const northPeak = given.north ?? peakSun[northSide];
  const southPeak = given.south ?? peakSun[southSide];
  const [cos, sin] = heading2(site.angle);
  return (sun, [x, y], area) => {
    const east = x * cos - y * sin;
    const north = x * sin + y * cos;
    // The squares of a unit vector's parts add up to one, and so blend the two nearest compass points.
    const side = east * east * (east > 0 ? given.east : given.west);
    const front = north * north * (north > 0 ? northPeak : southPeak);
    const sideShares = east > 0 ? shares.east : shares.west;
    const frontShares = shares[north > 0 ? northSide : southSide];
    let highest = 0;
    for (let i = 0; i < sun.length; i++) highest = Math.max(highest, side * sideShares[i] + front * frontShares[i]);
    if (highest === 0) return sun;
    // Glass between two compass points has a peak of its own, at an hour between theirs.
    const scale = area * (side + front) / highest;
    return sun.map((watts, i) => watts + scale * (side * sideShares[i] + front * frontShares[i]));
  };
}
