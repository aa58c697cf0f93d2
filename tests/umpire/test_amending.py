"""O5: amending a running campaign."""

import json
import re
from contextlib import suppress
from math import dist
from pathlib import Path
from random import Random

import pytest

from strategikon.atlas.building.terrain import is_ashore
from strategikon.atlas.drawing import draw, picture_of
from strategikon.core.errors import Mistake
from strategikon.core.prompts import UMPIRE
from strategikon.scenarios.loading import from_text, load
from strategikon.scenarios.map_plan import plan_of
from strategikon.umpire.club import links, pacts, press
from strategikon.umpire.club.amending import amend
from strategikon.umpire.errors import NotFound
from strategikon.umpire.play import advancing, running
from strategikon.umpire.play.amendments import forms
from strategikon.umpire.play.new_game import new_game, sandbox
from strategikon.umpire.play.rewinding import rewind
from strategikon.umpire.records import archive
from strategikon.umpire.records.accounts import account
from strategikon.umpire.records.audit import verify
from strategikon.umpire.records.chronicle import chronicle, milestones, view_after
from tests.campaign.test_frame import THREE
from tests.club.maps import EMPIRE
from tests.modules.test_combinations import HARSH, held
from tests.umpire.club import Club

DANES = ("realm", "Danes", "Fir", "1x4Bd (Gen), 9x4Bd, 2x2Ps")


class Campaign(Club):
    def __init__(self, store, *settings, scenario=None, **how):
        self.store, self.name = store, "game"
        new_game(store, "game", scenario or from_text(THREE, "ours", settings=settings), seed=1, **how)
        self.until("opening")

    def amend(self, *words):
        return self.do(amend, words)

    def refuses(self, words, message):
        before = self.now.head
        with pytest.raises(Mistake, match=message):
            self.amend(*words)
        assert self.now.head == before

    def until(self, kind, seat=None):
        while not any(p.kind == kind and seat in (None, p.seat) for p in self.now.game.prompts):
            assert not self.state.finished
            self.do(advancing.advance)
        return self

    @property
    def state(self):
        return self.now.game.state

    @property
    def world(self):
        return self.now.rules.world


@pytest.fixture
def game(store):
    return Campaign(store)


def test_o5_a_late_member_gets_a_realm_a_seat_and_a_link(game):
    game.order("Red", "war Blue; done")
    game.do(press.send, "Red", "Welcome!")
    game.do(press.send, "Red", "A secret.", ["Blue"])
    token = game.amend(*DANES, "cities=Date", "allies=Green").tokens["Danes"]
    assert links.identify(game.store, token).seat == "Danes"
    assert [game.state.owners[city] for city in ("Fir", "Date")] == ["Danes", "Danes"]
    assert game.state.realms["Green"].allies == ("Danes",)
    assert "Danes joined the campaign, with Fir as the capital." in game.log(None)
    assert [message.text for message in game.look(press.messages, "Danes")] == ["Welcome!"]
    assert "Danes" in game.now.game.waiting_for() and "Red" not in game.now.game.waiting_for()
    assert game.until("move", "Danes").state.realms["Red"].enemies == ("Blue",)


def test_o5_a_realm_that_joins_in_mid_year_moves_from_the_next_season(game):
    game.until("move").amend(*DANES, "allies=Green")
    assert game.until("move", "Danes").state.season == "summer"


def test_o5_a_new_realm_and_region_begin_as_they_would_have_at_the_start(store):
    game = Campaign(store, "economy=resources", "modules=ships")
    game.amend("region", "Gorse", "sea=Fir", "iron=2", "gold=1")
    game.amend("realm", "Danes", "Gorse", "CvG, 11 Sp", "treasury=7", "lost=2")
    books, danes = game.state.books, game.state.realms["Danes"]
    assert (books["yield of iron"]["Gorse"], books["gold"]["Danes"], books["ships"]["Danes"]) == (2, 7, 4)
    assert danes.reserve == ("Sp", "Sp")


def test_o5_a_new_garrison_holds_its_region_under_any_name_until_a_realm_is_given_it(game):
    game.amend("region", "Gorse", "Fir", "garrison=WbG, 3 Wb")
    game.amend("rename", "Gorse", "Heath")
    assert [army.size for army in game.state.armies if army.region == "Heath"] == [4]
    game.amend("realm", "Danes", "Heath", "CvG, 11 Sp")
    assert [army.name for army in game.state.armies if army.region == "Heath"] == ["Danes"]


