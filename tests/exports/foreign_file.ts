import { real, StepWriter, text } from "../../lib/io/ifc/step.ts";

/** How another program might write the same small system. */
export interface Dialect {
  schema?: "IFC2X3" | "IFC4" | "IFC4X3_ADD2";
  unit?: "metre" | "millimetre" | "foot";
  ports?: "nested" | "connected" | "none";
  /** Changes the directions of the ports along the line, which alternate from the intake's SOURCE to the outlet's SINK. */
  directions?: (sound: string[]) => string[];
  /** Moves the outlet away from its duct, in metres. */
  gap?: number;
  /** Leaves out the joint at the outlet. */
  unjoined?: boolean;
  /** The side of the hole in the wall that the 0.3 m duct passes through. */
  hole?: number;
  /** Puts a heat recovery unit in place of the first duct, with these names for its inlet and its outlet. */
  recovery?: [string, string];
}

/** Along x at y = 2, z = 2: an intake, 2 m of duct through a wall at x = 0, a fan, 2 m of duct, an outlet. Two rooms. */
export function foreignFile(dialect: Dialect = {}): Uint8Array {
  const { schema = "IFC4", unit = "metre", ports = "nested", gap = 0, hole = 0.34 } = dialect;
  const step = new StepWriter(),
    old = schema === "IFC2X3",
    scale = { metre: 1, millimetre: 1e3, foot: 1 / 0.3048 }[unit];
  let count = 0;
  const add = step.add.bind(step), size = (metres: number) => real(metres * scale);
  const root = (entity: string, name: string, rest: string) =>
    add(`${entity}('${String(++count).padStart(22, "0")}',$,${text(name)},$,${rest})`);
  const axes = (...at: number[]) => add(`IFCAXIS2PLACEMENT3D(${add(`IFCCARTESIANPOINT((${at.map(size)}))`)},$,$)`);
  const place = (...at: number[]) => add(`IFCLOCALPLACEMENT($,${axes(...at)})`);
  const context = add(`IFCGEOMETRICREPRESENTATIONCONTEXT($,'Model',3,1.E-05,${axes(0, 0, 0)},$)`);
  const box = (centre: number[], [x, y, z]: number[]) => {
    const middle = add(`IFCAXIS2PLACEMENT2D(${add("IFCCARTESIANPOINT((0.,0.))")},$)`);
    const profile = add(`IFCRECTANGLEPROFILEDEF(.AREA.,$,${middle},${size(x)},${size(y)})`);
    const solid = add(
      `IFCEXTRUDEDAREASOLID(${profile},${axes(0, 0, -z / 2)},${add("IFCDIRECTION((0.,0.,1.))")},${size(z)})`,
    );
    const body = add(`IFCSHAPEREPRESENTATION(${context},'Body','SweptSolid',(${solid}))`);
    return `$,${place(...centre)},${add(`IFCPRODUCTDEFINITIONSHAPE($,$,(${body}))`)}`;
  };
  const element = (entity: string, name: string, shape: string) => root(entity, name, `${shape},$${old ? "" : ",$"}`);

  let length = add(`IFCSIUNIT(*,.LENGTHUNIT.,${unit === "millimetre" ? ".MILLI." : "$"},.METRE.)`);
  if (unit === "foot") {
    const factor = add(`IFCMEASUREWITHUNIT(IFCLENGTHMEASURE(0.3048),${length})`);
    length = add(
      `IFCCONVERSIONBASEDUNIT(${add("IFCDIMENSIONALEXPONENTS(1,0,0,0,0,0,0)")},.LENGTHUNIT.,'FOOT',${factor})`,
    );
  }
  const project = root("IFCPROJECT", "Project", `$,$,$,(${context}),${add(`IFCUNITASSIGNMENT((${length}))`)}`);
  const storey = root("IFCBUILDINGSTOREY", "Level 1", `$,${place(0, 0, 0)},$,$,.ELEMENT.,0.`);
  const rooms = [
    root("IFCSPACE", "101", `${box([6.1, 3, 2], [12, 6, 4])},'Hall',.ELEMENT.,.INTERNAL.,$`),
    root("IFCSPACE", "102", `${box([-2.1, 3, 2], [4, 6, 4])},'Store',.ELEMENT.,.INTERNAL.,$`),
  ];
  root("IFCRELAGGREGATES", "", `${project},(${storey})`);
  root("IFCRELAGGREGATES", "", `${storey},(${rooms})`);
  const wall = element("IFCWALL", "Wall", box([0, 3, 2], [0.2, 6, 4]));
  const column = element("IFCCOLUMN", "Column", box([7, 3, 2], [0.6, 0.6, 4]));
  if (hole) {
    root("IFCRELVOIDSELEMENT", "", `${wall},${element("IFCOPENINGELEMENT", "Hole", box([0, 2, 2], [1, hole, hole]))}`);
  }

  const line = [
    ["IFCAIRTERMINAL", "IFCFLOWTERMINAL", "Intake", -1.1, -1],
    dialect.recovery
      ? ["IFCAIRTOAIRHEATRECOVERY", "IFCENERGYCONVERSIONDEVICE", "Unit", -1, 1] as const
      : ["IFCDUCTSEGMENT", "IFCFLOWSEGMENT", "First duct", -1, 1] as const,
    ["IFCFAN", "IFCFLOWMOVINGDEVICE", "Fan", 1, 1.5],
    ["IFCDUCTSEGMENT", "IFCFLOWSEGMENT", "Second duct", 1.5, 3.5],
    ["IFCAIRTERMINAL", "IFCFLOWTERMINAL", "Outlet", 3.5 + gap, 3.6 + gap],
  ] as const;
  const sound = Array.from({ length: 8 }, (_, i) => i % 2 ? "SINK" : "SOURCE"),
    ways = dialect.directions?.(sound) ?? sound;
  const made: string[] = [];
  const parts = line.map(([entity, generic, name, from, to], i) => {
    const part = element(old ? generic : entity, name, box([(from + to) / 2, 2, 2], [to - from, 0.3, 0.3]));
    if (old) root("IFCRELDEFINESBYTYPE", "", `(${part}),${root(`${entity}TYPE`, name, "$,$,$,$,$,.NOTDEFINED.")}`);
    for (const x of ports === "none" ? [] : i === 0 ? [to] : i === 4 ? [from] : [from, to]) {
      const label = dialect.recovery?.[made.length - 1] ?? "";
      const port = root(
        "IFCDISTRIBUTIONPORT",
        label,
        `$,${place(x, 2, 2)},$,.${ways[made.length]}.${old ? "" : ",$,$"}`,
      );
      if (ports === "nested") root("IFCRELNESTS", "", `${part},(${port})`);
      else root("IFCRELCONNECTSPORTTOELEMENT", "", `${port},${part}`);
      made.push(port);
    }
    return part;
  });
  for (let i = 0; i < (dialect.unjoined ? 6 : made.length); i += 2) {
    root("IFCRELCONNECTSPORTS", "", `${made[i]},${made[i + 1]},$`);
  }
  root("IFCRELCONTAINEDINSPATIALSTRUCTURE", "", `(${[wall, column, ...parts]}),${storey}`);
  return new TextEncoder().encode(step.finish([
    "FILE_DESCRIPTION(('ViewDefinition [CoordinationView]'),'2;1')",
    "FILE_NAME('','2020-01-01T00:00:00',(''),(''),'Other','Other','')",
    `FILE_SCHEMA(('${schema}'))`,
  ]));
}
