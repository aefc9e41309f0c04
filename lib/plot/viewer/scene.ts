import { areaOf, spanAlong } from "../../geometry/polygon.ts";
import { rounded } from "../../geometry/rounded.ts";
import { direction2, left2, scale2, type Vec2 } from "../../geometry/vec2.ts";
import { cross3, distance3, lift, type Vec3 } from "../../geometry/vec3.ts";
import type { Building, Space } from "../../model/building.ts";
import { cheapest } from "../../model/lists.ts";
import { MATERIALS } from "../../model/materials.ts";
import type { Fault } from "../../model/report.ts";
import { isWell } from "../../model/uses.ts";
import { meshesOf } from "../../solids/meshes.ts";
import { prism } from "../../solids/shapes.ts";
import { spaceSolid } from "../../solids/fabric_solids.ts";
import type { Category, Solid } from "../../solids/solid.ts";
import { rustColours } from "../../solids/textures/rust.ts";
import { roomiestPoint, tintOf } from "../drawing/rooms.ts";
import { servedFrom } from "../served_from.ts";
import { VIEWER_COLOURS } from "./colours.ts";
import { describeSolids, type Fact } from "./facts.ts";
import { type ScenePart, scenePartsOf } from "./parts.ts";

/** All that the viewer's page knows of a building, as JSON. */
export interface ViewerScene {
  /** From the lowest to the highest. */
  readonly storeys: readonly SceneStorey[];
  /** The bodies of each distinct shape. */
  readonly shapes: readonly (readonly SceneBody[])[];
  readonly elements: readonly SceneElement[];
  /** By id. */
  readonly parts: Readonly<Record<string, ScenePart>>;
  readonly faults: readonly SceneFault[];
  readonly colours: typeof VIEWER_COLOURS;
}

/** A level at which the building can be cut open. */
export interface SceneStorey {
  readonly level: number;
  readonly name: string;
  readonly elevation: number;
}

/** Triangles of one material, with positions in millimetres and RGBA tints in bytes. */
export interface SceneBody {
  readonly material: string;
  readonly opacity?: number;
  readonly positions: number[];
  readonly indices: number[];
  readonly tints?: number[];
}

/** One placed shape. A duct and its insulation are two elements with one id. */
export interface SceneElement {
  readonly id: string;
  /** With `place`, it tells the element from every other. */
  readonly name: string;
  /** Its room, dwelling and storey, in words. */
  readonly place: string;
  readonly storey: number;
  readonly category: Category;
  /** The id of the room that holds it. */
  readonly space?: string;
  readonly role: Role;
  readonly shape: number;
  /** The columns of its placement: x, y, z and origin. */
  readonly placement: readonly number[];
  readonly facts: readonly Fact[];
  /** The id of the air part that it is, wraps or carries. */
  readonly part?: string;
  /** Whether it shows from outside the building. */
  readonly outside?: boolean;
  /** For an outside wall with nothing of its storey beyond it, and for what is in that wall: the way it faces. */
  readonly outward?: Vec2;
  /** For a room: its label and where that goes, and the colour of its floor. A well has no floor to colour. */
  readonly room?: { readonly name: string; readonly area: number; readonly at: Vec3; readonly tint?: string };
}

/**
 * How the viewer treats an element. A cutaway cuts through `shell` and `frame`, and lifts a `cover` off. A `room` is a
 * thin plate on the floor of a space.
 */
export type Role = "shell" | "frame" | "slab" | "cover" | "room" | "contents" | "duct" | "plant";

/** A fault, with what the viewer needs to show it. */
export interface SceneFault extends Fault {
  /** For an air part that no air reaches: the id of the nearest part of its network that air does reach. */
  readonly nearest?: string;
  /** What to call the other elements that it names. */
  readonly others: string;
}

// By a solid's kind, or else by its category.
const ROLES: Partial<Record<string, Role>> = {
  hatch: "slab",
  transfer: "plant",
  outdoorUnit: "plant",
  walls: "shell",
  doors: "shell",
  windows: "shell",
  slabs: "slab",
  ceilings: "cover",
  roofs: "cover",
  lights: "cover",
  frame: "frame",
  stairs: "frame",
  ducts: "duct",
  vents: "duct",
  insulation: "duct",
  equipment: "plant",
  hangers: "plant",
};

const ROOM_PLATE = 0.004; // m thick, so that a floor register still stands proud of it.
const PAST_WALL = 1; // m of a storey that may lie beyond the centreline of a wall on its edge.

/** The scene of some of a building's solids. Equal solids, such as those of a tower's storeys, share a shape. */
export function viewerSceneOf(building: Building, chosen: readonly Solid[], faults: readonly Fault[]): ViewerScene {
  const levels = new Set(chosen.map(({ storey }) => storey));
  const storeys = building.storeys.filter(({ level }) => levels.has(level));
  const plates = roomPlates(building, chosen);
  const solids = [...plates.keys(), ...chosen];
  const { shapes, shapeOf } = sharedShapes();
  const descriptions = describeSolids(building, solids);
  const envelope = envelopeOf(building);
  const parts = scenePartsOf(building, new Set([...levels, ...storeys.flatMap((own) => servedFrom(building, own))]));
  const carried = new Map(building.air.hangers.map(({ id, part }) => [id, part]));
  const elements = solids.map((solid, i): SceneElement => {
    const { owner: id, storey, category, frame: { x, z, origin } } = solid;
    const space = plates.get(solid);
    return {
      id,
      ...descriptions[i],
      storey,
      category,
      space: solid.space,
      role: space ? "room" : ROLES[solid.kind] ?? ROLES[category] ?? "contents",
      shape: shapeOf(solid),
      placement: [...x, ...cross3(z, x), ...z, ...origin].map((value) => rounded(value, 5)),
      part: id in parts ? id : carried.get(id),
      ...envelope.get(id),
      room: space && roomOf(space, origin[2]),
    };
  });
  const ids = new Set(elements.map(({ id }) => id));
  return {
    storeys: storeys.map(({ level, name, elevation }) => ({ level, name, elevation })),
    shapes,
    elements,
    parts,
    faults: sceneFaults(building, parts, faults.filter((fault) => levels.has(fault.storey) || ids.has(fault.ids[0]))),
    colours: VIEWER_COLOURS,
  };
}

