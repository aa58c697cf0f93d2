"""C14: parsing what players say about a table battle. A word is ignored only if it means nothing."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import field, replace
from functools import lru_cache
from itertools import pairwise, takewhile

from strategikon.battle.claims import Claim
from strategikon.battle.combat_table import CombatTable
from strategikon.battle.margins import MARGINS
from strategikon.battle.results import SCORE, Named, Tally, element_pattern, read_elements, read_score
from strategikon.campaign.parsing import any_of, lowered
from strategikon.campaign.state import Battle
from strategikon.core.errors import Ambiguous, Unreadable
from strategikon.core.frozen import dataclass
from strategikon.core.names import find, fold, matches
from strategikon.core.patterns import regex
from strategikon.core.reading import A_NUMBER, lines_of
from strategikon.core.words import listed, quoted

_MEANINGS = {
    **dict.fromkeys(("lost", "losses", "loses", "concede", "concedes", "conceded"), "lost"),
    **dict.fromkeys(("winner", "won", "win", "wins", "beat", "beats", "victory"), "winner"),
    **dict.fromkeys(("draw", "drawn", "drew"), "draw"),
    **{verb: verb for verb in ("confirm", "dispute", "program")},
}
_MARGINS = {
    **dict.fromkeys(("narrow", "narrowly", "close", "marginal", "marginally", "minor", "barely"), "narrow"),
    **dict.fromkeys(("clear", "clearly", "convincing", "convincingly", "comfortably"), "clear"),
    **dict.fromkeys(("crushing", "crushingly", "decisive", "decisively", "heavily"), "crushing"),
    **dict.fromkeys(("overwhelming", "overwhelmingly"), "crushing"),
}
VERBS = ("result", "score", *_MEANINGS, *_MARGINS, "a", "we", "i", "they", A_NUMBER)

_VERB = regex(rf"\b(?:{'|'.join(_MEANINGS)})\b")
_HOW_DECISIVE = rf"\b(?:{'|'.join(_MARGINS)})\b"
_VICTORY = r" (?:victory|win)\b"
_MARGIN = regex(rf"({_HOW_DECISIVE})({_VICTORY})?")
_FILLER = regex(
    r"(?:result|score|battle|the|an?|it|in|at|of|for|to|is|was(?! beat)|with|vs?|against|by(?= \d))\b"
)
_PRONOUN = regex(r"\b(?:(?P<own>we|i|us)|they|them)\b")
_STOP = regex(r"[,.]|and\b|but\b")
_GAP = regex(r"[^\w,.]*")
_SHORTEST_NAME = 3  # letters, of one that is cut short
_TALLY = r"\d{1,2}[gc]{0,2}\b"
_ORDERS = ("confirm", "dispute", "program", "draw")
_HELP = (
    "Write a score such as: result 4G-1C; or losses such as: {0} lost AxG, 2 Ax, 1 Ps; "
    "or: {0} won narrowly, clearly or crushingly; or: program."
)


@dataclass(frozen=True, slots=True)
class Statement:
    """The command for a table battle. Its `realm` is a side, or an army that lends to one."""

    verb: str
    region: str
    realm: str = ""
    score: tuple[Tally, Tally] | None = None  # the attacker's first
    named: Named | None = None
    margin: str = ""  # how decisive the winner's victory was

    def __str__(self) -> str:
        if self.margin:
            return f"winner {self.realm} {MARGINS[self.margin].adverb}"
        if self.score:
            return f"result {self.region}: {self.realm} {self.score[0]}-{self.score[1]}"
        if self.named:
            return f"result {self.region}: {self.realm} lost {self.named}"
        return f"winner {self.realm}" if self.realm else f"{self.verb} {self.region}"

    def added_to(self, claim: Claim) -> Claim:
        if self.named:
            rolled = tuple(realm for realm in claim.rolled if realm != self.realm)
            return replace(claim, losses={**claim.losses, self.realm: self.named}, rolled=rolled)
        if self.score or self.realm != claim.winner:  # the losses were rolled for another result
            claim = claim.without_rolled()
        if self.score:
            return replace(claim, score=self.score)
        return replace(claim, winner=self.realm or None, drawn=self.verb == "draw")


@dataclass(slots=True)
class Clause:
    verb: str = ""
    region: str = ""
    realms: list[str] = field(default_factory=list)  # its subject first
    score: tuple[Tally, Tally] | None = None
    named: Named | None = None
    margin: str = ""

    @property
    def says_something(self) -> bool:
        return bool(self.verb or self.score or self.named)

    @property
    def is_bare_list(self) -> bool:
        return bool(self.named) and not (self.verb or self.realms or self.region)


@lru_cache(maxsize=16)
def troop_verbs(table: CombatTable) -> tuple[str, ...]:
    """A line that goes on with a list of losses begins with one of these."""
    return tuple(fold(troop + mark).split()[0] for troop in table.types.fielded for mark in ("", "G"))


def read_statements(text: str, seat: str, battles: Sequence[Battle], table: CombatTable) -> list[Statement]:
    """`seat` is what "we" stands for: the speaker's army, or the umpire."""
    found: list[Statement] = []
    for line in lines_of(text):
        clauses = _as_spelt(table, line, battles) or clauses_in(table, line, seat, battles)
        if not clauses:
            raise Unreadable(f"Can't read {quoted(line)}. {_HELP.format(battles[0].attacker)}")
        for clause in clauses:
            last = found[-1] if found else None
            battle = _battle_of(clause, battles, last)
            if last and last.named and clause.is_bare_list:  # a list that goes on, line by line
                clause.realms = [last.realm]
            for statement in _statements(table, clause, seat, battle):
                _add(table, found, statement)
    return found


