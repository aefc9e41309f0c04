import { distance3 } from "../../geometry/vec3.ts";
import { type Air, type AirPart, emptyAir } from "../../model/air.ts";
import type { Building, Skipped } from "../../model/building.ts";
import { streamOf } from "../../model/random.ts";
import { idCounter } from "../../model/ids.ts";
import type { GrownDuct } from "./centreline.ts";
import { soften } from "./flexible.ts";
import type { FreeSpace } from "./free_space.ts";
import type { Hierarchy } from "./hierarchy.ts";
import { inlineFan, placeModules } from "./modules.ts";
import { sceneWithParts } from "./part_scene.ts";
import { weather } from "./rust.ts";
import { supportsOf } from "./supports.ts";
import { buildTrees, type TrunkFlows } from "./trees.ts";
import { wrapDuct } from "./wraps.ts";

const CLEAR_OF_SURFACE = 0.05; // m between a joint and the surface that its duct ends in

/** What a hall adds to the ducts that any region has. */
export interface HallAir {
  /** The trunks that lead from its machines' hoods. */
  readonly process: readonly GrownDuct[];
  readonly flows: TrunkFlows;
}

/** Sizes, dresses, weathers and hangs the ducts that have grown. `building` holds what stands around them. */
export function finishAir(
  freeSpace: FreeSpace,
  hierarchy: Hierarchy,
  building: Building,
  hall?: HallAir,
): { air: Air; skipped: Skipped[] } {
  const skipped = [...hierarchy.skipped, ...placeModules(freeSpace, hierarchy.levels)];
  const trees = buildTrees(freeSpace, [...hierarchy.levels[0], ...hall?.process ?? []], hall?.flows);
  const nextId = idCounter();
  const parts = trees.flatMap(({ runs, terminals }) =>
    rejoined(
      [...runs].flatMap(([duct, own]) => dress(freeSpace, duct, own)),
      terminals.flatMap((at) => at.parts),
      nextId,
    )
  );
  const scene = sceneWithParts(freeSpace, parts);
  const terminals = trees.flatMap((tree) => tree.terminals);
  const air: Air = {
    ...emptyAir(),
    networks: [...trees.map(({ network }) => network), ...terminals.flatMap(({ networks }) => networks ?? [])],
    parts: weather(freeSpace, scene, parts),
    hangers: supportsOf(freeSpace, scene, building, parts),
    clearances: terminals.flatMap(({ clearances }) => clearances ?? []),
    walkways: [],
    repaired: [],
  };
  return { air, skipped };
}

function dress(freeSpace: FreeSpace, duct: GrownDuct, built: readonly AirPart[]): AirPart[] {
  const { elbows: style, flexible, insulation } = duct.level;
  const parts = withLongEnd(duct, built).map((part) =>
    part.kind === "elbow" ? { ...part, style } : part.kind === "fan" ? inlineFan(part) : part
  );
  if (flexible) return soften(freeSpace, duct, parts);
  return insulation ? wrapDuct(duct, parts, streamOf(freeSpace.options.seed, "wrap", parts[0].id)) : parts;
}

// Only the last part may enter a slanted surface, so it takes in those before it that would.
function withLongEnd({ end }: GrownDuct, built: readonly AirPart[]): AirPart[] {
  const parts = [...built];
  const least = end.buried + CLEAR_OF_SURFACE;
  while (parts.at(-2)?.kind === "segment" && distance3(parts.at(-1)!.ports[0].at, end.at) < least) {
    const [before, last] = parts.splice(-2);
    parts.push({ ...before, ports: [before.ports[0], last.ports[1]] });
  }
  return parts;
}

// Parts that have merged keep the id of the first of them. This names hoses afresh, and mends the joints of both.
function rejoined(
  ducts: readonly AirPart[],
  terminals: readonly AirPart[],
  nextId: (kind: string) => string,
): AirPart[] {
  const upstream = new Map(ducts.flatMap(({ id, ports }) => ports.slice(1).map(({ joins }) => [joins, id])));
  const hoses = new Map(ducts.filter(({ kind }) => kind === "flexible").map(({ id, kind }) => [id, nextId(kind)]));
  const named = (id: string): string => hoses.get(id) ?? id;
  return [...ducts, ...terminals].map((part) => ({
    ...part,
    id: named(part.id),
    ports: part.ports.map((port, i) => ({ ...port, joins: named(!i && upstream.get(part.id) || port.joins!) })),
  }));
}
