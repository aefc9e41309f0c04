import type { Frame } from "../geometry/frame.ts";
import type { Polygon } from "../geometry/polygon.ts";
import type { Vec3 } from "../geometry/vec3.ts";
import type { MaterialName } from "../model/fabric.ts";

/** The groups by which exports and the viewer sort elements. */
export const CATEGORIES = [
  "spaces",
  "walls",
  "doors",
  "windows",
  "slabs",
  "ceilings",
  "roofs",
  "frame",
  "stairs",
  "lights",
  "furniture",
  "obstacles",
  "ducts",
  "vents",
  "equipment",
  "hangers",
  "insulation",
] as const;

/** A group of elements. */
export type Category = (typeof CATEGORIES)[number];

/** The shape of one element of the model. Exports, the viewer and the checker all read these. */
export interface Solid {
  /** The element's id. One of several solids of an element (a flight, a landing, a wrap) has `owner/suffix`. */
  readonly id: string;
  /** The id of the element in the model. */
  readonly owner: string;
  readonly category: Category;
  /** The element's own `kind` or `use`, or else: `flight`, `landing`, `railing`, `hatch`, `roof`, `light`, `hanger`, `wrap`. */
  readonly kind: string;
  readonly name: string;
  readonly storey: number;
  /** The space that holds it: for furniture, lights, ceilings, room vents and machines. */
  readonly space?: string;
  /** Places `shapes` and `cuts` in the building's frame. */
  readonly frame: Frame;
  /** Closed and filled. They may overlap each other. */
  readonly shapes: readonly Shape[];
  /** What doors, windows and ducts take out of `shapes`. */
  readonly cuts: readonly Cut[];
  /** Solids with the same key have the same shapes and no cuts, so they can share a mesh. The text means nothing else. */
  readonly shared?: string;
  /** For a weathered duct: how much it is rusted, from 0 to 1, at even steps along a line in `frame`. */
  readonly rust?: { readonly amounts: readonly number[]; readonly along: readonly Vec3[] };
}

/** What it takes to make the meshes of a solid. */
export type Body = Pick<Solid, "frame" | "shapes" | "cuts" | "rust">;

/** One closed body of one material. */
export type Shape = Extrusion | Loft | MeshShape;

/** A flat outline in the xy plane. Rectangles and circles are centred on the origin. */
export type Profile =
  | { readonly kind: "rectangle"; readonly width: number; readonly height: number }
  | { readonly kind: "circle"; readonly diameter: number }
  | { readonly kind: "polygon"; readonly polygon: Polygon };

/** A profile in the xy plane of `frame`, swept `depth` along its z. */
export interface Extrusion {
  readonly kind: "extrusion";
  readonly frame: Frame;
  readonly profile: Profile;
  readonly depth: number;
  /** A unit direction in `frame` to sweep along in place of z. A roof plane is swept straight up. */
  readonly direction?: Vec3;
  readonly material: MaterialName;
}

/** A skin over flat, convex rings with equal numbers of points, each anticlockwise when the next lies toward the eye. */
export interface Loft {
  readonly kind: "loft";
  readonly rings: readonly (readonly Vec3[])[];
  /** Whether the rings stand for circles, and are shaded as such. */
  readonly smooth: boolean;
  readonly material: MaterialName;
}

/** Triangles, anticlockwise from outside. */
export interface MeshShape {
  readonly kind: "mesh";
  readonly positions: readonly number[];
  readonly indices: readonly number[];
  readonly material: MaterialName;
}

/** A void in a solid. */
export interface Cut {
  /** The id of the opening or hole. A door or window has a solid with the same id. */
  readonly id: string;
  readonly shape: Extrusion;
}

/** Triangles of one material, in a solid's own frame, with its cuts taken out. */
export interface Mesh {
  readonly material: MaterialName;
  readonly positions: Float32Array;
  readonly normals: Float32Array;
  /** In tiles of the material's texture. */
  readonly uvs: Float32Array;
  /** How much each vertex is rusted, from 0 to 1, where the part is weathered. */
  readonly rust?: Float32Array;
  readonly indices: Uint32Array;
}