def _add(table: CombatTable, found: list[Statement], new: Statement) -> None:
    """Losses of one realm that follow each other add up. A margin goes before the losses typed with it."""
    last = found[-1] if found else None
    if new.margin:
        exact = takewhile(lambda each: each.region == new.region and (each.named or each.score), found[::-1])
        found.insert(len(found) - len(list(exact)), new)
    elif last and last.named and new.named and (last.region, last.realm) == (new.region, new.realm):
        found[-1] = replace(last, named=read_elements(f"{last.named}, {new.named}", table))
    else:
        found.append(new)


def _as_spelt(table: CombatTable, line: str, battles: Sequence[Battle]) -> list[Clause]:
    """An order in its standard spelling needs no guessing, even of a realm called Knights or Draw."""
    verb, _, name = fold(line).partition(" ")
    for battle in battles:
        if verb in _ORDERS and name == fold(battle.region):
            return [Clause(verb, battle.region)]
        for realm in battle.armies:
            if verb == "winner" and name == fold(realm):
                return [Clause(verb, realms=[realm])]
            for margin, kind in MARGINS.items():
                if verb == "winner" and name == f"{fold(realm)} {kind.adverb}":
                    return [Clause(verb, realms=[realm], margin=margin)]
    heads = [(f"result {b.region}: {realm} ", b, realm) for b in battles for realm in b.armies]
    for head, battle, realm in sorted(heads, key=lambda each: -len(each[0])):
        if line == f"{head}lost":  # the form for losses, left blank
            raise Unreadable(f"Say what {realm} lost, or write: nothing.")
        if line.startswith(head):
            return clauses_in(
                table, line.removeprefix(head), realm, [battle], Clause("", battle.region, [realm])
            )
    return []


def _battle_of(clause: Clause, battles: Sequence[Battle], last: Statement | None) -> Battle:
    """Where several are open, a clause that names none is about the same one as the last."""
    fitting = [b for b in battles if clause.region in ("", b.region) and set(clause.realms) <= set(b.armies)]
    if not fitting:
        where = f"the battle in {clause.region}" if clause.region else "one battle"
        raise Unreadable(f"{listed(clause.realms)} took no part in {where}.")
    same = [battle for battle in fitting if last and battle.region == last.region]
    fighting = [battle for battle in fitting if set(clause.realms) <= set(battle.sides)]
    # A realm may fight one battle and lend to another; only losses can be a contingent's.
    fitting = (same if clause.named else [b for b in same if b in fighting]) or fighting or fitting
    if len(fitting) > 1:
        raise Ambiguous(f"Say which battle: {listed((battle.region for battle in fitting), 'or')}.")
    return fitting[0]


