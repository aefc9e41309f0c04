import type { SceneBody, SceneElement, SceneFault, ViewerScene } from "../scene.ts";

/** What the controls ask to see. */
export interface Look {
  /** The level at which the building is cut open. Without it, the whole building. */
  readonly storey?: number;
  /** Whether the eye is inside that storey, which is then left uncut. */
  readonly walking?: boolean;
  readonly colour: string;
  readonly seeThrough: boolean;
  /** The direction in plan from the building to the eye. Outside walls on the far side keep their full height. */
  readonly eye: readonly [number, number];
  readonly hidden?: ReadonlySet<SceneElement>;
  /** What is isolated. */
  readonly only?: ReadonlySet<SceneElement>;
  readonly chosen?: SceneElement;
  readonly fault?: SceneFault;
  /** The id of a part whose path stays lit, once the user has followed it to its unit. */
  readonly followed?: string;
}

/**
 * When a body is drawn. The last three are drawn over all that comes before them: `beneath` faintly, for ducts under
 * the floor, then the `lit` path, then the `focus` of attention.
 */
export type Pass = "solid" | "glass" | "ghost" | "beneath" | "lit" | "focus";

/** One body to draw. */
export interface PicturedBody {
  readonly element: SceneElement;
  readonly body: SceneBody;
  readonly pass: Pass;
  readonly colour: string;
  /** The height above which it is cut away. */
  readonly top?: number;
}

/** All that a look shows. */
export interface Picture {
  readonly drawn: readonly PicturedBody[];
  /** The ids of the parts from what is chosen to its air mover. */
  readonly path: ReadonlySet<string>;
  /** The rooms to name. */
  readonly rooms: readonly SceneElement[];
  /** The faults to mark. */
  readonly faults: readonly SceneFault[];
  /** The colours in use, each with its meaning. */
  readonly key: { readonly title: string; readonly entries: readonly (readonly [text: string, colour: string])[] };
}

