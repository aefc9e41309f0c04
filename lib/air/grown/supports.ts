import { boundsAround } from "../../geometry/bounds3.ts";
import { along2, angle2, heading2 } from "../../geometry/vec2.ts";
import { along3, direction3, distance3, DOWN, flatten, lerp3, lift, type Vec3 } from "../../geometry/vec3.ts";
import type { AirPart, FlexibleDuct, Hanger } from "../../model/air.ts";
import type { Building } from "../../model/building.ts";
import { UPWARD } from "../../routing/grid/grid.ts";
import type { ConvexScene } from "../../routing/grid/scene.ts";
import { obstaclesOf } from "../../solids/obstacles.ts";
import { levelAcross } from "../arms.ts";
import { ductworkOf } from "../envelopes.ts";
import { hangDucts } from "../hangers.ts";
import { BOUNDARY, type FreeSpace, isAir, type Owner } from "./free_space.ts";

type Bar = Omit<Hanger, "id" | "top">;

const HOSE_SPACING = 1.2; // m
const ROD_OFFSET = 0.04; // m
const ROD_ROOM = 0.012; // m
const BAR_DEPTH = 0.035; // m
const ANCHOR = 0.05; // m
const SHARPEST_CREST = 0.15; // The change of slope over a bar.

/** Hangs level ducts from the boundary or an obstacle, wherever both rods have a clear way up to it. */
export function supportsOf(
  freeSpace: FreeSpace,
  scene: ConvexScene<Owner>,
  shell: Building,
  parts: readonly AirPart[],
): Hanger[] {
  const ids = new Set(parts.map(({ id }) => id));
  // Obstacles keep their true shapes in the scene, which the rods are cast through below.
  const rigid = hangDucts(
    obstaclesOf({ ...shell, obstacles: [] }),
    shell.air,
    ductworkOf(parts),
    () => freeSpace.bounds.max[2],
  );
  const bars = [...rigid, ...parts.flatMap((part) => part.kind === "flexible" ? barsUnder(part) : [])];
  return bars.filter(({ at }) => at[2] > freeSpace.bounds.min[2]).flatMap((bar) => {
    const { at, angle, span, part } = bar;
    const own = ({ id }: Owner): boolean => id === part;
    const rods = [-span / 2, span / 2].map((side) => lift(along2(flatten(at), heading2(angle), side), at[2]));
    const [a, b] = rods.map((rod) => scene.cast(rod, UPWARD, (owner) => own(owner) || isAir(freeSpace, owner)));
    if (!a || !b || a.owner !== b.owner || ids.has(a.owner.id)) return [];
    // A hanger has one height, so under a slope the shorter rod runs on through the boundary, as through a roof.
    const gap = Math.abs(a.distance - b.distance);
    const top = at[2] + Math.max(a.distance, b.distance);
    if (gap > (a.owner === BOUNDARY ? span : 1e-3)) return [];
    const boxes = rods.map((rod) => boundsAround([rod, lift(flatten(rod), top - gap - ANCHOR)], ROD_ROOM));
    boxes.push(boundsAround(rods.map((rod) => along3(rod, DOWN, BAR_DEPTH / 2)), BAR_DEPTH / 2));
    const clear = boxes.every((box) => scene.isClear(box, (owner) => own(owner) || owner === BOUNDARY));
    return clear ? [{ ...bar, top }] : [];
  }).map((hanger, i) => ({ ...hanger, id: `hanger-${i + 1}` }));
}

// A hose rests on its level stretches, and on the crests between its sags.
function barsUnder({ id, storey, path, ports: [{ section }] }: FlexibleDuct): Bar[] {
  const bars: Bar[] = [];
  let last: Vec3 = path[0];
  const rest = (at: Vec3, direction: Vec3): void => {
    if (distance3(last, at) < HOSE_SPACING) return;
    const angle = angle2(flatten(levelAcross(direction)));
    const span = section.width + 2 * ROD_OFFSET;
    bars.push({ storey, part: id, at: along3(last = at, DOWN, section.width / 2), angle, span });
  };
  for (let i = 1; i < path.length; i++) {
    const from = path[i - 1];
    const to = path[i];
    const direction = direction3(from, to);
    const length = distance3(from, to);
    if (Math.abs(direction[2]) < 1e-6) {
      for (let along = HOSE_SPACING / 2; along < length; along += HOSE_SPACING / 4) {
        rest(lerp3(from, to, along / length), direction);
      }
    }
    const onward = path[i + 1] && direction3(to, path[i + 1]);
    const crest = onward && direction[2] > -1e-6 && onward[2] < 1e-6;
    if (crest && direction[2] - onward[2] < SHARPEST_CREST) rest(to, direction);
  }
  return bars;
}
