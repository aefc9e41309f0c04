/**
 * Ductwright generates furnished buildings in which a sized, clash-free duct reaches every vent.
 *
 * @module
 */
export { clipHalf, isConvex } from "./lib/geometry/convex.ts";
export { Refusal } from "./lib/model/errors.ts";
export type { Building } from "./lib/model/building.ts";
export type { BuildingType, Options, ResolvedOptions } from "./lib/model/options.ts";
export type { CheckReport, Fault, Report } from "./lib/model/report.ts";
export type {
  GraphProblem,
  Obstruction,
  Polyline,
  RouteEdge,
  RouteObstacle,
  Router,
  RoutingProblem,
  Terminal,
} from "./lib/routing/problem.ts";
export { loadExact } from "./lib/routing/exact.ts";
export { search as searchGraph, treeCost } from "./lib/routing/search.ts";
export { type DuctLayout, type DuctRoutes, routeDucts } from "./lib/routing/route_ducts.ts";
export type { RouterName } from "./lib/routing/solve.ts";
export { addAir, designAir } from "./lib/air/add_air.ts";
export type * from "./lib/systems/design.ts";
export { type Bulkhead, bulkheadsOf } from "./lib/analysis/bulkheads.ts";
export { type DuctGraph, ductGraph, type DuctGraphEdge, type DuctGraphNode } from "./lib/analysis/duct_graph.ts";
export { ductSchedule, type ScheduleRow } from "./lib/analysis/duct_schedule.ts";
export type { CriticalPath, DamperSetting, FanDuty, PartFlow, PressureView } from "./lib/analysis/pressure.ts";
export { pressureView } from "./lib/analysis/pressure.ts";
export { type PlanMetric, planMetrics, type RealFigure } from "./lib/analysis/plan_metrics.ts";
export type { PlanExample } from "./lib/analysis/plan_tally.ts";
export { type HeatLoad, type RoomLoad, type ThermalView, thermalView } from "./lib/analysis/thermal.ts";
export { outdoorAirLoad, unitLoad } from "./lib/analysis/thermal.ts";
export type { ScheduleName, ScheduleOptions } from "./lib/analysis/schedules.ts";
export { type TerminalRow, terminalSchedule } from "./lib/analysis/terminal_schedule.ts";
export { type UnitRow, unitSchedule } from "./lib/analysis/unit_schedule.ts";
export { type VentilationRow, ventilationSchedule } from "./lib/analysis/ventilation_schedule.ts";
export { toSvg } from "./lib/plot/to_svg.ts";
export { generate } from "./lib/generate/generate.ts";
export { addAccess } from "./lib/fabric/add_access.ts";
export { addDoors } from "./lib/fabric/add_doors.ts";
export { addLights } from "./lib/fabric/add_lights.ts";
export { addWindows } from "./lib/fabric/add_windows.ts";
export { assemble } from "./lib/fabric/assemble.ts";
export type { BuildingPlan, SpacePlan, StairPlan, StoreyPlan } from "./lib/plan/plan.ts";
export { siteOf } from "./lib/plan/site.ts";
export { toDxf } from "./lib/io/dxf/to_dxf.ts";
export type { Choice, SolidChoice } from "./lib/solids/chosen.ts";
export { SCENE_CATEGORIES, type SceneCategory } from "./lib/solids/looks/piece.ts";
export type { SceneOptions } from "./lib/solids/looks/scene.ts";
export { readGlbMesh } from "./lib/io/gltf/read_glb_mesh.ts";
export { type GltfOptions, toGlb, toGltf } from "./lib/io/gltf/to_gltf.ts";
export { type IfcReport, inspectIfc, type InspectOptions } from "./lib/io/ifc/inspect_ifc.ts";
export { type IfcRegion, readIfc, type ReadIfcOptions } from "./lib/io/ifc/read_ifc.ts";
export { toIfc } from "./lib/io/ifc/to_ifc.ts";
export { addFurnishing, type NewFurnishing } from "./lib/furnish/add_furnishing.ts";
export { addFixtures } from "./lib/furnish/fixtures.ts";
export { furnish } from "./lib/furnish/furnish.ts";
export type { Footprint } from "./lib/model/options/footprint.ts";
export { type FootprintOptions, readFootprints } from "./lib/io/footprints/read_footprints.ts";
export { readBuilding, type ReadBuildingOptions } from "./lib/io/read_building.ts";
export type { Overrides, RoomOverride } from "./lib/io/building/overrides.ts";
export type { ExistingElement, ExistingKind, IfcSource, ImportNote, ImportReport } from "./lib/model/source.ts";
export { EXISTING_KINDS } from "./lib/model/source.ts";
export type { MapConversion, Source, SourceStorey, UnitPlace } from "./lib/model/source.ts";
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
export {
  type DwellingProgram,
  type FloorProgram,
  type OfficeLayout,
  type ProgramName,
  PROGRAMS,
} from "./lib/plan/block/program.ts";
export type { PlanSizes } from "./lib/plan/block/storey.ts";
export { check } from "./lib/check/check.ts";
export type { PlanOptions } from "./lib/plot/drawing/storey.ts";
export type { SectionOptions } from "./lib/plot/drawing/section.ts";
export type { DuctColour, DuctPlotOptions } from "./lib/plot/duct_colours.ts";
export type { Figure } from "./lib/plot/figure.ts";
export type * from "./lib/plot/plotly.ts";
export { type ContactSheetOptions, plotContactSheet } from "./lib/plot/plot_contact_sheet.ts";
export { plotDuctTree } from "./lib/plot/plot_duct_tree.ts";
export { plotDucts } from "./lib/plot/plot_ducts.ts";
export { plotFloor } from "./lib/plot/plot_floor.ts";
export { plotPlanMetrics } from "./lib/plot/plot_plan_metrics.ts";
export { plotPressure, type PressurePlotOptions } from "./lib/plot/plot_pressure.ts";
export { plotSection } from "./lib/plot/plot_section.ts";
export { toGraphml } from "./lib/plot/to_graphml.ts";
export { toHtml, type ViewerOptions } from "./lib/plot/to_html.ts";
export { type ThreeOptions, toThree } from "./lib/plot/to_three.ts";
export { type View3d, view3d } from "./lib/plot/view3d.ts";
export type { RateKind } from "./lib/sweep/plots/groups.ts";
export { type CausesPlotOptions, plotCauses } from "./lib/sweep/plots/plot_causes.ts";
export { type ConnectionPlotOptions, plotConnection } from "./lib/sweep/plots/plot_connection.ts";
export { type DistributionOptions, plotDistribution } from "./lib/sweep/plots/plot_distribution.ts";
export { type HeatMapOptions, plotHeatMap } from "./lib/sweep/plots/plot_heat_map.ts";
export type { StructuralMember, StructuralNode, StructuralOptions } from "./lib/analysis/structural.ts";
export { type StructuralView, structuralView, type Support } from "./lib/analysis/structural.ts";
export type { CarrierKind } from "./lib/analysis/structure/carriers.ts";
export type { WeightKind } from "./lib/analysis/structure/weights.ts";
export type { Box } from "./lib/geometry/frame.ts";
export type { Polygon, Ring, Segment } from "./lib/geometry/polygon.ts";
export type { Vec2 } from "./lib/geometry/vec2.ts";
export type { Vec3 } from "./lib/geometry/vec3.ts";
export type * from "./lib/model/fabric.ts";
export type * from "./lib/model/furniture.ts";
export type * from "./lib/model/region.ts";
export type { Air, AirMover, AirPart, AirSystem, DuctSegment, Elbow, FlexibleDuct, Hanger } from "./lib/model/air.ts";
export type { AirZone, Repair, SystemKind, Transfer, Wrap } from "./lib/model/air.ts";
export { MODULE_KINDS, MOVER_KINDS, SYSTEM_KINDS } from "./lib/model/air.ts";
export { PRACTICE_RULES, type PracticeRule } from "./lib/model/practice.ts";
export type { SectionLimit } from "./lib/routing/runs/lanes.ts";
export type {
  InlineModule,
  Junction,
  Network,
  PartBase,
  Port,
  Section,
  Transition,
  TriedRoute,
  Unrouted,
  Vent,
} from "./lib/model/air.ts";
export type { CeilingSlope, Shaft, Site, Skipped, Space, Storey, Way } from "./lib/model/building.ts";
export { BUILDING_TYPES } from "./lib/model/options.ts";
export { OUTDOOR_USES, type RoomUse, UNVENTED_USES, VENTED_USES } from "./lib/model/uses.ts";
export { CATEGORIES, type Category } from "./lib/solids/solid.ts";