def _statements(table: CombatTable, clause: Clause, seat: str, battle: Battle) -> Iterator[Statement]:
    subject = clause.realms[0] if clause.realms else seat
    if clause.margin and (clause.named or clause.verb not in ("winner", "lost")):
        raise Ambiguous(f"Say who won, as in: {battle.attacker} won {MARGINS[clause.margin].adverb}.")
    if clause.named:
        if subject not in battle.armies:
            raise Ambiguous(f"Say who lost them: {listed(battle.armies, 'or')}.")
        yield Statement("lost", battle.region, subject, named=clause.named)
        return
    has_verdict = clause.verb in ("winner", "lost")
    if (has_verdict or (clause.score and clause.realms)) and subject not in battle.sides:
        raise Ambiguous(f"Say who won: {listed(battle.sides, 'or')}.")
    if clause.score:
        yield _score(table, clause, subject if has_verdict or clause.realms else battle.attacker, battle)
    if has_verdict:
        winner = battle.enemy_of(subject) if clause.verb == "lost" else subject
        yield Statement("winner", battle.region, winner, margin=clause.margin)
    elif clause.verb:
        yield Statement(clause.verb, battle.region)


def _score(table: CombatTable, clause: Clause, first: str, battle: Battle) -> Statement:
    assert clause.score
    own, enemy = clause.score
    if {"winner": own.most(table) < enemy.count, "lost": own.count > enemy.most(table)}.get(clause.verb):
        raise Ambiguous(
            f"Which side destroyed {own.count}? If {first} did, write: {first} {own}-{enemy}. "
            f"If not: {first} {enemy}-{own}."
        )
    score = (own, enemy) if first == battle.attacker else (enemy, own)
    return Statement("score", battle.region, battle.attacker, score)


def clauses_in(
    table: CombatTable, line: str, seat: str, battles: Sequence[Battle], begun: Clause | None = None
) -> list[Clause]:
    """Empty if the line makes no sense. `begun` has what is known of the first clause already."""
    return _Reader(table, line, seat, battles, begun or Clause()).read()


class _Reader:
    def __init__(
        self, table: CombatTable, line: str, seat: str, battles: Sequence[Battle], begun: Clause
    ) -> None:
        self.table, self.seat, self.battles = table, seat, battles
        self.element = element = element_pattern(table)
        self.unknown = re.compile(rf"\w+(?: (?!{_VERB.pattern}|{_FILLER.pattern}|{element.pattern}|\d)\w+)*")
        self.realms = list(dict.fromkeys(realm for battle in battles for realm in battle.armies))
        self.regions = [battle.region for battle in battles]
        self.names = names = list(dict.fromkeys([*self.realms, *self.regions]))
        # A name such as Knights, Draw or 7 is taken for one only where nothing else would make sense.
        plain = any_of(name for name in names if not _has_another_meaning(name, element))
        self.name = re.compile(rf"{plain}|{any_of(names)}(?= {_VERB.pattern}|:(?!\d))")
        other_piece = "|".join(each.pattern for each in (self.name, _PRONOUN, _VERB, SCORE))
        self.list_end = re.compile(rf"(?:\b(?:the|but|a) )*(?:{other_piece}|{_HOW_DECISIVE}{_VICTORY})|$")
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
        elif margin := self._take(_MARGIN):
            self._note_margin(clause, _MARGINS[margin[1]], with_victory=bool(margin[2]))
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
        unknown = self.unknown.match(self.rest)
        assert unknown, "a word is next"
        is_list = self.rest[0].isdigit() or self.element.match(self.rest)
        if not is_list and len(unknown[0]) >= _SHORTEST_NAME and matches(unknown[0], self.names):
            self._take(self.unknown)
            self._note_name(clause, fold(find(unknown[0], self.names, "battle or side")))
        elif not clause.score and (clause.verb == "lost" or (is_list and not clause.verb)):
            end = self.list_end.search(self.rest, 1)
            assert end, "it matches the end of the line"
            clause.named = read_elements(re.sub(r"\b(?:in|at) $", "", self.rest[: end.start()]), self.table)
            self.rest = self.rest[end.start() :]
        else:
            return False
        return True

    def _note_margin(self, clause: Clause, margin: str, with_victory: bool) -> None:
        if clause == Clause() and len(self.clauses) > 1 and not with_victory:  # as in "French won, narrowly"
            self.clauses.pop()
            clause = self.clauses[-1]
        if clause.margin or clause.named or (with_victory and clause.verb not in ("", "winner")):
            clause = self._begin()
        clause.margin = margin
        if with_victory:
            clause.verb = "winner"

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


def _has_another_meaning(name: str, element: re.Pattern[str]) -> bool:
    words = fold(name)
    return words.isdigit() or any(
        each.fullmatch(words) for each in (element, _VERB, _FILLER, _PRONOUN, _STOP)
    )
