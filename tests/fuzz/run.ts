// deno task fuzz [CASES] [SEED] [TARGET...]: prints the outcomes, and the smallest case of each kind of failure.
import * as fc from "fast-check";
import { outcomeOf, TARGETS } from "./targets.ts";

const [cases = "100000", seed = "2", ...chosen] = Deno.args;
const targets = chosen.length ? chosen : Object.keys(TARGETS);
const shares = targets.reduce((sum, target) => sum + TARGETS[target].share, 0);

// Failures are of one kind when they come from one line with one message, numbers aside.
function kindOf(error): string {
  const line = error.stack?.match(/lib\/[^\n)]*/)?.[0] ?? "";
  return `${String(error).split("\n")[0].replace(/-?\d[\d.e+-]*/g, "N").slice(0, 160)} ${line}`;
}

for (const target of targets) {
  const counts = {}, { inputs } = TARGETS[target], firsts = new Map(), start = performance.now();
  const attempt = (input) => outcomeOf(target, input).catch((error) => ({ kind: kindOf(error) }));
  const settings = { seed: Number(seed), numRuns: Math.ceil(Number(cases) * TARGETS[target].share / shares) };
  let run = 0, slowest = { ms: 0, input: undefined };
  await fc.assert(
    fc.property(inputs, async (input) => {
      const before = performance.now(), outcome = await attempt(input), ms = performance.now() - before;
      const name = outcome.kind ? "failed" : outcome;
      counts[name] = (counts[name] ?? 0) + 1;
      if (outcome.kind && !firsts.has(outcome.kind)) {
        firsts.set(outcome.kind, { run, input });
        console.error(`${target}, case ${run}: ${outcome.kind}\n  ${fc.stringify(input)}`);
      }
      if (run % 1000 === 999) console.error(`${target}: ${run + 1} of ${settings.numRuns}`);
      if (ms > slowest.ms) slowest = { ms, input };
      run++;
    }),
    settings,
  );
  console.log(`${target}: ${JSON.stringify(counts)} in ${((performance.now() - start) / 1000).toFixed(0)} s`);
  console.log(`  slowest, ${slowest.ms.toFixed(0)} ms: ${fc.stringify(slowest.input)}`);
  for (const [kind, first] of firsts) {
    let smallest = first.input;
    const property = fc.property(inputs, async (input) => {
      if ((await attempt(input)).kind !== kind) return true;
      smallest = input;
      return false;
    });
    const plugins = [fc.interruptAfterTimeLimit(3000)];
    await fc.assert(property, { ...settings, path: String(first.run), numRuns: 1, plugins }).catch(() => {});
    console.log(`  ${kind}\n    ${fc.stringify(smallest)}`);
    Deno.exitCode = 1;
  }
}
