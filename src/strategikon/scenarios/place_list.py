"""Reading a list of places, from a spreadsheet or a GeoJSON file, into the start of a campaign."""

import json
import re
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import islice
from pathlib import PurePath
from typing import Any

from strategikon.core.errors import Mistake
from strategikon.core.frozen import dataclass
from strategikon.core.names import LONGEST_NAME, closest, fold
from strategikon.core.words import listed, quoted
from strategikon.scenarios.csv_rows import MOST_COLUMNS, read_rows
from strategikon.scenarios.files import as_text
from strategikon.scenarios.pictures import MOST_PLACES
from strategikon.scenarios.positions import Position, positions, written
from strategikon.scenarios.scenario import Data
from strategikon.scenarios.schema import about, ticked

USUAL_ARMY = "1x3Cv (Gen), 2x3Cv, 1x2LH, 6x4Sp, 2x2Ps"
ENDINGS = (".csv", ".tsv", ".txt", ".geojson", ".json")

# What each column may be headed. If a file has two headings for one column, the earlier one here is used.
_HEADINGS = {
    "name": (
        "name",
        "place name",
        "city name",
        "place",
        "city",
        "town",
        "settlement",
        "region",
        "province",
        "title",
        "label",
    ),
    "latitude": ("latitude", "lat", "y"),
    "longitude": ("longitude", "lon", "long", "lng", "x"),
    "at": ("at", "coordinates", "coords", "position", "lat long", "lat lon", "lat lng", "latitude longitude"),
    "realm": ("realm", "realm name", "owner", "kingdom", "faction", "power", "nation", "player"),
    "capital": ("capital", "is capital"),
}
_UNITS = re.compile(r" (?:deg|degrees|dd|decimal|decimal degrees|wgs84|optional|n|e)$")
_NOBODY = ("", "neutral", "none", "nobody", "independent", "n a")
_TOML_TABLE = re.compile(r"^[ \t]*(?:\[ *land *\]|land *[=.])", re.IGNORECASE | re.MULTILINE)
_DECIMAL_COMMA = re.compile(r"(?<=\d),(?=\d)")


@dataclass(frozen=True, slots=True)
class _Place:
    where: str  # such as "line 4"
    name: str
    position: Position
    realm: str
    capital: bool


def is_place_list(name: str, text: str) -> bool:
    """A .txt file may be a spreadsheet, or a TOML file of places that was saved from Notepad."""
    return PurePath(name).suffix.lower() in ENDINGS and not _TOML_TABLE.search(text)


def with_realms(data: Data) -> Data:
    """A campaign needs realms, so make capitals of the first two places of a list that names none."""
    regions = dict(data["regions"])
    for name in (capitals := list(regions)[:2]):
        regions[name] = {"realm": name, "capital": True, **regions[name]}
    return {**data, "realms": {name: {"army": USUAL_ARMY} for name in capitals}, "regions": regions}


def read_place_list(content: bytes, source: str) -> tuple[Data, list[str]]:
    """Return a campaign that has no routes yet, and any warnings."""
    text, path, warnings = as_text(content, source), PurePath(source), list[str]()
    read = _from_geojson if path.suffix.lower() in (".geojson", ".json") else _from_csv
    places = list(islice(read(text, source, warnings), MOST_PLACES + 1))
    if not 2 <= len(places) <= MOST_PLACES:
        count = "more" if len(places) > MOST_PLACES else len(places)
        raise Mistake(f"{source}: a map needs from 2 to {MOST_PLACES} places, and this has {count}.")
    regions: dict[str, dict[str, Any]] = {}
    realms: dict[str, list[_Place]] = {}  # by the folded name
    names = set()
    for place in places:
        if fold(place.name) in names:
            raise Mistake(
                f"{source}: {place.where}: {quoted(place.name)} is there twice. Keep one, or rename one."
            )
        names.add(fold(place.name))
        regions[place.name] = {}
        if place.realm:
            realms.setdefault(fold(place.realm), []).append(place)
        elif place.capital:
            warnings.append(f"{source}: {place.where}: {place.name} has no realm, so it can't be a capital.")
    lands = {_usual_spelling(held): held for held in realms.values()}
    warnings += (f"{source}: {doubt}" for doubt in _misspelt_realms(lands))
    for realm, held in lands.items():
        for place in held:
            regions[place.name]["realm"] = realm
        capitals = [place.name for place in held if place.capital] or [held[0].name]
        if len(capitals) > 1:
            raise Mistake(f"{source}: {listed(capitals)} are marked as capitals of {realm}. Mark just one.")
        regions[capitals[0]]["capital"] = True
    for place in places:
        regions[place.name]["at"] = written(place.position)
    armies = {realm: {"army": USUAL_ARMY} for realm in lands}
    return {
        "game": "campaign",
        "title": path.stem[:100],
        "realms": armies,
        "regions": regions,
        "map": {},
    }, warnings


def _usual_spelling(places: Sequence[_Place]) -> str:
    """The commonest spelling of their realm. Of equals, "Angles" is preferred to "Angles." or "angles"."""
    counts = Counter(place.realm for place in places)
    return max(counts, key=lambda spelling: (counts[spelling], -len(spelling), spelling.istitle()))


def _misspelt_realms(lands: Mapping[str, Sequence[_Place]]) -> Iterator[str]:
    """A realm of one place may be a slip for a larger one with much the same name. Numbered ones are not."""
    larger = [realm for realm, held in lands.items() if len(held) > 1 and not re.search(r"\d", realm)]
    for realm, (place, *others) in lands.items():
        if not others and (meant := _slip_for(realm, larger)):
            yield f"{place.where}: {quoted(realm)} has no other place. Did you mean {quoted(meant)}?"