def test_o5_invaders_are_added_and_an_army_is_renamed(store):
    game = Campaign(store, scenario=from_text(EMPIRE, "ours"))
    game.amend("invaders", "Goths", "KnG, 7 Wb", "Arabia", "aim=settle")
    game.amend("set", "invaders.Huns={ army = 'LHG, 7 LH', lands = 'Arabia', years = '900' }")
    game.until("moves", "Rome").amend("rename", "East", "Orient")
    game.amend("rename", "Goths", "Vandals")
    game.order("Rome", "Orient: march Rome")
    armies = {army.name: army.region for army in game.state.armies}
    assert (armies["Orient"], armies["Vandals"]) == ("Rome", "Arabia")


def test_o5_a_new_region_is_on_the_picture_and_old_maps_are_as_they_were(store):
    game = Campaign(store, scenario=load("baltic-1380"))
    before = game.amend("region", "Gotland", "sea=Sweden, Denmark").since
    game.amend("rename", "Sweden", "Svealand")
    with store.read("game") as stored:
        views = view_after(stored, None, before), stored.view(None)
        old, new = (draw(stored.scenario_of(view), view.rules.scene(view.state)) for view in views)
        assert stored.scenario.data["map"]["kind"] == "campaign"
    assert [name in old for name in ("Gotland", "Svealand", "Sweden")] == [False, False, True]
    assert [name in new for name in ("Gotland", "Svealand", "Sweden")] == [True, True, False]


def on_a_map(kind, *positions):
    return from_text(
        """
        game = "campaign"
        map = {}
        realms = {{ Red = {{ army = "CvG, 11 Sp" }}, Blue = {{ army = "CvG, 11 Sp" }} }}
        regions.Ash = {{ realm = "Red", capital = true, at = "{}", sea = "Birch" }}
        regions.Birch = {{ realm = "Blue", capital = true, at = "{}" }}
        """.format(kind, *positions),
        "ours",
    )


def test_o5_a_new_region_on_the_real_world_goes_ashore_near_its_neighbours(store):
    game = Campaign(store, scenario=on_a_map('"world"', "54, -1.1", "55.3, 8.8"))
    game.amend("region", "Gorse", "sea=Ash, Birch")
    game.amend("region", "Heath", "land=Ash", "at=51.5N 0.1W")
    (gorse,), (heath,) = (plan_of(game.now.scenario.data).cities[name] for name in ("Gorse", "Heath"))
    assert is_ashore(gorse) and dist(gorse, (54.6, 3.8)) < 6 and heath == (51.5, -0.1)
    game.refuses(("region", "Yew", "land=Ash", "at=north"), "not a latitude")
    game.refuses(("set", "regions.Ash.at=-54, 170"), "too far")


def test_o5_a_new_region_on_the_clubs_picture_leaves_the_picture_in_use(store):
    game = Campaign(store, scenario=on_a_map('{ picture = "blank" }', "2, 2", "30, 2"))
    game.amend("region", "Gorse", "land=Ash")
    picture = picture_of(game.now.scenario, game.now.rules.network())
    assert (picture.kind, list(picture.places)) == ("campaign", ["Ash", "Birch", "Gorse"])
    assert game.do(verify).problems == []


def test_o5_an_army_can_march_by_a_new_route_at_once(game):
    game.until("move", "Green").amend("route", "Elm", "Birch", "sea")
    game.amend("route", "Birch", "Fir")
    assert game.world.regions["Birch"].routes == {"Ash": False, "Cedar": False, "Elm": True, "Fir": False}
    game.amend("route", "Fir", "Elm", "by=sea")
    choices = next(prompt for prompt in game.now.game.prompts if prompt.seat == "Green").choices
    assert "sea stage" in next(choice.note for choice in choices if choice.order == "march Fir")


def test_o5_a_capital_moves_to_a_city_that_was_conquered(game):
    game.order(UMPIRE, "owner Date Red")
    game.amend("capital", "Red", "Date")
    assert game.state.realms["Red"].capital == "Date"
    assert [name for name, region in game.world.regions.items() if region.is_capital] == [
        "Cedar",
        "Date",
        "Elm",
    ]


