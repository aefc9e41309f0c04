import assert from "node:assert/strict";
import { centroidOf } from "../../lib/geometry/polygon.ts";
import { withOption } from "../../lib/io/option_files.ts";
import { sha256 } from "../../lib/io/runtime.ts";
import { optionsSchema, parseOptions, resolveOptions } from "../../lib/model/options.ts";
import { alternativesOf } from "../../lib/model/schema_issues.ts";
import { addFurnishing, BUILDING_TYPES, generate, Refusal, thermalView } from "../../mod.ts";

const plate = (width, depth) => [[0, 0], [width, 0], [width, depth], [0, depth]];
const box = (centre, size) => ({ shape: "box", centre, size });
const wrapped = (shape) => {
  const level = { insulation: 0.03, flexible: false };
  return { trunks: { ...level, shape }, branches: level };
};
const region = { volume: box([0, 0, 2], [12, 8, 4]) };
const hall = { length: 18, width: 12, height: 7 };

/** Small buildings of each type, the cheapest first. An option must change one of them, with one of the seeds. */
const BASES = {
  house: [{ storeys: 1, air: { shape: "round" } }, { storeys: 2, air: { shape: "rectangular" } }],
  apartments: [{ storeys: 1, footprint: plate(20, 13) }, { storeys: 1, footprint: plate(30, 30) }],
  office: [
    { storeys: 1, footprint: plate(16, 16) },
    { storeys: 1, footprint: plate(26, 24) },
    { storeys: 3, footprint: plate(28, 15) },
    { storeys: 3, footprint: plate(26, 24) },
  ],
  tower: [
    { storeys: 2, footprint: plate(20, 14), plan: { towerUse: "offices" } },
    { storeys: 2, footprint: plate(22, 14), plan: { towerUse: "homes" } },
    { storeys: 2, footprint: plate(30, 30), plan: { towerUse: "homes" } },
    { storeys: 3, footprint: plate(26, 24), plan: { towerUse: "offices" } },
  ],
  factory: [
    { factory: hall, ducts: wrapped("rectangular") },
    { factory: hall, ducts: wrapped("round") },
    { footprint: plate(24, 18) },
  ],
  region: [{ region, ducts: wrapped("rectangular") }, { region, ducts: wrapped("round") }, { region }],
};
const SEEDS = [1, 2, 3, 4];

const withRooms = (rooms) => ({ plan: { programs: { office: { rooms } } } });

// These fill what holds no flat, and flats this small cannot use all of so deep a floor.
const SPARE_FLOOR = { footprint: plate(40, 40), plan: { programs: { residential: { dwellings: { largest: 45 } } } } };

/** For an option that matters only in some buildings of a type: what makes one such a building. */
const SETTINGS = {
  "air.plant": { apartments: { air: { system: "outdoor-air" } } },
  "plan.programs.residential.rooms": {
    apartments: SPARE_FLOOR,
    tower: { ...SPARE_FLOOR, plan: { ...SPARE_FLOOR.plan, towerUse: "homes" } },
  },
  "plan.lifts": { apartments: { storeys: 2 } },
  "plan.programs.office.dwellings.smallest": {
    office: { footprint: plate(30, 14) },
    tower: { storeys: 3, footprint: plate(40, 15) },
  },
  "plan.programs.lobby.dwellings.smallest": {
    office: { storeys: 3, footprint: plate(48, 18) },
    tower: { storeys: 1, footprint: plate(40, 15) },
  },
  "flats": { tower: { storeys: 2, footprint: plate(30, 15), plan: { towerUse: "homes" } } },
  "air.rooms.*.perPerson": { factory: { air: { rooms: { workshop: { people: 50 } } } } },
  "air.rules.atticInsulation": { house: { air: { plant: "attic" } } },
  "air.rules.crawlspaceInsulation": { house: { air: { plant: "crawlspace" } } },
  "air.rules.hoodExtract": {
    office: withRooms({ kitchen: 1, office: 3 }),
    tower: { storeys: 4, plan: { towerUse: "homes" } },
  },
  "air.rules.toiletExtract": { apartments: { plan: { programs: { residential: { core: ["toilets"] } } } } },
};

// Every VAV box that is generated serves one room. This figure is what `check` holds an edited model to.
const CHECKED_ONLY = ["air.rules.roomsPerZone"];

const piece = { size: [0.5, 0.5, 0.5], mass: 9 };
const forEach = (keys, value) => Object.fromEntries(keys.map((key) => [key, value]));

/** Values for the options that the schema gives none for, or whose extremes would be slow. By the end of the path. */
const TRIALS = {
  "seed": ["other"],
  "name": ["Other"],
  "storeys": [2, 3],
  "footprint": [plate(22, 15)],
  "region": [{ volume: box([0, 0, 2], [10, 8, 4]) }],
  "factory.length": [24],
  "factory.width": [15],
  "ducts.spacing": [0.4],
  "ducts.ramp": [[[0, 1], [1, 9]]],
  "rust.ramp": [[[0, 1]]],
  "furtherLevels": [[{ count: 2 }]],
  "diameters": [[110, 170, 270, 410, 650, 900, 1300]],
  "shortSides": [[110, 170, 270, 410, 650, 900, 1300]],
  "longSides": [[220, 330, 440, 660, 880, 1300, 2100]],
  "office.rooms": [{ shop: 1 }],
  "residential.rooms": [{ shop: 1 }],
  "lobby.rooms": [{ office: 1 }],
  "dwellings.smallest": [90],
  "dwellings.largest": [55],
  "flats.mix": [{ studio: 1 }, { threeBedrooms: 1 }],
  "innerRooms": [{ workshop: 1 }],
  "furniture.types": [forEach(["box", "sofa", "desk", "toilet"], piece)],
  "furniture.groups": [
    forEach(["workstation", "sofaCorner", "tableForTwo", "tableForFour"], { clear: 0.6, pieces: [{ kind: "chair" }] }),
  ],
  "furniture.rooms.*": [[]],
  "furniture.extra.*": [[{ piece: "smallBox" }]],
  "furniture.without": [["toilet"]],
};

