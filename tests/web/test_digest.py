"""Since you were here: the few unread events that matter most to a seat."""

import re
from dataclasses import dataclass, replace
from itertools import islice

import pytest

from strategikon.bots.playing import play
from strategikon.bots.random_bot import random_bot
from strategikon.campaign.steps.conquest import CityTaken
from strategikon.core.dice import secret_from_seed
from strategikon.core.events import News, Weight
from strategikon.core.game import Game
from strategikon.scenarios.loading import load
from strategikon.umpire.play import advancing
from strategikon.umpire.records.chronicle import chronicle
from strategikon.umpire.records.digest import Line, _still_news, digest, lines_of
from strategikon.umpire.storage.steps import entries
from tests.web.club import Club
from tests.web.test_pages import text_of
from tests.web.test_screens import correct


@pytest.fixture
def absent_danes(client, site):
    """The French besiege Denmark with its army inside, and its player misses two whole years."""
    club = Club(client, settings=["rules.siege_needs_against_army=1"])
    club.invade_denmark("Denmark")
    advancing.advance(site.store, club.name)
    club.order("French", "besiege")
    for seat in club.seats:
        if seat != "Scandinavians":
            club.post("umpire", "/bots", seat=seat)
    while not club.game()["phase"].startswith("1382"):
        advancing.advance(site.store, club.name, fight=True)
    return club


def test_after_two_missed_years_the_loss_of_the_army_is_the_first_line(absent_danes, site, visit):
    with site.store.read("Club") as stored:
        news = digest(stored, "Scandinavians", 0)
    assert news.events > 100
    assert len(news.lines) == 7
    assert news.lines[0].entry.words.startswith("Scandinavians lost")
    assert news.lines[0].entry.words.endswith("the army is no more.")
    ranks = [(line.own, line.entry.weight) for line in news.lines]
    assert ranks == sorted(ranks, reverse=True)

    browser = visit(absent_danes.tokens["Scandinavians"])
    assert "Since you were here 7 1380 spring: Scandinavians lost" in text_of(browser.get(absent_danes.home))
    log = text_of(browser.get(f"{absent_danes.home}/chronicle?after=0"))
    assert "by default Scandinavians shut the gates" in log
    assert "by default Scandinavians gathered the army in Denmark" not in log.partition("1380 summer")[0]
    assert "by default French" not in log


def test_events_that_were_logged_without_a_weight_get_the_same_one(absent_danes, site):
    with site.store.read("Club") as stored:
        steps, seats = chronicle(stored, "Scandinavians"), stored.rules.seats
    old = [
        replace(step, events=tuple(replace(e, weight=0, subjects=(), decision=False) for e in step.events))
        for step in steps
    ]
    assert [line.entry for line in lines_of(old, None, seats)] == [
        line.entry for line in lines_of(steps, None, seats)
    ]


def test_a_power_reads_first_of_the_centre_that_it_lost(client, site):
    club = Club(client, "standard")
    club.order("ITALY", "A VEN - TYR")
    advancing.advance(site.store, "Club")
    club.order("ITALY", "A TYR - MUN; A ROM - VEN")
    club.order("GERMANY", "A MUN - RUH")
    advancing.advance(site.store, "Club")
    with site.store.read("Club") as stored:
        news = digest(stored, "GERMANY", 0)
        lines = list(lines_of(chronicle(stored, "GERMANY"), "GERMANY", stored.rules.seats))
    assert news.lines[0].entry.words == "Munich passes from Germany to Italy."
    assert news.defaults == 1
    assert "Italy: the army ordered from Tyrolia to Munich moved." in [line.words for line in news.lines]
    assert [line.decided_by for line in lines if "Germany: A Mun" in line.entry.words] == [
        "default",
        "player",
    ]


def test_a_clubs_own_event_concerns_the_seats_that_its_fields_name():
    @dataclass(frozen=True)
    class Plague(News):
        region: str
        victims: tuple[str, ...]
        weight: str  # a module may already have a field of this name

        def words(self):
            return "A plague broke out."

    (entry,) = entries([Plague("Wessex", ("Mercia",), "heavy")], "900 spring", ("Wessex", "Mercia"))
    assert (entry.weight, entry.subjects) == (Weight.MINOR, ("Mercia",))


