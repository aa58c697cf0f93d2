"""C12: what every economy's winter shares. All realms rebuild at once, and none waits for another."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from functools import lru_cache, partial
from typing import Any, ClassVar

from strategikon.battle.troops import in_order, written
from strategikon.campaign.books import Booked, Posting
from strategikon.campaign.position import Hooks, Position
from strategikon.campaign.procedure import Answers, Procedure
from strategikon.campaign.tasks import Wait, WinterTask
from strategikon.campaign.turn import Turn, changed, without
from strategikon.campaign.world import World
from strategikon.core.errors import Illegal, Mistake
from strategikon.core.events import News, Weight
from strategikon.core.frozen import dataclass
from strategikon.core.names import fold
from strategikon.core.prompts import Answer, Commands, Prompt
from strategikon.core.reading import after_verb
from strategikon.core.words import listed


@dataclass(frozen=True, slots=True)
class Rebuilt(Booked):
    DECISION = True
    realm: str
    troops: tuple[str, ...]
    camp_followers: bool
    size: int
    cites: str
    armies: int = 1

    @property
    def rule(self) -> str:
        return self.cites

    def words(self) -> str:
        followers = "the camp followers" if self.camp_followers else ""
        what = listed([written(self.troops) if self.troops else "", followers])
        paid = listed(f"{-posting.amount} {posting.book}" for posting in self.postings)
        strength = f"the {'armies have' if self.armies > 1 else 'army has'} {self.size}"
        return f"{self.realm} rebuilt {what}{f', for {paid}' if paid else ''}; {strength}."


@dataclass(frozen=True, slots=True)
class NothingReplaced(News):
    WEIGHT = Weight.NOTABLE
    realm: str
    want: str
    cites: str
    reason: str = ""

    @property
    def rule(self) -> str:
        return self.cites

    def words(self) -> str:
        words = f"{self.realm} could not replace any element, because it lacked {self.want}. {self.reason}"
        return words.strip()


class BarsRegions(Hooks):
    """A module that keeps a list of the regions that can't raise troops."""

    def regions_not_raising(self, position: Position) -> Collection[str]:
        raise NotImplementedError

    def raises(self, position: Position, region: str) -> bool:
        return region not in self.regions_not_raising(position)


def bar_in(position: Position, regions: Iterable[str]) -> Illegal | None:
    """Say which of these regions can't raise troops, and why. The rule cited is that of the first."""
    bars = [(r, m) for r in regions for m in position.house.modules if not m.raises(position, r)]
    if not bars:
        return None
    reasons = (f"{r} is {getattr(module, 'barred_as', f'barred by {module.title}')}" for r, module in bars)
    return Illegal(f"{listed(reasons)}, so nothing can be raised there.", bars[0][1].room_rule)


def raising_cities(position: Position, realm: str) -> list[str]:
    return list(filter(partial(position.house.raises, position), position.cities(realm)))


def _can_raise(position: Position, realm: str) -> bool:
    return any(map(partial(position.house.raises, position), position.cities(realm)))


def bar_on(position: Position, realm: str, elements: int = 0) -> Illegal | None:
    """Whatever a realm pays with, it needs a city that can raise troops, and room for the elements."""
    if not _can_raise(position, realm):
        return bar_in(position, position.cities(realm)) or Illegal("Your realm has no city.", "C11")
    return position.house.bars_rebuilding(position, realm, elements) if elements else None


def room_for(position: Position, realm: str) -> int:
    """The most elements that `bar_on` allows a realm to rebuild."""
    return position.house.room(position, realm) if _can_raise(position, realm) else 0


def too_many(position: Position, realm: str, limit: str, rule: str) -> Illegal:
    """Refuse more elements than a realm's cities allow. If some of them are barred, that rule is cited."""
    bar = bar_in(position, position.cities(realm))
    refusal = f"That is too many. {limit}"
    return Illegal(f"{refusal} {bar.reason}", bar.rule) if bar else Illegal(refusal, rule)


def tell_if_barred(turn: Turn, realm: str) -> bool:
    """If a realm can't replace its losses, log why and return True. It may not be asked at all."""
    own = turn.realm(realm)
    if (own.reserve or own.lost_camps) and (bar := bar_on(turn, realm)):
        turn.tell(NothingReplaced(realm, "a city that could raise one", bar.rule, bar.reason))
    elif own.reserve and (bar := turn.house.bars_rebuilding(turn, realm, 1)):
        turn.tell(NothingReplaced(realm, "room in the army", bar.rule))
    else:
        return False
    return True