def test_o5_a_renamed_realm_keeps_its_link_orders_messages_and_secrets(game):
    token = game.do(links.issue, "Red")
    game.do(press.send, "Blue", "For Red alone.", ["Red"])
    game.order("Blue", "war Red; done")
    game.order("Red", "start Birch; done")
    own, others = ({s: game.look(chronicle, s) for s in seats} for seats in (["Red"], ["Green", None]))
    game.amend("rename", "red", "Crimson")
    game.amend("rename", "Birch", "Beech")
    assert links.identify(game.store, token).seat == "Crimson"
    assert [(m.sender, m.to) for m in game.look(press.messages, "Crimson")] == [("Blue", ("Crimson",))]
    assert game.look(press.messages, "Green") == []
    for seat, then in (("Crimson", own["Red"]), *others.items()):
        now = game.look(chronicle, seat)[:-2]
        assert [(len(s.events), len(s.orders)) for s in now] == [(len(s.events), len(s.orders)) for s in then]
    assert list(game.look(milestones)[0].scores) == ["Crimson", "Blue", "Green"]
    crimson = game.until("move").state.realms["Crimson"]
    assert (crimson.enemies, crimson.first_army.name, crimson.region) == (("Blue",), "Crimson", "Beech")


def test_o5_no_seat_may_take_a_name_that_another_has_had(game):
    game.amend("rename", "Red", "Crimson")
    game.refuses(("rename", "Blue", "Red"), "has been called")
    game.refuses(("realm", "Red", "Fir", "CvG, 11 Sp"), "has been called")
    game.amend("rename", "Crimson", "Red")
    assert game.now.rules.seats == ("Red", "Blue", "Green")


def test_o5_a_rename_follows_the_name_through_the_scenario(store):
    game = Campaign(store, "victory.hold='fir, Ash'", "realms.Green.overlord=RED", "bots=['Red']")
    game.amend("rename", "Fir", "Pine")
    game.amend("rename", "Red", "Crimson")
    assert (game.world.victory.hold, game.now.scenario.bots) == (("Pine", "Ash"), ("Crimson",))
    assert game.state.realms["Green"].overlord == "Crimson"


def test_o5_a_setting_changes_and_a_module_is_switched_on(game):
    game.until("move").amend("set", "rules.stages=1")
    game.amend("set", "modules", "values, blight")
    assert (game.world.settings.stages, game.state.books["army value"]["Ash"]) == (1, 6)
    assert "The umpire set rules.stages to 1." in game.log("Red")
    game.refuses(("set", "modules=[]"), "modules stay")
    game.refuses(("set", "values.capital=9"), "opening position")
    game.refuses(("set", "seasons=dry, wet"), "only in a year's opening")
    game.until("opening").amend("set", "seasons=dry, wet")
    assert game.until("move").state.season == "dry"


@pytest.mark.parametrize("modules", ["blight", "blight, trade-cards, quality"])
def test_o5_a_house_rule_that_is_in_force_or_unknown_is_refused_by_name(store, modules):
    game = Campaign(store, f"modules={modules}")
    game.refuses(("module", "Blight"), 'The house rule "blight" is in force already')
    game.refuses(("module", "dragons"), 'no house rule to add called "dragons"')
    assert ("module" in [form.kind for form in forms(game.now)]) == (modules == "blight")


def test_o5_only_the_house_rules_that_are_left_are_suggested_or_known_by_their_beginnings(store):
    game = Campaign(store, "economy=basic", "modules=quality")
    game.refuses(("module", "dragons"), r"Choose from: blight, trade-cards\.")
    game.amend("module", "b")
    game.refuses(("module", "blight"), "in force already")


def test_o5_the_opening_dice_are_not_logged_again_when_the_fog_comes_down(store):
    game = Campaign(store, "modules=values, administrators", "rules.turns=written")
    game.amend("set", "rules.fog=true")
    assert game.do(verify).problems == []


def test_o5_more_years_let_a_finished_campaign_go_on(store):
    game = Campaign(store, "years=1")
    game.do(advancing.advance_to_end, 100)
    game.refuses(DANES, "The campaign is over")
    game.amend("years", "2")
    assert (game.now.phase, game.now.predictable) == ("2 opening", True)
    game.do(advancing.advance_to_end, 100)
    assert (game.state.year, game.do(verify).problems) == (3, [])


def test_o5_a_rewind_to_an_amendment_cancels_it(game):
    made = game.amend(*DANES)
    game.amend("rename", "Red", "Crimson")
    game.do(rewind, made.since + 1, forget=True)
    game.do(running.go_on)
    assert (game.now.rules.seats, game.state.owners.get("Fir")) == (("Red", "Blue", "Green"), None)
    with pytest.raises(NotFound):
        links.identify(game.store, made.tokens["Danes"])
    assert game.amend(*DANES).tokens != made.tokens


def test_o5_after_an_earlier_rewind_amendments_are_made_again_and_the_link_returns(game):
    first = game.until("move").now.head
    token = game.amend(*DANES, "allies=Green").tokens["Danes"]
    game.until("move", "Danes").amend("rename", "Danes", "Norse")
    game.order("Norse", "hold")
    before = game.state
    game.do(rewind, first)
    assert "Norse" not in game.now.rules.seats
    game.do(running.go_on)
    assert (game.state, links.identify(game.store, token).seat) == (before, "Norse")
    assert game.do(verify).problems == []


