import { type Box, type Frame, uprightFrame } from "../geometry/frame.ts";
import { along3, cross3, dot3, DOWN, lift, scale3, UP, type Vec3 } from "../geometry/vec3.ts";
import type { AirMover, Port, Transfer, Vent } from "../model/air.ts";
import type { MaterialName } from "../model/fabric.ts";
import { matchedRings } from "./profiles.ts";
import { block, directionIn, extrusion, pointIn, ringIn, upright } from "./shapes.ts";
import type { Shape } from "./solid.ts";

/** Shapes, and the frame that places them. They stay inside the part's `body` and reach each of its ports. */
export interface Equipment {
  readonly frame: Frame;
  readonly shapes: Shape[];
}

/** A box seen from one of its faces: the frame's z points out of that face, and its origin is the box's middle. */
interface Facing {
  readonly frame: Frame;
  /** Half of the box's size along each axis of the frame. */
  readonly half: Vec3;
}

const RELIEF = 0.012; // m by which slats and panels stand out.
const MOST_SLATS = 7;

/** The unit direction in which a vent's open face looks. */
export function ventFacing({ mount, body, ports: [port] }: Vent): Vec3 {
  if (mount === "ceiling") return DOWN;
  if (mount === "floor" || mount === "roof") return UP;
  if (port && (mount === "duct" || Math.abs(port.direction[2]) < 0.5)) return scale3(port.direction, -1);
  const { x } = uprightFrame(body.centre, body.angle);
  return body.size[0] < body.size[1] ? x : cross3(UP, x);
}

/** A stepped diffuser, a slatted register, grille or louvre, a tapered hood, or a cowl on a roof. */
export function ventShapes(vent: Vent): Equipment {
  const [port] = vent.ports;
  // A cooker's hood may be fixed to a wall, and still looks down.
  const canopy = vent.style === "hood" && vent.mount === "wall" && port?.direction[2] > 0.99;
  const { frame, half } = facing(vent.body, canopy ? DOWN : ventFacing(vent));
  const fromBehind = port !== undefined && dot3(port.direction, frame.z) < -0.99;
  if (fromBehind && vent.mount === "roof") return { frame, shapes: cowl(half) };
  if (fromBehind && vent.style === "hood") return { frame, shapes: hood(half, frame, port) };
  const metal = vent.style === "louvre" || vent.mount === "floor";
  const material = metal ? "metal" : vent.mount === "duct" ? "casing" : "paint";
  const [x, y, z] = half;
  const face = z - Math.min(RELIEF, z);
  const dark = face + (z - face) / 4;
  const border = Math.min(0.025, x / 5, y / 5);
  const inX = x - border;
  const inY = y - border;
  const shapes: Shape[] = [
    block([-x, -y, -z], [x, y, face], material),
    block([-inX, -inY, face], [inX, inY, dark], "black"),
  ];
  if (vent.style === "diffuser") {
    // Light cones with dark slots between them, each a little prouder than the one around it.
    [0.86, 0.66, 0.54, 0.34, 0.22].forEach((share, i) => {
      const from = dark + (z - dark) * i / 5;
      const to = dark + (z - dark) * (i + 1) / 5;
      shapes.push(
        block([-inX * share, -inY * share, from], [inX * share, inY * share, to], i % 2 ? "black" : material),
      );
    });
  } else shapes.push(...slats(inX, inY, dark, z, material));
  return { frame, shapes };
}

/** A sleeve through a wall or a ceiling, with slats on both faces. */
export function transferShapes({ mount, body }: Transfer): Equipment {
  const through = mount === "ceiling" ? DOWN : cross3(UP, uprightFrame(body.centre, body.angle).x);
  const { frame, half: [x, y, z] } = facing(body, through);
  const face = z - Math.min(RELIEF, z / 2);
  const dark = face + (z - face) / 4;
  const border = Math.min(0.025, x / 5, y / 5);
  const shapes = [
    block([-x, -y, -face], [x, y, face], "paint"),
    block([border - x, border - y, -dark], [x - border, y - border, dark], "black"),
    ...[-1, 1].flatMap((side) => slats(x - border, y - border, side * dark, side * z, "paint")),
  ];
  return { frame, shapes };
}

