import type * as Three from "three";
import type { Body, Role, Scene, SceneElement } from "../scene.ts";

/** What the controls ask to see. */
export interface Look {
  /** A level, or all of them. */
  readonly storey?: number;
  readonly colour: string;
  readonly seeThrough: boolean;
  readonly furniture: boolean;
  /** The ids of the chosen element and of its path to the fan. */
  readonly lit: ReadonlySet<string>;
}

/** The building, as three draws it. */
export interface Model {
  readonly group: Three.Group;
  show(look: Look): void;
  /** Around the visible elements that pass a test. */
  bounds(test?: (element: SceneElement) => boolean): Three.Box3;
  /** The element that a click along a ray means, short of a section plane. */
  pick(raycaster: Three.Raycaster, cut?: Three.Plane): SceneElement | undefined;
}

/** Builds one batch for each role and kind of surface, so that a whole tower takes a few dozen draw calls. */
export function createModel(three: typeof Three, scene: Scene): Model {
  const LIT = "#ffc400", UNLIT = "#c9ccd1", GHOST_OPACITY = 0.09, FADE = 0.4;
  const VENT_REACH = 0.8; // m. From above, a vent lies behind the duct that feeds it.
  // Where a section opens a solid, the eye meets the backs of its faces. Drawn flat and dark, they pass for a cap.
  const CAPS = `
    #if NUM_CLIPPING_PLANES > 0
      if (!gl_FrontFacing) gl_FragColor.rgb = 0.55 * sqrt(diffuseColor.rgb);
      gl_FragDepth = gl_FragCoord.z - (gl_FrontFacing ? 0.0 : 2e-6);
    #endif
  }`;
  const geometryOf = ({ positions, indices, tints }: Body, tinted: boolean): Three.BufferGeometry => {
    const geometry = new three.BufferGeometry().setIndex(indices)
      .setAttribute("position", new three.Float32BufferAttribute(positions.map((mm) => mm / 1000), 3));
    // Faces that meet at a sharp edge share no vertex, so only curves come out smooth.
    geometry.computeVertexNormals();
    const bytes = tints ? new Uint8Array(tints) : new Uint8Array(tinted ? positions.length / 3 * 4 : 0).fill(255);
    return tinted ? geometry.setAttribute("color", new three.BufferAttribute(bytes, 4, true)) : geometry;
  };
  const matrixOf = ({ placement: m }: SceneElement): Three.Matrix4 =>
    new three.Matrix4(m[0], m[3], m[6], m[9], m[1], m[4], m[7], m[10], m[2], m[5], m[8], m[11], 0, 0, 0, 1);

  const placed = scene.elements.flatMap((element) => scene.shapes[element.shape].map((body) => ({ element, body })));
  const kinds = Map.groupBy(placed, ({ element, body }) => `${element.role} ${scene.materials[body.material].opacity}`);
  const batches = [...kinds.values()].map((members) => {
    const bodies = [...new Set(members.map(({ body }) => body))], tinted = bodies.some(({ tints }) => tints);
    const total = (count: (body: Body) => number): number => bodies.reduce((sum, body) => sum + count(body), 0);
    const material = new three.MeshLambertMaterial();
    material.onBeforeCompile = (shader) => shader.fragmentShader = shader.fragmentShader.replace(/}\s*$/, CAPS);
    const vertices = total(({ positions }) => positions.length / 3), indices = total(({ indices }) => indices.length);
    const mesh = new three.BatchedMesh(members.length, vertices, indices, material);
    // Sorting and culling each element would cost more than drawing it.
    mesh.sortObjects = mesh.perObjectFrustumCulled = mesh.frustumCulled = false;
    const ids = new Map(bodies.map((body) => [body, mesh.addGeometry(geometryOf(body, tinted))]));
    for (const { element, body } of members) mesh.setMatrixAt(mesh.addInstance(ids.get(body)!), matrixOf(element));
    const { opacity = 1 } = scene.materials[bodies[0].material];
    return { mesh, material, members, tinted, opacity, role: members[0].element.role, ghost: false };
  });

  const ball = new three.SphereGeometry(0.3);
  const red = new three.MeshBasicMaterial({
    color: scene.faultColour,
    transparent: true,
    opacity: 0.5,
    depthTest: false,
  });
  const marks = new three.InstancedMesh(ball, red, scene.faults.length);
  marks.frustumCulled = false;
  const faulty = new Set(scene.faults.map(({ ids }) => ids[0]));

  // The lit path is drawn again over everything, so that it shows through whatever stands before it.
  const path = new three.Group(), white = new three.Color("#ffffff");
  const glow = new three.MeshBasicMaterial({ color: LIT, transparent: true, opacity: 0.55, depthTest: false });
  const lightPath = (lit: Look["lit"]): void => {
    for (const mesh of path.children) (mesh as Three.Mesh).geometry.dispose();
    path.clear();
    for (const { element, body } of placed.filter(({ element }) => lit.has(element.id) && !faulty.has(element.id))) {
      path.add(new three.Mesh(geometryOf(body, false).applyMatrix4(matrixOf(element)), glow));
    }
  };

  const show = ({ storey, colour, seeThrough, furniture, lit }: Look): void => {
    const servedFrom = scene.storeys.find(({ level }) => level === storey)?.servedFrom ?? [], shade = new three.Color();
    const isShown = (element: SceneElement, role: Role): boolean => {
      if (lit.has(element.id)) return true;
      if (role === "contents" && !furniture) return false;
      if (storey === undefined) return true;
      if (element.storey === storey) return role !== "cover";
      return (role === "duct" || role === "plant") && servedFrom.includes(element.storey);
    };
    for (const batch of batches) {
      const { mesh, material, members, role } = batch;
      batch.ghost = seeThrough && ["shell", "cover", "frame"].includes(role);
      const opacity = batch.ghost ? GHOST_OPACITY * (role === "frame" ? 2 : 1) : batch.opacity;
      const side = batch.ghost ? three.FrontSide : three.DoubleSide,
        vertexColors = batch.tinted && colour === "material";
      material.setValues({ opacity, transparent: opacity < 1, depthWrite: opacity === 1, side, vertexColors });
      material.needsUpdate = true;
      members.forEach(({ element, body }, i) => {
        const { id } = element, part = role === "duct" ? scene.parts[id] : undefined;
        const own = part && colour !== "material"
          ? part.colours[colour] ?? UNLIT
          : scene.materials[body.material].colour;
        const plain = part && lit.size > 1 ? UNLIT : own;
        shade.set(faulty.has(id) ? scene.faultColour : lit.has(id) ? LIT : plain);
        const faded = seeThrough && role === "contents" && colour !== "material" && !faulty.has(id);
        mesh.setColorAt(i, faded ? shade.lerp(white, FADE) : shade);
        mesh.setVisibleAt(i, isShown(element, role));
      });
    }
    lightPath(lit);
    const faults = scene.faults.filter((fault) => [storey ?? fault.storey, ...servedFrom].includes(fault.storey));
    faults.forEach(({ at }, i) => marks.setMatrixAt(i, new three.Matrix4().setPosition(...at)));
    marks.count = faults.length;
    marks.instanceMatrix.needsUpdate = true;
  };

  const bounds: Model["bounds"] = (test = () => true) => {
    const all = new three.Box3(), box = new three.Box3();
    for (const { mesh, members } of batches) {
      members.forEach(({ element }, i) => {
        if (!mesh.getVisibleAt(i) || !test(element)) return;
        all.union(mesh.getBoundingBoxAt(mesh.getGeometryIdAt(i), box)!.applyMatrix4(matrixOf(element)));
      });
    }
    return all;
  };

  const pick: Model["pick"] = (raycaster, cut) => {
    const hits = batches.filter(({ ghost }) => !ghost).flatMap(({ mesh, members }) =>
      raycaster.intersectObject(mesh).filter(({ point }) => !cut || cut.distanceToPoint(point) >= 0)
        .map(({ distance, batchId }) => ({ distance, element: members[batchId!].element }))
    ).sort((a, b) => a.distance - b.distance);
    const vent = hits.find(({ distance, element }) =>
      scene.parts[element.id]?.vent && distance < hits[0].distance + VENT_REACH
    );
    return (vent ?? hits[0])?.element;
  };

  const group = new three.Group();
  for (const object of [...batches.map(({ mesh }) => mesh), path, marks]) group.add(object);
  return { group, show, bounds, pick };
}
