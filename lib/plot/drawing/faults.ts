import { memberOutline } from "../../fabric/members.ts";
import { boxOutline } from "../../geometry/frame.ts";
import { polygonOf, type Ring, turnedRectangle } from "../../geometry/polygon.ts";
import { along2, heading2 } from "../../geometry/vec2.ts";
import { flatten } from "../../geometry/vec3.ts";
import { isVent, type TriedRoute, type Unrouted } from "../../model/air.ts";
import type { Building } from "../../model/building.ts";
import { groupBy } from "../../model/lists.ts";
import type { Fault } from "../../model/report.ts";
import { counted } from "../../model/text.ts";
import { volumeRings } from "./contents.ts";
import { partOutline } from "./duct_shapes.ts";
import { area, circle, line } from "./marks.ts";
import type { Sheet } from "./sheet.ts";

const CROSS = 1.6; // mm of paper from the middle of the mark at which a route was stopped.

/**
 * Rings faults on a plan, and outlines the other elements that have a share in them. For an unconnected vent it draws
 * the routes that were tried, and where each was stopped. Vents that one failure cuts off share one ring.
 */
export function drawFaults(sheet: Sheet, building: Building, faults: readonly Fault[]): void {
  const vents = new Map(building.air.parts.filter(isVent).map((vent) => [vent.id, vent]));
  const unroutedOf = ({ cause, ids }: Fault): Unrouted | undefined => cause ? vents.get(ids[0])?.unrouted : undefined;
  // A route brings the outline of the very part of its blocker that it met.
  const blamed = new Set(faults.flatMap((fault) => unroutedOf(fault)?.tried ? [] : fault.ids.slice(1)));
  const outlines = <T extends { readonly id: string }>(list: readonly T[], outlineOf: (element: T) => Ring): Ring[] =>
    list.filter(({ id }) => blamed.has(id)).map(outlineOf);
  const rings = [
    ...outlines(building.air.parts, (part) => partOutline(part, flatten)),
    ...outlines(building.members, memberOutline),
    ...outlines(building.walls, ({ outline }) => polygonOf(outline).outer),
    ...outlines([...building.hatches, ...building.lights], ({ box }) => boxOutline(box)),
    ...outlines(building.obstacles, ({ parts }) => volumeRings(parts[0].volume)[0]),
    ...outlines(building.furniture, ({ kind, at, angle }) => {
      const [width, depth] = building.furnitureTypes[kind].size;
      return turnedRectangle(at, heading2(angle), width, depth);
    }),
  ];
  for (const ring of rings) sheet.draw("G-ANNO-FALT-OTHR", area(ring));

  const failureOf = (fault: Fault): unknown => {
    const unrouted = unroutedOf(fault);
    if (unrouted?.upstream) return JSON.stringify(unrouted);
    return fault.cause && !unrouted && fault.ids.length > 1 ? `${fault.cause} ${fault.ids.slice(1)}` : fault;
  };
  for (const shared of groupBy(faults, failureOf).values()) {
    const [fault] = shared;
    const unrouted = unroutedOf(fault);
    for (const route of unrouted?.tried ?? []) drawTried(sheet, route);
    const origin = faults.find(({ kind, ids }) => kind === fault.cause && ids.every((id) => fault.ids.includes(id)));
    if (shared.length === 1 && !origin) {
      sheet.fault(flatten(fault.at), fault);
      continue;
    }
    for (const { at, message } of shared) {
      sheet.draw(
        "G-ANNO-FALT-OTHR",
        area(circle(flatten(at), CROSS * sheet.mm), { at: flatten(at), lines: [message] }),
      );
    }
    const message = `${counted(shared.length, "vent")} on this plan are cut off by one failure. ${fault.message}`;
    if (!origin) sheet.fault(unrouted?.tried?.[0]?.route[0] ?? flatten(fault.at), { ...fault, message });
  }
}

function drawTried({ draw, mm }: Sheet, { route, stoppedAt, blocker }: TriedRoute): void {
  draw("G-ANNO-FALT-OTHR", area(polygonOf(blocker).outer));
  if (route.length < 2) return;
  draw("G-ANNO-FALT-TRYD", line(...route));
  for (const arm of [[1, 1], [1, -1]] as const) {
    draw("G-ANNO-FALT-STOP", line(along2(stoppedAt, arm, -CROSS * mm), along2(stoppedAt, arm, CROSS * mm)));
  }
}
