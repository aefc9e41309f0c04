// Prints the figures of generated plans beside their aims, for a range of seeds. A GeoJSON file in place of the type
// gives each seed one of its footprints in turn.
// deno run -A tests/bench/plan_aims.ts house 1 200 ['{"storeys":2}']
import { generate, planMetrics, readFootprints, Refusal } from "../../mod.ts";

const [type, from, to, json = "{}"] = Deno.args;
if (!to) {
  console.error("Usage: plan_aims.ts TYPE|FOOTPRINTS.geojson FIRST_SEED LAST_SEED [OPTIONS_AS_JSON]");
  Deno.exit(2);
}
const footprints = type.endsWith("json") ? await readFootprints(type) : undefined;

function* buildings() {
  for (let seed = Number(from); seed <= Number(to); seed++) {
    const chosen = footprints ? { footprint: footprints[seed % footprints.length] } : { type };
    try {
      yield generate({ ...chosen, seed, ...JSON.parse(json) });
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      console.log(`Seed ${seed} is refused: ${error.message}`);
    }
  }
}

const metrics = planMetrics(buildings());
for (const { id, label, value, unit, count, aim: { min, max }, met, examples } of metrics) {
  const aim = min === undefined ? `<= ${max}` : max === undefined ? `>= ${min}` : `${min} to ${max}`;
  const figure = `${Number(value.toFixed(2))} ${unit.padEnd(2)}`.padStart(10);
  const seen = examples.slice(0, 3).map(({ building, id }) => id ? `${building} ${id}` : building).join(", ");
  const columns = [met ? "ok  " : "MISS", id.padEnd(28), figure, aim.padEnd(11), `n=${count}`.padEnd(8), label];
  console.log(columns.join(" ") + (seen && ` [${seen}]`));
}
console.log(`${metrics.filter(({ met }) => met).length} of ${metrics.length} aims are met.`);
