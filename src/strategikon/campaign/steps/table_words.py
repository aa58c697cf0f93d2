"""C14: a line about a table battle, cut into clauses. No word is passed over unless it means nothing."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import pairwise

from strategikon.battle.results import ELEMENT, SCORE, Named, Tally, read_elements, read_score
from strategikon.battle.troops import NAMES
from strategikon.campaign.mentions import any_of, lowered
from strategikon.campaign.state import Battle
from strategikon.core.names import find, fold, matches
from strategikon.core.reading import A_NUMBER

_MEANINGS = {
    **dict.fromkeys(("lost", "losses", "loses", "concede", "concedes", "conceded"), "lost"),
    **dict.fromkeys(("winner", "won", "wins", "beat", "beats", "victory"), "winner"),
    **dict.fromkeys(("draw", "drawn", "drew"), "draw"),
    **{verb: verb for verb in ("confirm", "dispute", "program")},
}
_TROOPS = tuple(troop.lower() + mark for troop in NAMES for mark in ("", "g"))
VERBS = ("result", "score", *_MEANINGS, "we", "i", "they", A_NUMBER, *_TROOPS)

_VERB = re.compile(rf"\b(?:{'|'.join(_MEANINGS)})\b")
_FILLER = re.compile(
    r"(?:result|score|battle|the|an?|it|in|at|of|for|to|is|was(?! beat)|with|vs?|against|by(?= \d))\b"
)
_PRONOUN = re.compile(r"\b(?:(?P<own>we|i|us)|they|them)\b")
_STOP = re.compile(r"[,.]|and\b|but\b")
_GAP = re.compile(r"[^\w,.]*")
_UNKNOWN = re.compile(rf"\w+(?: (?!{_VERB.pattern}|{_FILLER.pattern}|{ELEMENT.pattern}|\d)\w+)*")
_SHORTEST_NAME = 3  # letters, of one that is cut short
_TALLY = r"\d{1,2}[gc]{0,2}\b"


@dataclass(slots=True)
class Clause:
    verb: str = ""
    region: str = ""
    realms: list[str] = field(default_factory=list)  # its subject first
    score: tuple[Tally, Tally] | None = None
    named: Named | None = None

    @property
    def says_something(self) -> bool:
        return bool(self.verb or self.score or self.named)

    @property
    def is_bare_list(self) -> bool:
        return bool(self.named) and not (self.verb or self.realms or self.region)


def clauses_in(line: str, seat: str, battles: Sequence[Battle], begun: Clause | None = None) -> list[Clause]:
    """Empty if the line makes no sense. `begun` has what is known of the first clause already."""
    return _Reader(line, seat, battles, begun or Clause()).read()


class _Reader:
    def __init__(self, line: str, seat: str, battles: Sequence[Battle], begun: Clause) -> None:
        self.seat, self.battles = seat, battles
        self.realms = list(dict.fromkeys(realm for battle in battles for realm in battle.realms))
        self.regions = [battle.region for battle in battles]
        self.names = names = list(dict.fromkeys([*self.realms, *self.regions]))
        # A name such as Knights, Draw or 7 is taken for one only where nothing else would make sense.
        plain = any_of(name for name in names if not _has_another_meaning(name))
        self.name = re.compile(rf"{plain}|{any_of(names)}(?= {_VERB.pattern}|:(?!\d))")
        other_piece = "|".join(each.pattern for each in (self.name, _PRONOUN, _VERB, SCORE))
        self.list_end = re.compile(rf"(?:\b(?:the|but) )*(?:{other_piece})|$")
        # "Poles 4G, French 1C" is a score too.
        sides = rf"({plain})\W+({_TALLY})\W+({plain})\W+({_TALLY})(?! ?\w)"
        self.rest = re.sub(sides, r"\1 \2-\4 \3", lowered(line.replace("×", "x")))
        self.clauses = [begun]

    def read(self) -> list[Clause]:
        while self._take(_GAP) and self.rest:
            if not self._next_piece(self.clauses[-1]):
                return []
        if self.clauses[-1] == Clause():
            self.clauses.pop()
        # A clause keeps the last one's subject, as in "Poles lost 2 Bw but won".
        for last, clause in pairwise(self.clauses):
            if not clause.realms and clause.verb in ("lost", "winner"):
                clause.realms = last.realms[:1]
        return self.clauses if all(clause.says_something for clause in self.clauses) else []

    def _next_piece(self, clause: Clause) -> bool:
        """Whether it could be read."""
        if name := self._take(self.name):
            self._note_name(clause, fold(name[0]))
        elif score := self._take(SCORE):
            (self._begin() if clause.score or clause.named else clause).score = read_score(score)
        elif verb := self._take(_VERB):
            (self._begin() if clause.verb or clause.named else clause).verb = _MEANINGS[verb[0]]
        elif pronoun := self._take(_PRONOUN):
            sides = [battle for battle in self.battles if self.seat in battle.sides]
            if not sides:
                return False
            self._note_realm(clause, self.seat if pronoun["own"] else sides[0].enemy_of(self.seat))
        elif self._take(_STOP):
            if clause.says_something and not SCORE.match(self.rest.lstrip()):
                self._begin()
        elif not self._take(_FILLER):
            return self._list_or_name(clause)
        return True

    def _list_or_name(self, clause: Clause) -> bool:
        """Elements; or else a name that is cut short."""
        unknown = _UNKNOWN.match(self.rest)
        assert unknown, "a word is next"
        is_list = self.rest[0].isdigit() or ELEMENT.match(self.rest)
        if not is_list and len(unknown[0]) >= _SHORTEST_NAME and matches(unknown[0], self.names):
            self._take(_UNKNOWN)
            self._note_name(clause, fold(find(unknown[0], self.names, "battle or side")))
        elif not clause.score and (clause.verb == "lost" or (is_list and not clause.verb)):
            end = self.list_end.search(self.rest, 1)
            assert end, "it matches the end of the line"
            clause.named = read_elements(re.sub(r"\b(?:in|at) $", "", self.rest[: end.start()]))
            self.rest = self.rest[end.start() :]
        else:
            return False
        return True

    def _note_name(self, clause: Clause, name: str) -> None:
        """Where a realm has the name of the region, the realm is meant."""
        if realm := next((realm for realm in self.realms if fold(realm) == name), None):
            self._note_realm(clause, realm)
        else:
            clause.region = next(region for region in self.regions if fold(region) == name)

    def _note_realm(self, clause: Clause, realm: str) -> None:
        """A name before a verb, or after a list, is the subject of a new clause."""
        if clause.named or (clause.says_something and _VERB.match(self.rest.lstrip())):
            clause = self._begin()
        clause.realms.append(realm)

    def _begin(self) -> Clause:
        self.clauses.append(Clause())
        return self.clauses[-1]

    def _take(self, pattern: re.Pattern[str]) -> re.Match[str] | None:
        if found := pattern.match(self.rest):
            self.rest = self.rest[found.end() :]
        return found


def _has_another_meaning(name: str) -> bool:
    words = fold(name)
    return words.isdigit() or any(
        each.fullmatch(words) for each in (ELEMENT, _VERB, _FILLER, _PRONOUN, _STOP)
    )
