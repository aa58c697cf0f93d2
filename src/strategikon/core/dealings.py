"""A game's open pacts, and how each seat has behaved. These functions are pure, as the rules are."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import field, replace
from typing import Any, Final, Self

from strategikon.core.errors import Mistake
from strategikon.core.events import Event, unfogged
from strategikon.core.frozen import dataclass
from strategikon.core.pacts import PEACEFUL, Finding, Pact, PactNews, PactRules, Played, Terms
from strategikon.core.prompts import UMPIRE
from strategikon.core.stored_fields import FailFastTuple
from strategikon.core.visibility import may_see
from strategikon.core.words import seat_name

MOST_PACTS: Final = 12  # suggested or agreed, between two seats
_HELP_REMEMBERED = 4  # turns


@dataclass(frozen=True, slots=True)
class Conduct:
    """How one seat has behaved toward another. Only those two know it."""

    kept: int = 0  # turns in which it kept a pact
    broken: int = 0
    broke_in: int = 0  # the last turn in which it broke one
    favours: int = 0  # promises to support or carry that it kept
    refused_in: int | None = None  # the last turn in which it refused or ignored peace or an alliance


_UNKNOWN: Final = Conduct()


@dataclass(frozen=True, slots=True)
class Dealings:
    pacts: FailFastTuple[Pact] = ()  # suggested or agreed
    conduct: Mapping[str, Mapping[str, Conduct]] = field(default_factory=dict)  # by seat, then toward whom
    numbers: Mapping[str, int] = field(default_factory=dict)  # the last pact's, for each pair of seats
    talked: bool = False  # the bots have made this turn's suggestions
    # Everyone may know the rest.
    turn: int = 0
    still: int = 0  # turns since the board last changed
    helped: FailFastTuple[tuple[str, str, int]] = ()  # two seats, and the turn when one last helped the other

    def between(self, seat: str, other: str) -> list[Pact]:
        return [pact for pact in self.pacts if pact.parties in ((seat, other), (other, seat))]

    def agreed_by(self, seat: str) -> list[Pact]:
        return [pact for pact in self.pacts if pact.agreed and seat in pact.parties]

    def conduct_of(self, seat: str, toward: str) -> Conduct:
        return self.conduct.get(seat, {}).get(toward, _UNKNOWN)

    def seen_by(self, seat: str | None) -> "Dealings":
        if seat == UMPIRE or not self.numbers:
            return self
        conduct = {
            one: records if one == seat else {seat: records[seat]}
            for one, records in self.conduct.items()
            if seat and (one == seat or seat in records)
        }
        pacts = tuple(pact for pact in self.pacts if seat in pact.parties)
        return Dealings(pacts, conduct, turn=self.turn, still=self.still, helped=self.helped)

    def renamed(self, names: Mapping[str, str]) -> Self:
        def now(seat: str) -> str:
            return names.get(seat, seat)

        return replace(
            self,
            pacts=tuple(pact.renamed(names) for pact in self.pacts),
            conduct={now(one): {now(s): c for s, c in own.items()} for one, own in self.conduct.items()},
            numbers={"\n".join(sorted(map(now, pair.split("\n")))): n for pair, n in self.numbers.items()},
            helped=tuple((min(now(a), now(b)), max(now(a), now(b)), at) for a, b, at in self.helped),
        )

    def without(self, *gone: Pact) -> Self:
        return replace(self, pacts=tuple(pact for pact in self.pacts if pact not in gone))

    def changing(self, old: Pact, new: Pact) -> Self:
        return replace(self, pacts=tuple(new if pact == old else pact for pact in self.pacts))

    def noting(self, seat: str, toward: str, **changes: int) -> Self:
        records = {**self.conduct.get(seat, {}), toward: replace(self.conduct_of(seat, toward), **changes)}
        return replace(self, conduct={**self.conduct, seat: records})


NO_DEALINGS: Final = Dealings()
Change = tuple[Dealings, list[PactNews]]


def suggest(
    dealings: Dealings, rules: PactRules[Any], by: str, to: str, terms: Terms, why: str = ""
) -> Change:
    existing = dealings.between(by, to)
    if any(pact.terms == terms and not pact.agreed for pact in existing):
        raise Mistake("That pact has been suggested already, and waits for an answer.")
    if terms.helper and any(pact.terms == terms for pact in existing):
        raise Mistake("That pact is agreed already.")
    if len(existing) >= MOST_PACTS:
        raise Mistake(f"Two seats can have at most {MOST_PACTS} pacts, suggested or agreed.")
    pair = "\n".join(sorted((by, to)))
    number = dealings.numbers.get(pair, 0) + 1
    pact = Pact(number, by, to, terms, rules.words(terms), rules.turns(terms), period=rules.period)
    changed = replace(
        dealings, pacts=(*dealings.pacts, pact), numbers={**dealings.numbers, pair: pact.number}
    )
    return changed, [PactNews(pact, "suggested", why)]


def agree(dealings: Dealings, pact: Pact, why: str = "") -> Change:
    """It renews a pact with the same terms. An alliance also takes the place of a peace."""
    agreed = replace(pact, agreed=True)
    replaced = (pact.terms, Terms("peace") if pact.terms.kind == "alliance" else None)
    old = (each for each in dealings.between(*pact.parties) if each.agreed and each.terms in replaced)
    return dealings.without(*old).changing(pact, agreed), [PactNews(agreed, "agreed", why)]


def refuse(dealings: Dealings, pact: Pact, why: str = "") -> Change:
    return _not_agreed(dealings, pact), [PactNews(pact, "refused", why)]


def withdraw(dealings: Dealings, pact: Pact) -> Change:
    return dealings.without(pact), [PactNews(pact, "withdrawn")]


def _not_agreed(dealings: Dealings, pact: Pact) -> Dealings:
    if pact.terms.kind in PEACEFUL:
        dealings = dealings.noting(pact.to, pact.by, refused_in=dealings.turn)
    return dealings.without(pact)


def forget_seat(dealings: Dealings, seat: str) -> Change:
    """A new player has none of the last one's promises, debts or grudges."""
    gone = [pact for pact in dealings.pacts if seat in pact.parties]
    conduct = {
        one: {other: record for other, record in records.items() if other != seat}
        for one, records in dealings.conduct.items()
        if one != seat
    }
    why = f"The seat of {seat_name(seat)} has changed hands."
    return replace(dealings.without(*gone), conduct=conduct), [PactNews(p, "ended", why) for p in gone]


