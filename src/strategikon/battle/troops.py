"""An edition's troop types, and the ways that players write them.

A *troop* is the code that an element is stored under. It is a type, or one form of a type where the edition
tells forms apart. Each troop has a twin for an element that a sub-general leads, whose code ends in SG.
"""

import re
from collections.abc import Collection, Iterable, Iterator, Mapping
from functools import cache, lru_cache
from typing import Any, Final

from strategikon.battle.editions import EDITIONS, edition_data
from strategikon.core.errors import Ambiguous, Unreadable
from strategikon.core.names import fold, suggestion
from strategikon.core.words import listed, quoted

CAMP_FOLLOWERS: Final = "camp followers"  # every edition has an entry for those who guard a camp
SUB_GENERAL: Final = "SG"
GENERAL = r"(?:general|gen|g)"  # a pattern for folded text
_NUMBERS = "one two three four five six seven eight nine ten eleven twelve"
NUMBERS = {word: number for number, word in enumerate(_NUMBERS.split(), 1)}
_NOT_INHERITED = ("name", "spellings", "includes", "guesses", "usual", "like", "part_of", "hidden")

Entries = Mapping[str, Mapping[str, Any]]


class TroopTypes:
    """What an edition's [troops] say about names. Entries come after those that they inherit from."""

    def __init__(self, edition: str, given: Entries, any_figures: bool) -> None:
        self.edition, self.any_figures = edition, any_figures
        self.entries: dict[str, dict[str, Any]] = {}  # with what they inherit
        self.family: dict[str, tuple[str, ...]] = {}  # a troop, then each that it is a form of
        self.lineage: dict[str, tuple[str, ...]] = {}  # the same, and then those that it is like
        for troop, entry in given.items():
            self._add(troop, entry)
        shown = [troop for troop in given if not given[troop].get("hidden")]
        self.fielded = [troop for troop in shown if not self.entries[troop].get("civilians")]
        for troop in self.fielded:
            name = f"{self.entries[troop]['name']} with a sub-general"
            self._add(troop + SUB_GENERAL, {"part_of": troop, "name": name, "sub_general": True})
        # Each troop that is a form of a type, with that type.
        self.forms = {troop: kind for troop in self.entries if (kind := self.type_of(troop)) != troop}
        self.names = {troop: entry["name"] for troop, entry in self.entries.items()}
        self._codes = {fold(troop): troop for troop in given}
        self.main = [troop for troop in self.fielded if len(self.family[troop]) == 1]
        self.mounted = frozenset(t for t, entry in self.entries.items() if entry.get("kind") == "mounted")
        self.sub_generals = frozenset(t for t, entry in self.entries.items() if entry.get("sub_general"))
        guesses = {fold(word): t for t in self.fielded for word in _words(given[t], "guesses")}
        # Names for only some of a type. An army list may use them, but a rule can't tell them from the rest.
        parts = {s: t for t in self.fielded for s in _spellings(_words(given[t], "includes"))}
        self.civilians = _by_spelling(given, [troop for troop in shown if troop not in self.fielded])
        own = _by_spelling(given, self.fielded)
        self.parts = {spelling: troop for spelling, troop in parts.items() if spelling not in own}
        self.guesses = {spelling: troop for spelling, troop in guesses.items() if spelling not in own}
        self.spellings = self.parts | own
        lettered = sorted((s for s in self.spellings if not s[0].isdigit()), key=len, reverse=True)
        self.pattern = f"(?:{'|'.join(lettered)})(?:sg)?"  # for folded text, after any figure

    def _add(self, troop: str, entry: Mapping[str, Any]) -> None:
        parent = entry.get("part_of") or entry.get("like") or ""
        inherited = {k: v for k, v in self.entries.get(parent, {}).items() if k not in _NOT_INHERITED}
        self.entries[troop] = {"name": troop.lower(), **inherited, **entry}
        self.family[troop] = (troop, *self.family.get(entry.get("part_of", ""), ()))
        self.lineage[troop] = (troop, *self.lineage.get(parent, ()))

    def type_of(self, troop: str) -> str:
        """The type that a troop is a form of. Elements are named after it."""
        return self.family[troop][-1] + (SUB_GENERAL if self.entries[troop].get("sub_general") else "")

    def traits(self, troop: str) -> list[str]:
        return [fold(word) for word in _words(self.entries[troop], "traits")]

    def spelt(self, spelling: str, figure: str = "") -> str:
        """The troop that a folded spelling means, with the figure on its base if one is given."""
        if spelling not in self.spellings and spelling.removesuffix("sg") in self.spellings:
            return self.spelt(spelling.removesuffix("sg"), figure) + SUB_GENERAL
        troop = self.spellings.get(spelling) or self.guesses.get(spelling)
        if troop is None:
            raise Unreadable(self.unknown(figure + spelling))
        if not figure:
            return troop
        based = figure + fold(troop)
        if form := self.spellings.get(based) or self.guesses.get(based):
            return form
        figures = [s[0] for s in self.spellings if s[0].isdigit() and s[1:] == fold(troop)]
        if figures and not self.any_figures:
            forms = listed((each + troop for each in sorted(figures)), "or")
            raise Unreadable(f"{self.edition} has no {figure}{troop}. Write {forms}.")
        return troop

    def named(self, text: str) -> str:
        """The troop that a whole text names. It may be a type with several forms: see `among`."""
        figure, spelling = re.findall(r"^(\d?) ?(.*)", fold(text))[0]
        if spelling not in self.spellings and spelling.removesuffix("sg") not in self.spellings:
            raise Unreadable(self.unknown(text))
        return self.spelt(spelling, figure)

    def unknown(self, text: str) -> str:
        hint = suggestion(text, [*self.main, *(self.names[troop] for troop in self.main)])
        hint = hint or f"The types are {', '.join(self.main)}."
        return f"{quoted(text)} is not a troop type. {hint}"

    def usual(self, troop: str) -> str:
        """The form that a type has when it is written with no figure."""
        if self.entries[troop].get("sub_general"):
            return self.usual(self.family[troop][1]) + SUB_GENERAL
        return str(self.entries[troop].get("usual", troop))

    def with_trait(self, troop: str, trait: str) -> str:
        """The form that "fast" or "solid" before a type means. An edition with no such trait ignores it."""
        if not any(trait in self.traits(each) for each in self.fielded):
            return troop
        forms = (self.usual(troop), *(each for each in self.fielded if troop in self.family[each][1:]))
        if form := next((each for each in forms if trait in self.traits(each)), None):
            return form
        raise Unreadable(f"{self.edition} has no {trait} {troop}.")

    def forms_in(self, troop: str, pool: Iterable[str]) -> list[str]:
        """The troops in a pool that a name can mean. The closest forms hide the others."""
        led = bool(self.entries[troop].get("sub_general"))
        wanted, steps = self.family[troop][1 if led else 0], {}
        for each in pool:
            if wanted in self.family[each] and bool(self.entries[each].get("sub_general")) == led:
                steps[each] = 0 if each == troop else 1 if each.lstrip("123456789") == troop else 2
        return [each for each in steps if steps[each] == min(steps.values())]

    def among(self, troop: str, pool: Iterable[str]) -> str:
        """The one troop in a pool that a name means; or its usual form, if the pool has none."""
        forms = self.forms_in(troop, pool)
        if len(forms) > 1:
            raise Ambiguous(f"{troop} could be {listed(forms, 'or')}. Say which, as in: 1 {forms[0]}.")
        return forms[0] if forms else self.usual(troop)

    def in_rule(self, text: str) -> frozenset[str]:
        """The troops in a text such as "mounted or solid foot". A name in `parts` is left out."""
        names = filter(None, map(fold, re.split(r",|\bor\b|\band\b", text, flags=re.IGNORECASE)))
        return frozenset(troop for name in names for troop in self._meant_by(name))

    def code_of(self, text: str) -> str | None:
        """The entry that a rule or a file names. That can be one that no army may have."""
        name = fold(text)
        return self._codes.get(name) or self.spellings.get(name) or self.civilians.get(name)

    def _meant_by(self, name: str) -> Collection[str]:
        if name in ("mounted", "foot"):
            return self.mounted if name == "mounted" else self.entries.keys() - self.mounted
        if name in self.parts:
            return ()
        if code := self.code_of(name):
            return [troop for troop, lineage in self.lineage.items() if code in lineage]
        trait, _, rest = name.partition(" ")
        having = [troop for troop in self.entries if trait in self.traits(troop)]
        if not having:
            raise Unreadable(self.unknown(name))
        return set(having) & set(self._meant_by(rest)) if rest else having

    def valued(self, key: str, changes: Mapping[str, Any]) -> dict[str, Any]:
        """Each troop's value for a key of its entry. A change to a type reaches all that inherit from it."""
        if unknown := [text for text in changes if fold(text) not in self.spellings]:
            raise Unreadable(self.unknown(unknown[0]))
        changed = {self.spellings[fold(text)]: value for text, value in changes.items()}
        values = {troop: entry[key] for troop, entry in self.entries.items() if key in entry}
        for troop, lineage in self.lineage.items():
            alike = (each for each in lineage if self.entries[each].get(key) == self.entries[troop].get(key))
            if source := next((each for each in alike if each in changed), None):
                values[troop] = changed[source]
        return values


