import assert from "node:assert/strict";
import { check } from "../../lib/check/check.ts";
import { growDucts } from "../../lib/air/grown/grow_ducts.ts";
import { generate } from "../../lib/generate/generate.ts";
import { along3, UP } from "../../lib/geometry/vec3.ts";
import { globalIdsOf } from "../../lib/io/ifc/global_id.ts";
import { inspectIfc } from "../../lib/io/ifc/inspect_ifc.ts";
import { toIfc } from "../../lib/io/ifc/to_ifc.ts";
import { type AirPart, isVent, MODULE_KINDS } from "../../lib/model/air.ts";
import type { Building } from "../../lib/model/building.ts";
import type { Report } from "../../lib/model/report.ts";
import { damaged } from "./damage.ts";
import { sample, SAMPLES, TYPES } from "./samples.ts";

const DAMAGES_EACH = 4;

const encode = (text: string) => new TextEncoder().encode(text);
const withParts = (building: Building, parts: AirPart[]) => ({ ...building, air: { ...building.air, parts } });

function verdictOf({ connected, airMovers, faults }: Omit<Report, "longestEgress">, idOf = (id: string) => id) {
  const stranded = faults.filter(({ cause }) => cause).map(({ ids, cause }) => `${idOf(ids[0])}: ${cause}`);
  return { connected, airMovers, stranded };
}

/** Asserts that a model and its IFC file strand the same vents for the same causes, and gives those. */
async function sameVerdict(building: Building, note?: string): Promise<string[]> {
  const bytes = encode(toIfc(building));
  const expected = verdictOf(check(building));
  const globalIds = globalIdsOf(building);
  const tags = new Map(building.air.parts.map(({ id }) => [globalIds.of(id), id]));
  assert.deepEqual(verdictOf(await inspectIfc(bytes), (id) => tags.get(id)!), expected, note);
  return expected.stranded;
}

TYPES.forEach((type, index) => {
  Deno.test(`a damaged ${type} and its IFC file have the same connected vents and causes`, async () => {
    let stranded = 0;
    for (let i = 0; i < DAMAGES_EACH; i++) {
      // Furniture takes most of the time to read, and stands clear of the ducts.
      const { building, done } = damaged({ ...sample(type), furniture: [] }, index * DAMAGES_EACH + i);
      stranded += (await sameVerdict(building, done)).length;
    }
    assert(stranded > 0);
  });
});

Deno.test("a missing duct leaves open ends in IFC, also in a file that calls them proper ends", async () => {
  const house = sample("house");
  const duct = house.air.parts.find(({ kind, system }) => kind === "segment" && system === "supply")!;
  const broken = withParts(house, house.air.parts.filter((part) => part !== duct));
  const { connected, vents } = check(broken);
  assert(connected < vents);
  const text = toIfc(broken);
  assert(!text.includes("'end'"));
  const allEnds = text.replace(/(IFCDISTRIBUTIONPORT\('.{22}',\$,'[^']*'),\$,\$/g, `$1,'${duct.id}','end'`);
  assert.notEqual(allEnds, text);
  for (const file of [text, allEnds]) {
    const found = await inspectIfc(encode(file));
    assert.deepEqual([found.connected, found.openEnds], [connected, 2]);
  }
});

Deno.test("the router's own cause, and a duct of the wrong system, come back from IFC", async () => {
  const house = sample("house");
  const vent = house.air.parts.filter(isVent).find(({ system }) => system === "supply")!;
  const unrouted = { cause: "walled in", blockedBy: [house.walls[0].id] };
  const lone = house.air.parts.filter(({ id }) => id !== vent.ports[0].joins)
    .map((part) => part === vent ? { ...vent, unrouted } : part);
  assert((await sameVerdict(withParts(house, lone))).includes(`${vent.id}: walled in`));
  const mixed = house.air.parts.map((part): AirPart =>
    part.id === vent.ports[0].joins ? { ...part, system: "return" } : part
  );
  assert((await sameVerdict(withParts(house, mixed))).includes(`${vent.id}: mixed-systems`));
});

Deno.test("a post that enters only the wrap of a fitting strands the same vents in IFC", async () => {
  const house = generate({ type: "house", seed: 2, storeys: 1, air: { plant: "attic", shape: "rectangular" } });
  const { storey, wrap, ports: [{ at, across, direction, section }] } = house.air.parts.find((part) =>
    part.kind === "elbow" && part.wrap && part.ports.every((port) => !port.direction[2] && !port.across[2])
  )!;
  const strandedWithGap = (gap: number) => {
    const from = along3(along3(at, direction, -0.005), across, section.width / 2 + wrap!.thickness + 0.005 + gap);
    const post = {
      id: "post",
      storey,
      kind: "post",
      from,
      to: along3(from, UP, 0.02),
      width: 0.01,
      depth: 0.01,
      material: "timber",
    } as const;
    return sameVerdict({ ...house, furniture: [], members: [...house.members, post] });
  };
  assert((await strandedWithGap(-0.02)).length > 0);
  assert.deepEqual(await strandedWithGap(0.01), []);
});

Deno.test("every kind of module and of unit passes air in IFC, and has the length that check gives it", async () => {
  const factory = sample("factory");
  const ducts = factory.air.parts.filter(({ kind, wrap }) => kind === "segment" && !wrap);
  const parts = factory.air.parts.map((part) => {
    const kind = part.kind === "airHandler" ? "heatRecovery" : MODULE_KINDS[ducts.indexOf(part)] ?? part.kind;
    return { ...part, kind } as AirPart;
  });
  const building = withParts(factory, parts);
  await sameVerdict(building);
  const found = await inspectIfc(encode(toIfc(building)));
  assert(found.connected > 0 && Math.abs(found.ductLength - check(building).ductLength) < 0.02);
});

Deno.test("a duct that another program has redrawn wider than its ports carries no air", async () => {
  const text = toIfc(sample("factory"));
  const wider = text.replace(/(IFCRECTANGLEPROFILEDEF\(.AREA.,\$,#\d+,)0\./g, "$11.");
  const { connected, vents, faults } = await inspectIfc(encode(wider));
  assert(connected < vents);
  assert(faults.some(({ message }) => message.endsWith("is not drawn as its ports describe it.")));
});

Deno.test("a vent on a cut trunk names the open end, though the trunk's far end is sound", async () => {
  const region = sample("region");
  const cuts = region.air.parts.filter(({ ports: [first] }) => first.joins === "region");
  const stranded = await sameVerdict(withParts(region, region.air.parts.filter((part) => !cuts.includes(part))));
  assert(stranded.length > 0 && stranded.every((line) => line.endsWith(": open-end")), stranded.join());
});

Deno.test("a region in which no duct fits is a fault with its reason, unless none was asked for", async () => {
  const tiny = growDucts({ region: { volume: { shape: "box", centre: [0, 0, 1], size: [0.1, 0.1, 0.1] } } });
  for (const { faults } of [check(tiny), await inspectIfc(encode(toIfc(tiny)))]) {
    assert.deepEqual(faults.map(({ kind }) => kind), ["no-ducts"]);
    assert(faults[0].message.includes(tiny.skipped[0].reason));
  }
  assert.deepEqual(check(growDucts({ region: SAMPLES.region.region, ducts: { trunks: { count: 0 } } })).faults, []);
});