/** A point of an element's shape, given in millimetres, in the building's frame. */
export function placedAt({ placement: m }: SceneElement, x: number, y: number, z: number): Vec3 {
  const along = (i: number): number => (m[i] * x + m[3 + i] * y + m[6 + i] * z) / 1000 + m[9 + i];
  return [along(0), along(1), along(2)];
}

// Rooms come with the floors that they lie on, unless the user has asked for them as volumes.
function roomPlates({ spaces, storeys }: Building, chosen: readonly Solid[]): Map<Solid, Space> {
  const floored = new Set(chosen.filter(({ category }) => category === "slabs").map(({ storey }) => storey));
  const volumes = new Set(chosen.filter(({ category }) => category === "spaces").map(({ id }) => id));
  const elevations = new Map(storeys.map(({ level, elevation }) => [level, elevation]));
  return new Map(
    spaces.filter(({ id, storey }) => floored.has(storey) && !volumes.has(id)).map((space) => {
      const shapes = [prism(space.outline, 0, ROOM_PLATE, "paint")];
      return [{ ...spaceSolid(space, elevations.get(space.storey)!), shapes }, space];
    }),
  );
}

function roomOf(space: Space, elevation: number): SceneElement["room"] {
  const [x, y] = roomiestPoint(space);
  // A plate would cover a stairwell, or the hatch in an attic's floor.
  const open = isWell(space.use) || space.use === "attic";
  const tint = open ? undefined : tintOf(space.use) ?? VIEWER_COLOURS.floor;
  const at = lift([rounded(x, 2), rounded(y, 2)], elevation);
  return { name: space.name, area: rounded(areaOf(space.outline), 1), at, tint };
}

function envelopeOf(
  { walls, openings, storeys, obstacles, source }: Building,
): Map<string, Pick<SceneElement, "outside" | "outward">> {
  const outlines = new Map(storeys.map(({ level, outline }) => [level, outline.outer]));
  const envelope = new Map<string, Pick<SceneElement, "outside" | "outward">>();
  for (const { id, kind, storey, from, to } of walls) {
    if (kind !== "outside" && kind !== "parapet") continue;
    const [x, y] = scale2(left2(direction2(from, to)), -1);
    const onEdge = spanAlong(outlines.get(storey)!, [x, y], from).high < PAST_WALL;
    envelope.set(id, { outside: true, outward: onEdge ? [rounded(x, 2), rounded(y, 2)] : undefined });
  }
  for (const { id, wall } of openings) if (envelope.has(wall)) envelope.set(id, envelope.get(wall)!);
  for (const { id, kind } of obstacles) if (kind === "outdoorUnit") envelope.set(id, { outside: true });
  // An architect's model does not say which of its walls are outside.
  for (const { id, kind } of source?.ifc?.elements ?? []) {
    if (["wall", "panel", "window", "door"].includes(kind)) envelope.set(id, { outside: true });
  }
  return envelope;
}

function sceneFaults({ air }: Building, parts: ViewerScene["parts"], faults: readonly Fault[]): SceneFault[] {
  const reached = Map.groupBy(
    air.parts.filter(({ id }) => parts[id]?.values && !parts[id].vent),
    (part) => part.network,
  );
  const networks = new Map(air.parts.map(({ id, network }) => [id, network]));
  return faults.map((fault) => {
    const [id] = fault.ids;
    const live = parts[id]?.values ? [] : reached.get(networks.get(id)!) ?? [];
    return {
      ...fault,
      others: fault.kind === "unconnected-vent" ? "In the way" : "Involved",
      nearest: cheapest(live, ({ ports }) => distance3(ports.at(-1)!.at, fault.at))?.id,
    };
  });
}

function sharedShapes(): { shapes: SceneBody[][]; shapeOf(solid: Solid): number } {
  const shapes: SceneBody[][] = [];
  const byContent = new Map<string, number>();
  const byKey = new Map<string, number>();
  const shapeOf = (solid: Solid): number => {
    const known = byKey.get(solid.shared!);
    if (known !== undefined) return known;
    const bodies = bodiesOf(solid);
    const content = JSON.stringify(bodies);
    const shape = byContent.get(content) ?? shapes.push(bodies) - 1;
    byContent.set(content, shape);
    if (solid.shared !== undefined) byKey.set(solid.shared, shape);
    return shape;
  };
  return { shapes, shapeOf };
}

function bodiesOf(solid: Solid): SceneBody[] {
  return meshesOf(solid).map(({ material, positions, indices, rust }) => ({
    material,
    opacity: MATERIALS[material].opacity,
    positions: Array.from(positions, (metres) => Math.round(metres * 1000)),
    indices: [...indices],
    tints: rust && [...rustColours(material, rust)],
  }));
}
