import { uprightFrame } from "../geometry/frame.ts";
import { polygonOf, turnedRectangle } from "../geometry/polygon.ts";
import { direction2, distance2, lerp2 } from "../geometry/vec2.ts";
import { along3, flatten, lerp3, lift, sub3, UP, type Vec3 } from "../geometry/vec3.ts";
import type { MaterialName, Slab, Stair } from "../model/fabric.ts";
import { bar, keyOf, prism } from "./shapes.ts";
import type { Profile, Shape, Solid } from "./solid.ts";

/** How a railing is made. Sizes are in metres. */
export interface RailingStyle {
  readonly height: number;
  readonly handrail: number;
  readonly post: number;
  /** The greatest distance between two posts. */
  readonly spacing: number;
  /** The heights of the rails under the handrail, as shares of its own. */
  readonly rails: readonly number[];
  readonly glazed?: boolean;
  readonly material: MaterialName;
}

/** Timber stairs have close balusters, other stairs posts and rails, and balconies panes of glass. */
const STYLES = {
  timber: { height: 0.92, handrail: 0.05, post: 0.025, spacing: 0.127, rails: [], material: "wood" },
  steel: { height: 1.07, handrail: 0.04, post: 0.03, spacing: 1.0, rails: [0.25, 0.5, 0.75], material: "steel" },
  glass: { height: 1.1, handrail: 0.04, post: 0.03, spacing: 1.5, rails: [0.08], glazed: true, material: "steel" },
} as const satisfies Record<string, RailingStyle>;

const NEWEL = 0.004; // m by which an end post is thicker than the handrail that runs into it.
const PANE = { thickness: 0.01, bottom: 0.12, top: 1.02, fromPost: 0.04 } as const; // m

/** The style of the railings of a stair or a deck, and the lines on which they stand. */
export function railingsOf(host: Stair | Slab): { style: RailingStyle; lines: readonly (readonly Vec3[])[] } {
  if ("flights" in host) {
    const isSteel = host.material === "concrete" || host.material === "steel";
    return { style: isSteel ? STYLES.steel : STYLES.timber, lines: host.railings.filter((line) => line.length > 1) };
  }
  return { style: STYLES.glass, lines: host.railings?.map((line) => line.map((at) => lift(at, host.top))) ?? [] };
}

/** The railings of a stair or a deck. They belong to the category of their host. */
export function railingSolids(host: Stair | Slab): Solid[] {
  const { style, lines } = railingsOf(host);
  return lines.map((line, i) => {
    const local = line.map((point) => sub3(point, line[0]));
    return {
      id: `${host.id}/railing-${i + 1}`,
      owner: host.id,
      category: "flights" in host ? "stairs" : "slabs",
      kind: "railing",
      name: "Railing",
      storey: host.storey,
      frame: uprightFrame(line[0], 0),
      shapes: railingShapes(local, style),
      cuts: [],
      shared: keyOf(`railing ${style.material}`, [style.height, ...local.flat()]),
    };
  });
}

function paneBetween(from: Vec3, to: Vec3): Shape {
  const [a, b] = [flatten(from), flatten(to)];
  const plan = turnedRectangle(lerp2(a, b, 0.5), direction2(a, b), distance2(a, b) - 2 * PANE.fromPost, PANE.thickness);
  return prism(polygonOf(plan), from[2] + PANE.bottom, PANE.top - PANE.bottom, "glass");
}

function railingShapes(line: readonly Vec3[], style: RailingStyle): Shape[] {
  const { height, handrail, post, spacing, rails, glazed, material } = style;
  const shapes: Shape[] = [];
  const square = (side: number): Profile => ({ kind: "rectangle", width: side, height: side });
  const raised = (point: Vec3, share: number): Vec3 => along3(point, UP, share * (height - handrail / 2));
  const addBaluster = (foot: Vec3): number => shapes.push(bar(foot, raised(foot, 1), square(post), material));
  const addNewel = (foot: Vec3): number =>
    shapes.push(bar(foot, along3(raised(foot, 1), UP, handrail / 2), square(handrail + NEWEL), material));
  addNewel(line[0]);
  for (let i = 1; i < line.length; i++) {
    const [from, to] = [line[i - 1], line[i]];
    const length = distance2(flatten(from), flatten(to));
    addNewel(to);
    if (length < handrail) continue;
    const bays = Math.ceil(length / spacing);
    for (let bay = 1; bay < bays; bay++) addBaluster(lerp3(from, to, bay / bays));
    for (let bay = 0; glazed && length > 4 * PANE.fromPost && bay < bays; bay++) {
      shapes.push(paneBetween(lerp3(from, to, bay / bays), lerp3(from, to, (bay + 1) / bays)));
    }
    shapes.push(bar(raised(from, 1), raised(to, 1), square(handrail), material));
    for (const share of rails) shapes.push(bar(raised(from, share), raised(to, share), square(post / 2), material));
  }
  return shapes;
}
