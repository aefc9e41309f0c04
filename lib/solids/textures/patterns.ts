import { cells, type Field, fraction, groove, noise } from "./noise.ts";

/** The brightness of each pattern, by the name that a material gives as its `texture`. On ducts, v follows the air. */
export const PATTERNS: Readonly<Record<string, () => Field>> = {
  /** One face of one duct module: a flange at each end, a lock seam down each edge, and a cross break. */
  sheet() {
    const spangle = noise("spangle", 24);
    return (u, v) => {
      const crossBreak = Math.max(groove(u + v, 0.016), groove(u - v, 0.016));
      const flange = 0.5 * groove(v, 0.014) + 0.16 * (groove(v + 0.035, 0.009) + groove(v - 0.035, 0.009));
      return 1 - 0.07 * spangle(u, v) - 0.1 * crossBreak - 0.15 * groove(u, 0.025) - flange;
    };
  },
  /** One turn of a seam. */
  spiral() {
    const spangle = noise("spangle", 24, 12);
    return (u, v) => 1 - 0.07 * spangle(u, v) - 0.42 * groove(v - u, 0.03) - 0.14 * groove(v - u + 0.06, 0.03);
  },
  planks() {
    const boards = 8, tone = cells("tone", 1, boards), end = cells("end", 1, boards), grain = noise("grain", 4, 96);
    return (u, v) => {
      const along = u + end(0, v), gap = Math.max(groove(v * boards, 0.06), 0.7 * groove(along, 0.007));
      return 1 - 0.16 * tone(0, v) - 0.13 * grain(along, v) - 0.42 * gap;
    };
  },
  /** Two sheets of rotary-cut veneer. */
  plywood() {
    const figure = noise("figure", 2, 8), fibre = noise("fibre", 6, 64);
    return (u, v) => {
      const half = Math.floor(2 * v) / 2, rings = groove(6 * figure(u + half, v) + 28 * v, 0.5);
      return 1 - 0.07 * rings - 0.05 * fibre(u, v) - 0.4 * Math.max(groove(u, 0.005), groove(2 * v, 0.01));
    };
  },
  insulation() {
    const lumps = noise("lumps", 6), tufts = noise("tufts", 16, 24), fibres = noise("fibres", 48);
    return (u, v) => 1 - 0.13 * lumps(u, v) - 0.11 * tufts(u, v) - 0.07 * fibres(u, v);
  },
  plaster() {
    const trowel = noise("trowel", 5), sand = noise("sand", 40);
    return (u, v) => 1 - 0.035 * trowel(u, v) - 0.035 * sand(u, v);
  },
  /** In stretcher bond: 225 by 75 mm on a tile of 0.9 m. */
  brick() {
    const across = 4, courses = 12, tone = cells("brick", across, courses), clay = noise("clay", 32);
    return (u, v) => {
      const along = u + Math.floor(v * courses) % 2 / (2 * across);
      const joint = Math.min(1, 2 * Math.max(groove(along * across, 0.035), groove(v * courses, 0.1)));
      return (1 - 0.2 * tone(along, v) - 0.07 * clay(u, v)) * (1 - joint) + 0.58 * joint;
    };
  },
  shingles() {
    const across = 4, courses = 8, tone = cells("shingle", across, courses), grit = noise("grit", 48);
    return (u, v) => {
      const along = u + Math.floor(v * courses) % 2 / (2 * across), shadow = fraction(v * courses) ** 6;
      return 1 - 0.2 * tone(along, v) - 0.08 * grit(u, v) - 0.35 * Math.max(shadow, groove(along * across, 0.03));
    };
  },
};
