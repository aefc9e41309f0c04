import assert from "node:assert/strict";
import { streamOf } from "../../lib/model/random.ts";
import { Ratio } from "../../lib/sweep/intervals.ts";

const TRIALS = 2000;

// In a share of the buildings something is in the way, and there each vent fails with the chance `loss`.
function coverage(buildings: number, share: number, loss: number) {
  const random = streamOf("coverage", buildings, share, loss), rate = 1 - share * loss;
  let covered = 0, naive = 0;
  for (let trial = 0; trial < TRIALS; trial++) {
    const ratio = new Ratio();
    for (let building = 0; building < buildings; building++) {
      const vents = random.integer(6, 30);
      let connected = vents;
      if (random.chance(share)) { for (let vent = 0; vent < vents; vent++) connected -= Number(random.chance(loss)); }
      ratio.add(connected, vents);
    }
    const [low, high] = ratio.shareInterval, { value, bottom } = ratio;
    covered += Number(low <= rate && rate <= high);
    naive += Number(Math.abs(value - rate) <= 1.96 * Math.sqrt(value * (1 - value) / bottom));
  }
  return { covered: covered / TRIALS, naive: naive / TRIALS };
}

Deno.test("the 95 % interval covers a known rate in 93 to 98 % of trials, though vents fail together", () => {
  for (const [buildings, share, loss] of [[200, 0.25, 0.4], [50, 0.3, 0.5], [500, 0.05, 0.5], [100, 0.1, 1]]) {
    const { covered, naive } = coverage(buildings, share, loss);
    assert.ok(covered >= 0.93 && covered <= 0.98, `${covered} with ${buildings} buildings`);
    assert.ok(naive < 0.7, "an interval that counts vents as independent must fail here");
  }
});

Deno.test("a run without failures gives the rule of three, and one failure never gives a better bound", () => {
  const ratio = new Ratio();
  for (let i = 0; i < 1000; i++) ratio.add(20, 20);
  const [low, high] = ratio.shareInterval;
  assert.ok(Math.abs(low - 0.997) < 2e-5 && high === 1);
  ratio.add(19, 20);
  assert.ok(ratio.shareInterval[0] < 0.99702);
});

Deno.test("the interval of a mean is Student's", () => {
  // Student's sleep data: the mean gain is 1.58 hours, from 0.700 to 2.460.
  const ratio = new Ratio();
  for (const gain of [1.2, 2.4, 1.3, 1.3, 0, 1, 1.8, 0.8, 4.6, 1.4]) ratio.add(gain);
  assert.deepEqual(ratio.interval.map((end) => end.toFixed(2)), ["0.70", "2.46"]);
});
