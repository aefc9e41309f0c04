"""Prints what IfcOpenShell makes of an IFC file, as JSON."""

import json
import sys

import ifcopenshell
import ifcopenshell.geom
import ifcopenshell.validate

path = sys.argv[1]
model = ifcopenshell.open(path)
log = ifcopenshell.validate.json_logger()
ifcopenshell.validate.validate(path, log, express_rules="--rules" in sys.argv)

drawn = set()
shapes = ifcopenshell.geom.iterator(ifcopenshell.geom.settings(), model, exclude=["IfcOpeningElement"])
more = shapes.initialize()
while more:
    if len(shapes.get().geometry.faces):
        drawn.add(shapes.get().id)
    more = shapes.next()

report = {
    "errors": [f"{entry.get('instance', '')} {entry['message']}" for entry in log.statements],
    "drawn": len(drawn),
    "names": [each.Name for each in model.by_type("IfcProject") + model.by_type("IfcBuilding")],
    "watts": [each.NominalValue.wrappedValue for each in model.by_type("IfcProperty") if each.Name == "TotalWattage"],
}
print(json.dumps(report))
