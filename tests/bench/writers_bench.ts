import { GLTFExporter } from "three/addons/exporters/GLTFExporter.js";
import { IfcAPI } from "web-ifc";
import { generate } from "../../lib/generate/generate.ts";
import { toGlb } from "../../lib/io/gltf/to_gltf.ts";
import { inspectIfc } from "../../lib/io/ifc/inspect_ifc.ts";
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
  const tower = new TextEncoder().encode(toIfc(generate({ type: "tower", seed: 1, storeys: 12 })));
  const [inspection, meshing] = await medianTimes([() => inspectIfc(tower), () => loadAndMesh(tower)], { runs: 3 });
  return [
    {
      work: "Inspecting a tower's IFC",
      ours: inspection,
      beside: "web-ifc loading and meshing it",
      theirs: meshing,
      atMost: 1.3,
      note: `12 storeys, ${(tower.length / 1e6).toFixed(0)} MB`,
    },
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

/** What a viewer does with a file: it opens it, and fetches the triangles of every element. */
async function loadAndMesh(bytes: Uint8Array): Promise<void> {
  const api = new IfcAPI();
  await api.Init();
  const model = api.OpenModel(bytes);
  api.StreamAllMeshes(model, ({ geometries }) => {
    for (let i = 0; i < geometries.size(); i++) {
      const geometry = api.GetGeometry(model, geometries.get(i).geometryExpressID);
      api.GetVertexArray(geometry.GetVertexData(), geometry.GetVertexDataSize());
      api.GetIndexArray(geometry.GetIndexData(), geometry.GetIndexDataSize());
      geometry.delete();
    }
  });
  api.Dispose();
}
