// Counts the sound buildings when 12 options are set at random to values that real projects have:
// deno run --allow-read tests/bench/ordinary_options.ts house 700001 701000
import { check, generate, Refusal } from "../../mod.ts";
import { streamOf } from "../../lib/model/random.ts";

const COUNT = 12;

// Two numbers are a range. Anything else is a list of choices.
const ANY = {
  "windows.bay": [2, 4.5],
  "windows.pier": [0.3, 1.5],
  "windows.sill": [0.5, 1],
  "windows.height": [1, 1.3],
  "doors.width": [0.75, 1],
  "doors.height": [2, 2.3],
  "doors.position": ["middle", "corner"],
  "climate.summer": [26, 40],
  "climate.winter": [-25, 5],
  "climate.solarGain": [0.25, 0.6],
  "climate.infiltration": [0.1, 0.8],
  "climate.uValues.wall": [0.15, 0.8],
  "climate.uValues.window": [0.8, 2.8],
  "air.frictionRate": [0.5, 1.2],
  "air.bendCost": [0.5, 3],
};
const BLOCK = {
  "plan.corridorWidth": [1.5, 2.4],
  "plan.minRoomWidth": [2.7, 3.6],
  "plan.maxRoomWidth": [5, 8],
  "plan.coreLength": [9, 15],
};
const ORDINARY = {
  house: {
    ...ANY,
    "air.system": ["furnace", "heat-recovery"],
    "air.plant": ["attic", "basement", "crawlspace", "closet"],
    "air.shape": ["rectangular", "round"],
    "house.shape": ["rectangle", "L", "T", "U"],
    "house.area": [80, 180],
    "house.ceilingHeight": [2.4, 2.75],
    "house.hallWidth": [1.1, 1.6],
    "house.pitch": [25, 45],
    "house.postSpacing": [2, 4],
  },
  office: { ...ANY, ...BLOCK, "air.system": ["vav", "outdoor-air"], "air.plant": ["roof", "room"] },
  apartments: { ...ANY, ...BLOCK, "air.system": ["heat-recovery", "outdoor-air"] },
};

function optionsFor(type, seed) {
  const random = streamOf(seed, "ordinary options");
  const options = { type, seed };
  const left = Object.entries(ORDINARY[type]);
  for (let i = 0; i < COUNT; i++) {
    const [[path, values]] = left.splice(random.integer(0, left.length - 1), 1);
    const keys = path.split(".");
    const holder = keys.slice(0, -1).reduce((object, key) => object[key] ??= {}, options);
    holder[keys.at(-1)] = typeof values[0] === "number" ? +random.between(...values).toFixed(2) : random.pick(values);
  }
  return options;
}

const [type, first, last] = Deno.args;
const counts = { sound: 0, refused: 0, faulty: 0 };
for (let seed = +first; seed <= +last; seed++) {
  const options = optionsFor(type, seed);
  try {
    const [fault] = check(generate(options)).faults;
    counts[fault ? "faulty" : "sound"]++;
    if (fault) console.log(`${fault.kind}: ${fault.message}\n  ${JSON.stringify(options)}`);
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    counts.refused++;
    console.log(`refused: ${error.message}\n  ${JSON.stringify(options)}`);
  }
}
console.log(counts);
