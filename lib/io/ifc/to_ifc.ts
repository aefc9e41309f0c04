import type { Building } from "../../model/building.ts";
import { requireBuilding } from "../../model/require_building.ts";
import { solidsOf } from "../../solids/solids.ts";
import { writeBoundaries } from "./boundaries.ts";
import { IfcFile } from "./ifc_file.ts";
import { writeNetworks } from "./networks.ts";
import { writeOverlay } from "./overlay.ts";
import { Products } from "./products.ts";
import { writeProject } from "./project.ts";
import { Properties } from "./properties.ts";
import { text } from "./step.ts";
import { writeZones } from "./zones.ts";

/**
 * A building as the text of an IFC4 file, with its spaces, types, materials, properties and connected duct ports.
 * For a building that was read from IFC it holds the ducts alone, in the architect's coordinates. The same building
 * always gives the same text.
 *
 * @example
 * ```ts
 * import { generate, toIfc } from "@ductwright/ductwright";
 *
 * const ifc = toIfc(generate({ seed: 7 }));
 * console.log(ifc.match(/IFCDUCTSEGMENT\(/g)?.length);
 * ```
 */
export function toIfc(building: Building): string {
  requireBuilding(building, "toIfc");
  const file = new IfcFile(building);
  const properties = new Properties(file);
  const project = writeProject(file, building);
  const products = new Products(file, building, project, properties);
  if (building.source?.ifc) writeOverlay(products, properties, building);
  else {
    products.write(solidsOf(building));
    writeBoundaries(file, building, products.byId);
  }
  writeNetworks(file, properties, building, products.byId, project.building.ref);
  writeZones(file, properties, building.air, products.byId);
  properties.finish();
  const program = text(`Ductwright - Ductwright - ${building.generator}`);
  return file.finish([
    // The Reference View has neither openings that the reader subtracts nor space boundaries.
    "FILE_DESCRIPTION(('ViewDefinition [DesignTransferView_V1.0]'),'2;1')",
    // A fixed time keeps the bytes the same from one day to the next.
    `FILE_NAME('${building.type}.ifc','1970-01-01T00:00:00',(''),(''),${program},${program},'')`,
    "FILE_SCHEMA(('IFC4'))",
  ]);
}
