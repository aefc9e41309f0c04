import { IDENTITY } from "../../geometry/frame.ts";
import type { IfcSource } from "../../model/source.ts";
import type { IfcFile, Product } from "./ifc_file.ts";
import { length, real, type Ref, text } from "./step.ts";

/** Writes the architect's storeys, with their own GlobalIds. It gives the one for each level, and then all of them. */
export function writeSourceStoreys(
  file: IfcFile,
  { placement, storeys }: IfcSource,
  building: Product,
): [byLevel: Map<number, Product>, all: Ref[]] {
  const byLevel = new Map<number, Product>();
  const all = storeys.map(({ levels, globalId, name, elevation }) => {
    const own = file.place({ ...IDENTITY, origin: [0, 0, elevation - placement.origin[2]] }, building.placement);
    const attributes = `${text(name)},$,$,${own.ref},$,$,.ELEMENT.,${length(elevation)}`;
    const ref = file.rootedAs("IFCBUILDINGSTOREY", globalId, attributes);
    for (const level of levels) byLevel.set(level, { ref, placement: own });
    return ref;
  });
  return [byLevel, all];
}

/** Writes the architect's map conversion, if there is one. */
export function writeSourceMap(file: IfcFile, { map }: IfcSource, context: Ref, metre: Ref): void {
  if (!map) return;
  const crs = file.add(`IFCPROJECTEDCRS(${text(map.crs)},$,$,$,$,$,${metre})`);
  file.add(`IFCMAPCONVERSION(${context},${crs},${map.origin.map(length)},${map.xAxis.map(real)},${real(map.scale)})`);
}
