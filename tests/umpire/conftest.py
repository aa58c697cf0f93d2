import pytest

from strategikon.umpire.storage.store import Store
from tests import toy
from tests.umpire.club import Clock, Club


@pytest.fixture
def clock():
    return Clock()


@pytest.fixture
def store(clock, monkeypatch):
    toy.install(monkeypatch)
    with Store(clock=clock) as store:
        yield store


@pytest.fixture
def club(store):
    return Club(store)
