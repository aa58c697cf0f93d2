"""Every page shows at every stage of every game, and its forms do what they say."""

import re
from html import unescape

import pytest

from strategikon.scenarios.loading import built_in
from strategikon.umpire.club import bookmarks, press
from strategikon.umpire.play import advancing
from strategikon.web import manual, starting
from strategikon.web.pages.lobby import setting_groups
from tests.web.club import Club

PAGES = ("", "/chronicle", "/history", "/history?step=3&after=yes", "/standings", "/gazette", "/messages")
PAGES += ("/rules", "/chronicle?after=-1", "/messages?everyone=yes")


def text_of(answer):
    assert answer.status_code == 200, answer.text
    return " ".join(unescape(re.sub(r"<[^>]*>", " ", answer.text)).split())


@pytest.mark.parametrize("scenario", built_in())
def test_every_page_shows_from_the_start_of_a_game_to_its_end(client, site, visit, scenario):
    settings = [] if scenario == "battle" else ["years=1"]
    club = Club(client, scenario, bots={}, settings=settings, neutral_umpire=True)
    browser, asked = visit(*club.tokens.values()), set()
    for page in PAGES:
        assert club.name in text_of(browser.get(club.home + page))
    while not (game := club.game())["finished"]:
        if (prompt := game["prompts"][0])["kind"] not in asked:
            asked.add(prompt["kind"])
            for role in (prompt["seat"], "umpire"):
                shown = text_of(browser.get(club.home, params={"as": role}))
                # A card's heading may have some of the question, and its hint the rest.
                for sentence in re.split(r"(?<=\.) ", " ".join(prompt["question"].split())):
                    assert sentence in shown
        advancing.advance(site.store, club.name, fight=True)

    heading = "The battle is over" if scenario == "battle" else "The game is over"
    assert heading in text_of(browser.get(club.home, params={"as": "-"}))
    for page in (*PAGES, "/umpire?as=umpire"):
        assert club.name in text_of(browser.get(club.home + page))
    events = [event for step in club.get("umpire", "/log", last=500).json() for event in step["events"]]
    assert {event["rule"] for event in events} - {""} <= set(manual.rule_links())


def test_every_page_of_the_manual_shows(client):
    for path, chapter in manual.chapters().items():
        assert chapter.title.replace("`", "") in text_of(client.get(f"/manual/{path}"))
    assert client.get("/manual/../../pyproject.toml").status_code == 404


@pytest.mark.parametrize("name", built_in())
def test_a_set_up_form_that_is_left_alone_changes_nothing(client, site, name):
    settings = [setting for group in setting_groups(starting.built_in()[name]) for setting in group.settings]
    form = {f"set:{setting.path}": setting.value for setting in settings if setting.value is not False}
    assert all(field in client.get(f"/new?scenario={name}").text for field in list(form)[:1])
    client.post("/new", data={"scenario": name, "name": "Plain", **form}).raise_for_status()
    with site.store.read("Plain") as stored:
        assert stored.scenario.data == starting.built_in()[name].data


def test_a_host_ticks_house_rules_and_changes_their_numbers(client, site):
    form = {
        "scenario": "baltic-1380",
        "name": "Ours",
        "set:modules": "blight",
        "set:resources.merchant_rate": "2",
    }
    client.post(
        "/new", data={**form, "option": "no-table", "settings": "first_year = 1400"}
    ).raise_for_status()
    with site.store.read("Ours") as stored:
        data = stored.scenario.data
        assert (data["modules"], data["resources"]["merchant_rate"], stored.phase) == (
            ["blight"],
            2,
            "1400 opening",
        )
    assert "at least 1" in client.post("/new", data={**form, "set:resources.merchant_rate": "0"}).text


def test_sealed_orders_are_saved_at_once_can_be_changed_and_warn_of_a_slip(client, visit):
    club = Club(client, "standard")
    france, form = visit(club.tokens["FRANCE"]), {"step": club.step("FRANCE"), "sealed": "yes"}
    slip = france.post(
        f"{club.home}/orders", data={**form, "menu:1": "A MAR S A PAR - BUR", "menu:2": "A PAR - PIC"}
    )
    assert 'class="warning"' in slip.text
    mended = france.post(
        f"{club.home}/orders",
        data={**form, "menu:1": "A MAR S A PAR - BUR", "menu:2": "A PAR - BUR", "menu:3": "F BRE H"},
    )
    assert 'class="warning"' not in mended.text and "Saved" in text_of(mended)
    assert sorted(club.game("FRANCE")["prompts"][0]["orders"]) == [
        "A MAR S A PAR - BUR",
        "A PAR - BUR",
        "F BRE H",
    ]


