"""K7: the plans by which the program can deploy and lead an army."""

from functools import cache
from typing import Literal

from strategikon.core.errors import Unreadable
from strategikon.core.events import Event, Weight
from strategikon.core.frozen import dataclass
from strategikon.core.names import fold, matches
from strategikon.core.prompts import Choice, Command
from strategikon.core.reading import lines_of
from strategikon.core.words import listed, quoted

PLAN = "plan"  # the first word of the order

PlanBonus = Literal["impetus", "braced", "fresh"]  # each is +1 in a close combat, and the sums name it


@dataclass(frozen=True, slots=True)
class Plan:
    key: str  # as it is typed
    title: str
    note: str
    one_reserve_in: int = 8  # with 0 there is no reserve
    general_in_reserve: bool = False
    holds_until: int = 0  # before this bound, the army waits on the best ground, with its foot braced
    strong_wing: bool = False  # whether the fastest troops gather on one wing, ahead of the rest
    extra_pips: int = 0
    reckless: bool = False  # whether each element closes at its own pace, with impetus, and pursues


LINE = Plan(
    "line", "Advance in line", "heavy troops take the centre and light ones the wings, with a small reserve"
)
PLANS = {
    plan.key: plan
    for plan in (
        LINE,
        Plan(
            "hold",
            "Hold your ground",
            "the army waits, on its hills if it has any, with its foot braced against horsemen and warband",
            holds_until=12,
        ),
        Plan(
            "wing",
            "Attack on a wing",
            "the fastest troops go round one flank, under a leader of their own who adds 3 pips",
            strong_wing=True,
            extra_pips=3,
        ),
        Plan(
            "reserve",
            "Keep a reserve",
            "the general and a quarter of the army wait behind a shorter line, and fill its gaps fresh",
            one_reserve_in=4,
            general_in_reserve=True,
        ),
        Plan(
            "charge",
            "Charge",
            "the first blow is harder in the open, but the line has no reserve and breaks up as it pursues",
            one_reserve_in=0,
            extra_pips=1,
            reckless=True,
        ),
    )
}


@dataclass(frozen=True)
class UsePlan(Command):
    TEXT = "plan {key}"
    key: str


@dataclass(frozen=True, slots=True)
class PlanChosen(Event):
    RULE = "K7"
    WEIGHT = Weight.ROUTINE
    seat: str
    plan: str

    @property
    def audience(self) -> tuple[str, ...]:
        return (self.seat,)

    def words(self) -> str:
        return f"{self.seat}: your plan for the program is now to {PLANS[self.plan].title.lower()}."


@cache
def plan_choices(can_undo: bool = True) -> tuple[Choice, ...]:
    return tuple(
        Choice.of(UsePlan(key), plan.title, plan.note, can_undo=can_undo) for key, plan in PLANS.items()
    )


def read_plan(text: str) -> UsePlan:
    """A plan is named by its key, alone or among other words, as in "plan: hold the hill"."""
    typed = " ".join(lines_of(text))
    words = [word for word in fold(typed).split() if word != PLAN]
    named = [key for key in PLANS if key in words] or (matches(" ".join(words), PLANS) if words else [])
    if len(named) != 1:
        raise Unreadable(
            f"{quoted(typed)} does not name one plan. After {quoted(PLAN)}, write {listed(PLANS, 'or')}."
        )
    return UsePlan(named[0])
