import { rounded } from "../../geometry/rounded.ts";
import { cross3, type Vec3 } from "../../geometry/vec3.ts";
import type { Building } from "../../model/building.ts";
import { type Material, MATERIALS } from "../../model/materials.ts";
import type { Fault } from "../../model/report.ts";
import { meshesOf } from "../../solids/meshes.ts";
import type { Category, Solid } from "../../solids/solid.ts";
import { rustColours } from "../../solids/textures/rust.ts";
import { FAULT_COLOUR } from "../palette.ts";
import { servedFrom } from "../served_from.ts";
import { airFigures } from "./air_figures.ts";

/** All that the viewer's page knows of a building, as JSON. */
export interface Scene {
  /** `servedFrom` lists the attic or basement whose ducts show with a storey. */
  readonly storeys: readonly { readonly level: number; readonly name: string; readonly servedFrom: number[] }[];
  /** The bodies of each distinct shape. */
  readonly shapes: readonly (readonly Body[])[];
  readonly materials: Readonly<Record<string, Material>>;
  readonly elements: readonly SceneElement[];
  readonly parts: Readonly<Record<string, ScenePart>>;
  readonly faults: readonly Fault[];
  readonly faultColour: string;
  /** For each way to colour ducts, its title and its labelled colours. */
  readonly keys: Readonly<Record<string, { readonly title: string; readonly entries: [string, string][] }>>;
}

/** Triangles of one material, with positions in millimetres and RGBA tints in bytes. */
export interface Body {
  readonly material: string;
  readonly positions: number[];
  readonly indices: number[];
  readonly tints?: number[];
}

/** One placed shape. */
export interface SceneElement {
  readonly id: string;
  readonly name: string;
  readonly storey: number;
  readonly role: Role;
  readonly shape: number;
  /** The columns of its placement: x, y, z and origin. */
  readonly placement: readonly number[];
}

/** How the viewer treats an element. A `cover` lies over a storey, and is lifted off it to look in. */
export type Role = "shell" | "cover" | "frame" | "contents" | "duct" | "plant";

/** An air part's figures. */
export interface ScenePart {
  readonly title: string;
  readonly facts: readonly (readonly [string, string])[];
  /** The next part toward the air mover. */
  readonly parent?: string;
  /** For each way to colour ducts. An air mover has none, and a part that no air reaches has only its system's. */
  readonly colours: Readonly<Record<string, string>>;
  readonly vent?: true;
}

const ROLES: Partial<Record<Category, Role>> = {
  walls: "shell",
  doors: "shell",
  windows: "shell",
  slabs: "shell",
  ceilings: "cover",
  roofs: "cover",
  frame: "frame",
  stairs: "frame",
  ducts: "duct",
  vents: "duct",
  equipment: "plant",
  hangers: "plant",
  insulation: "duct",
};

/** The scene of some of a building's solids. Equal solids, such as those of a tower's storeys, share a shape. */
export function sceneOf(building: Building, solids: readonly Solid[], faults: readonly Fault[]): Scene {
  const shapes: Body[][] = [], byContent = new Map<string, number>(), byKey = new Map<string, number>();
  const shapeOf = (solid: Solid): number => {
    const known = byKey.get(solid.shared!);
    if (known !== undefined) return known;
    const bodies = bodiesOf(solid), content = JSON.stringify(bodies);
    const shape = byContent.get(content) ?? shapes.push(bodies) - 1;
    byContent.set(content, shape);
    if (solid.shared !== undefined) byKey.set(solid.shared, shape);
    return shape;
  };
  const elements = solids.map((solid): SceneElement => {
    const { owner: id, name, storey, category, frame: { x, z, origin } } = solid;
    const placement = [...x, ...cross3(z, x), ...z, ...origin].map((value) => rounded(value, 5));
    return { id, name, storey, role: ROLES[category] ?? "contents", shape: shapeOf(solid), placement };
  });
  const levels = new Set(solids.map(({ storey }) => storey));
  const storeys = building.storeys.filter(({ level }) => levels.has(level))
    .map((storey) => ({ level: storey.level, name: storey.name, servedFrom: servedFrom(building, storey) }));
  const shown = faults.filter(({ storey }) => levels.has(storey));
  return {
    storeys,
    shapes,
    materials: MATERIALS,
    elements,
    faults: shown,
    faultColour: FAULT_COLOUR,
    ...airFigures(building, levels),
  };
}

/** A point of an element's shape, given in millimetres, in the building's frame. */
export function placedAt({ placement: m }: SceneElement, x: number, y: number, z: number): Vec3 {
  const along = (i: number): number => (m[i] * x + m[3 + i] * y + m[6 + i] * z) / 1000 + m[9 + i];
  return [along(0), along(1), along(2)];
}

function bodiesOf(solid: Solid): Body[] {
  return meshesOf(solid).filter(({ indices }) => indices.length).map((
    { material, positions, indices, rust },
  ) => ({
    material,
    positions: Array.from(positions, (metres) => Math.round(metres * 1000)),
    indices: [...indices],
    tints: rust && [...rustColours(material, rust)],
  }));
}
