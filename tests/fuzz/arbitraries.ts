import * as fc from "fast-check";
import { z } from "zod";
import { strayOptions } from "../../lib/model/option_scopes.ts";
import { optionsSchema, parseOptions } from "../../lib/model/options.ts";
import { ROUTER_NAMES } from "../../lib/model/options/air.ts";
import { alternativesOf } from "../../lib/model/schema_issues.ts";
import { without } from "../../lib/sweep/mixed_types.ts";

export const between = (min: number, max: number, step = 0.01) =>
  fc.noBias(fc.integer({ min: Math.round(min / step), max: Math.round(max / step) })).map((n) =>
    +(n * step).toFixed(6)
  );

// What a slip of the hand or another program leaves in place of a value.
const junk = fc.oneof(
  fc.constantFrom(
    undefined,
    null,
    0,
    -1,
    1,
    1e-9,
    0.001,
    1000,
    1e5,
    1e300,
    NaN,
    Infinity,
    "",
    "x",
    "constructor",
    true,
  ),
  fc.constantFrom([], {}, [[]], [0, 0], [0, 0, 0], [null]),
  fc.jsonValue({ maxDepth: 2 }),
);

const turns = (minLength: number) => fc.array(fc.noBias(fc.nat(999)), { minLength, maxLength: 8, size: "max" });
const number = fc.oneof(fc.constantFrom(0, 1e-9, 0.001, -1, 100, 1000, 1e5), between(0, 10));

/** Changes to a JSON value. Each walks down by its `turns`. A number in place of another gets past most validation. */
export const changes = fc.oneof(
  fc.array(fc.record({ turns: turns(1), value: junk }), { minLength: 1, maxLength: 2 }),
  fc.array(fc.record({ turns: turns(8), value: number, numbersOnly: fc.constant(true) }), {
    minLength: 1,
    maxLength: 6,
  }),
);

/** The value with the changes made, and where they fell. */
export function changed(original, changes) {
  const places: string[] = [];
  const change = (node, [turn, ...turns], edit, path) => {
    const keys = typeof node === "object" && node !== null ? Object.keys(node) : [];
    if (turn === undefined || !keys.length) {
      const { value, numbersOnly } = edit;
      if (numbersOnly && typeof node !== "number") return node;
      places.push(`${path} = ${typeof value === "number" ? value : JSON.stringify(value)}`);
      return value;
    }
    const key = keys[turn % keys.length], inner = change(node[key], turns, edit, `${path}.${key}`);
    if (!Array.isArray(node)) return { ...node, [key]: inner };
    return inner === undefined ? node.toSpliced(+key, 1) : node.with(+key, inner);
  };
  return { value: changes.reduce((node, edit) => change(node, edit.turns, edit, ""), original), places };
}

const star = fc.array(between(3, 22), { minLength: 3, maxLength: 14 }).map((radii) =>
  radii.map((radius, i) => [Math.cos, Math.sin].map((wave) => radius * wave(2 * Math.PI * i / radii.length)))
);

// Wings of different depths side by side, with slivers among them.
const skyline = fc.array(fc.tuple(fc.oneof(between(0.01, 1), between(2, 16), between(2, 16)), between(2, 24)), {
  minLength: 1,
  maxLength: 5,
}).map((wings) => {
  let x = 0;
  return [[0, 0], ...wings.flatMap(([width, depth]) => [[x, depth], [x += width, depth]]), [x, 0]];
});

const scribble = fc.array(fc.tuple(between(0, 30, 1), between(0, 30, 1)), { minLength: 3, maxLength: 7 });

/** Outlines in metres: jagged, stepped or tangled, sheared, turned, and some with a hole anywhere. */
export const outline = fc.record({
  ring: fc.oneof(star, skyline, skyline, scribble),
  shear: fc.oneof(fc.constant(0), between(-0.6, 0.6)),
  angle: fc.oneof(fc.constant(0), between(0, 6.28)),
  hole: fc.option(fc.tuple(between(-5, 15), between(-5, 15), between(0.1, 9), between(0.1, 9)), { freq: 2 }),
}).map(({ ring, shear, angle, hole }) => {
  const cos = Math.cos(angle), sin = Math.sin(angle);
  const placed = (ring) =>
    ring.map(([x, y]) => [x + shear * y, y]).map(([x, y]) =>
      [x * cos - y * sin, x * sin + y * cos].map((n) => +n.toFixed(3))
    );
  const [x, y, width, depth] = hole ?? [];
  return {
    outer: placed(ring),
    holes: hole ? [placed([[x, y], [x + width, y], [x + width, y + depth], [x, y + depth]])] : [],
  };
});

