import type * as Three from "three";
import type { OrbitControls } from "three/addons/controls/OrbitControls.js";
import type { Vec3 } from "../../../geometry/vec3.ts";
import type { SceneElement, SceneFault, ViewerScene } from "../scene.ts";
import type { writeDetails } from "./details.ts";
import type { createDom, PageEvent, PageWindow } from "./dom.ts";
import type { createLabels } from "./labels.ts";
import type { createModel } from "./model.ts";
import type { Look, Picture, PicturedBody, pictureOf } from "./picture.ts";
import type { createStage, Stage } from "./stage.ts";
import type { createTree } from "./tree.ts";
import type { createWalk } from "./walk.ts";

/** How the page opens. */
export interface FirstView {
  readonly title: string;
  readonly subtitle: string;
  readonly look: Look;
  /** The direction from the building to the eye. */
  readonly eye: Vec3;
}

/** The functions that the page is given as source text. */
export interface Modules {
  readonly createDom: typeof createDom;
  readonly createLabels: typeof createLabels;
  readonly createModel: typeof createModel;
  readonly createStage: typeof createStage;
  readonly createTree: typeof createTree;
  readonly createWalk: typeof createWalk;
  readonly pictureOf: typeof pictureOf;
  readonly writeDetails: typeof writeDetails;
}

