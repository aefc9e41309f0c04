import type * as Three from "three";
import type { SceneBody, SceneElement, ViewerScene } from "../scene.ts";
import type { Pass, PicturedBody } from "./picture.ts";

/** An element that a ray meets. */
export interface Hit {
  readonly element: SceneElement;
  readonly pass: Pass;
  readonly distance: number;
}

/** The building, as three draws it. */
export interface Model {
  /** Replaces what is drawn. With `tinted`, rust shows. */
  show(drawn: readonly PicturedBody[], tinted: boolean): void;
  /** Hides what lies behind a plane, or nothing. */
  cut(plane?: Three.Plane): void;
  render(renderer: Three.WebGLRenderer, camera: Three.Camera): void;
  /** The corners of a box around each body that is drawn and passes a test. */
  corners(test?: (drawn: PicturedBody) => boolean): Three.Vector3[];
  /** What a ray meets among the bodies that are drawn and pass a test, the nearest first. */
  hits(raycaster: Three.Raycaster, test?: (drawn: PicturedBody) => boolean): Hit[];
  /** The element that a click along a ray means. */
  pick(raycaster: Three.Raycaster): SceneElement | undefined;
}

/** Draws each pass as one batch of faces and one of edges, so that a whole tower takes about ten draw calls. */
export function createModel(three: typeof Three, scene: ViewerScene): Model {
  const CREASE = 32; // Degrees between two faces at which their edge is drawn.
  const UNCUT = 1e6; // m
  const VENT_REACH = 0.8; // m. From above, a vent lies behind the duct that feeds it.
  // The opacity of each pass's faces and edges. Depth is cleared between layers, so each shows over the ones before.
  const PASSES: Record<Pass, { layer: number; faces: number; edges: number }> = {
    solid: { layer: 0, faces: 1, edges: 0.42 },
    glass: { layer: 0, faces: 0.45, edges: 0 },
    ghost: { layer: 0, faces: 0.05, edges: 0.14 },
    beneath: { layer: 1, faces: 0.4, edges: 0.3 },
    lit: { layer: 2, faces: 1, edges: 0.5 },
    focus: { layer: 3, faces: 1, edges: 0.7 },
  };
  // An instance's colour carries, in its fourth number, the height at which the instance is cut. For edges, its first
  // number is the breadth of the body: the edges of what is only a few pixels broad fade, or they would blacken it.
  const VERTEX = `
    #include <batching_pars_vertex>
    attribute vec4 tint;
    uniform vec4 section;
    uniform float tinted, opacity, pixels;
    varying vec4 shade;
    varying vec2 kept;
    void main() {
      #include <batching_vertex>
      vec4 own = getBatchingColor(getIndirectIndex(gl_DrawID));
      vec4 world = batchingMatrix * vec4(position, 1.0);
      vec4 seen = viewMatrix * world;
      kept = vec2(min(own.a - world.z, 1000.0), dot(section, world));
      #ifdef EDGES
        float broad = own.r * pixels * projectionMatrix[1][1] / (isOrthographic ? 2.0 : 2.0 * max(0.1, -seen.z));
        shade = vec4(0.17, 0.18, 0.21, opacity * smoothstep(1.0, 22.0, broad));
        // An edge is moved toward the eye, so that its own faces do not hide it.
        seen.xyz += 0.0012 * (isOrthographic ? vec3(0.0, 0.0, 1.0 / projectionMatrix[1][1]) * 3.0 : -seen.xyz);
      #else
        vec3 facing = mat3(batchingMatrix) * normal;
        float light = 0.86 + 0.1 * abs(facing.z) + 0.12 * dot(facing, vec3(-0.35, -0.8, 0.49));
        shade = vec4(own.rgb * light * mix(vec3(1.0), pow(tint.rgb, vec3(0.4545)), tinted), opacity);
      #endif
      gl_Position = projectionMatrix * seen;
    }`;
  // Where a cut opens a solid, the eye meets the backs of its faces. Drawn flat and dark, they pass for a cap.
  const FRAGMENT = `
    varying vec4 shade;
    varying vec2 kept;
    void main() {
      if (kept.x < 0.0 || kept.y < 0.0) discard;
      #ifdef CAPS
        gl_FragColor = vec4(0.27, 0.29, 0.33, 1.0);
      #else
        gl_FragColor = shade;
      #endif
    }`;
  const section = { value: new three.Vector4(0, 0, 0, 1) };
  const tinted = { value: 0 };
  const pixels = { value: 1 }; // The height of the canvas.
  const remembered = <K extends object, V>(make: (key: K) => V): (key: K) => V => {
    const made = new WeakMap<K, V>();
    return (key) => made.get(key) ?? made.set(key, make(key)).get(key)!;
  };
  const materialOf = (opacity: number, own: Three.ShaderMaterialParameters): Three.ShaderMaterial =>
    new three.ShaderMaterial({
      vertexShader: VERTEX,
      fragmentShader: FRAGMENT,
      uniforms: { section, tinted, pixels, opacity: { value: opacity } },
      transparent: opacity < 1,
      depthWrite: opacity === 1,
      ...own,
    });
  const materialsOf = remembered(({ faces, edges }: typeof PASSES[Pass]) => ({
    faces: materialOf(faces, {}),
    edges: materialOf(edges, { defines: { EDGES: true } }),
  }));
  // The foot of a wall lies in the floor, and must win over it.
  const offset = { polygonOffset: true, polygonOffsetFactor: -0.5, polygonOffsetUnits: -4 };
  const caps = materialOf(1, { defines: { CAPS: true }, side: three.BackSide, ...offset });

  const facesOf = remembered(({ positions, indices, tints }: SceneBody) => {
    const bytes = tints ? new Uint8Array(tints) : new Uint8Array(positions.length / 3 * 4).fill(255);
    const geometry = new three.BufferGeometry().setIndex(indices)
      .setAttribute("position", new three.Float32BufferAttribute(positions.map((mm) => mm / 1000), 3))
      .setAttribute("tint", new three.BufferAttribute(bytes, 4, true));
    // Faces that meet at a sharp edge share no vertex, so only curves come out smooth.
    geometry.computeVertexNormals();
    geometry.computeBoundingBox();
    return geometry;
  });
  const edgesOf = remembered((body: SceneBody): Three.BufferGeometry => new three.EdgesGeometry(facesOf(body), CREASE));
  const breadthOf = remembered((body: SceneBody) =>
    facesOf(body).boundingBox!.getSize(new three.Vector3()).toArray().sort((a, b) => a - b)[1]
  );
  const matrixOf = remembered(({ placement: m }: SceneElement) =>
    new three.Matrix4(m[0], m[3], m[6], m[9], m[1], m[4], m[7], m[10], m[2], m[5], m[8], m[11], 0, 0, 0, 1)
  );
  const boxOf = remembered(({ element, body, top = UNCUT }: PicturedBody) => {
    const box = facesOf(body).boundingBox!.clone().applyMatrix4(matrixOf(element));
    box.max.z = Math.min(box.max.z, top);
    return box;
  });

  const batchOf = (
    members: readonly PicturedBody[],
    geometryOf: typeof edgesOf,
    material: Three.Material,
  ): Three.BatchedMesh => {
    const geometries = [...new Set(members.map(({ body }) => geometryOf(body)))];
    const vertices = geometries.reduce((sum, { attributes }) => sum + attributes.position.count, 0);
    const indices = geometries.reduce((sum, { index }) => sum + (index?.count ?? 0), 0);
    const mesh = new three.BatchedMesh(members.length, vertices, indices, material);
    // Sorting and culling each element would cost more than drawing it.
    mesh.sortObjects = mesh.perObjectFrustumCulled = mesh.frustumCulled = false;
    const ids = new Map(geometries.map((geometry) => [geometry, mesh.addGeometry(geometry)]));
    const own = new three.Vector4();
    for (const { element, body, colour, top = UNCUT } of members) {
      const instance = mesh.addInstance(ids.get(geometryOf(body))!);
      mesh.setMatrixAt(instance, matrixOf(element));
      const rgb = parseInt(colour.slice(1), 16);
      own.set(rgb >> 16, rgb >> 8 & 255, rgb & 255, 0).divideScalar(255).setW(top);
      mesh.setColorAt(instance, indices ? own : own.setX(breadthOf(body)));
    }
    // three has no batch of lines, but its renderer draws a batch that calls itself one.
    return indices ? mesh : Object.assign(mesh, { isMesh: false, isLine: true, isLineSegments: true });
  };

  const layers = [0, 1, 2, 3].map(() => new three.Scene());
  let current: readonly PicturedBody[] = [];
  let plane: Three.Plane | undefined;
  const rebuild = (): void => {
    for (const layer of layers) {
      for (const mesh of layer.children) (mesh as Three.BatchedMesh).dispose();
      layer.clear();
    }
    for (const [pass, members] of Map.groupBy(current, ({ pass }) => pass)) {
      const layer = layers[PASSES[pass].layer];
      const { faces, edges } = materialsOf(PASSES[pass]);
      const edged = members.filter(({ element }) =>
        PASSES[pass].edges && element.role !== "room" && element.category !== "hangers"
      );
      const opened = members.filter((own) =>
        pass === "solid" && own.element.role !== "room" && (plane || boxOf(own).max.z === own.top)
      );
      layer.add(batchOf(members, facesOf, faces));
      if (opened.length) layer.add(batchOf(opened, facesOf, caps));
      if (edged.length) layer.add(Object.assign(batchOf(edged, edgesOf, edges), { renderOrder: 1 }));
    }
  };

  const probe = new three.Mesh(undefined, new three.MeshBasicMaterial({ side: three.DoubleSide }));
  const hits: Model["hits"] = (raycaster, test = () => true) =>
    current.filter((own) => test(own) && raycaster.ray.intersectsBox(boxOf(own))).flatMap((own) => {
      const { element, body, pass, top = UNCUT } = own;
      probe.geometry = facesOf(body);
      probe.matrixWorld.copy(matrixOf(element));
      return raycaster.intersectObject(probe)
        .filter(({ point }) => point.z <= top && (!plane || plane.distanceToPoint(point) >= 0))
        .map(({ distance }) => ({ element, pass, distance }));
    }).sort((a, b) => a.distance - b.distance);

  return {
    show(drawn, withTints) {
      current = drawn.filter((own) => !boxOf(own).isEmpty());
      tinted.value = Number(withTints);
      rebuild();
    },
    cut(next) {
      const switched = !plane !== !next;
      plane = next;
      section.value.fromArray(plane ? [...plane.normal.toArray(), plane.constant] : [0, 0, 0, 1]);
      if (switched) rebuild();
    },
    render(renderer, camera) {
      pixels.value = renderer.getSize(new three.Vector2()).y;
      for (const layer of layers.filter(({ children }) => children.length)) {
        renderer.clearDepth();
        renderer.render(layer, camera);
      }
    },
    corners: (test = () => true) =>
      current.filter(test).map(boxOf).flatMap(({ min, max }) =>
        [0, 1, 2, 3, 4, 5, 6, 7].map((i) =>
          new three.Vector3((i & 1 ? max : min).x, (i & 2 ? max : min).y, (i & 4 ? max : min).z)
        )
      ),
    hits,
    pick(raycaster) {
      const all = hits(raycaster, ({ pass }) => pass !== "ghost");
      const layer = Math.max(...all.map(({ pass }) => PASSES[pass].layer));
      const front = all.filter(({ pass }) => PASSES[pass].layer === layer);
      const vent = front.find(({ distance, element }) =>
        scene.parts[element.id]?.vent && distance < front[0].distance + VENT_REACH && front[0].element.part
      );
      return (vent ?? front[0])?.element;
    },
  };
}
