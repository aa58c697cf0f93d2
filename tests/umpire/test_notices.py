import json
from http.server import BaseHTTPRequestHandler, HTTPServer
from threading import Thread

import pytest

from strategikon.core.errors import Mistake
from strategikon.umpire.club import notices, press
from strategikon.umpire.club.rounds import Rounds
from strategikon.umpire.club.seating import hand_to_player
from strategikon.umpire.play.advancing import advance_to_end
from strategikon.umpire.records.archive import export_game

pytestmark = pytest.mark.filterwarnings("ignore::DeprecationWarning:apprise")


class Letterbox(BaseHTTPRequestHandler):
    def do_POST(self):
        letter = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        if self.server.status == 200:
            self.server.letters.append(letter["message"])
        self.send_response(self.server.status)
        self.end_headers()

    def log_message(self, *_):
        pass


@pytest.fixture
def box(monkeypatch):
    """A mock of a chat service, on loopback."""
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    with HTTPServer(("127.0.0.1", 0), Letterbox) as server:
        server.letters, server.status = [], 200
        server.url = f"json://club:password@127.0.0.1:{server.server_port}/hook"
        Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        yield server
        server.shutdown()


def test_a_seat_is_told_once_each_time_that_the_game_waits_for_it(club, store, box):
    club.do(notices.add_address, "red", box.url)
    Rounds(store).make()
    club.order("Blue", "bid 1")
    Rounds(store).make()
    assert box.letters == ["The game is waiting for Red."]
    club.order("Blue", "done")
    club.bid()
    Rounds(store).make()
    assert len(box.letters) == 2


def test_a_notice_never_says_what_a_message_or_a_proposal_is(club, store, box):
    club.order("Red", "bid 1; done")
    club.do(notices.add_address, "Red", box.url)
    club.do(press.send, "Blue", "Not for Red", ["Green"])
    Rounds(store).make()
    assert box.letters == []
    club.do(press.send, "Blue", "Attack at dawn", ["Red"])
    club.order("Blue", "pact Red")
    Rounds(store).make()
    assert box.letters == ["A proposal waits for Red.\nThere is a new message for Red."]


def test_the_club_hears_of_new_phases_and_the_end(club, store, box):
    club.do(notices.add_address, None, box.url)
    Rounds(store).make()
    club.do(advance_to_end, 10)
    Rounds(store).make()
    assert box.letters == ["Round 1 has begun.", "The game is over. First place: Red, Blue and Green."]


def test_a_notice_that_fails_is_tried_again_later(club, store, clock, box, caplog):
    club.do(notices.add_address, "Red", box.url)
    box.status = 500
    Rounds(store).make()
    box.status = 200
    Rounds(store).make()
    assert box.letters == []
    clock.passes(minutes=5)
    Rounds(store).make()
    assert len(box.letters) == 1
    assert "password" not in caplog.text


def test_an_address_is_in_no_export_and_goes_with_its_player(club, box):
    club.do(notices.add_address, "Red", box.url)
    assert "password" not in club.do(export_game) + club.do(notices.addresses)[0].shown
    club.do(hand_to_player, "Red")
    assert club.do(notices.addresses) == []


def test_what_is_no_address_is_refused(club):
    with pytest.raises(Mistake, match="not an address"):
        club.do(notices.add_address, "Red", "the pub")
