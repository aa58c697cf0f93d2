"""The server keeps a game moving, and resolves each step once."""

import time
from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta
from threading import Barrier

import pytest
from fastapi.testclient import TestClient

from strategikon.umpire.club.rounds import Rounds
from strategikon.umpire.storage.store import Store
from strategikon.web.app import create_app
from strategikon.web.site import Site
from tests.web.club import Club


def with_deadlines(client):
    club = Club(client, "barbaria")
    assert club.post("umpire", "/schedule", zone="Europe/London", times=["20:00"]).status_code == 204
    return club


def resolved(club):
    return [step for step in club.get("umpire", "/log").json() if step["kind"] == "prompt"]


@pytest.mark.parametrize("ahead", range(0, 9, 4))
def test_eight_seats_submitting_at_the_instant_of_the_deadline_resolve_the_step_once(
    live, site, clock, ahead
):
    """`ahead` is how many have been answered when the clock strikes, with the rest on their way."""
    club = with_deadlines(live)
    prompts = {prompt["seat"]: prompt for prompt in club.game()["prompts"]}
    moves = {seat: prompt["menus"][0]["choices"][1]["order"] for seat, prompt in prompts.items()}
    step, together = club.step("FRANKS"), Barrier(8)

    def submit(seat):
        together.wait()
        return club.post(seat, "/orders", step=step, text=f"{moves[seat]}\ndone").status_code

    clock.now = clock.now.replace(hour=19, minute=59, second=59)
    with ThreadPoolExecutor(8) as pool:
        sent = {seat: pool.submit(submit, seat) for seat in moves}
        while sum(future.done() for future in sent.values()) < ahead:
            time.sleep(0.001)
        clock.now += timedelta(seconds=1)
        Rounds(site.store).make()  # beside the server's own
    statuses = {seat: future.result() for seat, future in sent.items()}

    (spring,) = resolved(club)
    used = {given["seat"] for given in spring["orders"] if moves[given["seat"]] in given["orders"]}
    assert set(statuses.values()) <= {200, 409}
    assert used == {seat for seat, status in statuses.items() if status == 200}
    assert len(used) >= ahead
    assert all(prompt["orders"] is None for prompt in club.game()["prompts"])


def test_a_deadline_that_passed_while_the_server_was_down_resolves_once_on_restart(client, site, clock):
    club = with_deadlines(client)
    clock.now += timedelta(days=5)
    for _ in ("restart", "and again"):
        with Store(site.store.database.path, clock) as store, TestClient(create_app(Site(store))):
            patience = time.monotonic() + 60
            while not resolved(club) and time.monotonic() < patience:
                time.sleep(0.02)
            Rounds(store).make()

    assert len(resolved(club)) == 1
    assert club.game()["deadline"].startswith("2027-03-06T20:00")


def test_an_order_for_a_step_that_has_resolved_is_refused_and_never_applied_to_the_next(client, visit):
    club = Club(client, "standard")
    spring, france = club.step("FRANCE"), visit(club.tokens["FRANCE"])
    club.post("umpire", "/advance", step=0)

    assert club.post("FRANCE", "/orders", step=spring, text="A PAR - BUR").status_code == 409
    for form in (
        {"text": "A PAR - BUR"},
        {"sealed": "yes", "then": "done"},
        {"text": "A PAR - BUR", "step": ""},
    ):
        assert france.post(f"{club.home}/orders", data={"step": spring, **form}).status_code == 409
    assert club.game("FRANCE")["prompts"][0]["orders"] is None


def test_a_second_click_on_resolve_skips_no_turn(client):
    club = Club(client, "standard")
    assert [club.post("umpire", "/advance", step=0).status_code for _ in range(2)] == [204, 409]
    assert len(resolved(club)) == 1
