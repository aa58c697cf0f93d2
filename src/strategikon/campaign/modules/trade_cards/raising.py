"""T2: a card raises an element or a ship. Mercenaries serve for a year, and never enter the reserve.

An army is only a list of types, so when it loses a type that it has hired, the hired element is the one lost.
"""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import NamedTuple

from strategikon.battle.results import read_elements
from strategikon.battle.troops import in_order, written
from strategikon.campaign.kit import Booked, Position, Posting
from strategikon.campaign.modules.ships import HIRED_SHIPS, SHIPS
from strategikon.campaign.modules.trade_cards.bank import CARDS
from strategikon.campaign.modules.values import (
    ARMY_VALUE,
    NAVY_VALUE,
    Values,
    fielded_elements,
    most_elements,
    value_of,
)
from strategikon.campaign.position import HouseRules
from strategikon.campaign.procedure import Answers, Procedure
from strategikon.campaign.rebuilding import Rebuilding, asks_for_nothing, bar_in, enlist, troop_types
from strategikon.campaign.state import Army
from strategikon.campaign.steps.moves import armies_on_move, mover
from strategikon.campaign.tasks import PlainTask, Task
from strategikon.campaign.turn import Turn, without
from strategikon.core.errors import Illegal, Unreadable
from strategikon.core.frozen import dataclass
from strategikon.core.patterns import regex
from strategikon.core.prompts import Answer, Choice, Command, Commands, Menu, Prompt
from strategikon.core.reading import after_verb, lines_of
from strategikon.core.words import counted, listed

_SHIP = "ship"
_SHIPS_NAMED = regex(r"(?i)(?:\band\s+)?(?:\b([0-9]{1,3})\s*x?\s*|\ba\s+|\b)ships?\b(?:\s+and\b)?")
_MOST_AT_ONCE = 50
# Notes of the types hired, and of the reserve as it was last seen, which shows what has just been lost.
MERCENARIES, RESERVE_SEEN = "mercenaries", "reserve seen"


@dataclass(frozen=True, slots=True)
class MercenariesGone(Booked):
    RULE = "T2"
    realm: str
    left: tuple[str, ...]
    ships: int
    fallen: bool
    joined: tuple[str, ...] = ()

    def words(self) -> str:
        if self.fallen:
            return f"The losses of {self.realm} included the hired {written(self.left)}, gone for good."
        return f"The mercenaries of {self.realm} dispersed: {_in_words(self.left, self.ships)}."


def _in_words(troops: Sequence[str], ships: int) -> str:
    return listed([written(troops) if troops else "", counted(ships, _SHIP) if ships else ""])


def mercenaries_of(position: Position, realm: str) -> list[str]:
    return position.note(MERCENARIES, realm).split()


def note_mercenaries(turn: Turn, realm: str, troops: Iterable[str]) -> None:
    hired = " ".join(in_order(troops))
    turn.write(MERCENARIES, realm, hired)
    turn.write(RESERVE_SEEN, realm, " ".join(turn.realm(realm).reserve) if hired else "")


def _split(troops: Iterable[str], pool: Iterable[str]) -> tuple[list[str], list[str]]:
    """The elements that each have a match of their own in a pool, and the others."""
    left, matched, others = list(pool), [], []
    for troop in troops:
        if troop in left:
            left.remove(troop)
            matched.append(troop)
        else:
            others.append(troop)
    return matched, others


def remove_lost_mercenaries(turn: Turn) -> None:
    """Called after every event, because elements are lost in many ways, and a club's module may add more."""
    for realm in turn.state.notes.get(MERCENARIES, ()):
        hired, reserve = mercenaries_of(turn, realm), turn.realm(realm).reserve
        seen = tuple(turn.note(RESERVE_SEEN, realm).split())
        fallen, standing = _split(hired, _split(reserve, seen)[1]) if reserve != seen else ([], hired)
        if fallen:
            turn.change_realm(realm, reserve=without(reserve, fallen))
        serving = _split(standing, fielded_elements(turn, realm))[0]
        if serving != hired or reserve != seen:
            note_mercenaries(turn, realm, serving)
        if fallen:
            turn.tell(MercenariesGone((), realm, in_order(fallen), 0, fallen=True))


