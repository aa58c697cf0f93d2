"""Write-ups with photographs, and the published site."""

import html
import json
import re
import stat
from base64 import b64encode
from io import BytesIO
from zipfile import ZipFile

import pytest

from strategikon.core.errors import Mistake
from strategikon.umpire.club import write_ups
from strategikon.umpire.play.advancing import advance_to_end
from strategikon.umpire.records.archive import export_game, import_game
from strategikon.web import maps
from tests.cli_runner import strategikon
from tests.photographs import assert_tells_nothing, opened, photograph
from tests.web.club import Club

TITLE = "<b>Bloody</b> Denmark"


@pytest.fixture
def club(client):
    club = Club(client)
    club.to_a_table_battle()
    fight(club)
    return club


def fight(club):
    assert club.post("umpire", "/advance", step=club.game()["step"], fight=True).status_code == 204


class Reader:
    def __init__(self, club, visit, role):
        self.browser, self.home = visit(club.tokens[role]), club.home

    def page(self, name="write-ups"):
        return self.browser.get(f"{self.home}/{name}").text

    def post(self, name, files=(), **fields):
        files = [("photographs", ("ours.jpg", file)) for file in files] or None
        return self.browser.post(f"{self.home}/{name}", data=fields, files=files, follow_redirects=False)

    def write_up_the_battle(self, *files):
        battle = re.search(r"battle=(\w+)", self.page())[1]
        assert self.post("write-ups", files, battle=battle, title=TITLE, text="We won.").status_code == 303
        return re.search(r'id="write-up-(\w+)"', self.page())[1]

    def photographs(self):
        return [
            html.unescape(link) for link in re.findall(r'<a href="([^"]*photograph.jpg[^"]*)"', self.page())
        ]


@pytest.fixture
def as_(club, visit):
    return lambda role: Reader(club, visit, role)


def test_a_write_up_is_in_the_chronicle_and_the_gazette_as_text(as_, club):
    before = club.get("Poles", "/revision").json()
    as_("French").write_up_the_battle(photograph(turned=True))
    assert as_("umpire").post("write-ups", year=1380, text="A wet year.").status_code == 303
    spectator = as_("spectator")
    for name in ("chronicle", "gazette", "write-ups"):
        page = spectator.page(name)
        assert (page.count(html.escape(TITLE)), page.count("A wet year."), "Write up" in page) == (
            1,
            1,
            False,
        )
    (link,) = spectator.photographs()
    for address in (link, f"{link}&small=1"):
        assert_tells_nothing(jpeg := spectator.browser.get(address).content)
        assert opened(jpeg).size == (200, 300)
    assert club.get("Poles", "/revision").json() != before


def test_only_its_author_edits_it_and_the_umpire_may_remove_it(as_, site):
    french, poles = as_("French"), as_("Poles")
    key = french.write_up_the_battle(photograph(), photograph())
    first, second = french.photographs()
    assert poles.post("write-ups", id=key, title="Lies").status_code == 400
    assert poles.post("write-ups/remove", id=key).status_code == 400
    assert as_("spectator").post("write-ups", title="Lies").status_code == 403
    assert french.post("write-ups", id=key, title="Second thoughts", drop=first[-16:]).status_code == 303
    assert french.post("write-ups", id=key, title="From an old page").status_code == 409
    assert ("Second thoughts" in poles.page(), poles.photographs()[0][-16:]) == (True, second[-16:])
    assert french.browser.get(first).status_code == 404
    assert as_("umpire").post("write-ups/remove", id=key).status_code == 303
    with site.store.read("Club") as stored:
        assert stored.album.counts() == (0, 0)


def test_what_is_past_a_limit_is_refused_and_nothing_is_stored(as_, site, monkeypatch):
    monkeypatch.setattr(write_ups, "MOST_IN_A_GAME", 1)
    french, small = as_("French"), photograph(size=(8, 8))
    for message, files, fields in [
        ("is empty", [], {"title": " "}),
        ("100 characters", [], {"title": "x" * 101}),
        ("no such year", [], {"title": "Soon", "year": 1381}),
        ("not one that you can write up", [], {"title": "Where?", "battle": "abc"}),
        ("not a PNG, JPEG or WebP", [small, bytes(300_000)], {}),
        ("12 photographs", [small] * 13, {}),
        ("A game may have 1 photograph", [small] * 2, {}),
    ]:
        assert message in french.post("write-ups", files, **fields).text
    assert as_("spectator").post("write-ups", [bytes(300_000)]).status_code == 413
    with site.store.read("Club") as stored:
        assert stored.album.counts() == (0, 0)


