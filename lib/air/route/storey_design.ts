import { flatMap, groupBy } from "../../model/lists.ts";
import type { AirDesign, AirPassage, AirStream, DuctLayer, Riser, Unit, VentRequest } from "../../systems/design.ts";
import type { Survey } from "../../systems/survey.ts";

/** What one stream must reach on one storey. */
export interface StoreyStream {
  readonly unit: Unit;
  readonly stream: AirStream;
  readonly riser: Riser | undefined;
  /** Those of its vents whose ducts run in this storey. */
  readonly vents: readonly VentRequest[];
  /** The units of this storey that join it. */
  readonly joiners: readonly Unit[];
}

/** The part of a design that lies in one storey. */
export interface StoreyDesign {
  readonly level: number;
  readonly layers: readonly DuctLayer[];
  readonly units: readonly Unit[];
  /** In the order of the design's units. */
  readonly streams: readonly StoreyStream[];
  readonly passages: readonly AirPassage[];
}

/** Splits a design by storey. Storeys that hold nothing of it are left out. */
export function designByStorey(survey: Survey, { units, risers, layers, passages }: AirDesign): StoreyDesign[] {
  const riserOf = new Map(risers.map((riser) => [riser.id as string | undefined, riser]));
  const joining = groupBy(
    flatMap(
      units,
      (unit) =>
        unit.streams.filter(({ joins, facesRiser }) => joins && !facesRiser).map(({ joins }) => ({ unit, joins })),
    ),
    ({ joins }) => joins,
  );
  const streams = flatMap(units, (unit) =>
    flatMap(unit.streams.filter(({ joins }) => !joins), (stream) => {
      const vents = groupBy(stream.vents, ({ via }) => via);
      const joiners = groupBy(
        stream.riser ? joining.get(stream.id)?.map((each) => each.unit) ?? [] : [],
        ({ storey }) => storey,
      );
      const levels = new Set([...vents.keys(), ...joiners.keys()]);
      const riser = riserOf.get(stream.riser);
      if (!stream.facesRiser) levels.add(unit.storey);
      else if (stream.outdoors) levels.add(survey.building.storeys.at(-1)!.level);
      return [...levels].map((level) => ({
        level,
        unit,
        stream,
        riser,
        vents: vents.get(level) ?? [],
        joiners: joiners.get(level) ?? [],
      }));
    }));
  const streamsOn = groupBy(streams, ({ level }) => level);
  const unitsOn = groupBy(units, ({ storey }) => storey);
  const layersOn = groupBy(layers, ({ storey }) => storey);
  const passagesOn = groupBy(passages, ({ from }) => survey.space(from)!.storey);
  return survey.building.storeys.map(({ level }) => ({
    level,
    layers: layersOn.get(level) ?? [],
    units: unitsOn.get(level) ?? [],
    streams: streamsOn.get(level) ?? [],
    passages: passagesOn.get(level) ?? [],
  })).filter((work) => work.units.length || work.streams.length || work.passages.length);
}