/** Decides what is drawn, and how. It needs no browser, so the still picture of the first view uses it too. */
export function pictureOf(scene: ViewerScene, look: Look): Picture {
  const CUT_HEIGHT = 1.25; // m above the floor: through windows and doors, as a plan is cut.
  const FACING_AWAY = -0.2; // The cosine past which a wall is on the far side.
  const MOST_GHOSTED = 4; // Storeys. Seen through more, walls and hangers add up to a haze.
  const KEY_STEPS = 5;
  const ROUND_ENDS = [1, 1.2, 1.6, 2, 2.4, 3.2, 4, 6, 8, 10]; // Of a scale, so that its quarters are round too.
  const { colours, parts } = scene;
  const { storey, walking, colour, seeThrough, eye, hidden, only, chosen, fault, followed } = look;
  const floor = scene.storeys.find(({ level }) => level === storey)?.elevation;
  const cutaway = floor !== undefined && !walking;
  const low = scene.storeys.length <= MOST_GHOSTED;
  const natural = colour === "material";

  const path = new Set<string>();
  for (const start of [chosen?.role === "plant" ? chosen.id : chosen?.part, fault?.nearest, followed]) {
    for (let id = start; id && id in parts && !path.has(id); id = parts[id].parent) path.add(id);
  }
  const blockers = new Set(fault?.ids.slice(1));
  const faulty = new Set(scene.faults.map(({ ids }) => ids[0]));
  const isFabric = ({ role }: SceneElement): boolean => ["shell", "frame", "slab", "cover"].includes(role);
  const isBroad = ({ category }: SceneElement): boolean => ["walls", "slabs", "ceilings", "roofs"].includes(category);
  const isSingledOut = ({ id }: SceneElement): boolean => id === chosen?.id || path.has(id) || blockers.has(id);

  const isInView = (element: SceneElement): boolean => {
    const { role, category, outside, part } = element;
    if (role === "room" && (natural || !element.room!.tint || seeThrough && !cutaway)) return false;
    if (storey === undefined) {
      if (!seeThrough || only) return true;
      if (part) return category !== "hangers" || low;
      return role === "slab" || role === "plant" || category === "roofs" || category === "obstacles" ||
        low && role === "shell";
    }
    // Closed doors would hide the rooms that one can walk into.
    if (walking) return Math.abs(element.storey - storey) <= 1 && !(category === "doors" && role === "shell");
    if (part) return parts[part]?.levels.includes(storey) ?? false;
    if (element.storey === storey) return role !== "cover" || !!only;
    if (element.storey > storey || seeThrough || only) return false;
    // The storeys below are seen from outside, and the next one down the stairs too.
    return !!outside || role === "slab" || category === "roofs" || element.storey === storey - 1 && isFabric(element);
  };
  // Isolated ducts or furniture would float, were the floors not sketched in.
  const sketched = only && ![...only].some(isFabric);
  const isWanted = (element: SceneElement): boolean =>
    !hidden?.has(element) && (!only || only.has(element) || !!sketched && element.category === "slabs");
  const shown = scene.elements.filter((element) =>
    isSingledOut(element) && (!hidden?.has(element) || element === chosen) || isWanted(element) && isInView(element)
  );

  const ducts = shown.filter(({ role }) => role === "duct").map(({ id }) => parts[id]);
  const largest = ducts.reduce((most, { values }) => Math.max(most, values?.[colour] ?? 0), 0) || 1;
  const power = 10 ** Math.floor(Math.log10(largest));
  const most = power * ROUND_ENDS.find((end) => end * power >= largest)!;
  const onScale = (share: number): string => colours.ramp[Math.round(share * (colours.ramp.length - 1))];
  const colourOf = ({ id, role, category, room }: SceneElement, { material, opacity }: SceneBody): string => {
    if (id === fault?.ids[0]) return colours.fault;
    if (blockers.has(id)) return colours.blocker;
    if (id === chosen?.id || path.has(id)) return role === "room" ? colours.litFloor : colours.lit;
    if (faulty.has(id) && role !== "room") return colours.fault;
    // A white casing would be lost against the floor.
    if (!natural && category === "equipment" && material === "paint") return colours.materials.steel;
    if (natural || opacity || role === "plant" && category !== "hangers") return colours.materials[material];
    if (role === "duct") {
      const { system, values, module } = parts[id];
      if (path.size > 1) return colours.unlit;
      if (colour === "system") return (module ? colours.modules : colours.systems)[system];
      return values ? onScale(values[colour] / most) : colours.unlit;
    }
    if (role === "room") return room!.tint!;
    if (role === "slab" || category === "hangers") return colours.slab;
    return category === "walls" ? colours.fabric : colours.paleMaterials[material];
  };
  const passOf = (element: SceneElement, body: SceneBody): Pass => {
    const { id, role, part } = element;
    if (isSingledOut(element) && role !== "room") {
      if (id === fault?.ids[0] && !isBroad(element) || id === chosen?.id && !fault && part) return "focus";
      // A wall or a slab drawn over everything would hide the rooms before it.
      return part || blockers.has(id) && !isBroad(element) ? "lit" : "solid";
    }
    if (isFabric(element) && (sketched || seeThrough && !(cutaway && role === "slab"))) return "ghost";
    if (cutaway && part && !only && parts[part].top < floor + 0.02 && !parts[part].mover) {
      return parts[part].vent && element.storey === storey ? "solid" : "beneath";
    }
    return body.opacity ? "glass" : "solid";
  };
  const topOf = (element: SceneElement): number | undefined => {
    const { role, outward } = element;
    if (!cutaway || seeThrough || role !== "shell" && role !== "frame" || isSingledOut(element)) return undefined;
    return outward && outward[0] * eye[0] + outward[1] * eye[1] < FACING_AWAY ? undefined : floor + CUT_HEIGHT;
  };

  const keyOf = (): Picture["key"] => {
    const chosenEntries: [string, string][] = [];
    if (fault) chosenEntries.push(["fault", colours.fault]);
    if (shown.some(({ id }) => blockers.has(id))) chosenEntries.push([fault!.others.toLowerCase(), colours.blocker]);
    if (path.size > 1) chosenEntries.push([fault?.nearest ? "nearest duct" : "path to the unit", colours.lit]);
    if (path.size > 1 || natural || !ducts.length) return { title: "", entries: chosenEntries };
    const systems = new Set(ducts.map(({ system }) => system));
    const entries = colour === "system"
      ? Object.entries(colours.systems).filter(([system]) => systems.has(system))
      : Array.from({ length: KEY_STEPS }, (_, i): [string, string] => {
        const share = i / (KEY_STEPS - 1);
        return [String(Number((share * most).toPrecision(3))), onScale(share)];
      });
    return { title: colours.quantities[colour] ?? "", entries: [...entries, ...chosenEntries] };
  };

  const shownIds = new Set(shown.map(({ id }) => id));
  return {
    drawn: shown.flatMap((element) =>
      scene.shapes[element.shape].map((body) => (
        { element, body, pass: passOf(element, body), colour: colourOf(element, body), top: topOf(element) }
      ))
    ),
    path,
    rooms: scene.elements.filter((element) =>
      cutaway && element.room && element.storey === storey && isWanted(element)
    ),
    faults: scene.faults.filter((own) =>
      own === fault || shownIds.has(own.ids[0]) || !only && own.storey === (storey ?? own.storey)
    ),
    key: keyOf(),
  };
}
