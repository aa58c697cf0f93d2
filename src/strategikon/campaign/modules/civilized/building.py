"""V8: improvements are placed at the start. If the scenario gives prices, they are also built and kept up."""

import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from itertools import groupby
from typing import Any

from strategikon.campaign.kit import Booked, Position, Posting, Turn, Weight
from strategikon.campaign.modules.civilized import cities
from strategikon.campaign.modules.civilized.cities import GOLD, IMPROVEMENTS, Settings
from strategikon.campaign.procedure import Answers, Procedure, WithSettings
from strategikon.campaign.rebuilding import Rebuilding, asks_for_nothing
from strategikon.campaign.tasks import Task, WinterTask
from strategikon.core.errors import Illegal, Unreadable
from strategikon.core.frozen import dataclass
from strategikon.core.names import fold
from strategikon.core.prompts import Choice, Command, Commands, Menu, Prompt
from strategikon.core.reading import after_verb, verb_of
from strategikon.core.words import counted, listed, quoted

Site = tuple[str, str]  # an improvement and its city
_IN_FULL = ("", "all", "it", "it all", "everything", "in full", "upkeep", "the upkeep", "all upkeep")


@dataclass(frozen=True)
class Improve(Command):
    TEXT = "{verb} {kind} in {city}"
    verb: str  # place, build or abandon
    kind: str
    city: str

    @property
    def site(self) -> Site:
        return self.kind, self.city


@dataclass(frozen=True, slots=True)
class Improved(Booked):
    RULE = "V8"
    DECISION = True
    realm: str | None
    sites: tuple[Site, ...]
    cost: int | None  # None for the improvements that the campaign starts with

    def words(self) -> str:
        if self.cost is None:
            return f"The improvements of {self.realm or 'the neutral cities'}: {in_words(self.sites)}."
        return f"{self.realm} built, for {self.cost} gold: {in_words(self.sites)}."


@dataclass(frozen=True, slots=True)
class UpkeepPaid(Booked):
    RULE = "V8"
    realm: str
    paid: int
    lost: tuple[Site, ...]

    @classmethod
    def weigh(cls, data: Mapping[str, Any]) -> Weight:
        return Weight.NOTABLE if data["lost"] else Weight.ROUTINE

    def words(self) -> str:
        lost = f" Unpaid, and so lost: {in_words(self.lost)}." if self.lost else ""
        return f"{self.realm} paid {self.paid} gold in upkeep.{lost}"


def in_words(sites: Iterable[Site]) -> str:
    by_city = groupby(sites, key=lambda site: site[1])
    return "; ".join(f"{listed(kind for kind, _ in some)} in {city}" for city, some in by_city)


def improve(
    turn: Turn, realm: str | None, sites: Sequence[Site], paid: Sequence[Posting] | None = None
) -> None:
    if sites:
        postings = (*(Posting(kind, city, 1) for kind, city in sites), *(paid or ()))
        cost = None if paid is None else -sum(posting.amount for posting in paid)
        turn.tell(Improved(postings, realm, tuple(sites), cost))


def _options(position: Position, realm: str, verb: str, kinds: Iterable[str], built: bool) -> list[Improve]:
    """The options in the capital come first."""
    standing = cities.improvements(position)
    return [
        Improve(verb, kind, city)
        for city in cities.capital_first(position, realm)
        for kind in IMPROVEMENTS
        if kind in kinds and (kind in standing.get(city, ())) == built
    ]


def _menus(options: Sequence[Improve], cost: Callable[[str], str], rules: Settings) -> tuple[Menu, ...]:
    """Make one menu for each city. `cost` says what a kind of improvement costs."""
    menus, effects = [], cities.effects(rules)
    for city, some in groupby(options, key=lambda each: each.city):
        choices = [
            Choice.of(c, f"{c.verb.title()} {c.kind}", f"{cost(c.kind)}; {effects[c.kind]}") for c in some
        ]
        menus.append(Menu(city, choices, 0, len(choices)))
    return tuple(menus)


