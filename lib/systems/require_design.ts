import { Refusal } from "../model/errors.ts";
import { flatMap } from "../model/lists.ts";
import { isPlainObject } from "../model/plain_object.ts";
import type { AirDesign } from "./design.ts";
import type { Survey } from "./survey.ts";

const LISTS = ["units", "risers", "layers", "passages"] as const;

/** Refuses a design that a user has edited, unless all that it names is there. Risers that nothing uses are left out. */
export function requireDesign(survey: Survey, design: AirDesign): AirDesign {
  if (!isPlainObject(design) || LISTS.some((list) => !Array.isArray(design[list]))) {
    throw new Refusal(
      `The second argument of addAir must be a design from designAir, with ${LISTS.join(", ")}. Options belong in ` +
        "building.options, and for a list of buildings write map((building) => addAir(building)).",
    );
  }
  const need = (holds: unknown, problem: string): void => {
    if (!holds) throw new Refusal(`In the air design, ${problem}.`);
  };
  const needRoom = (id: string, owner: string): void =>
    need(survey.space(id), `${owner} names the room ${id}, which ${survey.building.name} does not have`);
  const needFlow = (flow: number, owner: string): void =>
    need(Number.isFinite(flow) && flow >= 0, `the flow of ${owner} must be a number of m³/s, not ${flow}`);
  const streams = flatMap(design.units, (unit) => unit.streams);
  const vents = flatMap(streams, (stream) => stream.vents);

  const ids = new Set<string>();
  for (const { id } of [...design.units, ...design.risers, ...vents]) {
    need(!ids.has(id), `two things have the id ${id}`);
    ids.add(id);
  }
  for (const { id, storey, sites, hung } of design.units) {
    need(survey.storey(storey), `${id} stands on the storey ${storey}, which is not there`);
    need(sites.length || hung, `${id} has no site`);
  }
  for (const { id, flow, riser, joins } of streams) {
    needFlow(flow, id);
    need(!riser || design.risers.some((each) => each.id === riser), `${id} uses ${riser}, which is not in risers`);
    need(!joins || streams.some((each) => each.id === joins), `${id} joins ${joins}, which no unit has`);
  }
  for (const { id, space, flow, via, kind } of vents) {
    needRoom(space, id);
    needFlow(flow, id);
    const ducted = kind === "room" || kind === "hood";
    need(
      !ducted || design.layers.some(({ storey }) => storey === via),
      `${id} is fed via storey ${via}, which has no layer`,
    );
  }
  for (const { from, to, flow } of design.passages) {
    for (const room of [from, to]) needRoom(room, "a passage");
    needFlow(flow, `the passage from ${from}`);
  }
  return { ...design, risers: design.risers.filter(({ id }) => streams.some(({ riser }) => riser === id)) };
}
