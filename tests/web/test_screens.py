"""The prompts' own screens, on a phone of 390 by 720."""

import re
from html import unescape
from random import Random

import pytest

from strategikon.core.dice import secret_from_seed
from strategikon.core.game import Game
from strategikon.scenarios.loading import load
from tests.web.club import Club
from tests.web.test_every_question import page_at, walk


def correct(club, text):
    answer = club.post("umpire", "/orders", step=club.step("umpire", "correction"), text=text)
    assert answer.status_code == 200, answer.text


def until(club, seat, kind):
    for _ in range(60):
        prompts = club.game()["prompts"]
        if any((prompt["seat"], prompt["kind"]) == (seat, kind) for prompt in prompts):
            return club
        answer = club.post("umpire", "/advance", step=club.game()["step"])
        assert answer.status_code == 204, answer.text
    raise AssertionError(f"{seat} never came to {kind}")


def invaded(client):
    club = Club(client, name="Invaded")
    club.invade_denmark("Denmark")
    return club


def at_the_table(client):
    club = Club(client, name="Table")
    club.to_a_table_battle()
    return club


def in_winter(client, economy="resources"):
    """The French have lost seven elements."""
    club = until(Club(client, name=economy, settings=[f"economy={economy}"]), "French", "move")
    correct(club, "kill French 3 Kn, 2 Bw, 1 Ps, 1 Hd")
    return until(club, "French", "rebuild")


def with_improvements(client, kind, gold, *settings):
    """The Byzantines come to this question with so much gold."""
    club = Club(client, "justinian-533", options=["building"], settings=list(settings))
    correct(until(club, "Byzantines", kind), f"set gold Byzantines {gold}")
    return club


def in_a_diplomacy_winter(client):
    """Russia may build two units, and Germany must disband two."""
    club = Club(client, "standard", name="Winter")
    correct(club, "remove F STP/SC\nremove A MOS\nplace A SIL for Germany\nplace A BOH for Germany")
    club.order("RUSSIA", "A WAR - UKR; done")
    return until(club, "RUSSIA", "winter")


def with_cards(client):
    club = until(Club(client, "solo-kingdoms", name="Cards", bots={}), "Wessex", "move")
    correct(club, "kill Wessex 4 Sp, 1 Cv; set cards Wessex 5")
    return club


def words(response):
    return " ".join(unescape(re.sub(r"<[^>]*>", " ", response.text)).split())


def page_of(visit, club, seat):
    return words(visit(club.tokens[seat]).get(club.home))


def test_an_invaded_player_is_told_the_odds_and_the_risk_of_each_answer(client, visit):
    page = page_of(visit, invaded(client), "Scandinavians")
    assert re.search(r"Stand siege 1 chance in 6 that .* falls.* your whole army of 12 is lost", page)
    assert re.search(r"Give battle Your 12 against their 12: roughly \d chances in 10 to win", page)
    assert "A siege then has 2 chances in 6 of taking Denmark" in page


@pytest.mark.parametrize("economy", ["resources", "civilized", "basic"])
def test_rebuilding_with_nothing_ticked_does_not_end_the_winter(client, visit, economy):
    club = in_winter(client, economy)
    browser, step = visit(club.tokens["French"]), club.step("French", "rebuild")
    assert 'name="needs_pick"' in browser.get(club.home).text
    answer = browser.post(f"{club.home}/orders", data={"step": step, "seat": "French", "needs_pick": "yes"})
    assert "Nothing is chosen yet" in answer.text
    assert club.step("French", "rebuild") == step


def test_ending_the_winter_says_what_will_be_sold(client, visit):
    club = in_winter(client)
    promised = re.search(r"You will sell (.*? for \d+ gold)", page_of(visit, club, "French"))[1]
    club.order("French", "done")
    until(club, "French", "opening")
    assert any(line.startswith(f"French sold {promised}") for line in club.log())


def test_the_end_shows_how_each_score_was_made_up(client, visit):
    club = Club(client, settings=["years=1"])
    correct(club, "tributary Poles French")
    club.others_pass()
    page = page_of(visit, club, "Poles")
    assert "Won by French" in page
    own, tribute, total = re.search(r"for tributaries Score French 0 (\d+) (\d+) (\d+)", page).groups()
    assert int(own) == 12 and int(tribute) > 0 and int(total) == int(own) + int(tribute)