def test_o5_a_sandbox_of_an_old_step_has_the_old_scenario(game):
    before = game.amend("rename", "Ash", "Oak").since
    sandbox(game.store, "game", UMPIRE, "old", before)
    with game.store.read("old") as stored:
        assert "Ash" in stored.rules.world.regions and stored.game.prompts


def test_o5_an_export_whose_amendment_was_swapped_is_refused(game):
    game.amend("years", "1")
    export = json.loads(game.do(archive.export_game))
    export["steps"][-1]["snapshot"] = export["steps"][-2]["snapshot"]
    assert not archive.verify_file(json.dumps(export).encode()).ok
    with pytest.raises(Mistake, match="edited"):
        archive.import_game(game.store, "copy", json.dumps(export).encode())


def test_o5_a_bad_amendment_is_refused_with_the_cause(game):
    for words, message in [
        (("relm",), 'Did you mean "realm"'),
        (("realm", "Danes"), "give its capital and army"),
        (("realm", "Blue", "Fir", "CvG"), "name is taken"),
        (("realm", "Danes", "Ash", "CvG"), "capital of Red"),
        (("realm", "Danes", "Fir", "12 Xx"), "Danes: army"),
        ((*DANES, "tresury=3"), 'Did you mean "treasury"'),
        (("region", "Gorse"), "Give Gorse a route"),
        (("region", "Gorse", "Fir", "iron=2"), "would have no effect"),
        (("route", "Ash", "Birch"), "already"),
        (("route", "Ash", "Ash"), "its own region"),
        (("capital", "Red", "Fir"), "doesn't own Fir"),
        (("rename", "Ash", "a/b"), "none of"),
        (("rename", "Ash", "New", "York"), "Put quotes"),
        (("years", "-1"), "number of years"),
        (("years", "900"), "200"),
        (("set", "economy=civilized"), "keeps its economy"),
        (("set", "years=3"), "change nothing"),
        (("set", "rules.stages=none"), "whole number"),
        (("set", "blight.battle=2"), "would have no effect"),
        (("set", "regions.Fir.realm=Red"), "opening position"),
        (("set", "regions.Oak.land=Fir"), "no such realm or region"),
        (("set", "regions=map.csv"), "regions"),
        (("set", "x" * 30_000), "20,000 characters"),
    ]:
        game.refuses(words, message)


def test_o5_a_pact_and_its_messages_follow_a_new_name_there_and_back(game):
    game.do(pacts.suggest, "Red", "Blue", "keep out of Fir")
    game.do(pacts.answer, "Blue", "Red", "agree")
    game.amend("rename", "Red", "Scarlet")
    step = game.now.head
    game.amend("rename", "Fir", "Pine")
    (pact,) = game.now.view("Scarlet").dealings.pacts
    assert (pact.parties, pact.terms.places) == (("Scarlet", "Blue"), ("Pine",))
    assert len(game.look(press.messages, "Scarlet")) == 2
    game.do(rewind, step)
    (pact,) = game.now.view("Red").dealings.pacts
    assert (pact.parties, pact.terms.places) == (("Red", "Blue"), ("Fir",))
    assert len(game.look(press.messages, "Red")) == 2 and not game.look(press.messages, "Green")


def test_o5_a_table_is_added_changed_in_its_form_and_taken_out(game):
    pasted = '[tables.plague]\nwhen = "spring"\nrows = [{ say = "Plague in {realm}.", elements = -1 }]'
    game.amend("table", "plague", pasted)
    game.until("move")
    (form,) = (form for form in game.look(forms) if form.title == "Change the table plague")
    game.amend(
        "table", "name=Plague", f"text={form.fields[1].value.replace('elements = -1', 'prestige = 2')}"
    )
    game.refuses(("table", "plague", "rows = [{ on = 9, gold = 1 }]"), "gold")
    game.refuses(("table", "famine"), "no table called")
    game.until("opening").amend("table", "plague")
    game.until("move").until("opening")
    assert (game.state.realms["Red"].prestige, game.state.realms["Red"].reserve) == (2, ())
    assert "The umpire took out the table plague." in game.log(None)


