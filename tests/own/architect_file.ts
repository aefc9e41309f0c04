// Writes small IFC files as an architect's program might: boxes alone, in millimetres, with no space boundaries.

/** The least x, y and z of a box in metres, and then the greatest. */
export type Corners = readonly [number, number, number, number, number, number];

export interface Drawn {
  /** Such as `IFCWALL` or `IFCSPACE`. */
  readonly class: string;
  readonly name: string;
  /** Without it, the element has a body that cannot be meshed. */
  readonly box?: Corners;
  readonly predefined?: string;
}

export interface Setting {
  /** Of the building in the model, in metres and radians. */
  readonly origin?: readonly [number, number, number];
  readonly angle?: number;
  readonly north?: readonly [number, number];
  readonly map?: boolean;
}

const real = (value: number): string => Number.isInteger(value) ? `${value}.` : value.toFixed(9);
const mm = (...values: number[]): string => values.map((value) => real(Math.round(value * 1e6) / 1e3)).join();

export const globalIdOf = (index: number): string => `0${String(index).padStart(21, "A")}`;

export function architectFile(drawn: readonly Drawn[], setting: Setting = {}): Uint8Array {
  const { origin = [0, 0, 0], angle = 0, north = [0, 1], map } = setting;
  const lines: string[] = [];
  const add = (text: string): string => `#${lines.push(`#${lines.length + 1}=${text};`)}`;
  let roots = drawn.length;
  const rooted = (entity: string, rest: string, index = roots++): string =>
    add(`${entity}('${globalIdOf(index)}',$,${rest})`);
  const axes = (at: readonly number[], turn = 0): string =>
    add(
      `IFCAXIS2PLACEMENT3D(${add(`IFCCARTESIANPOINT((${mm(...at)}))`)},${up},${
        add(`IFCDIRECTION((${real(Math.cos(turn))},${real(Math.sin(turn))},0.))`)
      })`,
    );
  const up = add("IFCDIRECTION((0.,0.,1.))");
  const context = add(
    `IFCGEOMETRICREPRESENTATIONCONTEXT($,'Model',3,1.E-05,${axes([0, 0, 0])},${
      add(`IFCDIRECTION((${north.map(real)}))`)
    })`,
  );
  const units = add(`IFCUNITASSIGNMENT((${add("IFCSIUNIT(*,.LENGTHUNIT.,.MILLI.,.METRE.)")}))`);
  if (map) {
    const crs = add(`IFCPROJECTEDCRS('EPSG:2056',$,$,$,$,$,${add("IFCSIUNIT(*,.LENGTHUNIT.,$,.METRE.)")})`);
    add(`IFCMAPCONVERSION(${context},${crs},2600000.,1200000.,400.,0.6,0.8,0.001)`);
  }
  const project = rooted("IFCPROJECT", `'Project',$,$,$,$,(${context}),${units}`);
  const placement = add(`IFCLOCALPLACEMENT($,${axes(origin, angle)})`);
  const storey = rooted("IFCBUILDINGSTOREY", `'Erdgeschoss',$,$,${placement},$,$,.ELEMENT.,${mm(origin[2])}`);
  rooted("IFCRELAGGREGATES", `$,$,${project},(${storey})`);
  drawn.forEach(({ class: entity, name, box, predefined }, i) => {
    const [x0, y0, z0, x1, y1, z1] = box ?? [0, 0, 0, 0, 0, 0];
    const middle = add(`IFCAXIS2PLACEMENT2D(${add("IFCCARTESIANPOINT((0.,0.))")},$)`);
    const profile = add(`IFCRECTANGLEPROFILEDEF(.AREA.,$,${middle},${mm(x1 - x0, y1 - y0)})`);
    const solid = box
      ? add(`IFCEXTRUDEDAREASOLID(${profile},${axes([(x0 + x1) / 2, (y0 + y1) / 2, z0])},${up},${mm(z1 - z0)})`)
      : add(`IFCGEOMETRICSET((${middle}))`);
    const body = add(`IFCSHAPEREPRESENTATION(${context},'Body','SweptSolid',(${solid}))`);
    const shape = add(`IFCPRODUCTDEFINITIONSHAPE($,$,(${body}))`);
    const last = entity === "IFCSPACE"
      ? `'${name}',.ELEMENT.,.INTERNAL.,$`
      : /DOOR|WINDOW/.test(entity)
      ? "$,$,$,$,$,$"
      : `$,${predefined ? `.${predefined}.` : "$"}`;
    rooted(entity, `'${entity === "IFCSPACE" ? i : name}',$,$,${placement},${shape},${last}`, i);
  });
  const header = "FILE_DESCRIPTION((''),'2;1');\nFILE_NAME('','',(''),(''),'','','');\nFILE_SCHEMA(('IFC4'));";
  return new TextEncoder().encode(
    `ISO-10303-21;\nHEADER;\n${header}\nENDSEC;\nDATA;\n${lines.join("\n")}\nENDSEC;\nEND-ISO-10303-21;\n`,
  );
}

export const space = (name: string, ...box: Corners): Drawn => ({ class: "IFCSPACE", name, box });

const wall = (...box: Corners): Drawn => ({ class: "IFCWALL", name: "Wall", box });
const door = (...box: Corners): Drawn => ({ class: "IFCDOOR", name: "Door", box });

/**
 * A flat of 10 × 7 m inside walls of 0.3 m, `height` to the slab. A hall runs along y = 3 to 4.4, with two rooms to
 * its south and two to its north, behind walls of 0.1 m. Only the south wall has a window.
 */
export function flat(names = ["Wohnen", "Schlafzimmer", "Flur", "Küche", "Bad"], height = 2.6, base = 0): Drawn[] {
  const [low, high] = [base, base + height];
  const rooms: Corners[] = [
    [0, 0, low, 6, 2.9, high],
    [6.1, 0, low, 10, 2.9, high],
    [0, 3, low, 10, 4.4, high],
    [0, 4.5, low, 6, 7, high],
    [6.1, 4.5, low, 10, 7, high],
  ];
  const encoded = (name: string): string =>
    name.replace(/[^ -~]/g, (c) => `\\X2\\${c.charCodeAt(0).toString(16).toUpperCase().padStart(4, "0")}\\X0\\`);
  return [
    ...names.map((name, i) => space(encoded(name), ...rooms[i])),
    wall(-0.3, -0.3, low, 10.3, 0, high),
    wall(-0.3, 7, low, 10.3, 7.3, high),
    wall(-0.3, 0, low, 0, 7, high),
    wall(10, 0, low, 10.3, 7, high),
    wall(0, 2.9, low, 10, 3, high),
    wall(0, 4.4, low, 10, 4.5, high),
    wall(6, 0, low, 6.1, 2.9, high),
    wall(6, 4.5, low, 6.1, 7, high),
    ...[2.9, 4.4].flatMap((y) => [1, 7].map((x) => door(x, y, low, x + 0.9, y + 0.1, low + 2))),
    { class: "IFCWINDOW", name: "Window", box: [2, -0.2, low + 0.9, 4, -0.1, low + 2.1] },
    { class: "IFCSLAB", name: "Floor", box: [-0.3, -0.3, low - 0.2, 10.3, 7.3, low] },
    { class: "IFCSLAB", name: "Slab", box: [-0.3, -0.3, high, 10.3, 7.3, high + 0.2] },
  ];
}
