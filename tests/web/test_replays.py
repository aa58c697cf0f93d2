"""A battle by the program, in pictures, and the plans that are chosen for it."""

import gzip
import re

import pytest
from playwright.sync_api import expect

from strategikon.core.prompts import UMPIRE
from strategikon.umpire.records.chronicle import chronicle
from strategikon.umpire.storage.store import Store
from strategikon.web.publishing import write_folder
from tests.umpire.make_fixtures import FIXTURES
from tests.web.club import Club
from tests.web.test_screens import correct


def test_a_player_chooses_a_plan_and_watches_the_battle(live, open_browser):
    club = Club(live, settings=["rules.battles=program", "rules.plans=asked"])
    club.to_a_table_battle()
    club.order("Scandinavians", "plan hold")
    french = open_browser("phone").join(club.tokens["French"])
    french.tap("Attack on a wing")
    french.sees("beat", ".headline")
    french.follow("Watch", french.page.locator("#news"))
    french.sees("The plan of Scandinavians: hold your ground")
    combat = french.page.get_by_label("The sums of combat 1", exact=True)
    for bound in range(1, 12):
        french.page.get_by_label("The next bound").click()
        french.sees(f"Bound {bound} of")
        if combat.count():
            break
    french.page.get_by_role("slider").press("ArrowRight")
    french.sees(f"Bound {bound + 1} of")
    french.page.get_by_label("The bound before").click()
    expect(french.page.get_by_role("slider")).to_have_value(str(bound))
    expect(french.page.locator(".sums").first).to_be_hidden()
    combat.click()
    expect(french.page.locator(".sums").first).to_be_in_viewport(ratio=1)
    french.sees("rolled", ".sums:target")
    french.settle()


def test_a_published_year_has_a_picture_of_each_battle(client, site, tmp_path):
    club = Club(client, settings=["rules.battles=program"])
    club.to_a_table_battle()
    write_folder(site.store, club.name, tmp_path / "site")
    page = (tmp_path / "site" / "1380.html").read_text("utf-8")
    assert page.count('class="battlefield"') == page.count("<summary>The program fought") > 0


def test_the_pictures_come_from_the_log_and_names_stay_text(client, visit, monkeypatch):
    armies = ["attacker.army=KnG, 5 Kn", "defender.army=SpG, 5 Bw", "attacker.name=Red & <Co>"]
    club = Club(client, "battle", settings=["quality=none", *armies])
    club.order("Blue", "plan reserve", "plan")
    assert not any("reserve" in words for words in club.log(club.seats[0]))
    for seat in club.seats:
        club.order(seat, "program")
    monkeypatch.delattr("strategikon.battle.line.battle.Battle")
    browser = visit(club.tokens["spectator"])
    link = re.search(r'href="([^"]+)">Watch the battle', browser.get(f"{club.home}/chronicle").text)[1]
    link = link.replace("&amp;", "&")
    start, end = (browser.get(f"{link}&bound={bound}").text for bound in (0, 999))
    assert "The plan of Blue: keep a reserve." in start and "Victory for" in end
    last = browser.get(f"{link}&bound={re.search(r'after ([0-9]+) bound', end)[1]}").text
    assert re.search(r"Elements lost so far: Red &amp; &lt;Co&gt; \d, Blue \d", last)
    assert re.search(r"</b> (Blue|Red &amp; &lt;Co&gt;): the [^<]+ destroy the [^<]+, \d+ to \d+</a>", last)
    assert "<Co>" not in start + end and "Red &amp; &lt;Co&gt;</text>" in start
    for query in (
        "step=0",
        "step=-1",
        f"step={10**30}",
        link.partition("?")[2].replace("battle=1", "battle=2"),
    ):
        assert browser.get(f"{club.home}/battle?{query}").status_code == 404


@pytest.mark.parametrize("folder", ["format-1", "format-2"])
def test_a_battle_of_an_earlier_release_shows_its_start_and_its_losses(folder, tmp_path):
    file = tmp_path / "games.db"
    file.write_bytes(gzip.decompress((FIXTURES / folder / "solo-kingdoms.db.gz").read_bytes()))
    with Store(file) as store, store.read("game") as stored:
        kind = stored.scenario.kind
        fought = [e for step in chronicle(stored, UMPIRE) for e in step.events if e.type == kind.replayed]
    assert fought
    for entry in fought:
        replay = kind.replay(entry.data, {})
        assert replay.pages == 1
        assert replay.page(0).lines[1:] == entry.details
        assert "G</text>" in replay.page(0).picture


def test_a_battle_can_be_watched_when_the_headline_is_the_city_that_it_won(client, visit):
    club = Club(client, "solo-kingdoms", bots={})
    club.order("Wessex", "war Mercia; done")
    club.order("Mercia", "start Hwicce; done")
    club.others_pass("Wessex")
    correct(club, "kill Mercia 6 Sp, 2 Bd, 1 Cv, 1 Ps")
    club.order("Wessex", "march Hwicce")
    club.order("Mercia", "give battle")
    club.others_pass("Wessex")
    browser = visit(club.tokens["Wessex"])
    folded = re.search(r'id="news".*?</summary>', browser.get(club.home).text, re.DOTALL)[0]
    assert "Wessex took Hwicce" in folded
    link = re.search(r'href="([^"]+)">Watch the battle', folded)[1]
    assert "Hwicce" in browser.get(link.replace("&amp;", "&")).text
