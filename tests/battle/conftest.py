import pytest

from strategikon.umpire.storage.store import Store


@pytest.fixture
def store():
    with Store() as opened:
        yield opened