/** The casing of an outdoor unit, as louvres around its dark coil, in the building's frame. */
export function louvredCasing({ centre, size, angle }: Box, material: MaterialName): Shape[] {
  const layer = (share: number, from: number, to: number, material: MaterialName): Shape => {
    const frame = uprightFrame(along3(centre, UP, (from - 0.5) * size[2]), angle);
    const profile = { kind: "rectangle", width: share * size[0], height: share * size[1] } as const;
    return extrusion(frame, profile, (to - from) * size[2], material);
  };
  return [
    layer(1, 0, 0.1, material),
    layer(0.94, 0.1, 0.88, "black"),
    ...Array.from({ length: 8 }, (_, i) => layer(1, 0.14 + 0.092 * i, 0.19 + 0.092 * i, material)),
    layer(1, 0.88, 1, material),
  ];
}

/** Level slats over a face that reaches `x` and `y` from its middle, between two depths. */
function slats(x: number, y: number, from: number, to: number, material: MaterialName): Shape[] {
  const count = Math.max(2, Math.min(MOST_SLATS, Math.round(2 * y / 0.03)));
  const pitch = 2 * y / (count + 0.4);
  return Array.from(
    { length: count },
    (_, i) => block([-x, (i + 0.4) * pitch - y, from], [x, (i + 1) * pitch - y, to], material),
  );
}

/** A cabinet with service panels on its free sides, or a fan's drum between its two collars. */
export function moverShapes(mover: AirMover): Equipment {
  const [first, second] = mover.ports;
  if (mover.kind === "fan" && mover.ports.length === 2 && dot3(first.direction, second.direction) < -0.99) {
    const { frame, half } = facing(mover.body, second.direction);
    return { frame, shapes: fan(half) };
  }
  const frame = uprightFrame(mover.body.centre, mover.body.angle);
  const half = scale3(mover.body.size, 0.5);
  const free = (side: Vec3): boolean =>
    mover.ports.every((port) => dot3(directionIn(frame, port.direction), side) < 0.5);
  const inset = (side: Vec3): number => free(side) ? RELIEF : 0;
  const min: Vec3 = [inset([-1, 0, 0]) - half[0], inset([0, -1, 0]) - half[1], -half[2]];
  const max: Vec3 = [half[0] - inset([1, 0, 0]), half[1] - inset([0, 1, 0]), half[2]];
  const shapes = [block(min, max, mover.kind === "heatRecovery" ? "paint" : "casing")];
  for (const axis of [0, 1]) {
    for (const sign of [-1, 1]) {
      if (!free(axis ? [0, sign, 0] : [sign, 0, 0])) continue;
      const point = (along: number, out: number, z: number): Vec3 => {
        const depth = sign * (half[axis] - RELIEF * (1 - out));
        return axis ? [along, depth, z] : [depth, along, z];
      };
      for (const [from, to, bottom, top, proud, material] of panelsOf(mover, half[1 - axis] - RELIEF, half[2])) {
        shapes.push(block(point(from, 0, bottom), point(to, proud, top), material));
      }
    }
  }
  return { frame, shapes };
}

type ServicePanel = readonly [
  from: number,
  to: number,
  bottom: number,
  top: number,
  proud: number,
  material: MaterialName,
];