def test_a_draw_is_called_a_draw(client, visit):
    club = Club(client, "standard")
    for power in club.seats:
        club.order(power, "draw yes", "draw")
    page = page_of(visit, club, "ITALY")
    assert "A draw between Austria" in page and "agreed to a draw" in page and "Won by" not in page


def test_a_voter_is_told_that_bots_refuse_a_draw(client, visit):
    with_bots, without = Club(client, "standard", bots={"ITALY": "random"}), Club(client, "standard", "Other")
    assert "A draw needs the votes of Italy, which bots play" in page_of(visit, with_bots, "FRANCE")
    assert "which bots play" not in page_of(visit, without, "FRANCE")


def test_an_empty_bank_is_not_offered_a_move(client):
    club = with_cards(client)
    assert "bank" in [offer["kind"] for offer in club.game("Wessex")["offers"]]
    correct(club, "set cards Wessex 0")
    assert "bank" not in [offer["kind"] for offer in club.game("Wessex")["offers"]]


@pytest.mark.parametrize(("scenario", "has_dice"), [("standard", False), ("baltic-1380", True)])
def test_only_a_game_with_dice_shows_their_hash(client, visit, scenario, has_dice):
    club = Club(client, scenario)
    chronicle = visit(club.tokens["spectator"]).get(f"{club.home}/chronicle")
    assert chronicle.status_code == 200 and ("dice are sealed" in chronicle.text) == has_dice


def test_rebuilding_the_last_loss_leaves_the_winter_open_until_it_is_ended(client, visit):
    club = until(Club(client), "French", "move")
    correct(club, "kill French 1 Hd")
    browser, step = visit(club.tokens["French"]), until(club, "French", "rebuild").step("French", "rebuild")
    assert 'name="text" value="rebuild later"' in browser.get(club.home).text
    sent = {"step": step, "seat": "French", "menu:1": "rebuild Hd", "text": "rebuild later"}
    page = words(browser.post(f"{club.home}/orders", data=sent))
    assert "French rebuilt 1 Hd" in page and "End the winter You will sell" in page


def test_the_barter_form_makes_a_barter_or_a_gift_and_the_other_realm_sees_what_arrives(client, visit):
    club = in_winter(client)
    browser = visit(club.tokens["French"])
    template = re.search(r'name="template" value="(offer[^"]*)"', browser.get(club.home).text)[1]
    for realm, asked in (("Poles", "2 grain"), ("Teutons", "nothing")):
        blanks = {"blank:realm": realm, "blank:give": "4 iron", "blank:get": asked}
        sent = {"step": club.step("French", "barter"), "seat": "French", "template": template, **blanks}
        assert browser.post(f"{club.home}/orders", data=sent).status_code == 200
        terms = f"You get from French 2 iron of the 4 iron that they send You give {asked.capitalize()}"
        assert terms in page_of(visit, club, realm)


def test_a_warning_names_its_units_and_places(client, visit):
    club = Club(client, "standard")
    club.order("FRANCE", "A PAR - PIC; A MAR S A PAR - BUR")
    page = page_of(visit, club, "FRANCE")
    assert "Fleet in Brest has no order, and will hold." in page
    support = "“Army in Marseilles: Support the army in Paris to Burgundy”"
    assert f"{support} matches no order of your army in Paris." in page


def test_a_garrisons_clock_is_put_in_words_for_its_owner(client, visit):
    club = Club(client, "barbaria")
    club.order("FRANKS", "A REI - COL; done")
    for _ in range(2):
        club.post("umpire", "/advance", step=club.game()["step"]).raise_for_status()
    assert re.search(r"Cologne Garrisoned for \d of 4 seasons toward a home", page_of(visit, club, "FRANKS"))


def test_an_army_list_can_be_typed_only_where_it_is_checked_first(client, visit):
    club = Club(client, "battle")
    forms = re.findall(r"<form.*?</form>", visit(club.tokens["Red"]).get(club.home).text, re.DOTALL)
    (typing,) = (form for form in forms if "<textarea" in form)
    assert 'method="get"' in typing and "Check my list" in typing


def test_the_news_gives_a_confirmed_result_once(client, visit):
    club = at_the_table(client)
    club.order("French", "French lost 1 Kn; Scandinavians lost 4 Bd")
    for seat in ("French", "Scandinavians"):
        club.order(seat, "confirm")
    news = re.search(
        r'id="since".*?<ol>(.*?)</ol>', visit(club.tokens["French"]).get(club.home).text, re.DOTALL
    )
    assert news[1].count("French beat Scandinavians") == 1