class Disperse(Procedure):
    """Mercenaries leave before the winter's raising, so those hired in winter serve all the next year."""

    kind = "disperse"

    def run(self, turn: Turn, task: Task, answers: Answers) -> None:
        for name, realm in turn.state.realms.items():
            hired, ships = mercenaries_of(turn, name), turn.amount(HIRED_SHIPS, name)
            if not hired and not ships:
                continue
            leaving = Counter(hired)
            for army in realm.armies:
                leaving -= Counter(turn.take_out(army.name, (leaving & Counter(army.troops)).elements()))
            for army in realm.armies:  # a hired general goes only if no other element of its type can
                if army.general and leaving[army.general]:
                    leaving -= Counter(turn.take_out(army.name, (), general=True))
            note_mercenaries(turn, name, ())
            postings = (Posting(HIRED_SHIPS, name, -ships, "dispersed at the year's end"),) if ships else ()
            turn.tell(MercenariesGone(postings, name, tuple(hired), ships, fallen=False))


@dataclass(frozen=True)
class SpendCard(Command):
    TEXT = "raise {what}"
    what: str = _SHIP  # or a troop type


@dataclass(frozen=True, slots=True)
class Raised(Booked):
    RULE = "T2"
    DECISION = True
    realm: str
    region: str
    own: tuple[str, ...]
    mercenaries: tuple[str, ...]
    ships: int
    hired_ships: int
    joined: tuple[str, ...]  # those that were not in the reserve
    left: tuple[str, ...] = ()

    def words(self) -> str:
        own, hired = _in_words(self.own, self.ships), _in_words(self.mercenaries, self.hired_ships)
        done = [f"raised {own}" if own else "", f"hired {hired} as mercenaries" if hired else ""]
        cards = len(self.own + self.mercenaries) + self.ships + self.hired_ships
        return f"For {counted(cards, 'trade card')}, {self.realm} {listed(done)} in {self.region}."


class Means(NamedTuple):
    """What a realm's cards can raise right now."""

    held: int  # cards
    cards: int  # that it can spend at once
    room: int  # for elements
    own_room: int  # for elements that are not mercenaries
    own_ships: int
    reserve: tuple[str, ...]
    types: tuple[str, ...]  # in its army lists

    def sort(self, troops: Sequence[str], house: HouseRules) -> tuple[list[str], list[str], list[str]]:
        """Split elements into those from the reserve, the realm's new ones, and mercenaries."""
        restored = house.dearest_first(_split(troops, self.reserve)[0])[: self.own_room]
        others = house.dearest_first(without(troops, restored))
        own = self.own_room - len(restored)
        if own and others and len(restored) < len(self.reserve):
            raise Illegal(f"Your reserve must be raised first: {written(self.reserve)}.", "T2")
        if foreign := [troop for troop in others if troop not in self.types]:
            raise Illegal(f"Your army list has no {foreign[0]}, but only {listed(self.types)}.", "T2")
        return restored, others[:own], others[own:]

    def choices(self) -> tuple[Choice, ...]:
        most = min(self.cards, self.room)
        restored = min(self.own_room, len(self.reserve), most)
        beyond = "new" if self.own_room > restored else "a mercenary"
        if restored:
            beyond += ", after the reserve"
        choices = []
        for troop in in_order({*self.reserve, *self.types}):
            from_reserve = min(self.reserve.count(troop), restored)
            if times := from_reserve + (most - restored if troop in self.types else 0):
                choices.append(_choice(troop, troop, "from the reserve" if from_reserve else beyond, times))
        return *choices, _choice(_SHIP, "Ship", "your own" if self.own_ships else "hired", self.cards)