def rewind(now: Dealings, then: Dealings) -> Change:
    """Go back to earlier dealings. No number is used twice, so an old message never names a new pact."""
    old, new = ({(p.parties, p.number, p.agreed): p for p in each.pacts} for each in (then, now))
    news = [PactNews(p, "ended", "Play went back to before it.") for key, p in new.items() if key not in old]
    for key, pact in old.items():
        if key not in new:
            how = "it stands again" if pact.agreed else "it waits for an answer again"
            news.append(PactNews(pact, "restored", f"Play went back, so {how}."))
    return replace(then, numbers=now.numbers), news


def after_step(dealings: Dealings, rules: PactRules[Any], played: Played[Any], *, finished: bool) -> Change:
    """Judge every agreed pact. A breach is told at once, and good faith at the end of the turn."""
    turn_over = finished or rules.ends_turn(played)
    news: list[PactNews] = []
    if dealings.pacts:
        dealings, news = _judged(dealings, rules, played, turn_over, finished)
    if turn_over:
        turn = dealings.turn + 1
        last_help = {(one, other): at for one, other, at in dealings.helped if turn - at < _HELP_REMEMBERED}
        last_help |= {(min(pair), max(pair)): turn for pair in rules.helpers(played)}
        helped = tuple((*pair, at) for pair, at in last_help.items())
        dealings = replace(dealings, talked=False, turn=turn, still=dealings.still + 1, helped=helped)
    if dealings.still and rules.board_changed(played):
        dealings = replace(dealings, still=0)
    return dealings, news


def _judged(
    dealings: Dealings, rules: PactRules[Any], played: Played[Any], turn_over: bool, finished: bool
) -> Change:
    news: list[PactNews] = []
    findings = {}
    for pact in (pact for pact in dealings.pacts if pact.agreed):
        known = replace(played, events=[*_seen_by_both(played.events, pact), *rules.also_known(pact, played)])
        agreed = [each for each in dealings.between(*pact.parties) if each.agreed]
        findings[pact] = rules.judge(pact, known, agreed)
    dealings = _after_breaches(dealings, findings, news)
    for pact in (pact for pact in dealings.pacts if pact.agreed):
        dealings = _after_good_faith(dealings, pact, findings[pact], turn_over, finished, news)
    for pact in (pact for pact in dealings.pacts if not pact.agreed):
        why = "It was not answered before the turn ended." if turn_over else rules.why_too_late(pact, played)
        if why:
            dealings = _not_agreed(dealings, pact)
            news.append(PactNews(pact, "lapsed", why))
    return dealings, news


def _seen_by_both(events: Sequence[Event], pact: Pact) -> Iterator[Event]:
    for event in events:
        if event.audience is None:
            yield event
            continue
        versions = (event, *event.for_others())
        shared = (each for each in versions if all(may_see(seat, each.audience) for seat in pact.parties))
        if seen := next(shared, None):
            yield unfogged(seen)


def _after_breaches(dealings: Dealings, findings: Mapping[Pact, Finding], news: list[PactNews]) -> Dealings:
    """A breach ends every pact of the two parties. It counts once, however many pacts it broke."""
    broken = {pact: finding.broken for pact, finding in findings.items() if finding.broken}
    for pact, breaches in broken.items():
        news.append(PactNews(pact, "broken", " ".join(breaches.values()), tuple(breaches)))
    dealings = dealings.without(*broken) if broken else dealings
    for seat, other in dict.fromkeys((seat, pact.other(seat)) for pact in broken for seat in broken[pact]):
        count = dealings.conduct_of(seat, other).broken + 1
        rest = dealings.between(seat, other)
        dealings = dealings.without(*rest).noting(seat, other, broken=count, broke_in=dealings.turn)
        news += (PactNews(p, "ended" if p.agreed else "lapsed", "Another pact was broken.") for p in rest)
    return dealings


def _after_good_faith(
    dealings: Dealings, pact: Pact, finding: Finding, turn_over: bool, finished: bool, news: list[PactNews]
) -> Dealings:
    if finding.void:
        news.append(PactNews(pact, "ended", finding.void))
        return dealings.without(pact)
    if not (turn_over or finding.done):
        return dealings
    now = replace(pact, turns=0 if finding.done or finished else pact.turns - 1)
    now = replace(now, at=finding.at, waiting=finding.waiting)
    news.append(PactNews(now, "kept", finding.doubt))
    for seat in pact.parties:
        record = dealings.conduct_of(seat, pact.other(seat))
        favours = record.favours + 1 if seat == pact.terms.helper and not now.turns else record.favours
        dealings = dealings.noting(seat, pact.other(seat), kept=record.kept + 1, favours=favours)
    return dealings.changing(pact, now) if now.turns else dealings.without(pact)
