"""C14: what is said about a table battle, and which battle it is said of."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from strategikon.battle.claims import Claim
from strategikon.battle.results import Named, Tally, read_elements
from strategikon.campaign.state import Battle
from strategikon.campaign.steps.table_words import Clause, clauses_in
from strategikon.core.errors import Ambiguous, Unreadable
from strategikon.core.names import fold
from strategikon.core.reading import lines_of
from strategikon.core.words import listed, quoted

_ORDERS = ("confirm", "dispute", "program", "draw")
_HELP = "Write a score such as: result 4G-1C; or losses such as: {0} lost AxG, 2 Ax, 1 Ps; or: program."


@dataclass(frozen=True, slots=True)
class Statement:
    verb: str
    region: str
    realm: str = ""
    score: tuple[Tally, Tally] | None = None  # the attacker's first
    named: Named | None = None

    def __str__(self) -> str:
        if self.score:
            return f"result {self.region}: {self.realm} {self.score[0]}-{self.score[1]}"
        if self.named:
            return f"result {self.region}: {self.realm} lost {self.named}"
        return f"winner {self.realm}" if self.realm else f"{self.verb} {self.region}"

    def added_to(self, claim: Claim) -> Claim:
        if self.named:
            return replace(claim, losses={**claim.losses, self.realm: self.named})
        if self.score:
            return replace(claim, score=self.score)
        return replace(claim, winner=self.realm or None, drawn=self.verb == "draw")


def read_statements(text: str, seat: str, battles: Sequence[Battle]) -> list[Statement]:
    found: list[Statement] = []
    for line in lines_of(text):
        clauses = _as_spelt(line, battles) or clauses_in(line, seat, battles)
        if not clauses:
            raise Unreadable(f"Can't read {quoted(line)}. {_HELP.format(battles[0].attacker)}")
        for clause in clauses:
            last = found[-1] if found else None
            battle = _battle_of(clause, battles, last)
            if last and last.named and clause.is_bare_list:  # a list that goes on, line by line
                clause.realms = [last.realm]
            for statement in _statements(clause, seat, battle):
                _add(found, statement)
    return found


def _add(found: list[Statement], new: Statement) -> None:
    """Losses of one realm that follow each other add up."""
    last = found[-1] if found else None
    if last and last.named and new.named and (last.region, last.realm) == (new.region, new.realm):
        found[-1] = replace(last, named=read_elements(f"{last.named}, {new.named}"))
    else:
        found.append(new)


def _as_spelt(line: str, battles: Sequence[Battle]) -> list[Clause]:
    """An order in its standard spelling needs no guessing, even of a realm called Knights or Draw."""
    verb, _, name = fold(line).partition(" ")
    for battle in battles:
        if verb in _ORDERS and name == fold(battle.region):
            return [Clause(verb, battle.region)]
        for realm in battle.realms:
            if verb == "winner" and name == fold(realm):
                return [Clause(verb, realms=[realm])]
    heads = [(f"result {b.region}: {realm} ", b, realm) for b in battles for realm in b.realms]
    for head, battle, realm in sorted(heads, key=lambda each: -len(each[0])):
        if line == f"{head}lost":  # the form for losses, left blank
            raise Unreadable(f"Say what {realm} lost, or write: nothing.")
        if line.startswith(head):
            return clauses_in(line.removeprefix(head), realm, [battle], Clause("", battle.region, [realm]))
    return []


def _battle_of(clause: Clause, battles: Sequence[Battle], last: Statement | None) -> Battle:
    """Where several are open, a clause that names none is about the same one as the last."""
    fitting = [b for b in battles if clause.region in ("", b.region) and set(clause.realms) <= set(b.realms)]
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


def _statements(clause: Clause, seat: str, battle: Battle) -> Iterator[Statement]:
    subject = clause.realms[0] if clause.realms else seat
    if clause.named:
        if subject not in battle.realms:
            raise Ambiguous(f"Say who lost them: {listed(battle.realms, 'or')}.")
        yield Statement("lost", battle.region, subject, named=clause.named)
        return
    has_verdict = clause.verb in ("winner", "lost")
    if (has_verdict or (clause.score and clause.realms)) and subject not in battle.sides:
        raise Ambiguous(f"Say who won: {listed(battle.sides, 'or')}.")
    if clause.score:
        yield _score(clause, subject if has_verdict or clause.realms else battle.attacker, battle)
    if has_verdict:
        yield Statement(
            "winner", battle.region, battle.enemy_of(subject) if clause.verb == "lost" else subject
        )
    elif clause.verb:
        yield Statement(clause.verb, battle.region)


def _score(clause: Clause, first: str, battle: Battle) -> Statement:
    assert clause.score
    own, enemy = clause.score
    if {"winner": own.count < enemy.count, "lost": own.count > enemy.count}.get(clause.verb):
        raise Ambiguous(
            f"Which side destroyed {own.count}? If {first} did, write: {first} {own}-{enemy}. "
            f"If not: {first} {enemy}-{own}."
        )
    score = (own, enemy) if first == battle.attacker else (enemy, own)
    return Statement("score", battle.region, battle.attacker, score)