def test_a_player_sees_what_happened_since_they_last_looked(client, visit):
    club = Club(client)
    pole = visit(club.tokens["Poles"])
    assert "Nothing new since you were here" in text_of(pole.post(f"{club.home}/mark-read", data={"step": 0}))
    club.post("umpire", "/bots", seat="French")
    assert "The full log has 1 new event" in text_of(pole.get(club.home))


def test_a_table_battle_has_a_sheet_and_can_be_handed_to_the_program(client, visit):
    club = Club(client)
    club.to_a_table_battle()
    umpire = visit(club.tokens["umpire"])
    sheet = text_of(umpire.get(f"{club.home}/sheet?region=Denmark"))
    assert "1 KnG knights, general" in sheet and "12 Ps2 psiloi" in sheet
    assert "Hand it to the program" in text_of(umpire.get(f"{club.home}/umpire"))
    umpire.post(f"{club.home}/umpire/leave-to-program", data={"region": "Denmark"})
    assert any("The program fought the battle in Denmark" in words for words in club.log("spectator"))


def test_the_umpire_corrects_by_a_sentence_and_rewinds_it(client, visit):
    club = Club(client)
    umpire = visit(club.tokens["umpire"])
    sentence = {"template": "owner {region} {owner}", "blank:region": "Saxony", "blank:owner": "Poles"}
    corrected = umpire.post(
        f"{club.home}/orders", data={"step": club.step("umpire", "correction"), **sentence}
    )
    assert "the owner of Saxony is Poles" in text_of(corrected)
    assert "The game was rewound" in text_of(umpire.post(f"{club.home}/umpire/rewind", data={"step": 1}))
    assert club.game()["position"]["owners"]["Saxony"] == "French"


def test_the_umpire_sets_extends_and_pauses_deadlines(client, visit):
    club = Club(client)
    umpire, settings = visit(club.tokens["umpire"]), f"{club.home}/umpire"
    schedule = {
        "zone": "Europe/Paris",
        "times": ["20:00", ""],
        "days": [3],
        "least_hours": 6,
        "missed": "bot",
        "battle_days": "",
    }
    assert "Thursday 4 March, 20:00 CET" in text_of(umpire.post(f"{settings}/schedule", data=schedule))
    umpire.post(f"{settings}/clock", data={"action": "extend", "hours": 24})
    assert "Friday 5 March, 20:00 CET" in text_of(umpire.get(club.home))
    assert "They are paused" in text_of(umpire.post(f"{settings}/clock", data={"action": "pause"}))


def test_an_export_is_imported_under_another_name_and_a_game_is_deleted_only_by_its_name(client, site, visit):
    club = Club(client)
    umpire = visit(club.tokens["umpire"])
    export = umpire.get(f"{club.home}/umpire/export").content
    assert "Copy is imported" in text_of(
        client.post("/import", data={"name": "Copy"}, files={"file": export})
    )
    assert umpire.post(f"{club.home}/umpire/delete", data={"name": "Copy"}).status_code == 400
    umpire.post(f"{club.home}/umpire/delete", data={"name": "club"})
    assert [listing.name for listing in site.store.games()] == ["Copy"]


def test_a_sandbox_leaves_its_game_alone_and_replaces_the_seats_last(client, site, visit):
    club = Club(client, "standard")
    france = visit(club.tokens["FRANCE"])
    for _ in range(2):
        sandbox = france.post(f"{club.home}/sandbox")
    assert "Autumn" in text_of(france.post(f"{sandbox.url.path}/umpire/advance", data={"head": 0}))
    assert (len(site.store.games()), club.game()["step"]) == (2, 0)


