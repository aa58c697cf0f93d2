"""C14: reading what is said about a table battle."""

import re
from dataclasses import dataclass, replace

from strategikon.battle.results import SCORE, Claim, Named, Tally, read_elements, read_score
from strategikon.battle.troops import NAMES
from strategikon.campaign.state import Battle
from strategikon.core.errors import Ambiguous, Unreadable
from strategikon.core.names import find, fold, matches
from strategikon.core.reading import A_NUMBER
from strategikon.core.words import listed, quoted

_MEANINGS = {
    "lost": "lost",
    "losses": "lost",
    "loses": "lost",
    "winner": "winner",
    "won": "winner",
    "wins": "winner",
    "draw": "draw",
    "drawn": "draw",
    "confirm": "confirm",
    "dispute": "dispute",
    "program": "program",
}
_TROOPS = tuple(troop.lower() + mark for troop in NAMES for mark in ("", "g"))
VERBS = ("result", "score", *_MEANINGS, "we", "i", A_NUMBER, *_TROOPS)
_FILLERS = re.compile(r"\b(result|score|battle|the|in|at|of|for|to|by|we|i|is)\b")
_HELP = "Write a score such as: result 4G-1C; or losses such as: {0} lost AxG, 2 Ax, 1 Ps; or: program."


@dataclass(frozen=True, slots=True)
class Statement:
    verb: str
    region: str
    realm: str = ""
    score: tuple[Tally, Tally] | None = None
    named: Named | None = None

    def __str__(self) -> str:
        if self.score:
            return f"result {self.region} {self.score[0]}-{self.score[1]}"
        if self.named:
            return f"result {self.region}: {self.realm} lost {self.named}"
        return f"winner {self.realm}" if self.realm else f"{self.verb} {self.region}"

    def added_to(self, claim: Claim) -> Claim:
        if self.named:
            return replace(claim, losses={**claim.losses, self.realm: self.named})
        if self.score:
            return replace(claim, score=self.score)
        return replace(claim, winner=self.realm or None, drawn=self.verb == "draw")


def read_statement(line: str, seat: str, battles: list[Battle]) -> Statement:
    if found := SCORE.search(line):
        battle, realm = _subject(line[: found.start()] + " " + line[found.end() :], battles)
        score = read_score(found)
        return Statement("score", battle.region, score=score[::-1] if realm == battle.defender else score)
    words = fold(line.replace("×", "x")).split()
    at = next((index for index, word in enumerate(words) if word in _MEANINGS), None)
    if at is None:
        rest = words[words[0] in ("result", "score") :]
        if not any(word in _TROOPS or word[0].isdigit() for word in rest):
            raise Unreadable(f"Can't read {quoted(line)}. {_HELP.format(battles[0].attacker)}")
        return _losses([], rest, seat, battles)
    verb, before, after = _MEANINGS[words[at]], words[:at], words[at + 1 :]
    if verb == "lost":
        return _losses(before, after, seat, battles)
    battle, realm = _subject(" ".join(before + after), battles)
    if verb != "winner":
        return Statement(verb, battle.region)
    if (realm or seat) not in battle.sides:
        raise Ambiguous(f"Say who won: {listed(battle.sides, 'or')}.")
    return Statement(verb, battle.region, realm or seat)


def _losses(before: list[str], after: list[str], seat: str, battles: list[Battle]) -> Statement:
    """Either "Poles lost 2 Bw" or "losses Poles 2 Bw"; a player may leave out the name."""
    realms = [realm for battle in battles for realm in _realms(battle)]
    if not _FILLERS.sub("", " ".join(before)).strip():
        starts = [n for n in range(1, len(after) + 1) if _names(" ".join(after[:n]), realms)]
        before, after = after[: max(starts, default=0)], after[max(starts, default=0) :]
    battle, realm = _subject(" ".join(before), battles)
    if not realm and seat not in battle.sides:
        raise Ambiguous(f"Say who lost them: {listed(_realms(battle), 'or')}.")
    return Statement("lost", battle.region, realm or seat, named=read_elements(" ".join(after)))


def _names(text: str, realms: list[str]) -> bool:
    return any(fold(realm) == text or (len(text) > 3 and fold(realm).startswith(text)) for realm in realms)


def _realms(battle: Battle) -> list[str]:
    return [*battle.sides, *(loan.realm for loan in battle.loans)]


def _subject(text: str, battles: list[Battle]) -> tuple[Battle, str]:
    """The battle that some words point to, and the realm that they name first, if any."""
    words = f" {fold(text)} "
    for battle in sorted(battles, key=lambda battle: -len(battle.region)):
        place = f" {fold(battle.region)} "
        # A realm's name may hold a region's, as rebels' do.
        in_names = sum(place in name and name in words for name in (f" {fold(r)} " for r in _realms(battle)))
        if len(re.findall(f"(?={re.escape(place)})", words)) > in_names:
            battles, words = [battle], words.replace(place, " ", 1)
            break
    realms = list(dict.fromkeys(realm for battle in battles for realm in _realms(battle)))
    spelt = sorted((words.find(f" {fold(r)} "), -len(r), r) for r in realms if f" {fold(r)} " in words)
    rest, realm = _FILLERS.sub("", words).strip(), ""
    if spelt:
        realm = spelt[0][2]
    elif rest and matches(rest, realms):
        realm = find(rest, realms, "realm")
    elif rest:
        region = find(rest, [*(battle.region for battle in battles), *realms], "battle or side")
        battles = [battle for battle in battles if battle.region == region]
    if realm:
        fighting = [battle for battle in battles if realm in battle.sides]
        battles = fighting or [battle for battle in battles if realm in _realms(battle)]
    if len(battles) > 1:
        raise Ambiguous(f"Say which battle: {listed((battle.region for battle in battles), 'or')}.")
    return battles[0], realm
