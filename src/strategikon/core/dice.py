"""Each roll has a label that says what it is for. The roll is a hash of that label and the game's secret."""

import hashlib
import hmac
from collections.abc import Collection, Mapping
from functools import lru_cache
from typing import NamedTuple

from strategikon.core.frozen import dataclass


def secret_from_seed(seed: int) -> str:
    return hashlib.sha256(f"strategikon seed {seed}".encode()).hexdigest()


def fingerprint(secret: str) -> str:
    """What is published at the start, to prove at the end that the secret was never changed."""
    return hashlib.sha256(secret.encode()).hexdigest()


def keyed_hash(secret: str, label: str) -> bytes:
    keyed = _keyed(secret).copy()
    keyed.update(label.encode())
    return keyed.digest()


@lru_cache(maxsize=16)
def _keyed(secret: str) -> hmac.HMAC:
    return hmac.new(secret.encode(), digestmod="sha256")


def face(secret: str, label: str, sides: int) -> int:
    """The face, from 1, that this secret gives to this label."""
    return int.from_bytes(keyed_hash(secret, label)) % sides + 1


class Roll(NamedTuple):
    label: str
    sides: int
    value: int
    by_hand: bool = False
    hidden: bool = False


@dataclass(frozen=True, slots=True)
class WantedRoll:
    """A die that a player has to throw at the table."""

    label: str
    seat: str
    purpose: str
    sides: int
    lowest: int
    hidden: bool


class RollNeeded(Exception):
    """Stops a step, which is run again once the die is thrown."""

    def __init__(self, wanted: WantedRoll) -> None:
        super().__init__(wanted)
        self.wanted = wanted


class Dice:
    """The dice of one step. `thrown` has the players' own rolls; None leaves a roll to the program."""

    def __init__(
        self, secret: str, by_hand: Collection[str] = (), thrown: Mapping[str, int | None] | None = None
    ) -> None:
        self._secret = secret
        self._by_hand = by_hand
        self._thrown = thrown or {}
        self._all_hidden = False
        self.rolls: list[Roll] = []

    def hide_all(self) -> None:
        """Under a fog of war, a roll's label or a wait for a player's own die would give an army away."""
        self._all_hidden, self._by_hand = True, ()

    def roll(
        self,
        label: str,
        sides: int = 6,
        *,
        by: str | None = None,
        purpose: str = "",
        lowest: int = 1,
        hidden: bool = False,
    ) -> int:
        """Roll for a label that the game never uses again.

        `by` is the seat that would throw it at a table. A d10 is read from a `lowest` of 0.
        A hidden roll is in no seat's view before the game ends.
        """
        thrown = None
        if by is not None and by in self._by_hand:
            if label not in self._thrown:
                raise RollNeeded(WantedRoll(label, by, purpose or label, sides, lowest, hidden))
            thrown = self._thrown[label]
        value = face(self._secret, label, sides) if thrown is None else thrown - lowest + 1
        self.rolls.append(Roll(label, sides, value, thrown is not None, hidden or self._all_hidden))
        return value + lowest - 1

    def salt(self, label: str) -> str:
        """Text that nobody can guess, and that gives away no roll."""
        return keyed_hash(self._secret, f"salt:{label}").hex()[:32]
