"""The campaign's bots. `steady` judges one move ahead; `strong` plays out the year for each good option."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, replace
from functools import lru_cache
from random import Random

from strategikon.bots import battle
from strategikon.bots.bot import Dealer, Decision, Response, Suggestion
from strategikon.bots.campaign import (
    army,
    cards,
    civilized,
    dealing,
    events,
    field,
    opening,
    planning,
    regrouping,
    relations,
    resources,
    writing,
)
from strategikon.bots.campaign.context import Context, decision
from strategikon.bots.campaign.weights import CAUTIOUS, GRASPING, RASH, STEADY, Traits
from strategikon.bots.trust import CHARACTERS, FAITHFUL, Character
from strategikon.campaign.commands import Reply
from strategikon.campaign.modules.basic import Basic
from strategikon.campaign.modules.blight.module import Blight
from strategikon.campaign.modules.civilized.economy import Civilized
from strategikon.campaign.modules.resources.economy import Resources
from strategikon.campaign.modules.trade_cards.module import TradeCards
from strategikon.campaign.position import Hooks
from strategikon.campaign.rules import CampaignRules
from strategikon.campaign.state import Proposal, State
from strategikon.campaign.written.instructing import Instructing
from strategikon.core.pacts import Pact
from strategikon.core.prompts import Prompt
from strategikon.core.reading import verb_of
from strategikon.core.view import View

Handler = Callable[[Context], Decision]

_DEALS: Mapping[str, Callable[[Context, Proposal], tuple[bool, str]]] = {
    "leave": relations.leave,
    "barter": resources.barter,
    "gift": lambda context, offer: (True, "A gift is welcome."),
}


def _proposal(context: Context) -> Decision:
    offer = next(offer for offer in context.state.proposals if offer.to == context.seat)
    accept, weigh = Reply("accept", offer), _DEALS.get(offer.kind)
    wanted, why = weigh(context, offer) if weigh and accept in context.offered else (False, "")
    return decision([accept if wanted else Reply("decline", offer)], why)


_BASE: Mapping[str, Handler] = {
    "muster": army.muster,
    "opening": opening.opening,
    "move": field.move,
    "moves": field.move,
    "orders": writing.season,
    "invasion": field.invasion,
    "confront": field.confront,
    "submission": field.submission,
    "battle plan": planning.plan,
    "table": planning.table_battle,
    "retreat": field.retreat,
    "battle": field.fight_with,
    "assign": regrouping.assign,
    "choose": events.choose,
    "call": relations.call,
    "contingent": relations.contingent,
    "renounce": relations.renounce,
    "capital": relations.capital,
    "lose": army.lose,
    "general": army.general,
    "proposal": _proposal,
    battle.METHOD: lambda context: battle.choose_method(context.prompt),
    battle.NAMING: lambda c: battle.name_elements(c.prompt, c.rules.world.combat_table, c.chance),
}
_OF_MODULES: Mapping[type[Hooks], Mapping[str, Handler]] = {
    Basic: {"rebuild": army.recruit},
    Resources: {"rebuild": resources.rebuild, "levy": resources.levy, "yields": resources.yields},
    Civilized: {
        "tax": civilized.tax,
        "rebuild": civilized.rebuild,
        "improvements": civilized.place,
        "build": civilized.build,
        "upkeep": civilized.upkeep,
    },
    Blight: {"relief": cards.relief},
    TradeCards: {"cards": cards.raise_in_winter},
}


@lru_cache(maxsize=8)
def _handlers(rules: CampaignRules) -> Mapping[str, Handler]:
    known = (_BASE, *(_OF_MODULES.get(type(module), {}) for module in rules.house.modules))
    return {kind: handler for handlers in reversed(known) for kind, handler in handlers.items()}


@dataclass(frozen=True, slots=True)
class Player(Dealer):
    traits: Traits
    work: int = 0  # how many moves it plays out for one decision in the field
    character: Character = FAITHFUL

    def __call__(self, view: View[State], prompt: Prompt, chance: Random) -> Decision:
        if prompt.parts:
            parts = [self(view, part, chance) for part in prompt.parts]
            orders = tuple(order for each in parts for order in each.orders)
            beforehand = tuple(dict.fromkeys(order for each in parts for order in each.beforehand))
            # Instructions change nothing that a bot's orders depend on.
            final = all(verb_of(order) in Instructing.verbs for order in beforehand)
            return Decision(orders, " ".join(each.why for each in parts if each.why), beforehand, final)
        decided = self._decide(view, prompt, chance)
        return dealing.in_good_faith(view, prompt, decided, self.character, thrifty=bool(self.work))

    def suggest(self, view: View[State], seat: str) -> Iterable[Suggestion]:
        return dealing.suggestions(view, seat, self.traits, self.character) if self.work else ()

    def respond(self, view: View[State], pact: Pact) -> Response:
        return dealing.respond(view, pact, self.character)

    def _decide(self, view: View[State], prompt: Prompt, chance: Random) -> Decision:
        rules = view.rules
        assert isinstance(rules, CampaignRules)
        handler = _handlers(rules).get(prompt.kind)
        if handler is None:  # a prompt of a club's own module
            return Decision(prompt.default)
        state, closed = rules.imagine(view.state), dealing.closed_to(view, prompt.seat)
        truces = dealing.truces(view, prompt.seat, self.character) if handler is opening.opening else ()
        context = Context(rules, state, prompt, chance, self.traits, self.work, closed, truces)
        decided = handler(context)
        offers = cards.beforehand(context) if rules.house.has(TradeCards) else ()
        if handler in (field.move, writing.season):
            offers += planning.beforehand(context)
        return replace(decided, beforehand=decided.beforehand + offers) if offers else decided


steady = Player(STEADY)
cautious = Player(CAUTIOUS, character=CHARACTERS["cautious"])
rash = Player(RASH, character=CHARACTERS["rash"])
grasping = Player(GRASPING, character=CHARACTERS["grasping"])
strong = Player(STEADY, work=8_000)
