import { type HalfPlane, piecesWithin } from "../../geometry/cut.ts";
import { areaOf, type Polygon } from "../../geometry/polygon.ts";
import { dot2, length2, scale2, sub2, type Vec2 } from "../../geometry/vec2.ts";
import { welded } from "../../geometry/weld.ts";
import { flatMap } from "../../model/lists.ts";
import { type Gable, type RoofShape, startOf } from "./gables.ts";

/** One slope of a gable, which lies `height` + `slope` · p over the eaves. */
export interface Face {
  readonly gable: Gable;
  /** The unit direction from the ridge toward the eaves. */
  readonly down: Vec2;
  readonly height: number;
  readonly slope: Vec2;
  /** What it covers. */
  readonly parts: readonly Polygon[];
}

const LEAST_AREA = 0.01; // m²

/** Divides an area among the slopes of a roof, along its ridges and valleys. */
export function facesOver(area: Polygon, { main, wings }: RoofShape): Face[] {
  return flatMap([-1, 1], (side) => {
    const own = slopeOf(main, side), half = piecesWithin([area], [belowRidge(own)]);
    const crossing = wings.filter(({ along }) => dot2(along, own.down) > 0),
      lesser = flatMap(crossing, (wing, i) =>
        [-1, 1].map((way) => {
          const face = slopeOf(wing, way), next = crossing[i + way];
          const planes = [belowRidge(face), higher(face, own), [scale2(wing.along, -1), -startOf(wing, main)] as const];
          if (next) planes.push(higher(face, slopeOf(next, -way)));
          return faceOf(face, piecesWithin(half, planes));
        }));
    const rest = lesser.length ? welded(half, flatMap(lesser, ({ parts }) => parts)) : half;
    return [faceOf(own, rest), ...lesser];
  }).map((face) => faceOf(face, face.parts.filter((part) => areaOf(part) > LEAST_AREA)));
}

function faceOf({ gable, down, height, slope }: Omit<Face, "parts">, parts: readonly Polygon[]): Face {
  return { gable, down, height, slope, parts };
}

function slopeOf(gable: Gable, side: number): Omit<Face, "parts"> {
  const down = scale2(gable.across, side);
  return { gable, down, height: gable.slope * (gable.half + side * gable.ridge), slope: scale2(down, -gable.slope) };
}

function belowRidge({ gable, down }: Omit<Face, "parts">): HalfPlane {
  return [scale2(down, -1), -dot2(down, gable.across) * gable.ridge];
}

/** Where one slope lies over another. */
function higher(one: Omit<Face, "parts">, other: Omit<Face, "parts">): HalfPlane {
  const normal = sub2(other.slope, one.slope), length = length2(normal);
  return [scale2(normal, 1 / length), (one.height - other.height) / length];
}
