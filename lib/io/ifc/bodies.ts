import { IDENTITY } from "../../geometry/frame.ts";
import type { Ring } from "../../geometry/polygon.ts";
import { heading2, scale2, type Vec2 } from "../../geometry/vec2.ts";
import { UP } from "../../geometry/vec3.ts";
import type { MaterialName } from "../../model/fabric.ts";
import type { Extrusion, Profile, Shape } from "../../solids/solid.ts";
import { trianglesOf } from "../../solids/triangles.ts";
import { coordinates, type IfcFile } from "./ifc_file.ts";
import type { Materials } from "./materials.ts";
import { length, type Ref } from "./step.ts";

// m. Web viewers draw any IfcCircleProfileDef with 11 sides, which past this size miss it by over 4 mm. A wider circle
// is written as four arcs.
const WIDEST_PLAIN_CIRCLE = 0.21;
const EIGHTHS = Array.from({ length: 8 }, (_, i) => heading2(i * Math.PI / 4));

/** Writes shapes as IFC representations. */
export class Bodies {
  readonly #file: IfcFile;
  readonly #context: Ref;
  readonly #materials: Materials;
  #centre: Ref | undefined;
  #unmoved: Ref | undefined;

  constructor(file: IfcFile, context: Ref, materials: Materials) {
    this.#file = file;
    this.#context = context;
    this.#materials = materials;
  }

  /** A product's own shape. Voids and spaces take no colour. */
  own(shapes: readonly Shape[], coloured = true): Ref {
    return this.#file.add(`IFCPRODUCTDEFINITIONSHAPE($,$,(${this.#representation(shapes, coloured)}))`);
  }

  /** A shape for a type to hold, and its occurrences to map. */
  map(shapes: readonly Shape[]): Ref {
    const file = this.#file;
    return file.add(`IFCREPRESENTATIONMAP(${file.axes(IDENTITY)},${this.#representation(shapes, true)})`);
  }

  /** A product's shape that is a copy of its type's. */
  mapped(map: Ref): Ref {
    const file = this.#file;
    this.#unmoved ??= file.add(`IFCCARTESIANTRANSFORMATIONOPERATOR3D($,$,${file.point(IDENTITY.origin)},$,$)`);
    const item = file.add(`IFCMAPPEDITEM(${map},${this.#unmoved})`);
    const body = file.add(`IFCSHAPEREPRESENTATION(${this.#context},'Body','MappedRepresentation',(${item}))`);
    return file.add(`IFCPRODUCTDEFINITIONSHAPE($,$,(${body}))`);
  }

  // A representation holds one kind of item, so a single loft makes face sets of all its shapes.
  #representation(shapes: readonly Shape[], coloured: boolean): Ref {
    const swept = shapes.every((shape) => shape.kind === "extrusion");
    const items = shapes.map((shape) => {
      const item = swept ? this.#extrusion(shape as Extrusion) : this.#faceSet(shape);
      if (coloured) this.#colour(item, shape.material);
      return item;
    });
    const type = swept ? "SweptSolid" : "Tessellation";
    return this.#file.add(`IFCSHAPEREPRESENTATION(${this.#context},'Body','${type}',(${items}))`);
  }

  #colour(item: Ref, material: MaterialName): void {
    this.#file.add(`IFCSTYLEDITEM(${item},(${this.#materials.style(material)}),$)`);
  }

  #extrusion({ frame, profile, depth, direction = UP }: Extrusion): Ref {
    const file = this.#file;
    const area = this.#profile(profile);
    const axes = file.axes(frame);
    return file.add(`IFCEXTRUDEDAREASOLID(${area},${axes},${file.direction(direction)},${length(depth)})`);
  }

  #profile(profile: Profile): Ref {
    const file = this.#file;
    if (profile.kind === "polygon") {
      const outer = this.#curve(profile.polygon.outer);
      const holes = profile.polygon.holes.map((hole) => this.#curve(hole));
      return file.share(
        holes.length
          ? `IFCARBITRARYPROFILEDEFWITHVOIDS(.AREA.,$,${outer},(${holes}))`
          : `IFCARBITRARYCLOSEDPROFILEDEF(.AREA.,$,${outer})`,
      );
    }
    if (profile.kind === "circle" && profile.diameter > WIDEST_PLAIN_CIRCLE) {
      return file.share(`IFCARBITRARYCLOSEDPROFILEDEF(.AREA.,$,${this.#arcs(profile.diameter / 2)})`);
    }
    // The position is optional in IFC4, but some readers fail without it.
    const centre = this.#centre ??= file.add(`IFCAXIS2PLACEMENT2D(${file.add("IFCCARTESIANPOINT((0.,0.))")},$)`);
    return file.share(
      profile.kind === "circle"
        ? `IFCCIRCLEPROFILEDEF(.AREA.,$,${centre},${length(profile.diameter / 2)})`
        : `IFCRECTANGLEPROFILEDEF(.AREA.,$,${centre},${length(profile.width)},${length(profile.height)})`,
    );
  }

  #arcs(radius: number): Ref {
    const points = EIGHTHS.map((heading) => planPoint(scale2(heading, radius)));
    const arcs = [1, 3, 5, 7].map((from) => `IFCARCINDEX((${from},${from + 1},${(from + 2) % 8}))`);
    return this.#file.share(
      `IFCINDEXEDPOLYCURVE(${this.#file.share(`IFCCARTESIANPOINTLIST2D((${points}))`)},(${arcs}),$)`,
    );
  }

  #curve(ring: Ring): Ref {
    const points = ring.map(planPoint).filter((point, i, all) => point !== all.at(i - 1));
    const list = this.#file.share(`IFCCARTESIANPOINTLIST2D((${points}))`);
    return this.#file.share(`IFCINDEXEDPOLYCURVE(${list},(IFCLINEINDEX((${points.map((_, i) => i + 1)},1))),$)`);
  }

  #faceSet(shape: Shape): Ref {
    const { positions, indices } = trianglesOf(shape);
    const points: string[] = [];
    const faces: string[] = [];
    for (let i = 0; i < positions.length; i += 3) {
      points.push(coordinates([positions[i], positions[i + 1], positions[i + 2]]));
    }
    for (let i = 0; i < indices.length; i += 3) {
      faces.push(`(${indices[i] + 1},${indices[i + 1] + 1},${indices[i + 2] + 1})`);
    }
    const list = this.#file.add(`IFCCARTESIANPOINTLIST3D((${points}))`);
    // Only a mesh of the user's may be open or unwelded.
    return this.#file.add(`IFCTRIANGULATEDFACESET(${list},$,${shape.kind === "mesh" ? "$" : ".T."},(${faces}),$)`);
  }
}

function planPoint(point: Vec2): string {
  return `(${length(point[0])},${length(point[1])})`;
}
