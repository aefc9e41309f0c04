import assert from "node:assert/strict";
import { addWindows, check, generate } from "../../mod.ts";

const windowsOf = ({ openings }) => openings.filter(({ kind }) => kind === "window");
const skippedRows = ({ skipped }) => skipped.filter(({ what }) => what === "row of windows");
const rewindowed = (building, windows) => addWindows({ ...building, options: { ...building.options, windows } });
const roomsWithWindows = (building) =>
  new Set(windowsOf(building).map(({ wall }) => building.walls.find(({ id }) => id === wall).left));

Deno.test("no pier gives the windows of the thinnest pier, each that much wider", () => {
  for (const seed of [1, 2, 7]) {
    const [none, thin] = [0, 0.01].map((pier) => generate({ seed, windows: { pier } }));
    const widths = (building, more) => windowsOf(building).map(({ width }) => (width + more).toFixed(6));
    assert.deepEqual(widths(none, 0), widths(thin, 0.01));
    assert.deepEqual(check(none).faults.filter(({ area }) => area === "architecture"), []);
  }
});

Deno.test("narrow bays get narrow windows, with wall between them", () => {
  const office = generate({ type: "office", storeys: 1 });
  const narrow = rewindowed(office, { bay: 1 });
  assert.ok(windowsOf(narrow).length > 2 * windowsOf(rewindowed(office, { bay: 3 })).length);
  assert.ok(windowsOf(narrow).every(({ width }) => width >= 0.3 && width <= 0.7 + 1e-9));
});

Deno.test("each room that the options leave without windows is listed, on every storey, until they are mended", () => {
  const office = generate({ type: "office", storeys: 3 });
  assert.deepEqual(skippedRows(office), []);
  for (const [windows, reason] of [[{ height: 5 }, /windows\.height.*ceiling/], [{ pier: 20 }, /windows\.pier/]]) {
    const blind = rewindowed(office, windows);
    assert.deepEqual(windowsOf(blind), []);
    assert.deepEqual(new Set(skippedRows(blind).map(({ space }) => space)), roomsWithWindows(office));
    for (const row of skippedRows(blind)) assert.match(row.reason, reason);
    assert.deepEqual(skippedRows(rewindowed(blind, {})), []);
  }
});
