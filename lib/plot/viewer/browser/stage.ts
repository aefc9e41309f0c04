import type * as Three from "three";
import type { OrbitControls } from "three/addons/controls/OrbitControls.js";
import type { PageEvent, PageWindow } from "./dom.ts";

/** The camera, the lights and the canvas. */
export interface Stage {
  /** Draws once, before the next repaint. Nothing is drawn while nothing changes. */
  redraw(): void;
  /** Moves the camera, without turning it, so that a box fills the view. */
  frame(box: Three.Box3): void;
  /** Hides what lies behind a plane, or nothing. */
  cut(plane?: Three.Plane): void;
  /** The ray through a point of the canvas. */
  rayAt(event: PageEvent): Three.Raycaster;
}

/** Sets a group on a stage with z up, on the page's canvas. */
export function createStage(
  three: typeof Three,
  Orbit: typeof OrbitControls,
  window: PageWindow,
  group: Three.Group,
): Stage {
  const FIELD = 30, NEAREST = 10, FILL = 0.97; // Degrees, metres, and the share of the view that a framed box takes.
  const canvas = window.document.getElementById("view"), camera = new three.PerspectiveCamera(FIELD);
  const renderer = new three.WebGLRenderer({ canvas: canvas as never, antialias: true });
  const sun = new three.DirectionalLight("#ffffff", 1.5), sky = new three.HemisphereLight("#ffffff", "#8d8a84", 2);
  const world = new three.Scene().add(group, sun, sky);
  world.background = new three.Color("#ffffff");
  sun.position.set(-0.3, -0.8, 1);
  sky.position.set(0, 0, 1);
  camera.up.set(0, 0, 1);
  camera.position.set(1.05, -1.85, 1.15);
  const controls = new Orbit(camera, canvas as never);
  controls.zoomToCursor = true;

  let waiting = false;
  const redraw = (): void => {
    if (waiting) return;
    waiting = true;
    window.requestAnimationFrame(() => {
      waiting = false;
      const distance = controls.getDistance();
      [camera.near, camera.far] = [distance / 50, distance * 5 + 1000];
      camera.updateProjectionMatrix();
      renderer.render(world, camera);
      canvas.dataset.drawCalls = String(renderer.info.render.calls);
    });
  };
  const resize = (): void => {
    renderer.setPixelRatio(window.devicePixelRatio);
    renderer.setSize(canvas.clientWidth, canvas.clientHeight, false);
    camera.aspect = canvas.clientWidth / canvas.clientHeight || 1;
    redraw();
  };
  controls.addEventListener("change", redraw);
  window.addEventListener("resize", resize);
  resize();

  return {
    redraw,
    frame(box) {
      if (box.isEmpty()) return;
      const center = box.getCenter(new three.Vector3()), slope = FILL * Math.tan(FIELD * Math.PI / 360);
      const toView = camera.quaternion.clone().invert(), half = box.getSize(new three.Vector3()).divideScalar(2);
      const distances = [0, 1, 2, 3, 4, 5, 6, 7].map((corner) => {
        const signs = new three.Vector3(corner & 1 ? 1 : -1, corner & 2 ? 1 : -1, corner & 4 ? 1 : -1);
        const { x, y, z } = signs.multiply(half).applyQuaternion(toView);
        return z + Math.max(Math.abs(x) / camera.aspect, Math.abs(y)) / slope;
      });
      camera.position.sub(controls.target).setLength(Math.max(NEAREST, ...distances)).add(center);
      controls.target.copy(center);
      controls.update();
    },
    cut(plane) {
      renderer.clippingPlanes = plane ? [plane] : [];
      redraw();
    },
    rayAt({ offsetX, offsetY }) {
      const raycaster = new three.Raycaster(), { clientWidth, clientHeight } = canvas;
      raycaster.setFromCamera(new three.Vector2(2 * offsetX / clientWidth - 1, 1 - 2 * offsetY / clientHeight), camera);
      return raycaster;
    },
  };
}