@lru_cache(maxsize=256)
def _choice(what: str, label: str, note: str, times: int) -> Choice:
    return Choice.of(SpendCard(what), label, note, times=times)


@lru_cache(maxsize=64)
def _prompt(step: str, realm: str, kind: str, least: int, region: str, means: Means) -> Prompt:
    room = {"element": min(means.own_room, means.room), _SHIP: means.own_ships}
    own = listed([counted(number, what) for what, number in room.items() if number])
    question = (
        f"You have {counted(means.held, 'trade card')}. A card raises an element or a ship in {region}. "
        f"{f'Any beyond {own}' if own else 'All'} would be mercenaries, who serve for one year."
        f"{'' if least else ' Choose what to raise, or raise nothing.'}"
    )
    menus = (Menu("Raise", means.choices(), least, means.cards),)
    return Prompt(step, realm, kind, question, "T2", menus, verbs=Raise.verbs)


class Depot:
    """Where a realm's cards would raise right now."""

    def __init__(self, position: Position, realm: str) -> None:
        self.position, self.realm = position, position.realm(realm)
        self.army = self._raising_army()
        self.region = self.army.region or self.realm.capital
        self.held = position.amount(CARDS, realm)

    def _raising_army(self) -> Army:
        """Of several armies, the weakest that has yet to move and stands where cards can raise."""
        if len(self.realm.armies) == 1:
            return self.realm.first_army
        moving = [army for army in armies_on_move(self.position) if army.realm == self.realm.name]
        armies = moving or self.realm.armies
        return min(armies, key=lambda a: (self._bar_in(a.region or self.realm.capital) is not None, a.size))

    def _bar_in(self, region: str) -> Illegal | None:
        if self.position.owner(region) != self.realm.name or region in self.position.state.sieges:
            return Illegal(f"Cards would raise in {region}, which must be your own and not besieged.", "T2")
        return None if self.position.house.raises(self.position, region) else bar_in(self.position, [region])

    def bar(self) -> Illegal | None:
        return self._bar_in(self.region) if self.held else Illegal("You have no trade cards.", "T2")

    def means(self) -> Means:
        position, realm = self.position, self.realm.name
        fielded = len(fielded_elements(position, realm))
        room = most_elements(position, realm) - fielded
        if position.state.season != "winter":
            lent = fielded - len(self.realm.elements) if position.state.battles else 0
            room = min(room, position.settings.largest_army - self.army.size - lent)
        # Values.room counts mercenaries, who take none of the army value. Any other module's limit holds.
        own_room = value_of(position, realm, ARMY_VALUE) - fielded + len(mercenaries_of(position, realm))
        for module in position.house.modules:
            if not isinstance(module, Values) and (limit := module.room(position, realm)) is not None:
                own_room = min(own_room, limit)
        ships = value_of(position, realm, NAVY_VALUE) - position.amount(SHIPS, realm)
        cards, types = min(self.held, _MOST_AT_ONCE), troop_types(position.world, realm)
        return Means(
            self.held, cards, max(0, room), max(0, own_room), max(0, ships), self.realm.reserve, types
        )

    def prompt(self, step: str, kind: str, least: int) -> Prompt:
        return _prompt(step, self.realm.name, kind, least, self.region, self.means())

    def read(self, prompt: Prompt, text: str) -> Commands:
        if bar := self.bar():
            raise bar
        offered, raised = prompt.offered(), list[str]()
        for line in lines_of(text):
            raised += [offered[line].what] if line in offered else self._named(line)
        if not raised:
            return ()
        means, troops = self.means(), in_order([each for each in raised if each != _SHIP])
        if len(raised) > means.cards:
            cost = counted(len(raised), "trade card")
            raise Illegal(f"That takes {cost}, and you can spend {means.cards}.", "T2")
        if len(troops) > means.room:
            largest = counted(self.position.settings.largest_army, "element")
            raise Illegal(f"An army never exceeds {largest}.", "D1")
        means.sort(troops, self.position.house)
        return tuple(map(SpendCard, (*troops, *[_SHIP] * raised.count(_SHIP))))

    def _named(self, line: str) -> list[str]:
        if asks_for_nothing(line):
            return []
        text, table = after_verb(line), self.position.world.combat_table
        ships = sum(int(count or 1) for count in _SHIPS_NAMED.findall(text))
        named = read_elements(re.sub(r"(?i)\bmercenar(y|ies)\b", "", _SHIPS_NAMED.sub(",", text)), table)
        named = named.among(
            table.types, (*self.realm.reserve, *troop_types(self.position.world, self.realm.name))
        )
        if named.camp or named.city or named.general or not (named.troops or ships):
            raise Unreadable("Name elements or ships, such as: raise 2 Sp, 1 ship.")
        return [*named.troops, *[_SHIP] * ships]


