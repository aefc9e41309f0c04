import { cells, fraction, groove, noise } from "./noise.ts";

/** At a point of a tile: its brightness from 0 to 1, and its height in thousandths of the tile's side. */
export type PatternSampler = (u: number, v: number) => readonly [brightness: number, height: number];

/** The patterns that have no joints or seams to draw sharply, and get a tile of half the size. */
export const PLAIN_PATTERNS: readonly string[] = ["plaster", "smooth", "grain", "weave", "pile", "insulation", "slats"];

/** Each pattern, by the name that a material gives as its `texture`. On ducts, v follows the air. */
export const PATTERNS: Readonly<Record<string, () => PatternSampler>> = {
  /** One face of one duct module: a flange at each end, a lock seam down each edge, and a cross break. */
  sheet() {
    const spangle = noise("spangle", 24);
    return (u, v) => {
      const flange = groove(v, 0.014);
      const seam = groove(u, 0.025);
      const beads = groove(v + 0.035, 0.009) + groove(v - 0.035, 0.009);
      const pyramid = Math.min(Math.abs(u - Math.round(u)), Math.abs(v - Math.round(v)));
      return [
        1 - 0.07 * spangle(u, v) - 0.15 * seam - 0.35 * flange - 0.1 * beads,
        12 * flange + 5 * seam + 3 * beads + 50 * pyramid,
      ];
    };
  },
  /** One turn of a seam. */
  spiral() {
    const spangle = noise("spangle", 24, 12);
    return (u, v) => {
      const seam = groove(v - u, 0.03);
      return [1 - 0.07 * spangle(u, v) - 0.3 * seam - 0.1 * groove(v - u + 0.06, 0.03), 12 * seam];
    };
  },
  planks() {
    const boards = 8;
    const tone = cells("tone", 1, boards);
    const end = cells("end", 1, boards);
    const grain = noise("grain", 4, 96);
    return (u, v) => {
      const along = u + end(0, v);
      const gap = Math.max(groove(v * boards, 0.04), 0.7 * groove(along, 0.005));
      return [1 - 0.16 * tone(0, v) - 0.13 * grain(along, v) - 0.42 * gap, -3 * gap];
    };
  },
  /** Lapped boards, each of which shades the one below. */
  siding() {
    const boards = 8;
    const tone = cells("tone", 1, boards);
    return (_, v) => {
      const up = fraction(v * boards);
      return [1 - 0.03 * tone(0, v) - 0.4 * up ** 12, -10 * up * (1 - up ** 8)];
    };
  },
  /** The laths of a roller door. */
  slats() {
    return (_, v) => [1 - 0.35 * groove(4 * v, 0.12), -14 * groove(4 * v, 0.25)];
  },
  /** Two sheets of rotary-cut veneer. */
  plywood() {
    const figure = noise("figure", 2, 8);
    const fibre = noise("fibre", 6, 64);
    return (u, v) => {
      const rings = groove(6 * figure(u + Math.floor(2 * v) / 2, v) + 28 * v, 0.5);
      const joint = Math.max(groove(u, 0.005), groove(2 * v, 0.01));
      return [1 - 0.07 * rings - 0.05 * fibre(u, v) - 0.4 * joint, -2 * joint];
    };
  },
  /** Sawn wood, with its grain along v. */
  grain() {
    const figure = noise("figure", 6, 2);
    const fibre = noise("fibre", 48, 3);
    return (u, v) => [1 - 0.09 * groove(3 * figure(u, v) + 12 * u, 0.5) - 0.1 * fibre(u, v), 1.5 * fibre(u, v)];
  },
  insulation() {
    const lumps = noise("lumps", 6);
    const tufts = noise("tufts", 16, 24);
    const fibres = noise("fibres", 48);
    return (
      u,
      v,
    ) => [1 - 0.1 * lumps(u, v) - 0.1 * tufts(u, v) - 0.07 * fibres(u, v), -35 * lumps(u, v) - 14 * tufts(u, v)];
  },
  /** The crumpled facing of a duct wrap, with a taped joint across it. */
  foil() {
    const folds = noise("folds", 9, 7);
    const crinkles = noise("crinkles", 26, 20);
    return (u, v) => {
      const tape = Math.min(1, 6 * groove(v - 0.5, 0.035));
      const creases = 22 * Math.abs(folds(u, v) - 0.5) + 9 * Math.abs(crinkles(u, v) - 0.5);
      return [0.94 + 0.06 * tape - 0.03 * crinkles(u, v), creases * (1 - 0.6 * tape)];
    };
  },
  plaster() {
    const trowel = noise("trowel", 5);
    const sand = noise("sand", 40);
    return (u, v) => [1 - 0.02 * trowel(u, v) - 0.025 * sand(u, v), 1.2 * sand(u, v)];
  },
  /** Paint, enamel and bare metal, which are a little uneven. */
  smooth() {
    const peel = noise("peel", 12);
    return (u, v) => [1 - 0.02 * peel(u, v), 2 * peel(u, v)];
  },
  weave() {
    const slub = noise("slub", 32);
    return (u, v) => {
      const thread = groove(16 * u, 0.5) * groove(16 * v, 0.5);
      return [1 - 0.1 * thread - 0.08 * slub(u, v), -10 * thread];
    };
  },
  /** Carpet, grass and asphalt. */
  pile() {
    const patches = noise("patches", 8);
    const tufts = noise("tufts", 64);
    return (u, v) => [1 - 0.05 * patches(u, v) - 0.2 * tufts(u, v), -3 * tufts(u, v)];
  },
  /** Four by four square tiles. */
  tiles() {
    const tone = cells("tile", 4, 4);
    const cloud = noise("cloud", 20);
    return (u, v) => {
      const joint = Math.max(groove(4 * u, 0.025), groove(4 * v, 0.025));
      return [1 - 0.05 * tone(u, v) - 0.03 * cloud(u, v) - 0.35 * joint, -2.5 * joint];
    };
  },
  /** Four by four squares of carpet, laid with their ribs crosswise. */
  carpetTiles() {
    const tone = cells("tile", 4, 4);
    const ribs = noise("ribs", 96, 12);
    return (u, v) => {
      const rib = (Math.floor(4 * u) + Math.floor(4 * v)) % 2 ? ribs(u, v) : ribs(v, u);
      return [1 - 0.08 * tone(u, v) - 0.16 * rib, -rib];
    };
  },
  /** In stretcher bond: 225 by 75 mm on a tile of 0.9 m. */
  brick() {
    const across = 4;
    const courses = 12;
    const tone = cells("brick", across, courses);
    const clay = noise("clay", 32);
    return (u, v) => {
      const along = u + Math.floor(v * courses) % 2 / (2 * across);
      const joint = Math.min(1, 2 * Math.max(groove(along * across, 0.035), groove(v * courses, 0.1)));
      return [(1 - 0.2 * tone(along, v) - 0.07 * clay(u, v)) * (1 - joint) + 0.62 * joint, -4 * joint];
    };
  },
  shingles() {
    const across = 4;
    const courses = 8;
    const tone = cells("shingle", across, courses);
    const grit = noise("grit", 48);
    return (u, v) => {
      const along = u + Math.floor(v * courses) % 2 / (2 * across);
      const up = fraction(v * courses);
      const slot = groove(along * across, 0.03);
      return [
        1 - 0.2 * tone(along, v) - 0.08 * grit(u, v) - 0.35 * Math.max(up ** 6, slot),
        -3 * up * (1 - up ** 6) - 2 * slot,
      ];
    };
  },
  /** Scabs and pits. The darkest places are those that rust first. */
  rust() {
    const blooms = noise("blooms", 5);
    const scabs = noise("scabs", 17);
    const pits = noise("pits", 60);
    return (u, v) => {
      const depth = 0.45 * blooms(u, v) + 0.33 * scabs(u, v) + 0.22 * pits(u, v);
      return [1 - 0.7 * depth, 3 * pits(u, v)];
    };
  },
};
