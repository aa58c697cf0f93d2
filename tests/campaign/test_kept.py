"""Answers about a position are kept between steps, and must be the same as fresh ones."""

from contextlib import suppress
from dataclasses import replace

import pytest

from strategikon.bots.campaign import strong
from strategikon.bots.playing import play
from strategikon.bots.roster import bot_named
from strategikon.campaign import kept
from strategikon.core.game import Game
from strategikon.scenarios.loading import load
from tests.campaign.table import Table

FOG = ("rules.turns=written", "rules.fog=true")


class Forgetful(dict):
    def __setitem__(self, key, value):
        pass


def history(scenario, settings, answers):
    """One seat searches, since a playout must change nothing that its sketch shares with later ones."""
    rules = load(scenario, settings=["years=2", *settings]).rules
    rules.house.answers = answers
    game = Game.begin(rules, "kept")
    bots = dict.fromkeys(rules.seats, bot_named("steady")) | {rules.seats[0]: replace(strong, work=200)}
    for number, record in enumerate(play(game, bots)):
        yield record, game.prompts, rules.visible(game.state, rules.seats[number % len(rules.seats)])


@pytest.mark.parametrize(
    ("scenario", "settings"), [("baltic-1380", FOG), ("solo-kingdoms", ()), ("great-army-865", FOG)]
)
def test_a_campaign_goes_the_same_way_if_no_answer_is_kept(scenario, settings):
    answers = {}
    assert list(history(scenario, settings, answers)) == list(history(scenario, settings, Forgetful()))
    assert 0 < len(answers) <= kept._MOST_KEPT


def test_an_answer_about_a_page_is_worked_out_again_only_when_the_page_differs():
    worked_out = []

    @kept.last_kept
    def richest(page):
        worked_out.append(page)
        return max(page, key=page.get)

    before, after = {"French": 3, "Poles": 1}, {"French": 3, "Poles": 5}
    answers = [richest(page) for page in (before, dict(before), after, before)]
    assert answers == ["French", "French", "Poles", "French"]
    assert worked_out == [before, after, before]


def test_a_bot_that_changes_its_menus_spoils_no_other_game():
    def menus():
        opening = Table().until("opening").prompt("Teutons")
        instructions = Table("baltic-1380", *FOG).game.offer_of_kind("Teutons", "instructions")
        battle = Game.begin(load("battle").rules, "kept")
        while not (offers := battle.offers(battle.rules.seats[0])):
            battle.resolve(battle.steps()[0])
        return [menu for prompt in (opening, instructions, *offers) for menu in prompt.menus]

    before = [list(menu.choices) for menu in menus()]
    for menu in menus():
        with suppress(AttributeError):
            menu.choices.clear()
    assert [list(menu.choices) for menu in menus()] == before