def test_advice_is_shown_until_the_umpire_forbids_it(client, visit, quick_advice):
    club = Club(client)
    pole, form = visit(club.tokens["Poles"]), {"step": club.step("Poles"), "seat": "Poles"}
    assert "Do as it says" in text_of(pole.post(f"{club.home}/advice", data=form))
    assert pole.post(f"{club.home}/advice", data={**form, "seat": "French"}).status_code == 403
    club.post("umpire", "/allow-advice", on=False)
    assert "What would the computer do?" not in text_of(pole.get(club.home))


def test_solo_games_get_names_that_read_well_and_differ(client, site):
    for _ in range(2):
        client.post("/solo", data={"scenario": "justinian-533"}, follow_redirects=False)
    names = [listing.name for listing in site.store.games()]
    assert names == ["Justinian's wars 533 solo no. 2", "Justinian's wars 533 solo"]


def test_the_gazette_gives_each_power_a_paragraph_and_leaves_out_the_dices_seal(client, visit):
    club = Club(client, "standard")
    club.post("umpire", "/advance", step=0)
    gazette = visit(club.tokens["spectator"]).get(f"{club.home}/gazette").text
    assert gazette.partition('class="stories"')[2].count("Austria:") == 1 and "SHA-256" not in gazette


@pytest.mark.parametrize("name", built_in())
def test_each_number_on_the_set_up_form_is_in_the_rulebook_that_it_links_to(name):
    scenario = starting.built_in()[name]
    for group in setting_groups(scenario)[1:]:
        names = {setting.name for setting in group.settings}
        assert names <= manual.chapters()[manual.explaining(names, scenario.game)].settings, group.title


def test_sealed_orders_with_nothing_ticked_replace_those_given_before(client, visit):
    club = Club(client, "standard")
    club.order("FRANCE", "A PAR - BUR")
    france, form = visit(club.tokens["FRANCE"]), {"step": club.step("FRANCE"), "sealed": "yes"}
    for then, ready in (("", False), ("done", True)):
        france.post(f"{club.home}/orders", data={**form, "then": then}).raise_for_status()
        (prompt,) = club.game("FRANCE")["prompts"]
        assert ("A PAR - BUR" in prompt["orders"], prompt["ready"]) == (False, ready)


def test_the_umpire_who_acts_for_a_seat_keeps_its_offers_after_an_order(client, visit):
    club = Club(client, "standard")
    umpire = visit(club.tokens["umpire"])
    action = unescape(
        re.search(r'action="([^"]*/orders[^"]*)"', umpire.get(f"{club.home}?for=ITALY").text)[1]
    )
    after = umpire.post(action, data={"step": club.step("ITALY"), "seat": "ITALY", "text": "A ROM H"})
    assert "Vote for a draw" in text_of(after)


@pytest.mark.parametrize("page", ["/messages", "/messages?everyone=yes"])
def test_a_page_that_lacks_a_message_is_not_marked_as_up_to_date(client, site, visit, monkeypatch, page):
    club, move_bookmark = Club(client), bookmarks.move_bookmark
    club.post("Poles", "/messages", text="Sent before the page was asked for")

    def with_another_message(store, *arguments, **more):
        move_bookmark(store, *arguments, **more)
        press.send(site.store, club.name, "Poles", "Sent while the page was made", None)

    monkeypatch.setattr(bookmarks, "move_bookmark", with_another_message)
    browser = visit(club.tokens["French"])
    shown, revision = browser.get(club.home + page).text, browser.get(f"{club.home}/revision").json()
    assert "Sent while the page was made" not in shown
    assert int(re.search(r'data-revision="(\d+)"', shown)[1]) < revision


def test_a_wide_tables_labels_in_the_manual_are_plain_words(tmp_path):
    page = tmp_path / "armies.md"
    page.write_text(f"| `Key` | [Rule](rules.md) | Meaning |\n|---|---|---|\n| a | b | {'word ' * 30} |\n")
    assert re.findall(r'data-label="(.*?)"', manual._chapter(page).html) == ["Key", "Rule", "Meaning"]


def test_c13_the_final_scores_say_that_they_are_points(client, site, visit):
    club = Club(client, settings=["years=1"])
    while not club.game()["finished"]:
        advancing.advance(site.store, club.name)
    page = text_of(visit(club.tokens["French"]).get(club.home))
    assert "Realm Prestige Points for cities Score French 0 12 12" in page