/** Holds what the user has asked to see, and joins the page's controls to it. */
export function startViewer(
  three: typeof Three,
  Orbit: typeof OrbitControls,
  window: PageWindow,
  modules: Modules,
  scene: ViewerScene,
  first: FirstView,
): void {
  const DRAG = 4; // Pixels that the pointer may move in a click.
  const STEEP = 0.97; // The sine of a view so steep that far walls would only hide what is beside them.
  const WHOLE_PATH = 25; // m. A fault's path is framed with it, unless it spans more.
  const TOP = [0, -1e-4, 1];
  const dom = modules.createDom(window);
  const { byId } = dom;
  const model = modules.createModel(three, scene);
  let stage: Stage;
  try {
    stage = modules.createStage(three, Orbit, dom, model, scene.colours.background);
  } catch {
    byId("notice").textContent = "This viewer needs WebGL 2, which this browser lacks or has switched off. " +
      "Switch on hardware acceleration in its settings, or open the file in another browser.";
    return;
  }
  const byElementId = new Map(scene.elements.toReversed().map((element) => [element.id, element]));
  const hidden = new Set<SceneElement>();
  let look: Look = { ...first.look, hidden };
  let picture: Picture;
  let parallel = false;

  const unit = (): SceneElement | undefined =>
    [...picture.path].filter((id) => scene.parts[id].mover && id !== look.chosen?.id)
      .map((id) => byElementId.get(id)).at(-1);
  const show = (changes: Partial<Look> = {}): void => {
    look = { ...look, ..."chosen" in changes && { fault: undefined, followed: undefined }, ...changes };
    picture = modules.pictureOf(scene, look);
    model.show(picture.drawn, look.colour === "material");
    setLabels(picture, look.fault);
    modules.writeDetails(dom, scene, look, picture, unit());
    byId("storey").value = String(look.storey ?? "");
    byId("walk").ariaPressed = String(!!look.walking);
    byId("parallel").ariaPressed = String(parallel && !look.walking);
    byId("pad").hidden = !look.walking;
    window.document.body.dataset.mode = look.walking ? "walk" : "orbit";
    tickTree();
    stage.setLens(look.walking ? "walk" : parallel ? "orthographic" : "perspective");
  };

  const endWalk = (): void => {
    if (!look.walking) return;
    walk.stop();
    stage.lookFrom(first.eye);
    show({ walking: false });
  };
  const frame = (test?: (drawn: PicturedBody) => boolean): void => {
    endWalk();
    stage.frame(model.corners(test));
  };
  const fitAll = (): void => frame();
  // Above the first floor, the storeys below may run out of the picture, or a tower's rooms would be specks.
  const fitStorey = (): void =>
    frame(({ element }) => !!element.part || element.storey >= (look.storey! > 1 ? look.storey! : -Infinity));
  const lookFrom = (direction: readonly number[], flat: boolean): void => {
    endWalk();
    parallel = flat;
    stage.lookFrom(direction);
    show();
    if (direction[2]) fitStorey();
    else fitAll();
  };
  const startWalk = (): void => {
    const { chosen, storey = Math.max(0, scene.storeys[0].level) } = look;
    const rooms = scene.elements.filter((own) => own.room?.tint && own.storey === storey)
      .sort((a, b) => b.room!.area - a.room!.area);
    const room = chosen?.room ? chosen : rooms.find(({ id }) => id === chosen?.space) ?? rooms[0];
    const { level, elevation } = scene.storeys.find(({ level }) => level === (room?.storey ?? storey)) ??
      scene.storeys[0];
    const middle = new three.Box3().setFromPoints(model.corners()).getCenter(new three.Vector3());
    byId("cut").value = "";
    cut();
    show({ storey: level, walking: true, ...chosen?.room && { chosen: undefined } });
    walk.start(room?.room?.at ?? [middle.x, middle.y, elevation]);
  };

  // The storey changes only if the element would be out of sight without that.
  const storeyFor = (element: SceneElement | undefined, level: number): number | undefined => {
    if (look.storey === undefined && (look.seeThrough || look.only)) return undefined;
    const here = scene.parts[element?.part ?? ""]?.levels.includes(look.storey!);
    return here || !scene.storeys.some((storey) => storey.level === level) ? look.storey : level;
  };
  const choose = (chosen?: SceneElement): void => show({ chosen });
  const zoom = (): void => {
    const { chosen, fault } = look;
    if (!fault) return frame(({ element }) => element.id === (chosen ?? element).id);
    endWalk();
    const at = new three.Vector3(...fault.at);
    const isNear = (point: Three.Vector3): boolean => point.distanceTo(at) < WHOLE_PATH;
    const culprits = model.corners(({ element }) => fault.ids.includes(element.id)).filter(isNear);
    const path = model.corners(({ element }) => picture.path.has(element.id));
    stage.frame([at, ...culprits, ...path.every(isNear) ? path : []]);
  };
  const goTo = (chosen: SceneElement | undefined, fault?: SceneFault, followed?: string): void => {
    endWalk();
    byId("cut").value = "";
    cut();
    show({ chosen, fault, followed, storey: storeyFor(chosen, (fault ?? chosen)!.storey) });
    zoom();
  };
  const goToFault = (fault: SceneFault): void => goTo(byElementId.get(fault.ids[0]), fault);
  const isolate = (elements: readonly SceneElement[]): void => {
    endWalk();
    const [{ storey }] = elements;
    if (!elements.some((element) => !hidden.has(element))) { for (const element of elements) hidden.delete(element); }
    const oneStorey = elements.every((element) => element.storey === storey);
    show({ only: new Set(elements), storey: oneStorey ? storey : undefined, chosen: undefined });
    frame(({ element }) => look.only!.has(element));
  };
  const setVisible = (elements: readonly SceneElement[], visible: boolean): void => {
    for (const element of elements) hidden[visible ? "delete" : "add"](element);
    const only = look.only && visible ? new Set([...look.only, ...elements]) : look.only;
    show({ only, ...hidden.has(look.chosen!) && { chosen: undefined } });
  };
  const showAll = (): void => {
    hidden.clear();
    show({ only: undefined });
  };
  const withChosen = (): SceneElement[] => scene.elements.filter(({ id }) => id === look.chosen?.id);
  const cut = (): void => {
    const axis = "xyz".indexOf(byId("cut").value || "none");
    byId("cut-at").hidden = axis < 0;
    stage.redraw();
    if (axis < 0) return model.cut();
    // The half that is kept lies away from the eye.
    const { min, max } = extent ??= new three.Box3().setFromPoints(model.corners());
    const sign = Math.sign(stage.eye.getWorldDirection(new three.Vector3()).getComponent(axis)) || 1;
    const normal = new three.Vector3().setComponent(axis, sign);
    model.cut(new three.Plane().setFromNormalAndCoplanarPoint(normal, min.clone().lerp(max, +byId("cut-at").value)));
  };
  let extent: Three.Box3 | undefined;
  const newCut = (): void => {
    extent = undefined;
    cut();
  };

  // The eye's direction is rounded to an eighth of a turn, so that orbiting seldom changes what is drawn.
  stage.beforeDraw(() => {
    if (look.storey === undefined || look.walking) return;
    const { x, y, z } = stage.eye.getWorldDirection(new three.Vector3());
    const angle = Math.round(Math.atan2(-y, -x) / (Math.PI / 4)) * Math.PI / 4;
    const eye = -z > STEEP ? [0, 0] as const : [Math.cos(angle), Math.sin(angle)] as const;
    if (Math.hypot(eye[0] - look.eye[0], eye[1] - look.eye[1]) > 0.1) show({ eye });
  });
  const setLabels = modules.createLabels(dom, stage, goToFault);
  const isVisible = (element: SceneElement): boolean => !hidden.has(element) && (look.only?.has(element) ?? true);
  const tickTree = modules.createTree(dom, scene, { goTo, goToFault, setVisible, isolate, isVisible });
  const walk = modules.createWalk(three, dom, model, stage, (height) => {
    const storey = scene.storeys.findLast(({ elevation }) => elevation < height + 0.5)?.level ?? look.storey;
    if (storey !== look.storey) show({ storey });
  });

  const clicks: Record<string, () => void> = {
    "fit": fitAll,
    "home": () => lookFrom(first.eye, false),
    "top": () => lookFrom(TOP, true),
    "front": () => lookFrom([0, -1, 0], true),
    "side": () => lookFrom([1, 0, 0], true),
    "parallel": () => {
      parallel = !parallel || !!look.walking;
      if (look.walking) fitStorey();
      show();
    },
    "walk": () => look.walking ? fitStorey() : startWalk(),
    "show-all": showAll,
    "zoom": zoom,
    "to-path": () => frame(({ element }) => picture.path.has(element.id)),
    "to-unit": () => goTo(unit(), undefined, look.fault?.nearest ?? look.chosen?.part),
    "hide": () => setVisible(withChosen(), false),
    "isolate": () =>
      isolate(picture.path.size > 1 ? scene.elements.filter(({ id }) => picture.path.has(id)) : withChosen()),
    "close": () => choose(),
  };
  for (const [id, onClick] of Object.entries(clicks)) byId(id).addEventListener("click", onClick);
  byId("storey").addEventListener("change", () => {
    const { value } = byId("storey");
    show({ storey: value ? Number(value) : undefined, chosen: undefined });
    newCut();
    if (look.walking && value) startWalk();
    else fitStorey();
  });
  byId("colour").addEventListener("change", () => show({ colour: byId("colour").value }));
  byId("see-through").addEventListener("change", () => show({ seeThrough: byId("see-through").checked }));
  byId("cut").addEventListener("change", newCut);
  byId("cut-at").addEventListener("input", cut);

  let pressed: PageEvent | undefined;
  byId("view").addEventListener("pointerdown", (event) => pressed = event);
  byId("view").addEventListener("click", ({ offsetX, offsetY }) => {
    if (pressed && Math.hypot(offsetX - pressed.offsetX, offsetY - pressed.offsetY) > DRAG) return;
    choose(model.pick(stage.rayAt(offsetX, offsetY)));
  });
  byId("view").addEventListener("dblclick", () => look.walking || zoom());
  const keys: Record<string, () => void> = {
    escape: () => look.walking && !look.chosen ? fitStorey() : choose(),
    f: zoom,
    h: clicks.hide,
  };
  window.addEventListener("keydown", ({ key, target, ctrlKey, metaKey }) => {
    const typing = target.type === "search" || target.tagName === "SELECT";
    if (!ctrlKey && !metaKey && (!typing || key === "Escape")) keys[key.toLowerCase()]?.();
  });

  byId("notice").hidden = true;
  lookFrom(first.eye, false);
}
