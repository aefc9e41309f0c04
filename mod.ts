/**
 * Ductwright generates furnished buildings in which a sized, clash-free duct reaches every vent.
 *
 * @module
 */
export { clipHalf, isConvex } from "./lib/geometry/polygon.ts";
export { Refusal } from "./lib/model/errors.ts";
export type { Building } from "./lib/model/building.ts";
export type { Options } from "./lib/model/options.ts";
export type { Fault, Report } from "./lib/model/report.ts";
