import type { GLTF } from "@gltf-transform/core";
import type { Frame } from "../../geometry/frame.ts";
import { rounded } from "../../geometry/rounded.ts";
import { along3, DOWN } from "../../geometry/vec3.ts";
import type { Light } from "../../model/fabric.ts";
import { MATERIALS } from "../../model/materials.ts";
import { EAST } from "../../solids/shapes.ts";
import { linearColour } from "../../solids/textures/rust.ts";

/** The extension that adds lights to a scene. A reader that lacks it shows the scene without them. */
export const PUNCTUAL = "KHR_lights_punctual";

const EFFICACY = 100; // lm/W, of LED fittings.
const BELOW = 0.06; // m from a fitting to its light, so that the fitting does not shade it.
const CONE = { innerConeAngle: 0.9, outerConeAngle: 1.55 }; // radians, almost a half sphere.
const BEAM = 4; // sr, about what that cone takes in once its soft edge is allowed for.

/** Collects the lights of a glTF file. Fittings of the same power share one. */
export class Lamps {
  readonly #watts: number[] = [];

  /** What the node of a fitting's light holds, and the frame that points that light at the floor. */
  add({ watts, box }: Light): { extensions: GLTF.INode["extensions"]; frame: Frame } {
    if (!this.#watts.includes(watts)) this.#watts.push(watts);
    // A light shines along its node's −z, which is the +y of a frame that has z up.
    const frame: Frame = { origin: along3(box.centre, DOWN, box.size[2] / 2 + BELOW), x: EAST, z: [0, 1, 0] };
    return { extensions: { [PUNCTUAL]: { light: this.#watts.indexOf(watts) } }, frame };
  }

  /** The file's own `extensions`, if it has any lights. */
  finish(): GLTF.IGLTF["extensions"] {
    const color = linearColour(MATERIALS.lamp.colour);
    const lights = this.#watts.map((watts) => (
      { name: `${watts} W`, type: "spot", color, intensity: rounded(watts * EFFICACY / BEAM), spot: CONE }
    ));
    return lights.length ? { [PUNCTUAL]: { lights } } : undefined;
  }
}
