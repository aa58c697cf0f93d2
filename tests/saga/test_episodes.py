"""The saga knows a betrayal, a revenge, an upset, a long siege and a dynasty's end when it sees one."""

from dataclasses import replace
from pathlib import Path
from string import Formatter

import pytest

from strategikon.battle.forces import Force, Losses, Result
from strategikon.campaign.amending import Renamed
from strategikon.campaign.club.leaders import LeaderDied, LeaderNamed
from strategikon.campaign.steps.aftermath import BattleDecided
from strategikon.campaign.steps.conquest import CityTaken, RealmOut
from strategikon.campaign.steps.opening import AllianceMade, OpeningRevealed
from strategikon.campaign.steps.sieges import SiegeRolled
from strategikon.campaign.steps.tribute import CapitalRestored, Submitted
from strategikon.diplomacy.events import Cause, CentreTaken, Reason, Verdict
from strategikon.diplomacy.orders import Order
from strategikon.saga.episodes import phrases_of
from strategikon.saga.names import place_name, realm_name
from strategikon.saga.teller import teller_for
from strategikon.scenarios.loading import load
from strategikon.umpire.storage.steps import entries

EXAMPLES = Path(__file__).parents[2] / "examples"


def told(*phases, scenario="baltic-1380"):
    """Each phase is its name and its events. Returns the last year's text."""
    teller = teller_for(load(scenario))
    for phase, *events in phases:
        for entry in entries(events, phase):
            teller.read(entry)
    return teller.chapters()[-1].text


def battle(winner, loser, region, sizes=(12, 12)):
    forces = (
        Force(name, "Kn", ("Sp",) * (size - 1)) for name, size in zip((winner, loser), sizes, strict=True)
    )
    result = Result(winner, Losses(("Sp",) * 2), Losses(("Sp",) * 4))
    return BattleDecided(region, "", *forces, result, (winner, loser))


def siege(laid=False, roll=1):
    return SiegeRolled("French", "Saxony", laid, roll, (), 6, False, "French")


ALLIED = ("1380 opening", AllianceMade(("French", "Poles"), False))
WAR = OpeningRevealed("French", "Flanders", ("Poles",))


@pytest.mark.parametrize(
    "phrase",
    [
        *("the Poles were", "the French were", "the Irish were", "the Rus were", "the Iceni were"),
        *("the Belgae were", "the Norsemen were", "the Kings of Leon were", "the Golden Horde was"),
        *("the Kingdom of Naples was", "Wessex was", "Wales was", "Powys was", "Pontus was", "Yemen was"),
        *("Byzantium was", "Athens was", "Milan was", "Guthrum's Host was"),
    ],
)
def test_a_realm_has_its_article_and_its_verb(phrase):
    name = realm_name(phrase.removeprefix("the ").rpartition(" ")[0])
    assert f"{name} {name.was}" == phrase


def test_other_spellings_of_names():
    names = [
        realm_name("Imperial"),
        realm_name("FRANKS"),
        realm_name("The Ilkhans"),
        realm_name("Cannes", ["Cannes"]),
    ]
    assert list(map(str, names)) == ["the Imperials", "the Franks", "the Ilkhans", "Cannes"]
    assert [str(place_name(each)) for each in ("Kent", "Gulf of Lyon")] == ["Kent", "the Gulf of Lyon"]


def test_a_war_on_last_years_ally_is_a_betrayal_but_not_one_on_a_former_ally():
    assert (
        told(ALLIED, ("1381 opening", WAR))
        == "The French betrayed their alliance with the Poles, and declared war."
    )
    assert told(ALLIED, ("1383 opening", WAR)) == "The French declared war on the Poles."


def test_a_new_name_ends_no_alliance():
    renamed = Renamed("French", "Valois", {"French": "Valois"})
    text = told((*ALLIED, renamed), ("1381 opening", replace(WAR, realm="Valois")))
    assert text.startswith("Valois betrayed its alliance")


def test_a_victory_over_the_last_victor_is_a_revenge_while_it_is_remembered():
    defeat, answer = (
        ("1380 spring", battle("French", "Poles", "Saxony")),
        battle("Poles", "French", "Bohemia"),
    )
    assert "avenged the defeat in Saxony in 1380" in told(defeat, ("1382 summer", answer))
    assert "Saxony" not in told(defeat, ("1389 summer", answer))


def test_a_small_armys_victory_is_an_upset_unless_the_fog_hides_the_sizes():
    fought = battle("Poles", "French", "Saxony", (7, 12))
    assert "only seven elements against twelve" in told(("1380 spring", fought))
    assert told(("1380 spring", fought.public_part())) == "In spring, the Poles beat the French in Saxony."


def test_a_long_siege_is_told_once_with_its_length():
    fall = siege(roll=6), CityTaken("Saxony", "French", "Poles", "C10")
    text = told(("1380 spring", siege(laid=True)), ("1380 summer", siege()), ("1380 autumn", *fall))
    assert text == "In autumn, the French took Saxony after a siege of three seasons."


