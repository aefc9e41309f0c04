import { GLTFExporter } from "three/addons/exporters/GLTFExporter.js";
import { IfcAPI } from "web-ifc";
import { generate } from "../../lib/generate/generate.ts";
import { toGlb } from "../../lib/io/gltf/to_gltf.ts";
import { toIfc } from "../../lib/io/ifc/to_ifc.ts";
import { toThree } from "../../lib/plot/to_three.ts";
import { type BenchRow, medianTimes } from "./measure.ts";

/** Our side starts from the model. The other side is handed its entities or its scene ready made. */
export default async function (): Promise<BenchRow[]> {
  const office = generate({ type: "office", seed: 1, storeys: 4 }), api = new IfcAPI();
  await api.Init();
  const source = api.OpenModel(new TextEncoder().encode(toIfc(office))), ids = api.GetAllLines(source);
  const entities = Array.from({ length: ids.size() }, (_, i) => api.GetLine(source, ids.get(i)));
  const writeWithWebIfc = () => {
    const model = api.CreateModel({ schema: "IFC4" });
    api.WriteLines(model, entities);
    api.SaveModel(model);
    api.CloseModel(model);
  };
  const [ifc, webIfc] = await medianTimes([() => toIfc(office), writeWithWebIfc], { runs: 9, warmUps: 5 });
  const scene = await toThree(office, { textures: false });
  const [glb, exporter, scenery] = await medianTimes([
    () => toGlb(office, { textures: false }),
    () => new GLTFExporter().parseAsync(scene, { binary: true }),
    () => toThree(office, { textures: false }),
  ], { runs: 9, warmUps: 5 });
  return [
    {
      work: "Writing IFC",
      ours: ifc,
      beside: "web-ifc writing the same entities",
      theirs: webIfc,
      faster: 10,
      note: `a 4-storey office, ${entities.length} entities`,
    },
    {
      work: "Writing an untextured GLB",
      ours: glb,
      beside: "three's GLTFExporter on toThree",
      theirs: exporter,
      faster: 2,
      note: `the same office. With the time of toThree counted too, ${
        ((scenery + exporter) / glb).toFixed(1)
      } × faster`,
    },
  ];
}