def test_a_card_does_not_repeat_its_heading_or_a_proposals_terms(client, visit):
    page = page_of(visit, until(Club(client, "justinian-533", "Taxes"), "Byzantines", "tax"), "Byzantines")
    assert page.count("Decree this year's taxes") == 1 and "If the armies stay where they are" in page
    club = Club(client)
    correct(club, "tributary Poles French")
    club.order("Poles", "ask leave against Teutons", "leave")
    html = visit(club.tokens["French"]).get(club.home).text
    card = re.search(r'data-kind="proposal".*?Type or paste', html, re.DOTALL)[0]
    assert card.count("A proposal from Poles") == card.count("leave to declare war on Teutons") == 1


@pytest.mark.parametrize("battles", ["table", "program"])
def test_elements_are_to_be_marked_only_for_the_table(client, visit, battles):
    club = Club(client, settings=["modules=quality", "quality.method=1", f"rules.battles={battles}"])
    club.to_a_table_battle()
    page = page_of(visit, club, "French")
    assert "In secret, name" in page and ("mark your elements" in page) == (battles == "table")


def test_sending_no_losses_first_says_which_would_be_taken(client, visit):
    club = Club(client, settings=["rules.siege_needs=9", "rules.lost_in_failed_siege=2"])
    club.invade_denmark("Sweden")
    club.order("Scandinavians", "stand siege")
    club.order("French", "besiege")
    assert "so this will be done for you: " in visit(club.tokens["French"]).get(club.home).text


@pytest.mark.parametrize(("method", "hint"), [(2, "choose 3"), (3, "up to")])
def test_q2_the_picker_says_whether_the_number_of_elements_is_fixed(client, visit, method, hint):
    club = Club(client, settings=["modules=quality", f"quality.method={method}"])
    club.to_a_table_battle()
    legends = re.findall(
        r"<legend>Superior\s*<small>(.*?)</small>", visit(club.tokens["French"]).get(club.home).text
    )
    assert len(legends) == 1 and legends[0].startswith(hint)


def test_q3_the_result_form_reminds_each_player_of_their_own_list_only(client, visit):
    club = Club(client, settings=["modules=quality", "quality.method=4"])
    club.to_a_table_battle()
    for seat in ("French", "Scandinavians"):
        [own] = [line for line in club.log(seat) if ", in secret: " in line]
        html = visit(club.tokens[seat]).get(club.home).text
        [shown] = re.findall(r"Your secret troop quality</summary>\s*<p>(.*?)</p>", html)
        assert own.lower() == f"{seat}, in secret: {shown}".lower()
    assert "Your secret troop quality" not in visit(club.tokens["Poles"]).get(club.home).text


def test_c7_a_called_tributary_is_told_which_of_its_armies_owes_the_contingent(site, visit):
    scenario = load("punic-218", ["in-turn"], ["years=8"])
    games = ((Game.begin(scenario.rules, secret_from_seed(seed)), Random(seed)) for seed in range(6, 40))
    game, prompt = next(
        (game, prompt)
        for game, chance in games
        for prompt in walk(game, chance)
        if prompt.kind == "contingent" and len(prompt.menus) > 1 and any(menu.least for menu in prompt.menus)
    )
    army = next(menu.title for menu in prompt.menus if menu.least).removeprefix("From ")
    html = page_at(game.state, scenario, prompt.seat, site.store, visit)
    assert f"elements from {army}." in html and f"From {army} <small>at least 1</small>" in html
    assert "Your overlord, " in html and "Send nothing" not in html


def test_advice_names_the_instructions_that_the_computer_would_change_first(client, visit, quick_advice):
    club = until(Club(client, "punic-218"), "Rome", "orders")
    asking = {"step": club.step("Rome"), "seat": "Rome"}
    html = visit(club.tokens["Rome"]).post(f"{club.home}/advice", data=asking).text
    first = re.findall(r"<li>(.*?)</li>", re.search(r"It would first try.*?</ul>", html, re.DOTALL)[0])
    assert "Instructions: Lend elements to: Nobody" in first
    assert len(set(first)) == len(first) and not any(";" in each for each in first)