def test_a_write_up_waits_while_its_battle_is_undone(as_, club):
    as_("French").write_up_the_battle()
    assert club.post("umpire", "/rewind", step=club.game()["step"], forget=True).status_code == 204
    assert ("We won." in as_("Poles").page(), "We won." in as_("French").page()) == (False, True)
    fight(club)
    assert "We won." in as_("Poles").page()


def test_f2_under_fog_only_those_who_saw_the_armies_see_a_battles_write_up(client, visit, site):
    club = Club(client, settings=["rules.turns=written", "rules.fog=true", "years=1"])
    club.invade_denmark("Denmark")
    fight(club)  # The orders are carried out, and then the battle is fought.
    fight(club)
    french, danes, poles = (Reader(club, visit, seat) for seat in ("French", "Scandinavians", "Poles"))
    before = club.get("Poles", "/revision").json()
    french.write_up_the_battle(photograph())
    (link,) = danes.photographs()
    assert "Write up this battle" in danes.page("chronicle")
    assert not any(
        re.search("We won|this battle", poles.page(name)) for name in ("chronicle", "gazette", "write-ups")
    )
    assert poles.browser.get(link.replace("Scandinavians", "Poles")).status_code == 404
    assert club.get("Poles", "/revision").json() == before
    story = ZipFile(BytesIO(french.browser.get(f"{french.home}/story.zip").content))
    assert not any(name.endswith(".jpg") or b"We won" in story.read(name) for name in story.namelist())
    advance_to_end(site.store, "Club", 10)
    assert "We won" in poles.page("gazette")


def test_an_export_carries_the_photographs_and_an_import_cleans_them(as_, site):
    as_("French").write_up_the_battle(photograph())
    export = json.loads(export_game(site.store, "Club"))

    def imported(name):
        import_game(site.store, name, json.dumps(export).encode())
        return json.loads(export_game(site.store, name))["write_ups"]

    assert imported("Copy") == export["write_ups"] != []
    cleaned, export["write_ups"][0]["jpegs"] = (
        export["write_ups"][0]["jpegs"],
        [b64encode(photograph()).decode()],
    )
    assert imported("Edited")[0]["jpegs"] == cleaned
    export["write_ups"][0]["write_up"]["id"] = "../index"
    with pytest.raises(Mistake, match="damaged"):
        imported("Damaged")


def test_the_published_site_is_whole_and_is_kept_up_to_date(as_, tmp_path):
    french, folder = as_("French"), tmp_path / "site"
    key = french.write_up_the_battle(photograph())
    strategikon("publish Club", folder)
    texts = {
        path.name: path.read_text("utf-8") for path in folder.iterdir() if path.suffix in (".html", ".css")
    }
    assert html.escape(TITLE) in texts["1380.html"]
    links = {link for text in texts.values() for link in re.findall(r'(?:href=|src=|url\()"([^"#]+)', text)}
    assert links | {"published.json"} == {path.name for path in folder.iterdir()}
    zipped = ZipFile(BytesIO(french.browser.get(f"{french.home}/story.zip").content))
    assert set(zipped.namelist()) == links
    assert {stat.filemode(each.external_attr >> 16) for each in zipped.infolist()} == {"-rw-r--r--"}

    french.post("write-ups/remove", id=key)
    (folder / "ours.txt").touch()
    strategikon("publish Club", folder)
    assert (list(folder.glob("*.jpg")), (folder / "ours.txt").exists()) == ([], True)
    assert "has other files in it" in strategikon("publish Club", tmp_path, ok=False).err


def test_the_site_has_no_sealed_order_or_private_message(client, visit):
    club = Club(client, "standard")
    club.order("FRANCE", "A PAR - BUR")

    def published():
        files = ZipFile(BytesIO(visit(club.tokens["umpire"]).get(f"{club.home}/story.zip").content))
        return {name: files.read(name) for name in files.namelist()}

    before = published()
    club.order("FRANCE", "A PAR - PIC")
    assert club.post("FRANCE", "/messages", text="Trust me", to=["ITALY"]).status_code == 201
    assert published() == before


def test_the_present_map_downloads_as_a_png(as_, monkeypatch):
    monkeypatch.setattr(maps, "_PNG", 200)
    reader = as_("Poles")
    assert opened(reader.browser.get(f"{reader.home}/map.png").content).format == "PNG"
