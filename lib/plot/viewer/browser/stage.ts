import type * as Three from "three";
import type { OrbitControls } from "three/addons/controls/OrbitControls.js";
import type { Dom } from "./dom.ts";
import type { Model } from "./model.ts";

/** The camera and the canvas. */
export interface Stage {
  /** Where the eye is and how it is turned. */
  readonly eye: Three.PerspectiveCamera;
  /** Draws once, before the next repaint. Nothing is drawn while nothing changes. */
  redraw(): void;
  /** Calls a function before each drawing. */
  beforeDraw(listener: () => void): void;
  /** Moves the eye, without turning it, so that some points fill the view. */
  frame(points: readonly Three.Vector3[]): void;
  /** Turns to look from a direction. */
  lookFrom(direction: readonly number[]): void;
  /** With `walk`, the view is wide and the pointer no longer orbits. */
  setLens(lens: "perspective" | "orthographic" | "walk"): void;
  /** The ray through a pixel of the canvas. */
  rayAt(x: number, y: number): Three.Raycaster;
  /** The pixel of the canvas at which a point shows, unless it is out of view. */
  pixelOf(point: readonly number[]): [number, number] | undefined;
  /** The scale of the picture at a point. */
  pixelsPerMetre(point: readonly number[]): number;
}

/** Sets a model on a stage with z up, on the page's canvas. It throws where there is no WebGL 2. */
export function createStage(
  three: typeof Three,
  Orbit: typeof OrbitControls,
  { window, byId }: Dom,
  model: Model,
  background: string,
): Stage {
  const FIELD = 30; // Degrees.
  const WALK_FIELD = 65; // Degrees.
  const NEAREST = 16; // m from what is framed, so that a vent shows with its room.
  const BORDER = [30, 48]; // Pixels left free at each side, and at the top and bottom, where the buttons and key lie.
  const MOST_PIXEL_RATIO = 2;
  const canvas = byId("view");
  const renderer = new three.WebGLRenderer({ canvas: canvas as never, antialias: true });
  renderer.autoClear = renderer.info.autoReset = false;
  const eye = new three.PerspectiveCamera(FIELD);
  eye.up.set(0, 0, 1);
  eye.position.set(0, -1, 1);
  const controls = new Orbit(eye, canvas as never);
  controls.zoomToCursor = true;
  const parallel = new three.OrthographicCamera();
  const slope = Math.tan(FIELD * Math.PI / 360);
  const listeners: (() => void)[] = [];
  let lens = "perspective";

  // The controls always move the perspective eye. The orthographic camera sees as much at the point of the orbit.
  const camera = (): Three.Camera => {
    const distance = controls.getDistance();
    const walking = lens === "walk";
    eye.aspect = canvas.clientWidth / canvas.clientHeight || 1;
    Object.assign(eye, { fov: walking ? WALK_FIELD : FIELD, near: walking ? 0.1 : distance / 50 });
    eye.far = distance * 5 + 1000;
    eye.updateProjectionMatrix();
    eye.updateMatrixWorld();
    if (lens !== "orthographic") return eye;
    const top = distance * slope;
    const right = top * eye.aspect;
    Object.assign(parallel, { top, bottom: -top, right, left: -right, near: 0, far: 2 * eye.far });
    // It stands well back, so that zooming in cuts nothing away.
    parallel.quaternion.copy(eye.quaternion);
    parallel.position.copy(eye.position);
    parallel.translateZ(eye.far / 2).updateMatrixWorld();
    parallel.updateProjectionMatrix();
    return parallel;
  };
  let waiting = false;
  let seeing = camera();
  const redraw = (): void => {
    if (waiting) return;
    waiting = true;
    window.requestAnimationFrame(() => {
      seeing = camera();
      for (const listener of listeners) listener();
      waiting = false;
      renderer.info.reset();
      renderer.setClearColor(background);
      renderer.clear();
      model.render(renderer, seeing);
      canvas.dataset.drawCalls = String(renderer.info.render.calls);
    });
  };
  controls.addEventListener("change", redraw);
  canvas.addEventListener("webglcontextrestored", redraw);
  const resize = (): void => {
    const ratio = Math.min(MOST_PIXEL_RATIO, window.devicePixelRatio);
    renderer.setDrawingBufferSize(canvas.clientWidth, canvas.clientHeight, ratio);
    redraw();
  };
  new window.ResizeObserver(resize).observe(canvas);
  resize();

  return {
    eye,
    redraw,
    beforeDraw: (listener) => void listeners.push(listener),
    frame(points) {
      if (!points.length) return;
      const toView = eye.quaternion.clone().invert();
      const seen = points.map((point) => point.clone().applyQuaternion(toView));
      const centre = new three.Box3().setFromPoints(seen).getCenter(new three.Vector3());
      // A page that opens in a folded or hidden frame has no size yet.
      const size = [canvas.clientWidth || 640, canvas.clientHeight || 480];
      const [across, up] = size.map((pixels, i) => slope * Math.max(pixels - 2 * BORDER[i], pixels / 2) / size[1]);
      const distance = seen.reduce((most, point) => {
        const { x, y, z } = point.sub(centre);
        return Math.max(most, (lens === "orthographic" ? 0 : z) + Math.max(Math.abs(x) / across, Math.abs(y) / up));
      }, NEAREST);
      controls.target.copy(centre.applyQuaternion(eye.quaternion));
      eye.position.copy(controls.target);
      eye.translateZ(distance);
      controls.update();
      redraw();
    },
    lookFrom(direction) {
      eye.position.fromArray([...direction]).setLength(NEAREST).add(controls.target);
      controls.update();
    },
    setLens(next) {
      lens = next;
      controls.enabled = lens !== "walk";
      redraw();
    },
    rayAt(x, y) {
      const raycaster = new three.Raycaster();
      const at = new three.Vector2(2 * x / canvas.clientWidth - 1, 1 - 2 * y / canvas.clientHeight);
      raycaster.setFromCamera(at, camera());
      return raycaster;
    },
    pixelsPerMetre(point) {
      const distance = lens === "orthographic"
        ? controls.getDistance()
        : eye.position.distanceTo(new three.Vector3(...point));
      return canvas.clientHeight / (2 * slope * distance);
    },
    pixelOf(point) {
      const { x, y, z } = new three.Vector3(...point).project(seeing);
      if (Math.max(Math.abs(x), Math.abs(y), Math.abs(z)) > 1) return undefined;
      return [(x + 1) / 2 * canvas.clientWidth, (1 - y) / 2 * canvas.clientHeight];
    },
  };
}
