import assert from "node:assert/strict";
import { type Round, withRepair } from "../../lib/air/route/repair.ts";
import { rectangle } from "../../lib/geometry/polygon.ts";
import { prepareBlock } from "../../lib/generate/block.ts";
import { resolveOptions } from "../../lib/model/options.ts";
import { planApartments } from "../../lib/plan/block/tiers.ts";
import { UndoLog } from "../../lib/routing/runs/undo_log.ts";
import { check, furnish, generate } from "../../mod.ts";

/** Gives each duct the first of its lanes that is free, the urgent ducts first. */
function laid(lanesOf: Record<string, number[]>, most: number) {
  const undo = new UndoLog();
  const taken: [string, number][] = [];
  const outcome = withRepair(undo, most, ({ urgent }: Round) => {
    const missed = [...new Set([...urgent, ...Object.keys(lanesOf)])].filter((duct) => {
      const lane = lanesOf[duct].find((lane) => taken.every(([, other]) => other !== lane));
      if (lane) undo.append(taken, [duct, lane]);
      return !lane;
    });
    return { missed, joined: taken.length };
  });
  return { ...outcome, taken };
}

Deno.test("a duct that another shut out goes first in the next round", () => {
  const lanes = { free: [1, 2], bound: [1] };
  assert.deepEqual(laid(lanes, 1).missed, ["bound"]);
  assert.deepEqual(laid(lanes, 5), { missed: [], joined: 2, retried: ["bound"], taken: [["bound", 1], ["free", 2]] });
});

Deno.test("where no round joins everything, the first of the best rounds stands", () => {
  assert.deepEqual(laid({ a: [1], b: [1] }, 4), { missed: ["b"], joined: 1, retried: [], taken: [["a", 1]] });
});

Deno.test("in crowded flats, laying ducts again connects vents that the first round missed", () => {
  const footprint = rectangle([0, 0], [24, 14]);
  const mended = Array.from({ length: 12 }, (_, seed) => seed).some((seed) => {
    const flats = generate({ type: "apartments", storeys: 1, seed, footprint });
    if (!flats.air.repairs.some(({ kind }) => kind === "re-routed")) return false;
    const { vents, connected, connectedBeforeRepair } = check(flats);
    return connected === vents && connectedBeforeRepair < connected;
  });
  assert.ok(mended);
});

Deno.test("a block whose mains do not all fit gets another shaft, and its repairs say so", () => {
  // Until it has one more shaft, its voids hold a single layer of ducts, in which the mains cannot cross.
  const planner: typeof planApartments = (options, extra) => {
    const plan = planApartments(options, extra);
    return extra?.shafts ? plan : { ...plan, storeys: plan.storeys.map((storey) => ({ ...storey, voidDepth: 0.3 })) };
  };
  const options = resolveOptions({ type: "apartments", storeys: 1, footprint: rectangle([0, 0], [20, 14]) });
  const relieved = furnish(prepareBlock(options, planner).by("search"));
  const added = relieved.air.repairs.find(({ kind }) => kind === "shaft-added")!;
  assert.ok(relieved.shafts.length > 1 && relieved.shafts.some(({ id }) => id === added.part));
  assert.deepEqual(check(relieved).faults, []);
});
