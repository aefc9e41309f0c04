import { IDENTITY, uprightFrame } from "../geometry/frame.ts";
import { along3, lift, UP } from "../geometry/vec3.ts";
import type { MaterialName } from "../model/fabric.ts";
import type { Furnishing, FurnitureType } from "../model/furniture.ts";
import type { Obstacle, Volume } from "../model/region.ts";
import { louvredCasing } from "./equipment_shapes.ts";
import { bar, extrusion, prism, upright } from "./shapes.ts";
import type { Shape, Solid } from "./solid.ts";

/** The shapes of a kind of furniture, about the middle of its footprint. */
export function furnitureShapes(type: FurnitureType): Shape[] {
  return type.parts.map(({ shape, centre, size, material }) => upright(shape, centre, size, material));
}

/** A piece of furniture on a floor at the height `elevation`. */
export function furnitureSolid(piece: Furnishing, name: string, shapes: readonly Shape[], elevation: number): Solid {
  const { id, kind, storey, space } = piece;
  const frame = uprightFrame(lift(piece.at, elevation), piece.angle);
  const shared = `furniture ${kind}`;
  return { id, owner: id, category: "furniture", kind, name, storey, space, frame, shapes, cuts: [], shared };
}

/** A machine, a tank or an obstacle of the user's. */
export function obstacleSolid({ id, kind, name, storey, space, parts }: Obstacle): Solid {
  const shapes = parts.flatMap(({ volume, material }) =>
    kind === "outdoorUnit" && volume.shape === "box" && material !== "concrete"
      ? louvredCasing(volume, material)
      : volumeShape(volume, material)
  );
  return { id, owner: id, category: "obstacles", kind, name, storey, space, frame: IDENTITY, shapes, cuts: [] };
}

/** A volume as a shape in the building's frame. */
export function volumeShape(volume: Volume, material: MaterialName): Shape {
  switch (volume.shape) {
    case "box": {
      const [width, height, depth] = volume.size;
      const frame = uprightFrame(along3(volume.centre, UP, -depth / 2), volume.angle);
      return extrusion(frame, { kind: "rectangle", width, height }, depth, material);
    }
    case "prism":
      return prism(volume.outline, volume.base, volume.height, material);
    case "cylinder":
      return bar(volume.from, volume.to, { kind: "circle", diameter: 2 * volume.radius }, material);
    case "mesh":
      return { kind: "mesh", positions: volume.positions, indices: volume.indices, material };
  }
}
