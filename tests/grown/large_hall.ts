import type { Options } from "../../lib/model/options.ts";

const box = (centre: [number, number, number], size: [number, number, number], angle = 0) =>
  ({ shape: "box", centre, size, angle }) as const;

/** A hall of 60 × 40 × 10 m on a 0.25 m grid, with columns, girders, tanks and machines. */
export function largeHall(seed: number) {
  const obstacles = [];
  for (let x = 7.5; x < 60; x += 7.5) {
    obstacles.push({ volume: box([x, 20, 9.4], [0.4, 40, 1.2]) });
    for (const y of [10, 20, 30]) obstacles.push({ volume: box([x, y, 4.4], [0.6, 0.6, 8.8]) });
  }
  for (let i = 0; i < 12; i++) {
    const x = 11.25 + 7.5 * (i % 6), y = 5 + 10 * ((i + 2 * Math.floor(i / 6)) % 4);
    const tank = { shape: "cylinder", from: [x, y, 0], to: [x, y, 7], radius: 2.2 } as const;
    obstacles.push({ connecting: true, volume: i % 2 ? tank : box([x, y, 2], [4, 3, 4], 0.2 * i) });
  }
  return {
    seed,
    region: {
      volume: box([30, 20, 5], [60, 40, 10]),
      obstacles,
      starts: [box([0, 20, 5], [1, 40, 10])],
      ends: [box([60, 20, 5], [1, 40, 10])],
    },
    ducts: { spacing: 0.25, trunks: { count: 8 }, branches: { count: 40 }, vents: { count: 30, height: 2.5 } },
  } satisfies Options;
}
