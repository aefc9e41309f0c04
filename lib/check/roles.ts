/** What a body is, as one bit each, so that a set of roles is a number. From `lift` on they are spaces to keep free. */
export const ROLE = {
  wall: 1 << 0,
  slab: 1 << 1,
  roof: 1 << 2,
  filling: 1 << 3,
  member: 1 << 4,
  stair: 1 << 5,
  railing: 1 << 6,
  light: 1 << 7,
  obstacle: 1 << 8,
  furniture: 1 << 9,
  part: 1 << 10,
  wrap: 1 << 11,
  hanger: 1 << 12,
  transfer: 1 << 13,
  lift: 1 << 14,
  service: 1 << 15,
  headroom: 1 << 16,
  stairHeadroom: 1 << 17,
  overWalkway: 1 << 18,
  walkway: 1 << 19,
  swing: 1 << 20,
  daylight: 1 << 21,
  ventFace: 1 << 22,
} as const;

/** The roles of parts and their wraps. */
export const AIR = ROLE.part | ROLE.wrap;

/** How far a joint may be open, or a piece of furniture enter something, in metres. */
export const TOLERANCE = 0.005;

/** How deep a duct may enter something, in metres. Other tools take a corner that is a millimetre in for a pierce. */
export const DUCT_TOLERANCE = 0.0005;
