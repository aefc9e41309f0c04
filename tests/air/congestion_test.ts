import assert from "node:assert/strict";
import preset from "../../data/presets/attic-easy.json" with { type: "json" };
import { boundsOf, polygonOf, rectangle } from "../../lib/geometry/polygon.ts";
import { isVent } from "../../lib/model/air.ts";
import { addAir, type Building, check, generate, type Options } from "../../mod.ts";

const ATTIC = preset as Options;
const atticWith = (congestion: number) => generate({ ...ATTIC, seed: 2, air: { ...ATTIC.air, congestion } });
const barsOf = ({ obstacles }: Building) => obstacles.filter(({ kind }) => kind !== "outdoorUnit");

Deno.test("more congestion keeps the bars of less and adds others, and ducts stay out of them", () => {
  const [none, some, many] = [0, 0.4, 1].map(atticWith);
  assert.deepEqual(barsOf(none), []);
  assert.deepEqual(barsOf(many).slice(0, barsOf(some).length), barsOf(some));
  assert.ok(barsOf(many).length > barsOf(some).length && barsOf(some).length > 5);
  assert.deepEqual(new Set(barsOf(many).map(({ kind }) => kind)), new Set(["beam", "pipe", "tray"]));
  assert.deepEqual(check(many).faults.filter(({ kind }) => kind === "clash"), []);
  assert.equal(barsOf(addAir(some)).length, barsOf(some).length);
});

Deno.test("bars in the void over an office take no floor from its desks", () => {
  const [bare, congested] = [0, 1].map((congestion) => {
    const footprint = rectangle([0, 0], [20, 14]);
    const office = generate({ type: "office", storeys: 1, footprint, air: { congestion } });
    return { bars: barsOf(office).length, desks: office.furniture.filter(({ kind }) => /desk/i.test(kind)).length };
  });
  assert.ok(congested.bars > 20 && bare.desks > 5);
  assert.equal(congested.desks, bare.desks);
});

Deno.test("a vent is unreachable only where the free space leaves no way to its room", () => {
  const house = atticWith(0);
  assert.equal(house.air.unreachable, undefined);
  const furnace = house.air.parts.find(({ kind }) => kind === "furnace")!.ports[0].at;
  const away = ({ ports: [{ at }] }: typeof vent) => Math.hypot(at[0] - furnace[0], at[1] - furnace[1]);
  const supply = house.air.parts.filter(isVent).filter(({ system }) => system === "supply");
  const vent: (typeof supply)[number] = supply.toSorted((a, b) => away(b) - away(a))[0];
  const { min, max } = boundsOf(house.spaces.find(({ id }) => id === vent.space)!.outline.outer);
  const around = (gap: number) => rectangle([min[0] - gap, min[1] - gap], [max[0] + gap, max[1] + gap]);
  const base = house.storeys.at(-1)!.elevation;
  const fence = { shape: "prism", outline: polygonOf(around(0.15), [around(0.05)]), base, height: 3 } as const;
  const parts = [{ volume: fence, material: "steel" }];
  const obstacle = { id: "fence", storey: 1, name: "Fence", kind: "obstacle", connecting: false, parts } as const;
  const fenced = addAir({ ...house, obstacles: [obstacle] });
  const inside = supply.filter(({ space }) => space === vent.space).map(({ id }) => id);
  assert.deepEqual(new Set(fenced.air.unreachable), new Set(inside));
});
