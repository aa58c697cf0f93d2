"""Lists of places, from a spreadsheet or a GeoJSON file."""

import json

import pytest

from strategikon.core.errors import Mistake
from strategikon.scenarios.place_list import read_place_list

CLEAN = "name,latitude,longitude,realm\nYork,53.96,-1.08,Danes\nDerby,52.92,-1.48,Danes\nMan,54.2,-4.5,\n"
REGIONS = {
    "York": {"realm": "Danes", "capital": True, "at": "53.96, -1.08"},
    "Derby": {"realm": "Danes", "at": "52.92, -1.48"},
    "Man": {"at": "54.2, -4.5"},
}


def read(text, name="places.csv"):
    return read_place_list(text.encode(), name)


def point(longitude, latitude, **properties):
    geometry = {"type": "Point", "coordinates": [longitude, latitude, 12]}
    return {"type": "Feature", "geometry": geometry, "properties": properties}


def collection(*features):
    return json.dumps({"type": "FeatureCollection", "features": features})


@pytest.mark.parametrize(
    "text",
    [
        CLEAN,
        "\ufeffOur places\r\n\r\n" + CLEAN.replace("\n", "\r\n,,,\r\n"),
        CLEAN.replace("53.96", "5.396E+01"),
        CLEAN.replace(",", ";").replace(".", ","),
        "Owner\tLng\tLat\tCity\nDanes\t-1.08\t53.96\tYork\n"
        "DANES\t1.48 W\t52.92N\tDerby\nneutral\t-4.5\t54°12'\tMan",
        'Town,Coordinates,Kingdom\nYork,"53.96, -1.08",Danes\nDerby,52.92 -1.48,Danes\nMan,54.2N 4.5W,',
    ],
)
def test_columns_go_by_their_headings_and_a_realms_first_place_is_its_capital(text):
    data, warnings = read(text)
    assert (data["regions"], list(data["realms"]), warnings) == (REGIONS, ["Danes"], [])


def test_geojson_puts_longitude_first_and_what_is_left_out_is_named():
    text = collection(
        point(-1.08, 53.96, Name="York", realm="Danes", fill="red"),
        point(-1.48, 52.92, name="Derby", realm="Danes"),
        {"type": "Feature", "geometry": None, "properties": None},
        point(-4.5, 54.2, name="Man", realm=None),
    )
    data, (key, shape) = read(text, "places.geojson")
    assert data["regions"] == REGIONS
    assert '"fill"' in key
    assert "only points" in shape


def test_a_column_may_choose_another_capital():
    data, _ = read("name,lat,lon,realm,capital\nYork,54,-1,Danes,\nDerby,53,-1,Danes,x")
    assert [name for name, region in data["regions"].items() if region.get("capital")] == ["Derby"]


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("longitude", "east", "no column is headed longitude"),
        ("52.92", "", 'line 3: "Derby" has no latitude'),
        ("52.92", "152.92", "line 3: .* is not on Earth"),
        ("52.92", "north", "line 3: .* is not a latitude and a longitude"),
        ("Derby", "york", 'line 3: "york" is there twice'),
        ("Derby", "", "line 3: this place has no name"),
    ],
)
def test_a_fault_is_named_with_its_line(old, new, message):
    with pytest.raises(Mistake, match=message):
        read(CLEAN.replace(old, new))


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("{", "not GeoJSON"),
        ('{"type": "Topology"}', "no list of features"),
        (collection(point(460000, 451000, name="York")), "feature 1: .*in degrees"),
        (collection(point(1, 2, name="York")), "from 2 to 300 places"),
        (collection(*[point(1, 2, name="York")] * 301, {"geometry": {"type": "Point"}}), "this has more"),
    ],
)
def test_faulty_geojson_is_refused(text, message):
    with pytest.raises(Mistake, match=message):
        read(text, "places.geojson")


def with_owners(*realms):
    rows = (f"Town {number},5{number},1,{realm}" for number, realm in enumerate(realms))
    return read("\n".join(["name,latitude,longitude,realm", *rows]))


@pytest.mark.parametrize("slip", ["Angle", "Anlges", "Anglez"])
def test_a_realm_of_one_place_with_nearly_the_name_of_a_larger_one_gets_a_warning(slip):
    data, warnings = with_owners("Angles", "Angles", slip, "Norse")
    assert list(data["realms"]) == ["Angles", slip, "Norse"]
    assert warnings == [f'places.csv: line 4: "{slip}" has no other place. Did you mean "Angles"?']


def test_realms_with_like_names_and_several_places_each_get_no_warning():
    assert with_owners("East Franks", "East Franks", "West Franks", "West Franks")[1] == []


def test_numbered_realms_get_no_warning():
    assert with_owners("Player 1", "Player 1", "Player 2")[1] == []


@pytest.mark.parametrize(
    "spellings", [("Angles.", "Angles"), ("ANGLES", "Angles", "Angles"), ("angles", "Angles")]
)
def test_a_realm_takes_its_commonest_or_plainest_spelling(spellings):
    data, _ = with_owners(*spellings)
    assert list(data["realms"]) == ["Angles"]
    assert {region["realm"] for region in data["regions"].values()} == {"Angles"}


def test_a_misspelt_heading_for_capitals_is_pointed_out():
    _, [warning] = read("name,lat,lon,realm,capitol\nYork,54,-1,Danes,\nDerby,53,-1,Danes,yes")
    assert warning.endswith('If "capitol" marks the capitals, call it "capital".')
