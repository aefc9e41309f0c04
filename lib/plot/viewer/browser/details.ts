import type { Fact } from "../facts.ts";
import type { SceneElement, ViewerScene } from "../scene.ts";
import type { Dom } from "./dom.ts";
import type { Look, Picture } from "./picture.ts";

/** Writes the colour key, and the properties of what is chosen. `unit` is the air mover at the end of its path. */
export function writeDetails(
  { byId, make }: Dom,
  scene: ViewerScene,
  { chosen, fault, hidden, only }: Look,
  { key, path }: Picture,
  unit?: SceneElement,
): void {
  const swatches = key.entries.map(([text, colour]) => {
    const swatch = make("span", {}, text);
    swatch.style.borderColor = colour;
    return swatch;
  });
  byId("key").replaceChildren(...key.title ? [make("b", {}, key.title)] : [], ...swatches);
  byId("key").hidden = !swatches.length;
  byId("show-all").hidden = !only && !hidden?.size;

  byId("details").hidden = !chosen && !fault;
  byId("title").textContent = chosen?.name ?? "Fault";
  byId("place").textContent = chosen?.place ?? "";
  byId("to-unit").hidden = !unit;
  byId("to-path").hidden = path.size < 2;
  byId("hide").hidden = byId("isolate").hidden = !chosen;
  const faults = fault ? [fault] : scene.faults.filter(({ ids }) => ids[0] === chosen?.id);
  const blockers = fault?.ids.slice(1).map((id) => scene.elements.find((element) => element.id === id)?.name ?? id);
  const facts: Fact[] = [
    ...faults.map(({ message }): Fact => ["Fault", message]),
    ...blockers?.length ? [[fault!.others, blockers.join(", ")] as const] : [],
    ...scene.parts[chosen?.id ?? ""]?.facts ?? [],
    ...unit ? [["Unit", `${unit.name} · ${unit.place}`] as const] : [],
    ...chosen ? [...chosen.facts, ["Id", chosen.id] as const] : [],
  ];
  byId("facts").replaceChildren(...facts.flatMap(([label, text]) => [make("dt", {}, label), make("dd", {}, text)]));
}
