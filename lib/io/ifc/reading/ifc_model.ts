import type { IfcAPI, PlacedGeometry } from "web-ifc";
import { type Bounds3, placedBounds } from "../../../geometry/bounds3.ts";
import { type IndexedMesh, meshBounds } from "../../../geometry/faces.ts";
import { type Frame, IDENTITY } from "../../../geometry/frame.ts";
import { scale3 } from "../../../geometry/vec3.ts";
import { Refusal } from "../../../model/errors.ts";
import { bodyOfMesh, type DrawnBody } from "./body.ts";
import { stepOf } from "./step_bytes.ts";

/** An instance's attributes by name. References are the numbers of instances, and values have lost their types. */
// deno-lint-ignore no-explicit-any
export type Entity = { readonly id: number; readonly class: string } & Readonly<Record<string, any>>;

/** A mesh whose positions belong to the caller, who may move them. */
export interface DrawnMesh extends IndexedMesh {
  readonly positions: number[];
}

const FILE_NAME = 1390159747; // web-ifc's code for that header entry
const ORIGINATING_SYSTEM = 5;
const PREFIXES: Record<string, number> = {
  MICRO: 1e-6,
  MILLI: 1e-3,
  CENTI: 0.01,
  DECI: 0.1,
  DECA: 10,
  HECTO: 100,
  KILO: 1e3,
};
// web-ifc's codes for the kinds of value in a line.
const ENUMERATION = 3;
const REAL = 4;
const REFERENCE = 5;

/** Opens an IFC file, zipped or not, for as long as `read` runs. */
export async function withIfc<Result>(
  bytes: Uint8Array,
  read: (model: IfcModel) => Result | Promise<Result>,
): Promise<Result> {
  if (!(bytes instanceof Uint8Array)) throw new Refusal("Expected the bytes of an IFC file, as a Uint8Array.");
  const step = await stepOf(bytes);
  const { IfcAPI, LogLevel } = await import("web-ifc");
  const api = new IfcAPI();
  await api.Init();
  api.SetLogLevel(LogLevel.LOG_LEVEL_OFF);
  try {
    return await read(new IfcModel(api, step));
  } finally {
    api.Dispose();
  }
}

/** An open IFC2X3, IFC4 or IFC4X3 file. Placements and bodies are in metres, with z up, whatever the file's own unit. */
export class IfcModel {
  /** The metres in the file's unit of length, which attributes and properties are given in. */
  readonly unit: number;
  readonly #api: IfcAPI;
  readonly #handle: number;
  readonly #entities = new Map<number, Entity>();
  readonly #classes = new Map<number, string>();
  readonly #boundsByShape = new Map<string, Bounds3 | undefined>();

  constructor(api: IfcAPI, bytes: Uint8Array) {
    this.#api = api;
    try {
      this.#handle = api.OpenModel(bytes);
    } catch {
      this.#handle = -1;
    }
    if (this.#handle < 0 || !this.all("IfcProject").length) {
      throw new Refusal("This STEP file holds no IFC2X3, IFC4 or IFC4X3 project. Export it as one of those.");
    }
    const assigned = this.all("IfcProject")[0].UnitsInContext;
    const listed = assigned ? this.get(assigned).Units : [];
    if (!Array.isArray(listed)) throw damaged(assigned);
    const units: Entity[] = listed.map((id: number) => this.get(id));
    const length = units.find(({ UnitType }) => UnitType === "LENGTHUNIT");
    this.unit = length ? this.metresIn(length) : 1;
  }