@pytest.mark.parametrize("scenario", ["standard", "barbaria"])
def test_diplomacy_news_spells_out_every_unit_and_order(scenario):
    loaded = load(scenario)
    game = Game.begin(loaded.rules, secret_from_seed(1))
    records = islice(play(game, dict.fromkeys(loaded.rules.seats, random_bot)), 12)
    logged = list(entries((event for record in records for event in record.events), ""))
    notation = re.compile(r": (D|T|Sd)?[AF] [A-Z]|–|WAIVE")
    assert sum(bool(notation.search(entry.words)) for entry in logged) > 100
    assert [words for e in logged if notation.search(words := loaded.kind.in_words(loaded.rules, e))] == []


def test_what_an_instruction_lent_is_marked_for_each_army(client, site):
    club = Club(client, "punic-218", settings=["rules.battles=program"])
    club.order("Rome", "Consuls: start Lilybaeum; war Syracuse")
    advancing.advance(site.store, "Club")
    club.order("Rome", "Consuls: march Syracuse")
    advancing.advance(site.store, "Club")
    with site.store.read("Club") as stored:
        lines = list(lines_of(chronicle(stored, "Syracuse"), "Syracuse", stored.rules.seats))
    assert [
        line.decided_by for line in lines if line.entry.words.startswith("Mercenaries (Syracuse) sent")
    ] == ["instruction"]


def test_a_capital_that_was_given_back_is_not_reported_as_taken(client, site):
    club = Club(client, settings=["rules.siege_needs=1"])
    club.order("French", "war Poles; done")
    club.order("Poles", "start Mazovia; done")
    club.others_pass("French")
    correct(club, "place French Great Poland")
    club.order("French", "march Little Poland")
    club.order("Poles", "stand siege")
    club.order("French", "besiege")

    def news():
        with site.store.read(club.name) as stored:
            return [line.words for line in digest(stored, "French", 0).lines]

    assert news()[0] == "French took Little Poland from Poles."
    club.order("Poles", "submit")
    assert news()[0] == "Poles submitted as a tributary to French."
    assert "French took Little Poland from Poles." not in news()
    assert "French took Little Poland, the capital of Poles, and gave it back." in news()


def test_a_city_that_was_taken_twice_is_reported_with_its_last_taker():
    taken = [CityTaken("Saxony", "French", "Poles", "C10"), CityTaken("Saxony", "Poles", "French", "C10")]
    lines = [Line(entry, None, True, None) for entry in entries(taken, "1380 spring")]
    assert [line.entry.words for line in _still_news(lines)] == ["Poles took Saxony from French."]


@pytest.mark.parametrize(("seasons", "is_old"), [(1, False), (2, True)])
def test_a_headline_is_dated_once_it_is_older_than_the_last_season(client, site, seasons, is_old):
    club = Club(client)
    club.order("French", "war Poles; done")
    while club.game()["phase"] != ("1380 spring", "1380 summer")[seasons - 1]:
        advancing.advance(site.store, club.name)
    with site.store.read(club.name) as stored:
        news = digest(stored, "Poles", 0)
    assert (news.headline.entry.phase, news.is_old) == ("1380 opening", is_old)


def test_after_a_quiet_order_the_headline_is_the_newest_line_and_not_the_gravest(client, site):
    club = Club(client)
    club.order("French", "war Poles; done")
    club.others_pass("French")
    correct(club, "owner Great Poland French")
    correct(club, "set prestige French 2")
    club.order("French", "hold")
    with site.store.read(club.name) as stored:
        news = digest(stored, "French", 0)
    assert "prestige" in news.headline.words and news.headline != news.lines[0]


@pytest.mark.parametrize(("bots", "is_told"), [(5, False), (4, True)])
def test_only_a_game_with_other_people_has_the_umpires_seat_in_its_news(client, site, bots, is_told):
    first, *others = load("baltic-1380").rules.seats
    club = Club(client, bots=dict.fromkeys(others[:bots], "random"), umpire_plays=first)
    with site.store.read(club.name) as stored:
        news = [line.words for line in digest(stored, first, -1).lines]
    assert any("also runs the game" in words for words in news) == is_told
    assert any("also runs the game" in words for words in club.log(first))
