import type * as Three from "three";
import type { Dom, PageEvent } from "./dom.ts";
import type { Model } from "./model.ts";
import type { PicturedBody } from "./picture.ts";
import type { Stage } from "./stage.ts";

/** A walk through the building at eye level. */
export interface Walkthrough {
  /** Stands on a point of a floor, and faces the longest view from there. */
  start(at: readonly number[]): void;
  stop(): void;
}

/** Walks by keys, wheel or buttons, and looks by dragging. Walls stop it, and it follows stairs. */
export function createWalk(
  three: typeof Three,
  { window, byId }: Dom,
  model: Model,
  { eye, redraw }: Stage,
  onStep: (floorHeight: number) => void,
): Walkthrough {
  const EYE_HEIGHT = 1.6; // m
  const HEADROOM = 2.4; // m
  const HIGHEST_STEP = 0.45; // m up, and twice that down.
  const BODY = 0.25; // m kept from a wall.
  const SPEED = 2.2; // m/s
  const TURN_SPEED = 1.8; // rad/s
  const STRIDE = 0.2; // m, the longest move between two looks at the floor.
  const DRAG_TURN = 0.004; // rad a pixel.
  const LONGEST_FRAME = 0.25; // s
  // Forward, to the right, and a turn to the left.
  const MOVES: Record<string, readonly [number, number, number]> = {
    w: [1, 0, 0],
    arrowup: [1, 0, 0],
    s: [-1, 0, 0],
    arrowdown: [-1, 0, 0],
    a: [0, -1, 0],
    d: [0, 1, 0],
    arrowleft: [0, 0, 1],
    arrowright: [0, 0, -1],
  };
  const held = new Set<string>();
  let walking = false;
  let running = false;
  let heading = 0;
  let pitch = 0;
  let dragged: readonly [number, number] | undefined;

  const level = (angle: number): Three.Vector3 => new three.Vector3(Math.cos(angle), Math.sin(angle), 0);
  const clearFor = (from: Three.Vector3, direction: Three.Vector3, test: (drawn: PicturedBody) => boolean): number =>
    model.hits(new three.Raycaster(from, direction), test)[0]?.distance ?? Infinity;
  const down = new three.Vector3(0, 0, -1);
  const isStair = ({ element }: PicturedBody): boolean => element.category === "stairs";
  const isWall = ({ element }: PicturedBody): boolean => ["walls", "windows", "stairs"].includes(element.category);
  const isFloor = (drawn: PicturedBody): boolean => drawn.element.role === "slab" || isStair(drawn);
  const aim = (): void => {
    eye.lookAt(level(heading).setZ(Math.tan(pitch)).add(eye.position));
    redraw();
  };
  const stride = (direction: Three.Vector3, length: number): void => {
    if (clearFor(eye.position, direction, isWall) < length + BODY) return;
    const knee = eye.position.clone().addScaledVector(direction, length);
    knee.z += HIGHEST_STEP - EYE_HEIGHT;
    const drop = clearFor(knee, down, isFloor);
    // Outdoors there may be no ground, and the walk stays level. It does not step into a well.
    if (drop > 3 * HIGHEST_STEP && drop < Infinity) return;
    eye.position.set(knee.x, knee.y, drop < Infinity ? knee.z - drop + EYE_HEIGHT : eye.position.z);
    onStep(eye.position.z - EYE_HEIGHT);
  };
  const go = (forward: number, right: number): void => {
    const move = level(heading).multiplyScalar(forward);
    move.addScaledVector(level(heading - Math.PI / 2), right);
    const strides = Math.ceil(move.length() / STRIDE);
    for (let i = 0; i < strides; i++) {
      // Each axis is tried alone, so that one slides along a wall.
      if (move.x) stride(new three.Vector3(Math.sign(move.x), 0, 0), Math.abs(move.x) / strides);
      if (move.y) stride(new three.Vector3(0, Math.sign(move.y), 0), Math.abs(move.y) / strides);
    }
    aim();
  };
  const advance = (seconds: number): void => {
    const [forward, right, turn] = [0, 1, 2].map((i) => [...held].reduce((sum, key) => sum + MOVES[key][i], 0));
    heading += turn * TURN_SPEED * seconds;
    go(forward * SPEED * seconds, right * SPEED * seconds);
  };
  const run = (before?: number): void => {
    running = held.size > 0;
    if (!running) return;
    window.requestAnimationFrame((now) => {
      advance(Math.min(LONGEST_FRAME, (now - (before ?? now)) / 1000));
      run(now);
    });
  };
  const press = (key: string, event: PageEvent): void => {
    if (!walking || !Object.hasOwn(MOVES, key) || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    if (held.has(key)) return;
    held.add(key);
    // A tap that ends before the next frame still takes a step.
    advance(STRIDE / SPEED / 2);
    if (!running) run();
  };

  window.addEventListener("keydown", (event) => {
    if (!["INPUT", "SELECT"].includes(event.target.tagName)) press(event.key.toLowerCase(), event);
  });
  window.addEventListener("keyup", ({ key }) => held.delete(key.toLowerCase()));
  byId("pad").addEventListener("pointerdown", (event) => press(event.target.dataset.key, event));
  const canvas = byId("view");
  canvas.addEventListener("pointerdown", ({ offsetX, offsetY }) => dragged = [offsetX, offsetY]);
  canvas.addEventListener("pointermove", ({ offsetX, offsetY }) => {
    if (!walking || !dragged) return;
    heading += (offsetX - dragged[0]) * DRAG_TURN;
    pitch = three.MathUtils.clamp(pitch + (offsetY - dragged[1]) * DRAG_TURN, -1.4, 1.4);
    dragged = [offsetX, offsetY];
    aim();
  });
  canvas.addEventListener("wheel", (event) => {
    if (!walking) return;
    event.preventDefault();
    go(-2 * STRIDE * Math.sign(event.deltaY), 0);
  });
  for (const type of ["pointerup", "pointercancel"]) window.addEventListener(type, () => dragged = undefined);
  for (const type of ["pointerup", "pointerleave"]) byId("pad").addEventListener(type, () => held.clear());
  window.addEventListener("blur", () => held.clear());

  return {
    start([x, y, z]) {
      walking = true;
      // The middle of a stair's room is part of the way up the stair.
      const tread = clearFor(new three.Vector3(x, y, z + HEADROOM), down, isStair);
      eye.position.set(x, y, z + EYE_HEIGHT + Math.max(0, HEADROOM - tread));
      const views = Array.from({ length: 8 }, (_, i) => i * Math.PI / 4)
        .map((angle) => ({ angle, depth: clearFor(eye.position, level(angle), isWall) }));
      heading = views.reduce((best, view) => view.depth > best.depth && view.depth < Infinity ? view : best).angle;
      pitch = 0;
      aim();
    },
    stop() {
      walking = false;
      held.clear();
    },
  };
}
