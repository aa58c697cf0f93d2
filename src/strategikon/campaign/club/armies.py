"""G4: armies exchange elements, divide and merge, and share out what the winter rebuilds."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import count, permutations

from strategikon.battle.troops import in_order, written
from strategikon.campaign.army_orders import army_verbs, split_army
from strategikon.campaign.module import Module, NoSettings, YearStep
from strategikon.campaign.parsing import any_of, lowered, picked
from strategikon.campaign.position import Position
from strategikon.campaign.procedure import Answers, AnyProcedure, Procedure
from strategikon.campaign.state import Army, Realm
from strategikon.campaign.steps.moves import armies_on_move
from strategikon.campaign.tasks import MovesTask, PlainTask, Task, WaitTask
from strategikon.campaign.turn import Turn, trial_of, without
from strategikon.campaign.world import World
from strategikon.campaign.written.orders import to_order
from strategikon.core.errors import Ambiguous, Illegal, Unreadable
from strategikon.core.events import News, Weight
from strategikon.core.frozen import dataclass
from strategikon.core.names import find, fold, usable_name
from strategikon.core.prompts import Answer, Choice, Command, Commands, Menu, Prompt
from strategikon.core.reading import after_verb, lines_of, verb_of
from strategikon.core.words import counted

_FEWEST_TO_FORM = 4


@dataclass(frozen=True)
class Transfer(Command):
    TEXT = "transfer {troop} from {source} to {target}"
    troop: str
    source: str
    target: str


class Detach(Transfer):
    TEXT = "detach {troop} from {source} as {target}"


@dataclass(frozen=True)
class Merge(Command):
    TEXT = "merge {source} into {target}"
    source: str
    target: str


@dataclass(frozen=True, slots=True)
class ElementsTransferred(News):
    RULE = "G4"
    DECISION = True
    realm: str
    source: str
    army: str
    troops: tuple[str, ...]

    def words(self) -> str:
        return f"{self.realm} moved {written(self.troops)} from {self.source} to {self.army}."


@dataclass(frozen=True, slots=True)
class ArmyDetached(ElementsTransferred):
    WEIGHT = Weight.NOTABLE
    general: str

    def words(self) -> str:
        elements = written(self.troops, self.general)
        return f"{self.realm} detached {elements} from {self.source}, as the new army {self.army}."


@dataclass(frozen=True, slots=True)
class ArmiesMerged(ElementsTransferred):
    WEIGHT = Weight.NOTABLE

    def words(self) -> str:
        return f"{self.realm} merged the army {self.source} into {self.army}."


def free_armies(position: Position, realm: str) -> list[Army]:
    """Those that have yet to move on this move of the realm, and have no part in a battle."""
    away = {loan.army for battle in position.state.battles.values() for loan in battle.loans}
    writing = (position.state.tasks or position.state.plan)[:1] == (WaitTask("orders"),)
    moving = to_order(position, realm) if writing else armies_on_move(position)
    free = (army for army in moving if army.name not in away and not position.is_locked(army))
    return [army for army in free if army.realm == realm and army.region]


def _names_in_use(position: Position) -> list[str]:
    return [
        *position.hidden_names,
        *position.state.realms,
        *position.world.invaders,
        *(army.name for army in position.state.armies),
    ]


def new_army_name(position: Position, realm: Realm) -> str:
    taken = set(map(fold, _names_in_use(position)))
    return next(name for n in count(2) if fold(name := f"{realm.name[:30]} army {n}") not in taken)


class Regroup(Procedure[PlainTask]):
    kind, rule, verbs = "regroup", "G4", ("transfer", "exchange", "detach", "merge")
    when = "on your move, with armies that are in one region and have yet to move"

    def ask(self, position: Position, task: PlainTask) -> Sequence[Prompt]:
        realm, armies = position.realm(task.realm), free_armies(position, task.realm)
        pairs = [(one, other) for one, other in permutations(armies, 2) if one.region == other.region]
        menus = [
            _elements(f"From {one.name} to {other.name}", one, Transfer, other.name) for one, other in pairs
        ]
        if len(realm.armies) < position.settings.most_armies:
            name = new_army_name(position, realm) if armies else ""
            menus += [_elements(f"A new army, from {army.name}", army, Detach, name) for army in armies]
        if position.settings.most_armies > 1:
            fitting = [(a, b) for a, b in pairs if a.size + b.size <= position.largest_army(realm.name)]
            merges = [
                Choice.of(Merge(a.name, b.name), note=f"{a.size + b.size} elements") for a, b in fitting
            ]
            menus.append(Menu("Merge", merges, 0, 1))
        menus = [menu for menu in menus if menu.choices]
        question = "Regroup your armies before they move."
        return [self.form(position.step(task), realm.name, question, menus)] if menus else []

    def read(
        self, position: Position, task: PlainTask, prompt: Prompt, text: str, earlier: Answer
    ) -> Commands:
        offered = prompt.offered()
        commands: list[Transfer | Merge] = []
        for line in lines_of(text):
            commands += [offered[line]] if line in offered else self._orders(position, task.realm, line)
        if not commands:
            raise Unreadable("Name some elements to transfer or detach, or two armies to merge.")
        _regroup(trial_of(position), task.realm, commands)
        return tuple(commands)

    def _orders(self, position: Position, name: str, line: str) -> Sequence[Transfer | Merge]:
        realm, verb, text, new = position.realm(name), verb_of(line), after_verb(line), ""
        if verb == "detach" and (called := re.fullmatch(r"(?i)(.*?)\bas\s+(.+)", text)):
            text, new = called.groups()
        names = {fold(army.name): army.name for army in realm.armies}
        pattern = rf"(?:\b(from|to|into|with|and) )?({any_of(names)})"
        named = [(word, names[fold(army)]) for word, army in re.findall(pattern, lowered(text))]
        source = next((army for word, army in named if word in ("from", "")), "")
        target = next((army for word, army in named if army != source), "")
        if verb == "merge":
            if not (source and target):
                raise Unreadable("Name both armies, such as: merge West into East.")
            return [Merge(source, target)]
        source = source or _only([a.name for a in free_armies(position, name) if a.name != target], "from")
        pool = position.army(source).troops
        troops = picked(
            position, re.sub(pattern, " ", lowered(text)), pool, f"{source}, but for its general,", "G4"
        )
        if verb == "detach":
            new = usable_name(new, _names_in_use(position)) if new else new_army_name(position, realm)
            return [Detach(troop, source, new) for troop in troops]
        beside = [
            a.name for a in realm.armies if a.region == position.army(source).region and a.name != source
        ]
        return [Transfer(troop, source, target or _only(beside, "to")) for troop in troops]

    def run(self, turn: Turn, task: PlainTask, answers: Answers[Transfer | Merge]) -> None:
        _regroup(turn, task.realm, answers[task.realm])


def _only(armies: Sequence[str], word: str) -> str:
    if len(armies) != 1:
        raise Ambiguous(f'Say which army the elements go {word}: add "{word}" and its name.')
    return armies[0]


def _elements(title: str, army: Army, command: type[Transfer], target: str) -> Menu:
    choices = [
        Choice.of(command(troop, army.name, target), troop, f"it has {times}", times=times)
        for troop, times in Counter(army.troops).items()
    ]
    return Menu(title, choices, 0, len(army.troops))


def _regroup(turn: Turn, realm: str, commands: Sequence[Transfer | Merge]) -> None:
    """Carry the orders out, or raise Illegal. Sizes are checked last, so that full armies can exchange."""
    before = {army.name: army.size for army in turn.realm(realm).armies}
    groups: dict[tuple[type, str, str], list[str]] = {}
    for each in commands:
        troops = groups.setdefault((type(each), each.source, each.target), [])
        troops += [each.troop] if isinstance(each, Transfer) else []
    for (kind, source, target), troops in groups.items():
        free = {army.name: army for army in free_armies(turn, realm)}
        for name in (source,) if kind is Detach else (source, target):
            if name not in free:
                raise Illegal(f"{name} can't regroup: it has moved, or is not free to.", "G4")
        if kind is not Detach and free[source].region != free[target].region:
            raise Illegal(f"{source} and {target} are not in one region.", "G4")
        if Counter(troops) - Counter(free[source].troops):
            raise Illegal(f"{source} has only {written(free[source].troops)}, beside its general.", "G4")
        if kind is Merge:
            _merge(turn, free[source], free[target])
        elif kind is Detach:
            _detach(turn, free[source], target, troops)
        else:
            turn.to_army(target, turn.take_out(source, troops))
            turn.tell(ElementsTransferred(realm, source, target, in_order(troops)))
    largest = turn.largest_army(realm)
    for army in turn.realm(realm).armies:
        if army.size > max(largest, before.get(army.name, 0)):
            raise Illegal(
                f"No army may pass {largest} elements, and {army.name} would have {army.size}.", "G4"
            )


def _detach(turn: Turn, source: Army, name: str, troops: Sequence[str]) -> None:
    most = turn.settings.most_armies
    if fold(name) in map(fold, _names_in_use(turn)):
        raise Illegal("A new army is detached from one army. Transfer more elements to it afterwards.", "G4")
    if len(turn.realm(source.realm).armies) >= most:
        raise Illegal(f"A realm can detach only until it has {counted(most, 'army', 'armies')}.", "G4")
    general, *others = turn.house.dearest_first(turn.take_out(source.name, troops))
    army = Army(name, source.realm, source.region, general, in_order(others), lent=source.lent)
    turn.change_realm(source.realm, armies=(*turn.realm(source.realm).armies, army))
    turn.change(plan=tuple(_moving_with(task, source.name, name) for task in turn.state.plan))
    turn.tell(ArmyDetached(source.realm, source.name, name, army.troops, general))


def _moving_with(task: Task, source: str, new: str) -> Task:
    if not isinstance(task, MovesTask):
        return task
    return MovesTask(
        tuple(each for name in task.waiting for each in ((name, new) if name == source else (name,)))
    )


def _merge(turn: Turn, source: Army, target: Army) -> None:
    if turn.settings.most_armies == 1:
        raise Illegal("Armies can't merge in this campaign, since none can be detached again.", "G4")
    turn.to_army(target.name, source.elements)
    turn.change_army(target.name, lent=source.lent or target.lent)
    turn.pass_duties(source.name, target.name)
    # The merged army takes the earlier place of the two, since the ruler leads the first.
    names = dict.fromkeys(
        target.name if a.name == source.name else a.name for a in turn.realm(source.realm).armies
    )
    turn.change_realm(source.realm, armies=tuple(map(turn.army, names)))
    turn.tell(ArmiesMerged(source.realm, source.name, target.name, in_order(source.elements)))


@dataclass(frozen=True)
class Assign(Command):
    TEXT = "assign {troop} to {army}"
    troop: str
    army: str


@dataclass(frozen=True, slots=True)
class RecruitsAssigned(News):
    RULE = "G4"
    WEIGHT = Weight.ROUTINE
    DECISION = True
    realm: str
    army: str
    troops: tuple[str, ...]
    size: int

    def words(self) -> str:
        return f"{self.realm} gave {written(self.troops)} to {self.army}, which then had {self.size}."


class AssignRecruits(Procedure):
    kind, rule, verbs = "assign", "G4", ("assign", "give")
    when = "after you have rebuilt, if you have several armies"
    wait = "next"

    def ask(self, position: Position, task: Task) -> Sequence[Prompt]:
        return [self._prompt(position, task, realm) for realm in position.playing() if realm.recruits]

    def _prompt(self, position: Position, task: Task, realm: Realm) -> Prompt:
        menus = []
        for troop, times in Counter(realm.recruits).items():
            choices = [
                Choice.of(
                    Assign(troop, a.name),
                    f"{troop} to {a.name}",
                    f"it has {a.size}",
                    times=times,
                    can_undo=True,
                )
                for a in realm.armies
            ]
            menus.append(Menu(f"{times} {troop}", choices, times, times))
        question = (
            f"Which army gets each of your new elements? None may pass {position.largest_army(realm.name)}."
        )
        verbs, default = (*self.verbs, *army_verbs(realm)), _completed(position, realm, [])
        return self.form(position.step(task), realm.name, question, menus, default, sealed=True, verbs=verbs)

    def read(self, position: Position, task: Task, prompt: Prompt, text: str, earlier: Answer) -> Commands:
        """Elements that the orders leave out go where the default would put them."""
        realm = position.realm(prompt.seat)
        given = [each for line in lines_of(text) for each in self._orders(position, realm, line)]
        kept = [each for each in prompt.commands(earlier) if each.troop not in {g.troop for g in given}]
        if Counter(each.troop for each in given) - Counter(realm.recruits):
            raise Illegal(f"Your new elements are only {written(realm.recruits)}.", self.rule)
        largest = position.largest_army(realm.name)
        free = sum(max(0, largest - army.size) for army in realm.armies)
        for name, added in Counter(each.army for each in (*kept, *given)).items():
            if position.army(name).size + added > largest and len(realm.recruits) <= free:
                raise Illegal(
                    f"No army may pass {largest} elements, so {name} can't take {added}.", self.rule
                )
        return _completed(position, realm, [*kept, *given])

    def _orders(self, position: Position, realm: Realm, line: str) -> Iterator[Assign]:
        army, line = split_army(realm, line, self.verbs)
        elements, *named = re.split(r"(?i)\b(?:to|for)\b", after_verb(line), maxsplit=1)
        names = [each.name for each in realm.armies]
        name = army.name if army and not named else find("".join(named), names, "army of yours")
        troops = realm.recruits
        if fold(elements) != "all":
            troops = tuple(picked(position, elements, troops, "your new elements", self.rule))
        return (Assign(troop, name) for troop in troops)

    def run(self, turn: Turn, task: Task, answers: Answers[Assign]) -> None:
        for realm, given in answers.items():
            turn.change_realm(realm, recruits=())
            for army in turn.realm(realm).armies:
                turn.to_army(army.name, [each.troop for each in given if each.army == army.name])
            for army in turn.realm(realm).armies:
                if troops := in_order(each.troop for each in given if each.army == army.name):
                    turn.tell(RecruitsAssigned(realm, army.name, troops, army.size))


def _completed(position: Position, realm: Realm, given: Sequence[Assign]) -> tuple[Assign, ...]:
    """Each element left goes to the weakest army. A few are too weak to form one that is off the map."""
    sizes, largest = {army.name: army.size for army in realm.armies}, position.largest_army(realm.name)
    for each in given:
        sizes[each.army] += 1
    answer = list(given)
    for troop in without(realm.recruits, (each.troop for each in given)):
        name = min(
            sizes,
            key=lambda n: (
                sizes[n] >= largest,
                not sizes[n] and len(realm.recruits) < _FEWEST_TO_FORM,
                sizes[n],
            ),
        )
        sizes[name] += 1
        answer.append(Assign(troop, name))
    return tuple(sorted(answer, key=lambda each: (realm.recruits.index(each.troop), each.army)))


class SeveralArmies(Module):
    title = "Several armies"
    room_rule = "G4"

    def __init__(self, world: World) -> None:
        super().__init__(NoSettings(), world)

    def procedures(self) -> Iterable[AnyProcedure]:
        return (AssignRecruits(),)

    def offers(self) -> Iterable[AnyProcedure]:
        return (Regroup(),)

    def year(self) -> Iterable[YearStep]:
        return (YearStep("winter", 65, AssignRecruits.kind),)

    def room(self, position: Position, realm: str) -> int:
        own, largest = position.realm(realm), position.largest_army(realm)
        return sum(max(0, largest - army.size) for army in own.armies) - len(own.recruits)
