"""The API, as its description and the manual say it is."""

import re
import subprocess
import sys

from strategikon.web import manual
from tests.web.club import Club


def test_the_manuals_bot_takes_a_seat_and_plays_a_game_to_its_end(live):
    others = dict.fromkeys(("AUSTRIA", "ENGLAND", "GERMANY", "ITALY", "RUSSIA", "TURKEY"), "random")
    club = Club(live, "standard", settings=["years=1"], bots=others)
    code = re.search(r"```python\n(.*?)```", (manual.FOLDER / "api.md").read_text("utf-8"), re.DOTALL)[1]
    link = str(live.base_url.join(f"/join#{club.tokens['FRANCE']}"))
    subprocess.run([sys.executable, "-c", code, link], check=True, timeout=200)

    given = [given for step in club.get("FRANCE", "/log").json() for given in step["orders"]]
    assert club.game()["finished"]
    assert [each["by"] for each in given if each["seat"] == "FRANCE"][:2] == ["player", "player"]


def test_the_manual_names_every_route_that_the_description_has(client):
    text = (manual.FOLDER / "api.md").read_text("utf-8")
    paths = client.get("/api/openapi.json").json()["paths"]
    assert [path for path in paths if f"{path.replace('/api/game/', '/')}`" not in text] == []


def test_the_description_has_every_key_that_a_game_is_sent_with(client):
    game, schemas = (
        Club(client).game("Poles"),
        client.get("/api/openapi.json").json()["components"]["schemas"],
    )
    assert game.keys() == schemas["Game"]["properties"].keys()
    assert game["prompts"][0].keys() == schemas["Prompt"]["properties"].keys()


def test_the_host_takes_over_a_game_says_where_its_notices_go_and_deletes_it(client):
    """No round is made here, so nothing is sent to the address."""
    club, game = Club(client, "battle"), "/api/games/Club"
    token = client.post(f"{game}/umpire-link").json()["token"]
    assert club.get("umpire").status_code == 401
    club.tokens["umpire"] = token
    assert club.game()["seat"] == "umpire"

    address = {"seat": "Red", "url": "json://localhost/red"}
    client.post(f"{game}/notices", json=address)
    assert client.get(f"{game}/notices").json() == [address]
    client.post(f"{game}/notices/remove", json=address)
    assert client.get(f"{game}/notices").json() == []

    assert [client.delete(game).status_code for _ in range(2)] == [204, 404]
