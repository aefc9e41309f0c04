/**
 * Ductwright generates furnished buildings in which a sized, clash-free duct reaches every vent.
 *
 * @module
 */
export { clipHalf, isConvex } from "./lib/geometry/polygon.ts";
export { Refusal } from "./lib/model/errors.ts";
export type { Building } from "./lib/model/building.ts";
export type { BuildingType, Options, ResolvedOptions } from "./lib/model/options.ts";
export type { Fault, Report } from "./lib/model/report.ts";
export type { RouteEdge, Router, RoutingProblem, Terminal } from "./lib/routing/problem.ts";
export { type DuctLayout, type DuctRoutes, routeDucts } from "./lib/routing/route_ducts.ts";
export { addAir } from "./lib/air/add_air.ts";
export { type DuctGraph, ductGraph, type DuctGraphEdge, type DuctGraphNode } from "./lib/analysis/duct_graph.ts";
export { ductSchedule, type ScheduleRow } from "./lib/analysis/duct_schedule.ts";
export type { CriticalPath, DamperSetting, FanDuty, PartFlow, PressureView } from "./lib/analysis/pressure.ts";
export { pressureView } from "./lib/analysis/pressure.ts";
export { type RoomLoad, type ThermalView, thermalView } from "./lib/analysis/thermal.ts";
export { toSvg } from "./lib/plot/to_svg.ts";
export { generate } from "./lib/generate/generate.ts";
export { addDoors } from "./lib/fabric/add_doors.ts";
export { addLights } from "./lib/fabric/add_lights.ts";
export { addWindows } from "./lib/fabric/add_windows.ts";
export { assemble } from "./lib/fabric/assemble.ts";
export type { BuildingPlan, SpacePlan, StairPlan, StoreyPlan } from "./lib/plan/plan.ts";
export { siteOf } from "./lib/plan/site.ts";
export { toDxf } from "./lib/io/dxf/to_dxf.ts";
export type { SolidChoice } from "./lib/solids/chosen.ts";
export { readGlbMesh } from "./lib/io/gltf/read_glb_mesh.ts";
export { type GltfOptions, toGlb, toGltf } from "./lib/io/gltf/to_gltf.ts";
export { type IfcReport, inspectIfc } from "./lib/io/ifc/inspect_ifc.ts";
export { type IfcRegion, readIfc, type ReadIfcOptions } from "./lib/io/ifc/read_ifc.ts";
export { toIfc } from "./lib/io/ifc/to_ifc.ts";
export { addFurnishing, type NewFurnishing } from "./lib/furnish/add_furnishing.ts";
export { furnish } from "./lib/furnish/furnish.ts";
export type { Footprint } from "./lib/model/options/footprint.ts";
export { type FootprintOptions, readFootprints } from "./lib/io/footprints/read_footprints.ts";
export { load } from "./lib/io/load.ts";
export { save, type SaveOptions } from "./lib/io/save.ts";
export { readSweep, type ReadSweepOptions } from "./lib/sweep/read_sweep.ts";
export { optionsOf } from "./lib/sweep/remake.ts";
export type { Cell, FailedBuilding, Figures, Interval } from "./lib/sweep/result.ts";
export type { SweepGroup, SweepPair, SweepResult, SweepRow } from "./lib/sweep/result.ts";
export { sweep } from "./lib/sweep/sweep.ts";
export type { Progress, SweepOptions } from "./lib/sweep/sweep_options.ts";
export { growDucts } from "./lib/air/grown/grow_ducts.ts";
export { readOptions } from "./lib/io/option_files.ts";
export { generateTower } from "./lib/generate/tower.ts";
export { planFloor, type PlanFloorOptions } from "./lib/plan/block/plan_floor.ts";
export { type DwellingProgram, type FloorProgram, type ProgramName, PROGRAMS } from "./lib/plan/block/program.ts";
export type { PlanSizes } from "./lib/plan/block/storey.ts";
export { check } from "./lib/check/check.ts";