def _slip_for(text: str, names: Iterable[str]) -> str | None:
    return closest(text, names, 0.8, LONGEST_NAME)


def _columns(headings: set[str]) -> dict[str, str]:
    """Return the heading of each column that the file has."""
    plain = {_UNITS.sub("", heading): heading for heading in sorted(headings, reverse=True)}
    found = {column: [plain[name] for name in names if name in plain] for column, names in _HEADINGS.items()}
    return {column: names[0] for column, names in found.items() if names}


def _from_csv(text: str, source: str, warnings: list[str]) -> Iterator[_Place]:
    headings, rows = read_rows(
        text, source, lambda cells: len(_columns(cells)) > 1, "name, latitude, longitude, realm"
    )
    columns = _columns(set(headings))
    if {"latitude", "longitude"} <= columns.keys():
        columns.pop("at", None)
    needed = ("name",) if "at" in columns else ("name", "latitude", "longitude")
    if missing := [column for column in needed if column not in columns]:
        found = listed(map(quoted, headings))
        raise Mistake(f"{source}: no column is headed {listed(missing, 'or')}. Its headings are {found}.")
    unused = set(headings) - set(columns.values())
    cure = "" if "realm" in columns else ' If one says who owns each place, head it "realm".'
    warnings += [warning + cure for warning in _ignored(unused, source, "column")]
    for line, row in rows:
        cells = {column: row.get(heading, "") for column, heading in columns.items()}
        with about(f"{source}: line {line}"):
            yield _place(f"line {line}", cells, _position(cells))


def _position(cells: Mapping[str, str]) -> Position:
    subject = quoted(cells["name"]) if cells["name"] else "this place"
    if "at" in cells:
        typed = cells["at"]
    elif missing := [column for column in ("latitude", "longitude") if not cells[column]]:
        raise Mistake(f"{subject} has no {listed(missing, 'or')}. Add it, or delete the row.")
    else:
        typed = ", ".join(_plain_number(cells[column]) for column in ("latitude", "longitude"))
    if len(found := positions(typed)) != 1:
        raise Mistake(f'{subject} needs one position, such as "48.9, 2.3".')
    return found[0]


def _plain_number(cell: str) -> str:
    """Spell a spreadsheet's number, such as 53,96, in the usual way. Leave other text alone."""
    cell = _DECIMAL_COMMA.sub(".", cell)
    try:
        number = float(cell.replace("．", "."))
    except ValueError:
        return cell
    return f"{number:.6f}" if abs(number) <= 180 else cell


def _place(where: str, cells: Mapping[str, str], position: Position) -> _Place:
    name, realm = (" ".join(cells.get(column, "").split()) for column in ("name", "realm"))
    if not fold(name):
        raise Mistake("this place has no name. Add one.")
    if (capital := ticked(cells.get("capital", ""))) is None:
        raise Mistake(f"capital: write yes or no, not {quoted(cells['capital'])}.")
    return _Place(where, name, position, "" if fold(realm) in _NOBODY else realm, capital)


def _ignored(headings: set[str], source: str, what: str) -> list[str]:
    if not (ordered := sorted(headings)):
        return []
    names = listed(map(quoted, ordered[:10]))
    warning = f"{source}: ignored the {what}{'s' if len(headings) > 1 else ''} {names}."
    if slip := _slip_for("capital", ordered[:MOST_COLUMNS]):
        warning += f' If {quoted(slip)} marks the capitals, call it "capital".'
    return [warning]


def _from_geojson(text: str, source: str, warnings: list[str]) -> Iterator[_Place]:
    try:
        file = json.loads(text)
    except (ValueError, RecursionError) as error:
        raise Mistake(f"{source}: not GeoJSON: {error}. Export it again.") from None
    features = (
        file.get("features", [file] if "geometry" in file else None) if isinstance(file, dict) else file
    )
    if not isinstance(features, list) or not all(isinstance(feature, dict) for feature in features):
        raise Mistake(f"{source}: not GeoJSON: it has no list of features. Export it again.")
    unused, shapes = set(), 0
    for number, feature in enumerate(features, 1):
        geometry, given = (
            part if isinstance(part := feature.get(key), dict) else {} for key in ("geometry", "properties")
        )
        if geometry.get("type") not in ("Point", "MultiPoint"):
            shapes += 1
            continue
        properties = {fold(key): str(value) for key, value in given.items() if value is not None}
        columns = _columns(set(properties))
        unused |= properties.keys() - columns.values()
        with about(f"{source}: feature {number}"):
            cells = {column: properties[heading] for column, heading in columns.items()}
            yield _place(f"feature {number}", cells, _coordinates(geometry))
    warnings += _ignored(unused, source, "key")
    if shapes:
        warnings.append(f"{source}: only points are places. Other features were ignored: {shapes}.")


def _coordinates(geometry: Mapping[str, Any]) -> Position:
    """GeoJSON puts longitude first, and may add a height (RFC 7946, section 3.1.1)."""
    point = geometry.get("coordinates")
    if geometry["type"] == "MultiPoint" and isinstance(point, list) and len(point) == 1:
        point = point[0]
    match point:
        case [int() | float() as longitude, int() | float() as latitude, *_] if (
            abs(latitude) <= 90 and abs(longitude) <= 180
        ):
            return latitude, longitude
    raise Mistake(
        "its coordinates must be one longitude and one latitude, in degrees (WGS 84), in that order. "
        "Write them as numbers, with no quotes."
    )
