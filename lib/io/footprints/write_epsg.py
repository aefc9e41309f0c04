"""Writes epsg.json, beside this file, from the EPSG dataset that pyproj carries.

It needs pyproj and numpy: python write_epsg.py"""

import json
import re
import sqlite3
import warnings
from pathlib import Path

import numpy as np
from pyproj import CRS, database, datadir
from pyproj.exceptions import CRSError
from pyproj.transformer import TransformerGroup

warnings.simplefilter("ignore")

# The methods whose WKT proj4js reads rightly. A system with another is also listed by name.
READ_FROM_WKT = re.compile(r"Transverse Mercator|Lambert Conic Conformal \([12]SP\)|Albers Equal Area")
ELLIPSOID_AND_NOISE = re.compile(r" \+(datum|ellps|a|b|rf|R|towgs84|nadgrids|geoidgrids|vunits|no_defs|type|wktext)(=\S+)?(?= |$)")
ARC_SECOND = np.pi / 648000
WORLD = [-180, -90, 180, 90]
proj_db = sqlite3.connect(Path(datadir.get_data_dir()) / "proj.db")


def area_of(thing):
    return list(thing.area_of_use.bounds) if thing.area_of_use else WORLD


def shift_of(pipeline):
    """A pipeline as the seven numbers of +towgs84, or None if it needs a grid. Small Helmert steps add up."""
    total = np.zeros(7)
    for step in pipeline.split(" step "):
        words = dict(word.partition("=")[::2] for word in step.split())
        if words.get("proj") in ("helmert", "molobadekas"):
            numbers = np.array([float(words.get(key, 0)) for key in "x y z rx ry rz s".split()])
            if words.get("convention") == "coordinate_frame":
                numbers[3:6] *= -1
            pivot = np.array([float(words.get(key, 0)) for key in ("px", "py", "pz")])
            numbers[:3] -= np.cross(numbers[3:6] * ARC_SECOND, pivot) + numbers[6] * 1e-6 * pivot
            total += -numbers if "inv" in words else numbers
        elif words.get("proj") == "geogoffset" and not float(words.get("dlat", 0)):
            total[5] += float(words["dlon"]) * (-1 if "inv" in words else 1)
        elif re.fullmatch(r"-?0\.00\d+", words.get("pm", "")):
            # PROJ writes a correction of some seconds of longitude as a meridian.
            total[5] += float(words["pm"]) * (3600 if "inv" in words else -3600)
        elif words.get("proj") not in ("pipeline", "noop", "axisswap", "unitconvert", "push", "pop", "cart", "longlat"):
            return None
    return ",".join(f"{round(number, 4) + 0:.10g}" for number in total[: 7 if total[3:].any() else 3])


def shifts_of(geodetic, target):
    """The ways to a system that need no grid, the most accurate first."""
    ways = [way for way in TransformerGroup(geodetic, target).transformers if "Ballpark" not in way.description]
    ways.sort(key=lambda way: way.accuracy if way.accuracy >= 0 else np.inf)
    by_area = {}
    for way in ways:
        if shift := shift_of(way.definition):
            by_area.setdefault(tuple(area_of(way)), shift)
    return [[shift, list(area)] for area, shift in by_area.items()]


def names_of(table, name):
    query = f"SELECT alt_name FROM alias_name JOIN {table} USING (auth_name, code) WHERE table_name = ? AND name = ?"
    return sorted({name, *(alias for (alias,) in proj_db.execute(query, [table, name]))})


def projection_of(crs):
    """A PROJ string without its datum, or None where PROJ has none."""
    try:
        words = crs.to_proj4()
    except CRSError:
        return None
    if not words or "+R_A" in words:
        return None
    if "+nadgrids=@null" in words:
        return words
    # proj4js has only the plain forms of these two, which differ by under a metre.
    words = ELLIPSOID_AND_NOISE.sub("", words).replace("mod_krovak", "krovak").replace(" +guam", "")
    return words + " +units=grad" if crs.is_geographic and crs.axis_info[0].unit_name == "grad" else words


def ellipsoid_of(crs):
    shape = crs.ellipsoid
    other = f"+rf={shape.inverse_flattening:.12g}" if shape.inverse_flattening else f"+b={shape.semi_minor_metre:.12g}"
    return f"+a={shape.semi_major_metre:.12g} {other}"


def is_north_first(crs):
    return [axis.direction for axis in crs.axis_info[:2]] == ["north", "east"] or crs.axis_info[0].name == "Northing"


datums, places, systems, codes = [], {}, {}, {}
kinds = ["GEOGRAPHIC_2D_CRS", "GEOGRAPHIC_3D_CRS", "PROJECTED_CRS", "COMPOUND_CRS"]
infos = database.query_crs_info("EPSG", kinds, allow_deprecated=True)
for info in sorted(infos, key=lambda info: (info.deprecated, int(info.code))):
    crs = CRS.from_epsg(info.code)
    crs = crs.sub_crs_list[0] if crs.is_compound else crs
    if info.projection_method_name and not READ_FROM_WKT.fullmatch(info.projection_method_name):
        for name in names_of("projected_crs", info.name):
            codes.setdefault(name, info.code)
    projection = projection_of(crs)
    if not projection:
        systems[info.code] = None
        continue
    geodetic = crs.geodetic_crs.to_2d()
    name, ellipsoid = key = geodetic.datum.name, ellipsoid_of(geodetic)
    if key not in places:
        places[key] = len(datums)
        # ETRS89 is within a metre of WGS 84. A withdrawn datum has lost its shifts to the one that replaced it.
        sources = [geodetic, *crs.geodetic_crs.get_non_deprecated()]
        found = (shifts_of(source, target) for source in sources for target in ("EPSG:4326", "EPSG:4258"))
        shifts = next(filter(None, found), [])
        datums.append({"names": names_of("geodetic_datum", name), "ellipsoid": ellipsoid, "shifts": shifts})
    systems[info.code] = [projection, places[key], area_of(crs), int(is_north_first(crs))]


def compact(value):
    return json.dumps(value, separators=(",", ":"), ensure_ascii=False)


version = database.get_database_metadata("EPSG.VERSION")
source = f"Derived from the EPSG Dataset {version}, which IOGP owns. Terms of use: https://epsg.org/terms-of-use.html"


def lines_of(table):
    return ",\n".join(f"{compact(key)}:{compact(value)}" for key, value in table.items())


parts = [
    f'"source":{compact(source)}',
    '"datums":[\n' + ",\n".join(map(compact, datums)) + "\n]",
    '"systems":{\n' + lines_of(systems) + "\n}",
    '"codes":{\n' + lines_of(codes) + "\n}",
]
Path(__file__).with_name("epsg.json").write_text("{" + ",\n".join(parts) + "}\n", encoding="utf-8")