def rebuild(
    turn: Turn, realm: str, troops: Sequence[str], rule: str, *paid: Posting, followers: bool = False
) -> None:
    """`followers` replaces those of one army."""
    turn.change_realm(realm, reserve=without(turn.realm(realm).reserve, troops))
    enlist(turn, realm, troops)
    if followers:
        turn.change_army(turn.realm(realm).lost_camps[0], camp_followers=True)
    after = turn.realm(realm)
    turn.tell(Rebuilt(paid, realm, in_order(troops), followers, len(after.elements), rule, len(after.armies)))


def enlist(turn: Turn, name: str, troops: Sequence[str]) -> None:
    """Add elements in winter. With several armies, the player then says which gets them (G4)."""
    realm = turn.realm(name)
    if len(realm.armies) > 1:
        turn.change_realm(name, recruits=in_order([*realm.recruits, *troops]))
    else:
        turn.to_army(realm.first_army.name, troops)


def restore_camp_followers(turn: Turn, realm: str, rule: str) -> None:
    """For an economy in which camp followers cost nothing."""
    while turn.realm(realm).lost_camps and not bar_on(turn, realm):
        rebuild(turn, realm, (), rule, followers=True)


@lru_cache(maxsize=256)
def troop_types(world: World, realm: str) -> tuple[str, ...]:
    """Every type in a realm's army lists."""
    entries = (entry for army in world.realms[realm].armies for entry in army.army_list.entries)
    options = (option for entry in entries for option in entry.options)
    return in_order({troop for each in options for troop in (*each.elements, each.general) if troop})


def prices(world: World, key: str, changed: Mapping[str, Any]) -> dict[str, Any]:
    """Each troop's price: the edition's, under this key, unless the scenario has changed it."""
    try:
        return world.combat_table.types.valued(key, changed)
    except Mistake as mistake:
        raise ValueError(f"costs: {mistake}") from None


def asks_for_nothing(line: str) -> bool:
    return fold(after_verb(line)) in ("nothing", "none")


class Rebuilding(Procedure[WinterTask]):
    kind = "rebuild"
    verbs: ClassVar[tuple[str, ...]] = ("rebuild",)
    when = "in winter, if you have losses, room in the army, and a city that can raise troops"
    wait: ClassVar[Wait] = "winter"

    def new_task(self, realm: str = "") -> WinterTask:
        return WinterTask(self.kind)

    def as_asked(self, position: Position, task: WinterTask) -> WinterTask:
        if task.waiting is not None:
            return task
        return changed(task, waiting=tuple([realm.name for realm in position.playing()]))

    def bar(self, position: Position, realm: str) -> Illegal | None:
        return bar_on(position, realm) if position.state.season == "winter" else None

    def prepare(self, turn: Turn, realm: str) -> None:
        """Called before anyone is asked."""

    def prompt(self, position: Position, step: str, realm: str) -> Prompt | None:
        """Return None for a realm that has nothing to do.

        Each realm is asked again whenever another answers, so a prompt that is slow to make should be kept.
        """
        raise NotImplementedError

    def check(self, position: Position, realm: str, commands: Commands) -> None:
        """Raise Illegal if the commands can't all be carried out together."""

    def carry_out(self, turn: Turn, realm: str, commands: Commands) -> bool:
        """Return whether the realm has finished."""
        raise NotImplementedError

    def ask(self, position: Position, task: WinterTask) -> Sequence[Prompt]:
        return [
            prompt
            for name in task.waiting or ()
            if position.home(name) and (prompt := self.prompt(position, position.step(task, name), name))
        ]

    def read(
        self, position: Position, task: WinterTask, prompt: Prompt, text: str, earlier: Answer
    ) -> Commands:
        commands = super().read(position, task, prompt, text, earlier)
        self.check(position, prompt.seat, commands)
        return commands

    def run(self, turn: Turn, task: WinterTask, answers: Answers) -> None:
        if task.waiting is None:
            turn.then(self.as_asked(turn, task))
            for realm in turn.playing():
                self.prepare(turn, realm.name)
        for name, commands in answers.items():
            finished = self.carry_out(turn, name, commands) or turn.settings.written
            waiting = tuple([other for other in task.waiting or () if other != name or not finished])
            turn.then(changed(task, waiting=waiting))
