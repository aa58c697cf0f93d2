"""Q3 and Q4: a side's secret list of qualities, and the hash that proves it unchanged."""

import hashlib
from collections.abc import Collection, Sequence
from dataclasses import replace

from strategikon.battle.combat import QUALITY_NAMES
from strategikon.battle.forces import Force
from strategikon.battle.roster import own_elements
from strategikon.core.dice import Dice
from strategikon.core.frozen import dataclass
from strategikon.core.words import listed

_GRADES = {name: grade for grade, name in QUALITY_NAMES.items()}


@dataclass(frozen=True, slots=True)
class SecretList:
    side: str
    names: tuple[str, ...]  # its own elements; a contingent is ordinary
    quality: tuple[int | None, ...]  # None where a view hides it
    salt: str
    digest: str
    revealed: tuple[str, ...] = ()

    def of(self, name: str) -> int | None:
        return self.quality[self.names.index(name)] if name in self.names else 0

    def graded(self, force: Force) -> Force:
        """A force with its qualities. They are kept by name, so they survive a correction to the army."""
        grades = dict(zip(self.names, self.quality, strict=True))
        return replace(force, quality=tuple([grades.get(e.name) or 0 for e in own_elements(force)]))

    def is_secret(self, name: str) -> bool:
        return name in self.names and name not in self.revealed

    def revealing(self, names: Collection[str]) -> "SecretList":
        return replace(self, revealed=tuple(n for n in self.names if n in names or n in self.revealed))

    def seen_by(self, seat: str | None) -> "SecretList":
        if seat == self.side:
            return self
        known = tuple(None if self.is_secret(name) else self.of(name) for name in self.names)
        return replace(self, quality=known, salt="")

    @property
    def proof(self) -> str:
        """The text whose SHA-256 is the digest."""
        return _proof(self.salt, _spelt_out(self.names, self.quality))

    def words(self) -> str:
        parts = [
            f"{QUALITY_NAMES[grade]} {listed(names)}"
            for grade in (1, -1)
            if (names := [name for name in self.names if self.of(name) == grade])
        ]
        return "; ".join(parts) or "all ordinary"


def _proof(salt: str, grades: str) -> str:
    return f"{salt} {grades}"


def _spelt_out(names: Sequence[str], quality: Sequence[int | None]) -> str:
    graded = zip(names, quality, strict=True)
    return " ".join([f"{name}={QUALITY_NAMES[grade or 0]}" for name, grade in graded])


def sealed(side: str, names: tuple[str, ...], quality: tuple[int, ...], dice: Dice, label: str) -> SecretList:
    # The salt depends on the list, so one shown before a rewind can't be used to guess a new list.
    grades = _spelt_out(names, quality)
    salt = dice.salt(f"{label}/{side}/{grades}")
    return SecretList(side, names, quality, salt, hashlib.sha256(_proof(salt, grades).encode()).hexdigest())


def from_proof(side: str, proof: str, digest: str) -> SecretList:
    """Rebuild a list from its proof. The proof is empty if a view hides the list."""
    salt, _, grades = proof.partition(" ")
    named = {}
    for part in grades.split():
        name, _, word = part.partition("=")
        named[name] = _GRADES.get(word, 0)
    return SecretList(side, tuple(named), tuple(named.values()), salt, digest)