  /** The program that wrote the file. */
  get origin(): string {
    return String(this.#api.GetHeaderLine(this.#handle, FILE_NAME)?.arguments[ORIGINATING_SYSTEM]?.value ?? "");
  }

  /** Whether IFC has a class of this name. */
  knows(name: string): boolean {
    const code = this.#api.GetTypeCodeFromName(name.toUpperCase());
    return this.#api.GetNameFromTypeCode(code).toUpperCase() === name.toUpperCase();
  }

  /** The instances of some classes and their subclasses, in the order of their numbers. */
  all(...classes: string[]): Entity[] {
    const ids = classes.flatMap((name) => {
      const found = this.#api.GetLineIDsWithType(this.#handle, this.#api.GetTypeCodeFromName(name.toUpperCase()), true);
      return Array.from({ length: found.size() }, (_, i) => found.get(i));
    });
    return [...new Set(ids)].sort((a, b) => a - b).map((id) => this.get(id));
  }

  /** The instance with this number. */
  get(id: number): Entity {
    let entity = this.#entities.get(id);
    if (entity) return entity;
    const line = this.#line(id);
    const attributes: Record<string, unknown> = { id, class: this.#classOf(line.type as number) };
    for (const name in line) attributes[name] = plain(line[name]);
    this.#entities.set(id, entity = attributes as Entity);
    return entity;
  }

  /** A product's frame in the world. */
  placementOf({ ObjectPlacement }: Entity): Frame | undefined {
    if (!ObjectPlacement) return undefined;
    const m = this.#api.GetWorldTransformMatrix(this.#handle, ObjectPlacement);
    return { origin: scale3([m[12], m[13], m[14]], this.unit), x: [m[0], m[1], m[2]], z: [m[8], m[9], m[10]] };
  }

  /**
   * A box that holds a product, if it has a shape. It is drawn without its openings, because cutting those is most of
   * the work of meshing a building. So the box may be too large, and is never too small.
   */
  uncutBoundsOf(product: Entity): Bounds3 | undefined {
    const own = this.localBoundsOf(product);
    return own && placedBounds(this.placementOf(product) ?? IDENTITY, own);
  }

  /** The box around a product's uncut shape, in its own frame. Products of one type are meshed only once. */
  localBoundsOf(product: Entity): Bounds3 | undefined {
    if (!product.Representation) return undefined;
    const key = this.#shapeKeyOf(product.Representation);
    if (!this.#boundsByShape.has(key)) {
      const meshes = this.#meshes(product.Representation);
      this.#boundsByShape.set(key, meshes.length ? meshBounds(meshes) : undefined);
    }
    return this.#boundsByShape.get(key);
  }

  /** A key that is the same for all product shapes that only map one type's shape, as those of equal chairs do. */
  #shapeKeyOf(shape: number): string {
    const { Representations = [] } = this.get(shape);
    const drawn = Representations.length === 1 ? this.get(Representations[0]) : undefined;
    if (drawn?.RepresentationType !== "MappedRepresentation" || drawn.Items?.length !== 1) return `#${shape}`;
    const { MappingSource, MappingTarget } = this.get(drawn.Items[0]);
    return MappingSource ? `${MappingSource} ${MappingTarget}` : `#${shape}`;
  }

  /** The closed bodies that a product is drawn with, less its openings. */
  bodiesOf(product: Entity): DrawnBody[] {
    return this.meshesOf(product).map(bodyOfMesh);
  }

  /** As `bodiesOf`, but with shared vertices, which takes a fraction of the time and the memory. */
  meshesOf({ id, Representation }: Entity): DrawnMesh[] {
    return Representation ? this.#meshes(id) : [];
  }

  /**
   * The prism, 1 m high, on a closed 2D curve in a product's own coordinates. Only web-ifc's copy of the file gains
   * the solid, which lets it draw every kind of curve that IFC has.
   */
  prismOn(curve: Entity, { ObjectPlacement }: Entity): DrawnBody[] {
    const to = (value?: number) => value ? { type: REFERENCE, value } : null;
    const real = (internalValue: number) => ({ type: REAL, internalValue });
    const add = (name: string, ...values: unknown[]): number => {
      const ID = this.#api.GetMaxExpressID(this.#handle) + 1;
      const type = this.#api.GetTypeCodeFromName(name.toUpperCase());
      this.#api.WriteRawLineData(this.#handle, { ID, type, arguments: values });
      return ID;
    };
    const profile = add("IfcArbitraryClosedProfileDef", { type: ENUMERATION, value: "AREA" }, null, to(curve.id));
    const up = add("IfcDirection", [0, 0, 1].map(real));
    const solid = add("IfcExtrudedAreaSolid", to(profile), null, to(up), real(1 / this.unit));
    const drawn = add("IfcShapeRepresentation", null, null, null, [to(solid)]);
    const shape = add("IfcProductDefinitionShape", null, null, [to(drawn)]);
    const product = add("IfcAnnotation", null, null, null, null, null, to(ObjectPlacement), to(shape));
    return this.#meshes(product).map(bodyOfMesh);
  }

  #meshes(id: number): DrawnMesh[] {
    const meshes: DrawnMesh[] = [];
    this.#api.StreamMeshes(this.#handle, [id], ({ geometries }) => {
      for (let i = 0; i < geometries.size(); i++) meshes.push(this.#mesh(geometries.get(i)));
    });
    // A damaged placement or profile gives corners that are no numbers.
    return meshes.filter(({ indices, positions }) => indices.length && positions.every(Number.isFinite));
  }

  /** The metres in a unit of length. */
  metresIn({ Prefix, ConversionFactor }: Entity): number {
    if (!ConversionFactor) return PREFIXES[Prefix] ?? 1;
    const { ValueComponent, UnitComponent } = this.get(ConversionFactor);
    return ValueComponent * this.metresIn(this.get(UnitComponent));
  }

  #classOf(code: number): string {
    if (!this.#classes.has(code)) this.#classes.set(code, this.#api.GetNameFromTypeCode(code));
    return this.#classes.get(code)!;
  }

  #line(id: number): Record<string, unknown> {
    try {
      const line = this.#api.GetLine(this.#handle, id);
      if (line) return line;
    } catch {
      // web-ifc throws whatever its parser meets first, which says less than the number does.
    }
    throw damaged(id);
  }

  #mesh({ geometryExpressID, flatTransformation: m }: PlacedGeometry): DrawnMesh {
    const geometry = this.#api.GetGeometry(this.#handle, geometryExpressID);
    const vertices = this.#api.GetVertexArray(geometry.GetVertexData(), geometry.GetVertexDataSize());
    const indices = this.#api.GetIndexArray(geometry.GetIndexData(), geometry.GetIndexDataSize());
    geometry.delete();
    // web-ifc gives a position and a normal for each vertex, and has y up.
    const positions: number[] = [];
    for (let i = 0; i < vertices.length; i += 6) {
      const x = vertices[i];
      const y = vertices[i + 1];
      const z = vertices[i + 2];
      positions.push(
        m[0] * x + m[4] * y + m[8] * z + m[12],
        -(m[2] * x + m[6] * y + m[10] * z + m[14]),
        m[1] * x + m[5] * y + m[9] * z + m[13],
      );
    }
    return { positions, indices: Array.from(indices) };
  }
}

function plain(value: unknown): unknown {
  if (Array.isArray(value)) return value.map(plain);
  return typeof value === "object" && value !== null ? (value as { value: unknown }).value : value ?? undefined;
}

function damaged(id: number): Refusal {
  return new Refusal(`This IFC file is damaged: #${id} is missing or malformed. Export it again.`);
}
