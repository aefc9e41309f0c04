import assert from "node:assert/strict";
import * as three from "three";
import { contains } from "../../lib/geometry/polygon.ts";
import { isVent } from "../../lib/model/air.ts";
import { viewerOf } from "../../lib/plot/to_html.ts";
import { createModel } from "../../lib/plot/viewer/browser/model.ts";
import { type Look, pictureOf } from "../../lib/plot/viewer/browser/picture.ts";
import { createWalk } from "../../lib/plot/viewer/browser/walk.ts";
import { type Building, check, generate } from "../../mod.ts";
import { house, withStrandedVent } from "./helpers.ts";

const tower = generate({ type: "tower", seed: 1, storeys: 6 });

function seen(building: Building, changes: Partial<Look> = {}) {
  const { scene, firstView } = viewerOf(building, {});
  const picture = pictureOf(scene, { ...firstView.look, ...changes });
  return { scene, ...picture, ids: new Set(picture.drawn.map(({ element }) => element.id)) };
}

Deno.test("the viewer opens on the top floor, with its inside walls cut, its rooms named and no roof", () => {
  const { drawn, rooms } = seen(house);
  const { elevation } = house.storeys.find(({ level }) => level === 1)!;
  const inner = drawn.filter(({ element: { category, storey, outside } }) =>
    category === "walls" && storey && !outside
  );
  assert.ok(inner.length > 5 && inner.every(({ top }) => top! > elevation + 1 && top! < elevation + 1.5));
  // The roofs of a garage and a porch stand beside the top floor, and stay.
  const main = house.roofs.filter(({ storey }) => storey === 2).map(({ id }) => id);
  assert.ok(main.length && drawn.every(({ element, pass }) => !main.includes(element.id) && pass !== "ghost"));
  assert.deepEqual(rooms.map(({ id }) => id), house.spaces.filter(({ storey }) => storey === 1).map(({ id }) => id));
  assert.equal(viewerOf(house, { open: 0 }).firstView.look.storey, 0);
  assert.throws(() => viewerOf(house, { open: 7 }), /Refusal: open takes "all" or a level from 0 to 2, but found 7/);
});

Deno.test("every element has properties, and a name and place that no other has", () => {
  for (const building of [house, tower, generate({ type: "factory", seed: 1 })]) {
    const { elements } = viewerOf(building, {}).scene;
    assert.equal(new Set(elements.map(({ name, place }) => `${name} ${place}`)).size, elements.length);
    assert.deepEqual(elements.filter(({ facts }) => !facts.length), []);
    assert.doesNotMatch(JSON.stringify(elements.map(({ facts, place }) => [facts, place])), /undefined|NaN/);
  }
});

Deno.test("an attic shows the vents that its ducts serve, with their drops and their faults", () => {
  const attic = generate({ type: "house", seed: 3, storeys: 2, air: { plant: "attic" } });
  const parts = new Map(attic.air.parts.map((part) => [part.id, part]));
  const served = attic.air.parts.filter(isVent).filter(({ storey, mount }) => storey === 1 && mount === "ceiling");
  assert.ok(served.length > 3);
  for (const storey of [1, 2]) {
    const { ids } = seen(attic, { storey });
    for (const vent of served) {
      let part = parts.get(vent.id)!;
      for (; part.storey === 1 && ids.has(part.id); part = parts.get(part.ports[0].joins!)!);
      assert.ok(part.storey === 2 && ids.has(part.id), `${part.id}, behind ${vent.id}, shows on level ${storey}`);
    }
  }
  const { vent, broken } = withStrandedVent(1);
  assert.ok(seen(broken, { storey: 2 }).faults.some(({ ids }) => ids[0] === vent.id));
});

Deno.test("a fault's vent is drawn over everything, and a path is lit from the nearest duct to the unit", () => {
  const { vent, broken } = withStrandedVent(0);
  const { scene, firstView } = viewerOf(broken, {});
  const fault = scene.faults[check(broken).faults.findIndex(({ ids }) => ids[0] === vent.id)];
  const chosen = scene.elements.find(({ id }) => id === vent.id);
  const { drawn, path } = pictureOf(scene, { ...firstView.look, storey: 0, chosen, fault });
  assert.ok(path.has(house.air.networks.find(({ id }) => id === vent.network)!.mover!));
  assert.deepEqual(
    new Set(drawn.filter(({ pass }) => pass === "focus").map(({ element }) => element)),
    new Set([chosen]),
  );
});

Deno.test("a colour scale ends just above the largest value that is shown", () => {
  const { scene, firstView } = viewerOf(tower, { colour: "flow" });
  const vents = tower.air.parts.filter(isVent).filter(({ storey, space }) => storey === 2 && space);
  const only = new Set(scene.elements.filter(({ id }) => vents.some((vent) => vent.id === id)));
  const endOf = (look: Partial<Look>) =>
    Number(pictureOf(scene, { ...firstView.look, ...look }).key.entries.at(-1)![0]);
  const largest = 1000 * Math.max(...vents.map(({ ports }) => ports[0].flow));
  const end = endOf({ storey: 2, only });
  assert.ok(end >= largest - 0.1 && end <= 1.5 * largest, `${end} for ${largest}`);
  assert.ok(endOf({ storey: undefined }) > end);
});

Deno.test("hidden hangers are not drawn", () => {
  const { scene, firstView } = viewerOf(tower, {});
  const hangers = new Set(scene.elements.filter(({ category }) => category === "hangers"));
  const count = (hidden?: Look["hidden"]) =>
    pictureOf(scene, { ...firstView.look, hidden }).drawn.filter(({ element }) => hangers.has(element)).length;
  assert.ok(count() > 0);
  assert.equal(count(hangers), 0);
});

Deno.test("a walk climbs a stair, and stops at the wall beyond it", () => {
  const building = Array.from({ length: 20 }, (_, seed) => seed).values()
    .map((seed) => generate({ type: "house", seed, storeys: 2 })).find(({ stairs }) => stairs[0].shape === "straight")!;
  const [{ start, direction }] = building.stairs.find(({ storey }) => storey === 0)!.flights;
  const { scene, drawn } = seen(building, { storey: 0, walking: true });
  const model = createModel(three, scene);
  model.show(drawn, false);
  const listeners = new Map();
  const target = { addEventListener: listeners.set.bind(listeners) };
  const eye = new three.PerspectiveCamera();
  eye.up.set(0, 0, 1);
  createWalk(three, { window: target, byId: () => target } as never, model, { eye, redraw() {} } as never, () => {})
    .start([start[0] - 0.2 * direction[0], start[1] - 0.2 * direction[1], 0]);
  assert.equal(eye.position.z, 1.6);

  // A drag of one pixel turns the view by 0.004 rad.
  const facing = eye.getWorldDirection(new three.Vector3());
  const turn = Math.atan2(direction[1], direction[0]) - Math.atan2(facing.y, facing.x);
  listeners.get("pointerdown")({ offsetX: 0, offsetY: 0 });
  listeners.get("pointermove")({ offsetX: turn / 0.004, offsetY: 0 });
  for (let step = 0; step < 80; step++) listeners.get("wheel")({ deltaY: -1, preventDefault() {} });
  const upstairs = building.storeys.find(({ level }) => level === 1)!;
  assert.ok(Math.abs(eye.position.z - upstairs.elevation - 1.6) < 0.03, `the eye is at ${eye.position.z} m`);
  assert.ok(contains(upstairs.outline, [eye.position.x, eye.position.y]), "32 m of walking ends indoors");
});