/** Each option that has no options inside it, with values to try. `*` stands for all the keys of a table at once. */
function leavesOf(schema, path = "", place = (value) => value) {
  const listed = Object.keys(TRIALS).find((end) => `.${path}`.endsWith(`.${end}`));
  if (listed) return [{ path, place, values: TRIALS[listed] }];
  const kinds = alternativesOf(schema), [{ def }] = kinds;
  if (def.type === "object") {
    return Object.entries(def.shape).flatMap(([key, field]) =>
      leavesOf(field, path ? `${path}.${key}` : key, (value) => place({ [key]: value }))
    );
  }
  const keys = def.type === "record" && def.keyType.options;
  if (keys) {
    return leavesOf(def.valueType, `${path}.*`, (value) => place(forEach(value === undefined ? [] : keys, value)));
  }
  return [{ path, place, values: kinds.flatMap(valuesOf) }];
}

function valuesOf(schema) {
  const { def, options, minValue: least, maxValue: most, isInt } = schema;
  if (def.type === "enum") return options;
  if (def.type === "array" && def.element.options) return def.element.options.map((name) => [name]);
  if (def.type === "boolean") return [true, false];
  if (def.type !== "number") return [];
  const within = [0.02, 0.3, 0, 1].map((share) => least + share * (most - least));
  return [...new Set(isInt ? within.map(Math.round) : within)];
}

function merged(base, changes) {
  const isGroup = (value) => value?.constructor === Object;
  if (!isGroup(base) || !isGroup(changes)) return changes ?? base;
  return Object.entries(changes).reduce((all, [key, value]) => withOption(all, key, merged(base[key], value)), base);
}

/** What some work gives, or the message of its refusal. */
function attempt(work) {
  try {
    return { value: work() };
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    return { refusal: error.message };
  }
}

const UNBUILT = { options: undefined, identity: undefined, skipped: undefined };
const builtBefore = new Map();

/** A hash of what some options build, without the fields that only repeat them or say what was not built. */
function built(options) {
  const key = JSON.stringify(parseOptions(options));
  const hash = () => sha256(JSON.stringify({ ...withRadiators(withPieces(generate(options))), ...UNBUILT }));
  if (!builtBefore.has(key)) builtBefore.set(key, attempt(hash));
  return builtBefore.get(key);
}

// Where air only ventilates, the climate and the rooms' gains show in the load that is left to radiators.
const withRadiators = (building) => ({
  ...building,
  radiators: building.air.zones.length && thermalView(building).radiators,
});

// A factory has only the furniture that its user adds.
function withPieces(building) {
  if (building.type !== "factory") return building;
  const [{ id, outline }] = building.spaces;
  return addFurnishing(building, { kind: "box", space: id, at: centroidOf(outline.outer) });
}

const isAccepted = (options) => !attempt(() => resolveOptions(options)).refusal;

/** Whether a type takes some value of an option without refusing it by name, and no value changes a building. */
function isDead(type, { path, place, values }) {
  let taken = false;
  for (
    const base of SEEDS.flatMap((seed) =>
      BASES[type].map((base) =>
        merged({ ...base, type, seed }, (SETTINGS[path] ?? SETTINGS[path.split(".")[0]])?.[type])
      )
    )
  ) {
    // The option's group is there on both sides, because a group such as `dwellings` has an effect of its own.
    const without = merged(base, place(undefined));
    for (const options of values.map((value) => merged(base, place(value))).filter(isAccepted)) {
      if (JSON.stringify(parseOptions(options)) === JSON.stringify(parseOptions(without))) continue;
      const { value, refusal } = built(options);
      if (value && built(without).value && value !== built(without).value) return false;
      taken ||= !refusal?.includes(path);
    }
  }
  return taken;
}

const LEAVES = leavesOf(optionsSchema).filter(({ path }) => path !== "type");

Deno.test("every option has a value to try that some type accepts", () => {
  const bases = BUILDING_TYPES.map((type) => ({ type, ...BASES[type][0] }));
  const untried = LEAVES.filter(({ place, values }) =>
    !values.some((value) => bases.some((base) => isAccepted(merged(base, place(value)))))
  );
  assert.deepEqual(untried.map(({ path }) => path), [], "Give these an entry in TRIALS.");
});

Deno.test("an option that nothing reads is found dead", () => {
  const place = (people) => ({ air: { rooms: { workshop: { people } } } });
  assert.ok(
    isDead("house", { path: "air.rooms", place, values: [9] }),
    "A field of the building repeats its options. Leave it out.",
  );
});

for (const type of BUILDING_TYPES) {
  Deno.test(`each option that the type ${type} accepts changes some building of that type`, () => {
    for (const base of BASES[type]) assert.equal(built({ ...base, type }).refusal, undefined);
    const dead = LEAVES.filter((leaf) => !CHECKED_ONLY.includes(leaf.path) && isDead(type, leaf));
    assert.deepEqual(dead.map(({ path }) => path), []);
  });
}
