"""The command line and a real server, on one file at once."""

import json
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from itertools import count
from threading import Semaphore

import httpx2
import pytest

from tests.cli_runner import strategikon

SERVE = [sys.executable, "-c", "from strategikon.cli.main import main; main()", "serve", "--port", "0"]


@pytest.fixture
def server():
    with subprocess.Popen([*SERVE, "--json"], stdout=subprocess.PIPE) as process:
        try:
            process.url = json.loads(process.stdout.readline())["url"]
            yield process
        finally:
            process.kill()


def stored(realm):
    """The numbers that the realm's gold was set to, in turn."""
    steps = strategikon("log club --as umpire --json").json
    orders = (order.split() for step in steps for given in step["orders"] for order in given["orders"])
    return [int(words[-1]) for words in orders if realm in words]


def send_until_the_server_dies(client, answered):
    acknowledged = []
    with suppress(httpx2.TransportError):
        for number in count(1):
            (offer,) = client.get("/api/game").json()["offers"]
            order = {"step": offer["step"], "text": f"set gold French {number}"}
            answer = client.post("/api/game/orders", json=order)
            assert answer.status_code in (200, 409, 429), answer.text  # overtaken, or too fast
            if answer.is_success:
                acknowledged.append(number)
                answered.release()
    return acknowledged


def test_orders_come_both_ways_through_backups_and_a_kill_and_none_is_lost(server, tmp_path):
    with httpx2.Client(base_url=server.url, timeout=60, trust_env=False) as client:
        made = client.post("/api/games", json={"name": "club", "scenario": "baltic-1380"}).json()
        client.headers["Authorization"] = f"Bearer {made['umpire']}"
        with ThreadPoolExecutor(1) as pool:
            phone = pool.submit(send_until_the_server_dies, client, answered := Semaphore(0))
            try:
                for number in range(1, 7):
                    assert answered.acquire(timeout=60), phone.exception(0)
                    strategikon("correct club set gold Poles", number)
                    strategikon("backup", tmp_path / f"{number}.db")
            finally:
                server.kill()

    assert phone.result() in (stored("French"), stored("French")[:-1])  # the last may have had no answer
    assert stored("Poles") == [1, 2, 3, 4, 5, 6]
    strategikon("verify club")
    strategikon("restore", tmp_path / "3.db")
    assert (stored("Poles"), stored("French")[:3]) == ([1, 2, 3], phone.result()[:3])
    strategikon("verify club")
