"""Prints what IfcOpenShell makes of an IFC file, as JSON."""

import json
import sys

import ifcopenshell
import ifcopenshell.geom
import ifcopenshell.util.pset
import ifcopenshell.validate

FORMS = {
    "IfcPropertySingleValue": "P_SINGLEVALUE",
    "IfcPropertyBoundedValue": "P_BOUNDEDVALUE",
    "IfcPropertyEnumeratedValue": "P_ENUMERATEDVALUE",
    "IfcQuantityLength": "Q_LENGTH",
    "IfcQuantityArea": "Q_AREA",
    "IfcQuantityVolume": "Q_VOLUME",
}


def fits(member, template):
    if template is None or FORMS[member.is_a()] != template.TemplateType:
        return False
    if member.is_a("IfcPropertyEnumeratedValue"):
        return member[2][0].wrappedValue in [each.wrappedValue for each in template.Enumerators.EnumerationValues]
    value = getattr(member, "NominalValue", None) or getattr(member, "SetPointValue", None)
    return value is None or value.is_a() == template.PrimaryMeasureType


def off_template(model):
    """The standard sets and properties that differ from IFC4's own templates in host, name, form or measure."""
    templates = ifcopenshell.util.pset.get_template("IFC4")
    for link in model.by_type("IfcRelDefinesByProperties"):
        group = link.RelatingPropertyDefinition
        if group.Name.startswith("Ductwright_"):
            continue
        template = templates.get_by_name(group.Name)
        hosts = [each.split("/")[0].strip() for each in template.ApplicableEntity.split(",")]
        yield from (f"{group.Name} on {o.is_a()}" for o in link.RelatedObjects if not any(map(o.is_a, hosts)))
        members = {each.Name: each for each in template.HasPropertyTemplates}
        yield from (f"{group.Name}.{m.Name}" for m in group[len(group) - 1] if not fits(m, members.get(m.Name)))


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
    "offTemplate": sorted(set(off_template(model))),
    "drawn": len(drawn),
    "names": [each.Name for each in model.by_type("IfcProject") + model.by_type("IfcBuilding")],
    "watts": [each.NominalValue.wrappedValue for each in model.by_type("IfcProperty") if each.Name == "TotalWattage"],
}
print(json.dumps(report))