// A furnace has a slotted burner door over a blower door. A heat-recovery unit has two filter drawers and a display.
// An air handler has a row of doors over a base rail.
function panelsOf({ kind }: AirMover, x: number, z: number): ServicePanel[] {
  if (kind === "furnace") {
    const slots = [0.35, 0.5, 0.65].map((at): ServicePanel => [-0.6 * x, 0.6 * x, at * z, (at + 0.05) * z, 1, "black"]);
    const door = (
      bottom: number,
      top: number,
    ): ServicePanel => [-0.88 * x, 0.88 * x, bottom * z, top * z, 0.6, "metal"];
    return [door(-0.92, -0.1), door(-0.04, 0.92), ...slots];
  }
  if (kind === "heatRecovery") {
    const filter = (from: number): ServicePanel => [from * x, (from + 0.6) * x, 0.5 * z, 0.7 * z, 1, "casing"];
    const display: ServicePanel = [-0.15 * x, 0.15 * x, -0.1 * z, 0.2 * z, 1, "black"];
    return [[-0.92 * x, 0.92 * x, -0.88 * z, 0.88 * z, 0.5, "paint"], filter(-0.75), filter(0.15), display];
  }
  const doors = Math.max(1, Math.min(6, Math.round(2 * x / 0.8)));
  const pitch = 1.9 * x / doors;
  const panels: ServicePanel[] = [[-0.97 * x, 0.97 * x, -z, -0.88 * z, 1, "steel"]];
  for (let i = 0; i < doors; i++) {
    const from = (i + 0.04) * pitch - 0.95 * x;
    const to = from + 0.92 * pitch;
    const handle: ServicePanel = [to - 0.14 * pitch, to - 0.1 * pitch, -0.08 * z, 0.08 * z, 1, "black"];
    panels.push([from, to, -0.82 * z, 0.92 * z, 0.5, "metal"], handle);
  }
  return panels;
}

function facing(body: Box, toward: Vec3): Facing {
  const own = uprightFrame(body.centre, body.angle);
  const axes = [own.x, cross3(UP, own.x), UP];
  const shares = axes.map((axis) => dot3(axis, toward));
  const sizes = shares.map(Math.abs);
  const out = sizes.indexOf(Math.max(...sizes));
  const z = scale3(axes[out], Math.sign(shares[out]));
  // Slats run level on a wall, and along the longer side on a ceiling or a floor.
  const along = out < 2 ? 1 - out : body.size[0] >= body.size[1] ? 0 : 1;
  const half: Vec3 = [body.size[along] / 2, body.size[3 - along - out] / 2, body.size[out] / 2];
  return { frame: { origin: body.centre, x: axes[along], z }, half };
}

function cowl([x, y, z]: Vec3): Shape[] {
  const shapes = [block([-x * 0.9, -y * 0.9, -z], [x * 0.9, y * 0.9, -z / 3], "metal")];
  shapes.push(block([-x * 0.8, -y * 0.8, -z / 3], [x * 0.8, y * 0.8, z * 0.75], "black"));
  for (const at of [-0.1, 0.3]) {
    shapes.push(block([-x * 0.95, -y * 0.95, z * at], [x * 0.95, y * 0.95, z * (at + 0.18)], "metal"));
  }
  return [...shapes, block([-x, -y, z * 0.75], [x, y, z], "metal")];
}

function hood([x, y, z]: Vec3, frame: Frame, port: Port): Shape[] {
  const { section } = port;
  const turned = Math.abs(dot3(port.across, frame.x)) < 0.5;
  const skirt = z / 2;
  const dark = z - Math.min(RELIEF, z) / 4;
  const neck = turned ? { ...section, width: section.height, height: section.width } : section;
  const [near, far] = matchedRings(neck, { shape: "rectangular", width: 2 * x, height: 2 * y });
  const at = uprightFrame(pointIn(frame, port.at), 0);
  const rings = [ringIn(at, near), far.map((point) => lift(point, skirt))];
  return [
    { kind: "loft", rings, smooth: false, material: "metal" },
    block([-x, -y, skirt], [x, y, dark], "metal"),
    block([-0.9 * x, -0.9 * y, dark], [0.9 * x, 0.9 * y, z], "black"),
  ];
}

function fan([x, y, z]: Vec3): Shape[] {
  const diameter = 2 * Math.min(x, y);
  const collar = z / 6;
  return [
    extrusion(
      uprightFrame([0, 0, collar - z], 0),
      { kind: "circle", diameter: diameter * 0.96 },
      2 * (z - collar),
      "casing",
    ),
    block([-x, -y, -z], [x, y, collar - z], "steel"),
    block([-x, -y, z - collar], [x, y, z], "steel"),
    upright("box", [x * 0.7, y * 0.7, 0], [x * 0.6, y * 0.6, z * 0.8], "black"),
  ];
}