def test_o5_each_house_rule_of_the_manual_can_be_pasted_whole(game):
    manual = (Path(__file__).parents[2] / "docs" / "house-rules.md").read_text("utf-8")
    for text in re.findall(r"```toml\n(.*?)```", manual, re.DOTALL):
        game.amend("table", f"text={text}")
    assert list(game.now.scenario.data["tables"]) == re.findall(r"\[tables\.(\w+)", manual)
    assert game.state.books["silver"]["Red"] == 2
    omen = '[tables.omen]\nrows = [{ say = "A comet." }]\n'
    game.refuses(("table", f"text={omen}[figures.silver]\nstart = 9"), 'figure called "silver" already')
    game.refuses(("table", f"text=years = 9\n{omen}"), '"years" is not under a heading')
    game.refuses(("table", "Both", omen + omen.replace("omen", "sign")), "Leave the name empty")
    game.refuses(("table", 'text=rows = [{ say = "A comet." }]'), "Give the table a name")


def test_o5_the_form_offers_settings_by_their_labels(game):
    game.amend("set", "victory.cities", "5")
    game.amend("set", "rules.tribute", "no")
    labels = next(form for form in game.look(forms) if form.kind == "set").fields[0].labels
    assert labels["victory.cities"] == "Cities that win the campaign (now 5)"
    assert labels["rules.tribute"].endswith("(now no)") and not any("_" in each for each in labels.values())


def test_o5_a_new_realm_gets_its_ruler_and_the_clubs_figures_and_a_leader_is_renamed(store):
    game = Campaign(store, "figures.piety.start=3", "realms.Red.ruler=Otto")
    game.amend(*DANES, "ruler=Guthrum")
    game.amend("rename", "Otto", "Otto the Red")
    assert [(each.name, each.realm) for each in game.state.leaders] == [
        ("Otto the Red", "Red"),
        ("Guthrum", "Danes"),
    ]
    assert game.state.books["piety"]["Danes"] == 3


def test_o5_only_a_campaign_can_be_amended(store):
    new_game(store, "game", load("standard"))
    with pytest.raises(Mistake, match="Only a campaign"):
        amend(store, "game", ["years", "1"])


def any_amendment(stored, chance, number):
    realm, (one, other) = (
        chance.choice(stored.rules.seats),
        chance.sample(list(stored.rules.world.regions), 2),
    )
    return chance.choice(
        [
            ("realm", f"Realm {number}", one, "KnG, 2 Kn, 6 Sp, 3 Bw"),
            ("region", f"Region {number}", f"land={one}", f"sea={other}", f"owner={realm}", "gold=2"),
            ("route", one, other),
            ("capital", realm, one),
            ("rename", realm, f"Renamed {number}"),
            ("rename", one, f"Place {number}"),
            ("set", f"rules.siege_needs={chance.randint(2, 6)}"),
        ]
    )


@pytest.mark.parametrize(("seed", "economy"), list(enumerate(["basic", "resources", "civilized"])))
def test_o5_a_campaign_that_is_amended_at_random_plays_on_balances_and_is_imported(store, seed, economy):
    settings = [f"economy={economy}", "modules=blight, trade-cards, quality", "rules.battles=program", *HARSH]
    scenario, chance, made = from_text(THREE, "ours", settings=[*settings, "years=2"]), Random(seed), 0
    new_game(store, "game", scenario, seed=seed, bots=dict.fromkeys(scenario.rules.seats, "random"))
    for number in range(1000):
        with store.edit("game") as stored:
            if stored.game.finished:
                break
            stored.settings.bots = dict.fromkeys(stored.rules.seats, "random")
            for _ in range(2):
                running.apply_bot_orders(stored, running.think_here(stored))
            tries = [any_amendment(stored, chance, number) for _ in range(3)]
        for words in tries if chance.random() < 0.6 else ():
            with suppress(Mistake):
                made += bool(amend(store, "game", words))
                break
    assert stored.game.finished and made >= 5
    assert archive.import_game(store, "copy", archive.export_game(store, "game").encode()).problems == []
    with store.read("copy") as copy:
        assert (copy.game.state, copy.scenario.data) == (stored.game.state, stored.scenario.data)
        for realm in copy.rules.seats:
            closing = {each.book: each.closing for each in account(copy, realm, realm, copy.game.state.year)}
            assert {book: n for book, n in closing.items() if n} == held(copy.rules, copy.game.state, realm)
        for step in range(0, copy.head_for(realm), 7):
            then = view_after(copy, realm, step)
            assert then.rules.tables(then.state)


def test_o5_letters_that_the_terminal_garbled_are_refused(store):
    new_game(store, "game", load("baltic-1380"))
    with pytest.raises(Mistake, match="UTF-8"):
        amend(store, "game", ["rename", "French", "Fran\udcc3\udca7ais"])