def test_a_ruler_falls_and_his_dynasty_ends():
    text = told(
        ("1380 opening", LeaderNamed("Poles", "Poles", "Louis", 0, True, "")),
        (
            "1380 spring",
            battle("French", "Poles", "Mazovia"),
            LeaderDied("Poles", "Poles", "Louis", 0, True, "Mazovia", 2, False),
            LeaderNamed("Poles", "Poles", "Jadwiga", 1, True, "Louis"),
            CityTaken("Mazovia", "French", "Poles", "C8"),
            RealmOut("Poles", ()),
        ),
    )
    assert text == (
        "In spring, the French beat Louis of the Poles in Mazovia, and took it. Louis fell in the fighting; "
        "power passed to Jadwiga. That was the end of the Poles. The line that began with Louis ended "
        "with Jadwiga, after two rulers."
    )


def test_a_year_with_too_much_keeps_what_matters_most():
    regions = load("baltic-1380").rules.world.regions
    noise = [battle("Teutons", "Prussians", region) for region in regions]
    text = told(("1380 spring", *noise, RealmOut("Poles", ()), *noise))
    assert "realm of the Poles came to an end" in text and len(text.split()) < 150


def taken(region, taker, loser):
    return CityTaken(region, taker, loser, "C10")


def test_each_war_of_a_year_has_its_own_paragraph():
    west = [battle("French", "Imperial", "Saxony"), battle("Imperial", "French", "Burgundy")]
    east = [battle("Poles", "Teutons", "Livonia"), battle("Teutons", "Poles", "Mazovia")]
    text = told(
        ("1380 spring", west[0], east[0]),
        ("1380 summer", west[1], east[1]),
        ("1380 autumn", taken("Flanders", "Imperial", "French"), taken("Esthland", "Poles", "Teutons")),
    )
    first, second = text.splitlines()
    assert "Flanders" in first and "Poles" not in first and "French" not in second
    assert second.startswith("Back in spring")


def test_a_city_that_changes_hands_twice_is_told_in_order_whoever_fought_for_it():
    west = battle("French", "Imperial", "Saxony"), battle("Imperial", "French", "Burgundy", (7, 12))
    text = told(
        ("1380 spring", battle("Poles", "Teutons", "Livonia"), battle("Teutons", "Poles", "Mazovia"), *west),
        ("1380 summer", taken("Bohemia", "Poles", "Teutons")),
        ("1380 autumn", taken("Bohemia", "French", "Imperial")),
    )
    assert text.index("took Bohemia from the Teutons") < text.index("lost Bohemia to the French")


def test_a_run_of_victories_is_one_sentence():
    text = told(("1380 spring", *(battle("French", "Poles", r) for r in ("Saxony", "Bohemia", "Mazovia"))))
    assert text.endswith("They beat the Poles twice more, in Bohemia and Mazovia.")


def test_a_garrison_is_named_by_its_city_and_nobody_takes_revenge_on_it():
    defeat = "1380 spring", battle("Saxony garrison", "French", "Saxony")
    assert told(defeat) == "In spring, the garrison of Saxony beat the French."
    answer = battle("French", "Saxony garrison", "Saxony"), CityTaken("Saxony", "French", None, "C8")
    assert told(defeat, ("1381 spring", *answer)).endswith("overcame the garrison of Saxony at last.")


def test_a_submission_follows_the_fall_of_the_capital_and_of_no_other_city():
    falls = taken("Normandy", "Poles", "French"), taken("Flanders", "Poles", "French")
    peace = Submitted("French", "Poles", None, ()), CapitalRestored("French", "Normandy", "Poles")
    assert "took Normandy from the French. Normandy was the capital" in told(("1380 spring", *falls, *peace))


def test_a_power_that_is_named_after_a_centre_does_not_lose_it_to_its_name():
    after = Verdict("ROME", Order("hold", "A", "ROM"), Cause(Reason.HELD))
    conquest = "Autumn 1901", CentreTaken("Ankara", "SMYRNA", "ANKARA")
    text = told(conquest, ("Winter 1901", after), scenario=str(EXAMPLES / "chaos.toml"))
    assert text == "In autumn, Smyrna took Ankara itself."


def test_in_diplomacy_a_power_that_robs_the_one_it_supported_has_stabbed_it():
    move = Verdict("FRANCE", Order("move", "A", "PIC", "BEL"), Cause(Reason.MOVED))
    support = Verdict("ENGLAND", Order("support", "F", "ENG", "BEL", "A", "PIC"), Cause(Reason.SUPPORTED))
    theft = CentreTaken("Brest", "ENGLAND", "FRANCE"), CentreTaken("Paris", "GERMANY", "FRANCE")
    after = Verdict("ITALY", Order("hold", "A", "ROM"), Cause(Reason.HELD))
    text = told(
        ("Spring 1901", move, support), ("Autumn 1901", *theft), ("Winter 1901", after), scenario="standard"
    )
    assert (
        "England turned on France, lately a partner, and took Brest. Germany took Paris from France." in text
    )


@pytest.mark.parametrize("game", ["campaign", "diplomacy"])
def test_no_phrase_has_a_gap_that_is_a_slip(game):
    """A rare phrase may never be reached by play."""
    for kind, wording in phrases_of(game).items():
        gaps = {
            gap
            for p in (*wording.say, *wording.then, *wording.own_land, *wording.their_land, *wording.title)
            for _, gap, _, _ in Formatter().parse(p)
            if gap
        }
        assert {gap.partition(".")[2] for gap in gaps} <= {"", "was", "its"}, kind
        assert len(set(wording.say)) == len(wording.say), kind