// Values that the schema allows, with its bounds among them.
function allowed(schema) {
  return fc.oneof(
    ...alternativesOf(schema).map((one) => {
      const { def, values } = one._zod;
      if (values) return fc.constantFrom(...values);
      if (one instanceof z.ZodNumber) {
        const min = Math.max(one.minValue ?? -50, -50), max = Math.min(one.maxValue ?? 50, min + 200);
        return fc.oneof(fc.constantFrom(min, max), between(min, max, one.format ? 1 : 0.01));
      }
      if (def.type === "boolean") return fc.boolean();
      if (def.type === "array") return fc.array(allowed(def.element), { minLength: 1, maxLength: 3 });
      if (def.type === "tuple") return fc.tuple(...def.items.map(allowed));
      if (def.type === "record") {
        return fc.dictionary(allowed(def.keyType), allowed(def.valueType), { maxKeys: 2, noNullPrototype: true });
      }
      return def.type === "object"
        ? someOf(def.shape)
        : fc.constantFrom("bed", "chair", "window", "concrete", "__proto__");
    }),
  );
}

// The fields that must be there, and one or two of the others.
function someOf(shape) {
  const [needed, others] = [true, false].map((must) =>
    Object.keys(shape).filter((key) => !shape[key]._zod.optin === must)
  );
  const fields = Object.fromEntries(Object.entries(shape).map(([key, field]) => [key, allowed(field)]));
  return fc.subarray(others, { minLength: Math.min(1, others.length), maxLength: Math.min(2, others.length) }).chain((
    keys,
  ) => fc.record(Object.fromEntries([...needed, ...keys].map((key) => [key, fields[key]])), { noNullPrototype: true }));
}

const groups = (...keys: string[]) => someOf(Object.fromEntries(keys.map((key) => [key, optionsSchema.shape[key]])));
const SHARED = ["doors", "windows", "climate", "air", "furniture"];
const kind = (fixed, rest) => rest.map((options) => ({ ...fixed, ...options }));
const plate = [[0, 0], [24, 0], [24, 14], [0, 14]];
const hall = { volume: { shape: "box", centre: [0, 0, 2], size: [12, 8, 4] } };

/** Options from all over the schema's ranges, for buildings that are quick to make. */
export const options = fc.tuple(
  fc.record({ seed: fc.nat(), router: fc.constantFrom(...ROUTER_NAMES) }),
  fc.oneof(
    { weight: 6, arbitrary: kind({ type: "house" }, groups("house", ...SHARED)) },
    { weight: 2, arbitrary: kind({ type: "office", storeys: 1 }, groups("plan", ...SHARED)) },
    { weight: 2, arbitrary: kind({ type: "apartments", storeys: 2, footprint: plate }, groups("plan", ...SHARED)) },
    { weight: 1, arbitrary: kind({ type: "factory", factory: { length: 14, width: 10 } }, groups("ducts", ...SHARED)) },
    { weight: 1, arbitrary: kind({ region: hall }, groups("ducts", "region")) },
  ),
).map(([first, rest]) => forItsType({ ...first, ...rest }));

// An option of another type would be refused, and the rest would never be built.
function forItsType(given) {
  try {
    return JSON.parse(JSON.stringify(without(given, strayOptions(parseOptions(given)))));
  } catch {
    return given;
  }
}

/** A planner on an outline. */
export const plans = fc.record({
  type: fc.constantFrom("house", "house", "apartments", "office", "tower", undefined),
  storeys: fc.integer({ min: 1, max: 3 }),
  seed: fc.nat(99),
  footprint: outline,
}, { noNullPrototype: true });