def _raise(turn: Turn, realm: str, commands: tuple[SpendCard, ...]) -> None:
    depot, raised = Depot(turn, realm), [each.what for each in commands]
    means = depot.means()
    restored, new, hired = means.sort([each for each in raised if each != _SHIP], turn.house)
    ships = min(raised.count(_SHIP), means.own_ships)
    hired_ships = raised.count(_SHIP) - ships
    turn.change_realm(realm, reserve=without(depot.realm.reserve, restored))
    if turn.state.season == "winter":
        enlist(turn, realm, [*restored, *new, *hired])
    else:
        turn.to_army(depot.army.name, [*restored, *new, *hired])
    note_mercenaries(turn, realm, [*mercenaries_of(turn, realm), *hired])
    posted = (
        Posting(CARDS, realm, -len(raised)),
        Posting(SHIPS, realm, ships, "raised by trade cards"),
        Posting(HIRED_SHIPS, realm, hired_ships, "hired for trade cards"),
    )
    postings, own = tuple(each for each in posted if each.amount), in_order([*restored, *new])
    joined = in_order([*new, *hired])
    turn.tell(Raised(postings, realm, depot.region, own, in_order(hired), ships, hired_ships, joined))


class Raise(Procedure[PlainTask]):
    """Cards can be spent on a realm's move, before its army acts."""

    kind, rule, verbs = "raise", "T2", ("raise", "hire")
    wait = "move"
    when = (
        "with a trade card, on your move or after the winter's rebuilding, "
        "where your army stands in a region of yours that is not besieged, blighted or in disorder"
    )

    def ask(self, position: Position, task: PlainTask) -> Sequence[Prompt]:
        if not position.amount(CARDS, task.realm) or mover(position) != task.realm:
            return ()
        depot = Depot(position, task.realm)
        return () if depot.bar() else [depot.prompt(position.step(task), self.kind, least=1)]

    def read(self, position: Position, task: Task, prompt: Prompt, text: str, earlier: Answer) -> Commands:
        if answer := Depot(position, prompt.seat).read(prompt, text):
            return answer
        raise Unreadable("To raise nothing, just give your move.")

    def run(self, turn: Turn, task: PlainTask, answers: Answers) -> None:
        _raise(turn, task.realm, answers[task.realm])


class RaiseInWinter(Rebuilding):
    kind, rule, verbs, when = "cards", "T2", Raise.verbs, Raise.when

    def bar(self, position: Position, realm: str) -> Illegal | None:
        return Depot(position, realm).bar()

    def prompt(self, position: Position, step: str, realm: str) -> Prompt | None:
        if not position.amount(CARDS, realm):
            return None
        depot = Depot(position, realm)
        return None if depot.bar() else depot.prompt(step, self.kind, least=0)

    def read(self, position: Position, task: Task, prompt: Prompt, text: str, earlier: Answer) -> Commands:
        return Depot(position, prompt.seat).read(prompt, text)

    def carry_out(self, turn: Turn, realm: str, commands: tuple[SpendCard, ...]) -> bool:
        if commands:
            _raise(turn, realm, commands)
        return True
