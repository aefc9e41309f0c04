import type { SceneFault } from "../scene.ts";
import type { Dom, PageElement } from "./dom.ts";
import type { Picture } from "./picture.ts";
import type { Stage } from "./stage.ts";

/**
 * Lays room names and fault markers over the canvas, and keeps them in place as the view moves. One that would cover
 * another is left out. Returns the function that sets what there is to label.
 */
export function createLabels(
  { byId, make, button }: Dom,
  stage: Stage,
  onFault: (fault: SceneFault) => void,
): (picture: Picture, chosen?: SceneFault) => void {
  const LETTER = 6.3; // Pixels, the mean width of a letter in a name.
  const LINE = 17; // Pixels.
  const MARKER = 20; // Pixels that the middles of two markers keep apart.
  const LEAST_ROOM = 0.6; // A room that shows narrower than this share of its name waits for a closer view.
  const ABOVE_FLOOR = 1.1; // m. A name near the height of the cut shows in the middle of its room's cut walls.
  let labels: { node: PageElement; at: readonly number[]; size: readonly [number, number]; side?: number }[] = [];

  stage.beforeDraw(() => {
    const taken: number[][] = [];
    // Reading the canvas's size after each move would lay the page out once for each label.
    const pixels = labels.map(({ at, side, size }) => {
      const pixel = stage.pixelOf(at);
      return side && side * stage.pixelsPerMetre(at) < LEAST_ROOM * size[0] ? undefined : pixel;
    });
    labels.forEach(({ node, size: [width, height] }, i) => {
      const [x, y] = pixels[i] ?? [];
      node.hidden = x === undefined || y === undefined ||
        taken.some(([u, v, w, h]) => 2 * Math.abs(u - x) < w + width && 2 * Math.abs(v - y) < h + height);
      if (node.hidden) return;
      taken.push([x!, y!, width, height]);
      node.style.translate = `calc(${Math.round(x!)}px - 50%) calc(${Math.round(y!)}px - 50%)`;
    });
  });

  return ({ rooms, faults }, chosen) => {
    const markers = faults.toSorted((a, b) => Number(b === chosen) - Number(a === chosen)).map((fault) => {
      const properties = { className: "marker", title: fault.message, ariaPressed: String(fault === chosen) };
      return { node: button(properties, () => onFault(fault)), at: fault.at, size: [MARKER, MARKER] as const };
    });
    const names = rooms.toSorted((a, b) => b.room!.area - a.room!.area).map(({ room }) => ({
      node: make("span", {}, room!.name),
      at: [room!.at[0], room!.at[1], room!.at[2] + ABOVE_FLOOR],
      side: Math.sqrt(room!.area),
      size: [LETTER * (room!.name.length + 1), LINE] as const,
    }));
    labels = [...markers, ...names];
    byId("labels").replaceChildren();
    for (const { node } of labels) byId("labels").append(node);
  };
}
