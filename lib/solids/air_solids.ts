import { type Frame, uprightFrame } from "../geometry/frame.ts";
import type { Vec3 } from "../geometry/vec3.ts";
import {
  type AirMover,
  type AirPart,
  type Hanger,
  type InlineModule,
  isMover,
  isVent,
  MODULE_KINDS,
  type Port,
  type Section,
  type Transfer,
  type Vent,
} from "../model/air.ts";
import { type DuctPart, ductShapes, portFrame, wrapShapes } from "./duct_shapes.ts";
import { moverShapes, transferShapes, ventShapes } from "./equipment_shapes.ts";
import { moduleShapes } from "./module_shapes.ts";
import { block, directionIn, keyOf, labelOf, pointIn } from "./shapes.ts";
import type { Shape, Solid } from "./solid.ts";

/** The side of a hanger's bar, in metres. */
export const HANGER_BAR = 0.03;

const LABELS: Partial<Record<AirPart["kind"], string>> = {
  segment: "Duct",
  vavBox: "VAV box",
  heatRecovery: "Heat-recovery unit",
};

const ROD = 0.012; // m

/** A part, and its insulation if it has any. */
export function partSolids(part: AirPart): Solid[] {
  if (isVent(part) || isMover(part)) return [equipmentSolid(part)];
  const { id, kind, storey } = part;
  const frame = portFrame(part.ports[0]);
  const local = partIn(frame, part);
  const shapes = isModule(local) ? moduleShapes(local) : ductShapes(local);
  const wrap = wrapShapes(local);
  const rust = part.rust?.some((amount) => amount > 0) ? { amounts: part.rust, along: centrelineOf(local) } : undefined;
  const name = `${LABELS[kind] ?? labelOf(kind)} ${sizeLabel(part.ports[0].section)}`;
  const shared = rust ? undefined : sharedKey(local);
  const solid: Solid = { id, owner: id, category: "ducts", kind, name, storey, frame, shapes, cuts: [], shared, rust };
  if (!wrap.length) return [solid];
  const around = { id: `${id}/wrap`, owner: id, category: "insulation", kind: "wrap", name: "Duct wrap" } as const;
  const whole = part.wrap!.stretches ? undefined : sharedKey(local);
  const sharedWrap = whole && keyOf(`wrap ${whole}`, [part.wrap!.thickness]);
  return [solid, { ...around, storey, frame, shapes: wrap, cuts: [], shared: sharedWrap }];
}

/** A hanger's bar and its two rods or legs, in its own frame. */
export function hangerShapes({ at, span, top }: Hanger): Shape[] {
  const x = span / 2;
  const reach = top - at[2];
  const foot = reach < 0 ? -HANGER_BAR : 0;
  const rod = (reach < 0 ? HANGER_BAR : ROD) / 2;
  const shapes = [block([-x - rod, -HANGER_BAR / 2, -HANGER_BAR], [x + rod, HANGER_BAR / 2, 0], "steel")];
  if (reach > 1e-3 || reach < foot - 1e-3) {
    for (const side of [-x, x]) shapes.push(block([side - rod, -rod, foot], [side + rod, rod, reach], "steel"));
  }
  return shapes;
}

/** A hanger, or a stand on legs. */
export function hangerSolid(hanger: Hanger): Solid {
  const { id, storey, at, span, top } = hanger;
  return {
    id,
    owner: id,
    category: "hangers",
    kind: "hanger",
    name: top < at[2] ? "Duct stand" : "Duct hanger",
    storey,
    frame: uprightFrame(at, hanger.angle),
    shapes: hangerShapes(hanger),
    cuts: [],
    shared: keyOf("hanger", [span, top - at[2]]),
  };
}

/** A grille through a wall or a ceiling. It counts as being in the room that the air leaves. */
export function transferSolid(transfer: Transfer): Solid {
  const { id, storey, mount, from, body } = transfer;
  return {
    id,
    owner: id,
    category: "vents",
    kind: "transfer",
    name: "Transfer grille",
    storey,
    space: from,
    ...transferShapes(transfer),
    cuts: [],
    shared: keyOf(`${mount} transfer`, body.size),
  };
}

function isModule(part: AirPart): part is InlineModule {
  return (MODULE_KINDS as readonly string[]).includes(part.kind);
}

function equipmentSolid(part: Vent | AirMover): Solid {
  const { id, kind, storey, space, body, ports } = part;
  const { frame, shapes } = isVent(part) ? ventShapes(part) : moverShapes(part);
  const label = isVent(part) ? `${part.system} ${part.style}` : kind;
  const category = isVent(part) ? "vents" : "equipment";
  const turn = directionIn(frame, uprightFrame(frame.origin, body.angle).x).map(Math.abs);
  const numbers = portNumbers(ports.map((port) => portIn(frame, port))).concat(body.size, turn, Math.abs(frame.z[2]));
  const shared = keyOf(isVent(part) ? `${label} ${part.mount}` : label, numbers);
  return {
    id,
    owner: id,
    category,
    kind,
    name: LABELS[kind] ?? labelOf(label),
    storey,
    space,
    frame,
    shapes,
    cuts: [],
    shared,
  };
}

function portIn(frame: Frame, port: Port): Port {
  const direction = directionIn(frame, port.direction);
  const across = directionIn(frame, port.across);
  return { at: pointIn(frame, port.at), direction, across, section: port.section, air: port.air, flow: port.flow };
}

function partIn(frame: Frame, part: DuctPart): DuctPart {
  const ports = part.ports.map((port) => portIn(frame, port));
  if (part.kind === "elbow") return { ...part, ports, corner: pointIn(frame, part.corner) };
  if (part.kind === "flexible") return { ...part, ports, path: part.path.map((point) => pointIn(frame, point)) };
  return "centre" in part ? { ...part, ports, centre: pointIn(frame, part.centre) } : { ...part, ports };
}

function centrelineOf(part: DuctPart): readonly Vec3[] {
  if (part.kind === "flexible") return part.path;
  const [first, second] = part.ports;
  if (part.kind === "elbow") return [first.at, part.corner, second.at];
  return "centre" in part ? [first.at, part.centre, second.at] : [first.at, second.at];
}

function sharedKey(part: DuctPart): string | undefined {
  if (part.kind === "flexible") return undefined;
  const numbers = portNumbers(part.ports);
  if (part.kind === "elbow") return keyOf(`${part.style} elbow`, numbers);
  return keyOf(part.kind, "centre" in part ? numbers.concat(part.centre) : numbers);
}

// `across` and its opposite give the same face. The key uses products of its components, which are equal for both.
function portNumbers(ports: readonly Port[]): number[] {
  const numbers: number[] = [];
  for (const { at, direction, across, section: { shape, width, height } } of ports) {
    const x = across[0];
    const y = across[1];
    const z = across[2];
    numbers.push(at[0], at[1], at[2], direction[0], direction[1], direction[2]);
    numbers.push(x * x, y * y, x * y, y * z, z * x, width, shape === "round" ? 0 : height);
  }
  return numbers;
}

function sizeLabel({ shape, width, height }: Section): string {
  return shape === "round"
    ? `Ø${Math.round(width * 1000)}`
    : `${Math.round(width * 1000)} × ${Math.round(height * 1000)}`;
}