def read_sites(text: str, position: Position) -> list[Site]:
    """Read each improvement and its city, as in "granary and temple in Rome, wall in Salona"."""
    sites: list[Site] = []
    waiting = ""
    for part in filter(fold, text.split(",")):
        city, rest = cities.split_off_city(part, position)
        if city is None and (shortened := re.fullmatch(r"(.*)\b(?:in|at) (.+)", rest)):
            city, rest = position.region_named(shortened[2]), shortened[1]
        waiting += " " + re.sub(r"\b(in|at)\b", "", rest)
        if city and (kinds := cities.improvements_named(waiting)):
            sites += [(kind, city) for kind in kinds]
            waiting = ""
    if waiting or not sites:
        raise Unreadable(f"Can't read {quoted(text)}. Name an improvement and its city: granary in CITY.")
    return sites


def _own_sites(position: Position, realm: str, line: str, built: bool) -> list[Site]:
    sites = read_sites(after_verb(line), position)
    for kind, city in sites:
        if position.owner(city) != realm:
            raise Illegal(f"{city} is not yours.", "V8")
        if built and not position.amount(kind, city):
            raise Illegal(f"{city} has no {kind}.", "V8")
        if not built and (position.amount(kind, city) or sites.count((kind, city)) > 1):
            raise Illegal(f"A city has only one {kind}, and that would be the second in {city}.", "V8")
    return sites


class Place(Procedure, WithSettings[Settings]):
    kind, rule, verbs = "improvements", "V8", ("place", "build")
    when = "when improvements are first placed"
    wait = "set-up"

    def ask(self, position: Position, task: Task) -> Sequence[Prompt]:
        prompts, effects = [], cities.effects(self.settings)
        for realm in position.playing():
            options = _options(position, realm.name, "place", IMPROVEMENTS, False)
            if count := min(self.settings.placed, len(options)):
                choices = [Choice.of(each, note=effects[each.kind], can_undo=True) for each in options]
                menus = (Menu("Improvements", choices, count, count),)
                question = f"Place {counted(count, 'improvement')} in your cities, all in one answer."
                step = position.step(task)
                prompts.append(self.form(step, realm.name, question, menus, options[:count], sealed=True))
        return prompts

    def orders_in(self, position: Position, task: Task, prompt: Prompt, line: str) -> list[Improve]:
        return [Improve("place", *site) for site in _own_sites(position, prompt.seat, line, False)]

    def run(self, turn: Turn, task: Task, answers: Answers[Improve]) -> None:
        for realm, placed in answers.items():
            options = _options(turn, realm, "place", IMPROVEMENTS, False)
            improve(turn, realm, [each.site for each in options if each in placed])


class Build(Rebuilding, WithSettings[Settings]):
    kind, rule, verbs = "build", "V8", ("build",)
    when = "in winter, after rebuilding, if the scenario prices an improvement that you can afford"

    def _cost(self, kind: str) -> str:
        upkeep = self.settings.upkeep.get(kind)
        return f"{self.settings.prices[kind]} gold" + (f", then {upkeep} a year" if upkeep else "")

    def _affordable(self, position: Position, realm: str) -> list[Improve]:
        kinds = [
            kind for kind, price in self.settings.prices.items() if price <= position.amount(GOLD, realm)
        ]
        return _options(position, realm, "build", kinds, False)

    def prompt(self, position: Position, step: str, realm: str) -> Prompt | None:
        menus = _menus(self._affordable(position, realm), self._cost, self.settings)
        question = f"You have {position.amount(GOLD, realm)} gold. Choose what to build, or build nothing."
        return self.form(step, realm, question, menus) if menus else None

    def orders_in(self, position: Position, task: WinterTask, prompt: Prompt, line: str) -> Commands:
        sites = [] if asks_for_nothing(line) else _own_sites(position, prompt.seat, line, False)
        commands = tuple(Improve("build", *site) for site in sites)
        self.check(position, prompt.seat, commands)
        return commands

    def check(self, position: Position, realm: str, commands: Commands) -> None:
        if unpriced := [each.kind for each in commands if each.kind not in self.settings.prices]:
            raise Illegal(
                f"No {unpriced[0]} can be built here: only {listed(self.settings.prices, 'or')}.", self.rule
            )
        cost, gold = sum(self.settings.prices[each.kind] for each in commands), position.amount(GOLD, realm)
        if cost > gold:
            raise Illegal(f"That costs {cost} gold, and you have {gold}.", self.rule)

    def carry_out(self, turn: Turn, realm: str, commands: Commands) -> bool:
        sites = [each.site for each in self._affordable(turn, realm) if each in commands]
        paid = [
            Posting(GOLD, realm, -self.settings.prices[kind], f"a new {kind} in {city}")
            for kind, city in sites
        ]
        improve(turn, realm, sites, paid)
        return True


