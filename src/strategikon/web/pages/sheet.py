"""The sheet of the play page: a card for each prompt and offer, with the most pressing first."""

from collections import Counter
from collections.abc import Sequence
from enum import IntEnum

from strategikon.core.frozen import dataclass
from strategikon.core.prompts import UMPIRE, Answer, Prompt
from strategikon.core.reading import lines_of
from strategikon.core.words import capitalised
from strategikon.umpire.play.undone import fixed_orders, undone_orders
from strategikon.web.forms import PromptForm, form_for, form_of_parts, preselected
from strategikon.web.visitor import Look


class Rank(IntEnum):
    HOLDS_UP = 0  # other players wait for the answer
    AWAITED_OFFER = 1
    PATIENT = 2  # the answer may take days, as a table battle's does
    ANSWERED = 3
    OFFER = 4
    ASIDE = 5  # the prompt that stays open while a battle's combats are entered


@dataclass(frozen=True, slots=True)
class Question:
    """An open prompt, with the answer that its seat has given so far."""

    form: PromptForm
    given: Answer | None
    ready: bool
    warnings: Sequence[str]
    fixed: bool = False  # the answer stands after a rewind, and this visitor can't change it


@dataclass(frozen=True, slots=True)
class Card:
    form: PromptForm
    question: Question | None  # none for an offer
    rank: Rank

    @property
    def pressing(self) -> bool:
        return self.rank < Rank.ANSWERED

    @property
    def battle(self) -> str | None:
        """The place of the table battle whose result it waits for."""
        places = (place for choice in self.form.prompt.choices for place in choice.places)
        return next(places, None) if self.rank == Rank.PATIENT else None

    @property
    def aside(self) -> bool:
        return self.rank == Rank.ASIDE


@dataclass(frozen=True, slots=True)
class Sheet:
    cards: Sequence[Card]
    lead: Card | None  # the one card that is open

    @property
    def questions(self) -> list[Question]:
        return [card.question for card in self.cards if card.question]

    def in_words(self, orders: Answer) -> list[str]:
        """Each order once, under the title of the card that lists it."""
        forms, found = {order: card.form for card in self.cards for order in card.form.options}, []
        for order, times in Counter(lines_of("\n".join(orders))).items():
            form = forms.get(order)
            words = f"{form.title}: {form.in_words((order,))[0]}" if form else capitalised(order)
            found.append(words if times == 1 else f"{words} ({times} times)")
        return found

    @property
    def also(self) -> list[Card]:
        """The other cards that the same seat should notice, though they lie below the first."""
        if self.lead is None:
            return []
        seat = self.lead.form.prompt.seat
        return [c for c in self.cards if c.pressing and c is not self.lead and c.form.prompt.seat == seat]

    @property
    def size(self) -> str:
        """How much of a phone it takes from the map: "low", "half" or "tall"."""
        if self.lead is None:
            return "low"
        parts = self.lead.form.parts
        form = parts[0] if parts else self.lead.form
        if form.screen and form.screen.tall and len(parts) < 2:
            return "tall"
        return "low" if (form.screen.on_map if form.screen else form.on_the_map) else "half"


def is_fighting(look: Look) -> bool:
    return {prompt.kind for prompt in look.stored.game.prompts} == {look.stored.scenario.kind.fighting_prompt}


def sheet_for(look: Look, acting_for: str | None) -> Sheet:
    cards = [_asked(look, prompt) for prompt in look.view.prompts]
    cards += [_offered(look, offer) for offer in look.all_offers(acting_for)]
    own = look.sight if look.sight != UMPIRE else acting_for or look.stored.settings.copied_by
    cards.sort(key=lambda card: (card.rank, card.form.prompt.seat != own))
    return Sheet(cards, _lead(look, cards, own))


def _lead(look: Look, cards: Sequence[Card], own: str | None) -> Card | None:
    if not cards:
        return None
    first = cards[0]
    if first.question is None:
        at_the_table = look.stored.scenario.kind.fighting_prompt and look.role != UMPIRE
        return first if first.pressing or at_the_table else None
    if look.sight == UMPIRE and len(look.view.prompts) > 1 and first.form.prompt.seat != own:
        return None  # the umpire picks a seat from the list
    return first if first.pressing or first.form.prompt.sealed else None


def _asked(look: Look, prompt: Prompt) -> Card:
    question = _question(look, prompt)
    if prompt.kind == look.stored.scenario.kind.fighting_prompt:
        rank = Rank.ASIDE
    elif question.ready:
        rank = Rank.ANSWERED
    else:
        rank = Rank.PATIENT if prompt.patient else Rank.HOLDS_UP
    return Card(question.form, question, rank)


def _offered(look: Look, offer: Prompt) -> Card:
    form = form_for(offer, (), look.stored.scenario.kind.screen(look.view, offer), offer=True)
    return Card(form, None, Rank.AWAITED_OFFER if offer.waiting else Rank.OFFER)


def _question(look: Look, prompt: Prompt) -> Question:
    view, draft = look.view, look.view.drafts.get((prompt.step, prompt.seat))
    if look.sight != UMPIRE and (fixed := fixed_orders(look.stored, prompt)) is not None:
        return Question(form_for(prompt, fixed), fixed, True, (), fixed=True)
    if draft is None:
        undone = undone_orders(look.stored, prompt)
        picks = undone.orders if undone else preselected(prompt)
        return Question(_form(look, prompt, picks), None, False, ())
    warnings = (
        () if look.stored.game.interrupted else view.rules.warnings(view.state, prompt, view.drafted(prompt))
    )
    return Question(_form(look, prompt, draft.answer), draft.answer, draft.ready, warnings)


def _form(look: Look, prompt: Prompt, picks: Answer) -> PromptForm:
    screens = [look.stored.scenario.kind.screen(look.view, each) for each in prompt.parts or (prompt,)]
    return form_of_parts(prompt, picks, screens) if prompt.parts else form_for(prompt, picks, screens[0])