def _words(entry: Mapping[str, Any], key: str) -> list[str]:
    return [word.strip() for word in entry.get(key, "").split(",") if word.strip()]


def _spellings(words: Iterable[str]) -> Iterator[str]:
    """Each word folded, and the singular of a plural."""
    for word in map(fold, words):
        yield word
        if len(word) > 3 and word.endswith("s") and not word.endswith("ies"):
            yield word[:-1]
            if word.endswith("oes"):
                yield word[:-2]


def _by_spelling(given: Entries, troops: list[str]) -> dict[str, str]:
    """A code comes before any other spelling, and a type's name before the same name of its form."""
    found: dict[str, str] = {}
    for troop in troops:
        for spelling in _spellings(
            [troop, given[troop].get("name", troop), *_words(given[troop], "spellings")]
        ):
            if "part_of" not in given[troop] or spelling not in found:
                found[spelling] = troop
    return found | {fold(troop): troop for troop in troops}


@cache
def _usual_order() -> list[str]:
    return list(edition_data(next(iter(EDITIONS)))["troops"])


@lru_cache(maxsize=1024)
def _rank(troop: str) -> tuple[int, str]:
    order, plain = _usual_order(), troop.removesuffix(SUB_GENERAL)
    return order.index(plain) if plain in order else len(order), troop


def in_order(elements: Iterable[str]) -> tuple[str, ...]:
    """As the newest edition lists them, and then a club's own types by name.

    One order serves all editions, so that a stored event can be put into words by itself.
    """
    return tuple(sorted(elements, key=_rank))


def tally(elements: Iterable[str]) -> dict[str, int]:
    """How many there are of each troop. For the few elements of an army, a Counter is much slower."""
    counts: dict[str, int] = {}
    for troop in elements:
        counts[troop] = counts.get(troop, 0) + 1
    return counts


def written(elements: Iterable[str], general: str | None = None) -> str:
    """The general's element, marked G, and then a count of each troop in `elements`."""
    counts = [f"{count} {troop}" for troop, count in tally(in_order(elements)).items()]
    return ", ".join([f"{general}G", *counts] if general else counts) or "nothing"
