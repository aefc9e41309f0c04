import type * as Three from "three";
import type { Scene } from "../scene.ts";
import type { PageElement, PageEvent, PageWindow } from "./dom.ts";
import type { Model } from "./model.ts";
import type { Stage } from "./stage.ts";

/** Joins the page's controls to the model. All names go in as text. */
export function wirePanel(three: typeof Three, window: PageWindow, scene: Scene, model: Model, stage: Stage): void {
  const DRAG = 4; // Pixels that the pointer may move in a click.
  const { document } = window, byId = (id: string): PageElement => document.getElementById(id);
  const make = (tag: string, textContent: string, value = ""): PageElement =>
    Object.assign(document.createElement(tag), { textContent, value });
  const elements = new Map(scene.elements.map((element) => [element.id, element]));
  let chosen: string | undefined, plane: Three.Plane | undefined, pressed: PageEvent | undefined;

  const storey = (): number | undefined => byId("storey").value ? Number(byId("storey").value) : undefined;
  const show = (): void => {
    const lit = new Set<string>(), colour = byId("colour").value, { title, entries } = scene.keys[colour];
    for (let id = chosen; id && !lit.has(id); id = scene.parts[id]?.parent) lit.add(id);
    const [seeThrough, furniture] = ["see-through", "furniture"].map((id) => byId(id).checked);
    model.show({ storey: storey(), colour, seeThrough, furniture, lit });
    const swatches = entries.map(([text, shade]) => {
      const swatch = make("span", text);
      swatch.style.borderColor = shade;
      return swatch;
    });
    byId("key").replaceChildren(make("b", title), ...swatches);
    stage.redraw();
  };
  const choose = (id?: string): void => {
    chosen = id;
    byId("details").hidden = id === undefined;
    if (id !== undefined) {
      const { title = elements.get(id)?.name ?? "", facts = [] } = scene.parts[id] ?? {};
      const faults = scene.faults.filter(({ ids }) => ids[0] === id).map(({ message }) => ["Fault", message]);
      byId("title").textContent = title;
      byId("facts").replaceChildren(
        ...[["Id", id], ...facts, ...faults].flatMap(([label, text]) => [make("dt", label), make("dd", text)]),
      );
    }
    show();
  };
  const cut = (): void => {
    const axis = "xyz".indexOf(byId("cut").value || "none"), { min, max } = model.bounds();
    byId("cut-at").hidden = axis < 0;
    // The half that is kept lies away from where the camera starts.
    const sign = axis === 1 ? 1 : -1, at = min.lerp(max, Number(byId("cut-at").value));
    plane = axis < 0
      ? undefined
      : new three.Plane().setFromNormalAndCoplanarPoint(new three.Vector3().setComponent(axis, sign), at);
    stage.cut(plane);
  };
  const enterStorey = (): void => {
    const here = (level: number): boolean => level === (storey() ?? level);
    const faults = scene.faults.flatMap((fault, i) =>
      here(fault.storey) ? [make("option", `Fault: ${fault.message}`, `fault ${i}`)] : []
    );
    const vents = Object.entries(scene.parts).filter(([id, { vent }]) => vent && here(elements.get(id)?.storey ?? NaN))
      .map(([id, { title, facts }]) =>
        make("option", `${facts[0][0] === "Room" ? facts[0][1] : "Outdoors"}: ${title}`, id)
      );
    byId("find").replaceChildren(make("option", faults.length ? "a fault or vent" : "a vent"));
    for (const option of [...faults, ...vents]) byId("find").append(option);
    choose();
    cut();
    stage.frame(model.bounds());
  };
  const find = (): void => {
    const [kind, index] = byId("find").value.split(" "),
      fault = kind === "fault" ? scene.faults[Number(index)] : undefined;
    choose(fault ? fault.ids[0] : kind || undefined);
    const at = fault && new three.Vector3(...fault.at);
    stage.frame(at ? new three.Box3(at, at) : model.bounds(({ id }) => id === (chosen ?? id)));
  };

  byId("storey").append(...scene.storeys.toReversed().map(({ name, level }) => make("option", name, String(level))));
  byId("storey").addEventListener("change", enterStorey);
  byId("find").addEventListener("change", find);
  for (const id of ["colour", "see-through", "furniture"]) byId(id).addEventListener("change", show);
  for (const id of ["cut", "cut-at"]) byId(id).addEventListener("input", cut);
  byId("view").addEventListener("pointerdown", (event) => pressed = event);
  byId("view").addEventListener("click", (event) => {
    if (pressed && Math.hypot(event.offsetX - pressed.offsetX, event.offsetY - pressed.offsetY) > DRAG) return;
    choose(model.pick(stage.rayAt(event), plane)?.id);
  });
  window.addEventListener("keydown", ({ key }) => key === "Escape" && choose());
  enterStorey();
}