class Upkeep(Rebuilding):
    kind, rule, verbs = "upkeep", "V8", ("abandon", "pay")
    when = "in winter, if the scenario charges upkeep"
    wait = "spare"

    def __init__(self, settings: Settings) -> None:
        self.settings = settings
        self.upkeep = {kind: gold for kind, gold in settings.upkeep.items() if gold}

    def _charged(self, position: Position, realm: str) -> list[Improve]:
        return _options(position, realm, "abandon", self.upkeep, True)

    def prompt(self, position: Position, step: str, realm: str) -> Prompt | None:
        if not (sites := self._charged(position, realm)):
            return None
        left = gold = position.amount(GOLD, realm)
        unpaid = []
        for each in sites:
            if self.upkeep[each.kind] <= left:
                left -= self.upkeep[each.kind]
            else:
                unpaid.append(each)
        due = sum(self.upkeep[each.kind] for each in sites)
        question = f"Upkeep comes to {due} gold, and you have {gold}. "
        question += "Abandon what you won't pay for." if unpaid else "Pay it all, or abandon some."
        menus = _menus(sites, lambda kind: f"{self.upkeep[kind]} gold a year", self.settings)
        return self.form(step, realm, question, menus, unpaid)

    def orders_in(self, position: Position, task: WinterTask, prompt: Prompt, line: str) -> list[Improve]:
        if verb_of(line) == "pay" and fold(after_verb(line)) not in _IN_FULL:
            raise Unreadable("To pay it all, write: pay. Otherwise name what you abandon.")
        if verb_of(line) == "pay" or asks_for_nothing(line):
            return []
        sites = _own_sites(position, prompt.seat, line, True)
        if free := [kind for kind, _ in sites if kind not in self.upkeep]:
            raise Illegal(f"A {free[0]} needs no upkeep, so it can't go unpaid.", self.rule)
        return [Improve("abandon", *site) for site in sites]

    def _bill(self, position: Position, realm: str, commands: Commands) -> list[Posting]:
        return [
            Posting(GOLD, realm, -self.upkeep[each.kind], f"upkeep of the {each.kind} in {each.city}")
            for each in self._charged(position, realm)
            if each not in commands
        ]

    def check(self, position: Position, realm: str, commands: Commands) -> None:
        due = -sum(posting.amount for posting in self._bill(position, realm, commands))
        if due > (gold := position.amount(GOLD, realm)):
            raise Illegal(f"That leaves {due} gold to pay, and you have {gold}. Abandon more.", self.rule)

    def carry_out(self, turn: Turn, realm: str, commands: Commands) -> bool:
        bill = self._bill(turn, realm, commands)
        lost = tuple(each.site for each in self._charged(turn, realm) if each in commands)
        gone = (Posting(kind, city, -turn.amount(kind, city)) for kind, city in lost)
        turn.tell(UpkeepPaid((*bill, *gone), realm, -sum(posting.amount for posting in bill), lost))
        return True
