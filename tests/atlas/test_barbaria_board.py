"""The constraints on the reconstructed Barbaria board."""

import json
from pathlib import Path

import pytest

from strategikon.atlas.building.build import build
from strategikon.atlas.building.place_file import read_places
from strategikon.atlas.drawing import draw
from strategikon.core.scene import Scene
from strategikon.core.words import listed
from strategikon.scenarios.loading import BUILT_IN
from tests.atlas.sheets import scenario

BOARD = json.loads((BUILT_IN / "boards" / "barbaria.json").read_bytes())
PROVINCES, ARMY, FLEET = BOARD["provinces"], BOARD["army_adjacency"], BOARD["fleet_adjacency"]
CENTRES = {key for key, province in PROVINCES.items() if province["supply_center"]}
NEUTRALS = {key for key in CENTRES if not PROVINCES[key]["home"]}
HOMES = {
    "ANGLO-SAXONS": "F THA Thames, F JUT Jutland, F ANG Anglia, DF SAX Saxony",
    "AVARS": "F CRI Crimea, F SKL Sklavinia, A SAV South Avaria, DA AVA Avaria",
    "BYZANTIUM": "A ALE Alexandria, A ANT Antioch, DA ADR Adrianople, DF ILL Illyria, TF CON Constantinople",
    "FRANKS": "F BRI Brittany, A AQU Aquitaine, A REI Reims, DA PAR Paris",
    "LOMBARDS": "A VIS Vistula, A ODE Oder, A DAN Danube, DA LOM Lombardy",
    "OSTROGOTHS": "F SIC Sicily, A VER Verona, A SIR Sirmium, DA ROM Rome",
    "VANDALS": "F COR Corsica, A TRI Tricameron, DF CAR Carthage, A SAR Sardinia",
    "VISIGOTHS": "F TOL Toledo, A VAL Valencia, A SEP Septimania, DA SRG Saragossa",
}


def units_of(power):
    return [entry.split(maxsplit=2) for entry in HOMES[power].split(", ")]


def seas_of(key):
    return {other for other in FLEET[key] if PROVINCES[other[:3]]["kind"] == "sea"}


def test_the_board_is_what_its_file_of_places_builds():
    built = build(read_places(BUILT_IN / "places" / "barbaria.toml"))
    assert built.faults == []
    assert built.board == BOARD


def test_there_are_49_centres_of_which_16_are_neutral_and_25_win():
    assert (len(CENTRES), len(NEUTRALS), BOARD["victory_centers"]) == (49, 16, 25)


def test_it_is_about_as_dense_as_the_standard_board():
    assert len(PROVINCES) / len(CENTRES) == pytest.approx(75 / 34, abs=0.1)


@pytest.mark.parametrize("power", HOMES)
def test_home_centres_and_their_units(power):
    homes = {key: province["name"] for key, province in PROVINCES.items() if province["home"] == power}
    assert homes == {key: name for _, key, name in units_of(power)}
    assert BOARD["start_units"][power] == sorted(f"{unit} {key}" for unit, key, _ in units_of(power))
    assert all(key in (FLEET if unit.endswith("F") else ARMY) for unit, key, _ in units_of(power))


def test_the_other_provinces_that_the_rules_name():
    named = "COL Cologne, SAL Salzburg, POM Pomerania, PRU Prussia, SCO Scotia, PIC Pictia, NAP Naples, "
    named += "DNI Dania, NGE Norge, SEM Sassanid Empire, STE Saracen Territory"
    assert set(named.split(", ")) <= {f"{key} {province['name']}" for key, province in PROVINCES.items()}
    assert {"COL", "SAL"} <= NEUTRALS
    assert not {"POM", "PRU"} & CENTRES
    assert {"Aidrianople": "ADR", "Odor": "ODE", "SHin": "SEM"}.items() <= BOARD["aliases"].items()


def test_a_two_word_name_gives_one_letter_and_then_two():
    for key, province in PROVINCES.items():
        words = province["name"].upper().split()
        assert len(key) == 3
        assert len(words) == 1 or key == words[0][0] + words[1][:2], province["name"]


def test_the_lombards_are_landlocked_and_next_to_their_shipyards():
    assert {PROVINCES[key]["kind"] for _, key, _ in units_of("LOMBARDS")} == {"land"}
    assert "POM" in ARMY["ODE"]
    assert "PRU" in ARMY["VIS"]
    assert not {"VER", "ROM"} & set(ARMY["LOM"])


@pytest.mark.parametrize("link", ["SCO PIC", "SIC NAP", "COR SAR", "JUT DNI"])
def test_armies_and_fleets_cross_the_straits_which_stay_open(link):
    first, second = link.split()
    assert second in ARMY[first]
    assert second in FLEET[first]
    both = seas_of(first) & seas_of(second)
    assert any(set(FLEET[sea]) & both for sea in both)


@pytest.mark.parametrize("border", ["ROM NAP", "COL REI", "CON ADR"])
def test_land_borders(border):
    first, second = border.split()
    assert second in ARMY[first]


def test_fleets_reach_the_black_sea_only_through_constantinople():
    reached = {"CRI"}
    while more := {other for place in reached - {"CON"} for other in FLEET[place]} - reached:
        reached |= more
    assert "CON" in reached
    assert "AEG" in FLEET["CON"]
    assert "AEG" not in reached


def test_coasts():
    assert {PROVINCES[key]["kind"] for key in ("ROM", "ANT", "POM", "PRU")} == {"coast"}
    assert [key for key in (CENTRES - NEUTRALS) | {"POM", "PRU"} if PROVINCES[key]["coasts"]] == []


def test_byzantiums_borders_join_its_centres_and_hold_nothing_of_the_west():
    inside = set(BOARD["borders"]["BYZANTIUM"])
    reached = {"CON"}
    while more := {other for place in reached for other in ARMY[place]} & inside - reached:
        reached |= more
    assert reached == inside
    assert {key for key in inside if PROVINCES[key]["home"]} == {key for _, key, _ in units_of("BYZANTIUM")}
    places = read_places(BUILT_IN / "places" / "barbaria.toml").sites
    assert min(longitude for key in inside for _, longitude in places[key].points) > 18.6  # the heel of Italy


@pytest.mark.parametrize("power", HOMES)
def test_every_power_can_reach_a_neutral_centre_in_the_first_year(power):
    reached = set()
    for unit, key, _ in units_of(power):
        moves = FLEET if unit.endswith("F") else ARMY
        reached |= {end[:3] for step in moves[key] for end in (step, *moves[step])}
    assert reached & NEUTRALS


def test_the_manual_has_its_counts_and_names():
    page = " ".join(
        (Path(__file__).parents[2] / "docs/rules/barbaria.md").read_text(encoding="utf-8").split()
    )
    seas = sum(province["kind"] == "sea" for province in PROVINCES.values())
    assert f"{len(PROVINCES)} provinces, of which {seas} are seas" in page
    for keys in (NEUTRALS, set(BOARD["borders"]["BYZANTIUM"]) - CENTRES):
        assert listed(sorted(PROVINCES[key]["name"] for key in keys)) in page


def test_it_says_that_it_is_a_reconstruction_even_with_no_title_or_legend():
    assert "reconstruction" in draw(scenario("barbaria"), Scene(), legend=False)
