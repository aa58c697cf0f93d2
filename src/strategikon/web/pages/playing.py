"""The page on which a game is played, and the forms on it."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Annotated

from fastapi import APIRouter, Form, Query, Request, Response

from strategikon.core.prompts import UMPIRE, Answer, Prompt
from strategikon.umpire import bookmarks, reports, side_games, standing
from strategikon.umpire.advice import Advice
from strategikon.umpire.chronicle import chronicle
from strategikon.umpire.rewinding import undone_orders
from strategikon.umpire.routing import CLEAR, DONE, NOT_DONE
from strategikon.web import forms, maps, news, table_battles
from strategikon.web.answers import Posted, orders_in
from strategikon.web.keyring import Guest
from strategikon.web.pages.frame import admitted, back_to, game_page
from strategikon.web.visitor import Look, Visitor

router = APIRouter(prefix="/games/{game}")

_RECENT = 6  # steps that are shown even if they have been read
_MOST_NEW = 40


@dataclass(frozen=True, slots=True)
class Question:
    """An open prompt, with how its seat stands."""

    form: forms.Form
    given: Answer | None
    ready: bool
    warnings: Sequence[str]


def _question(look: Look, prompt: Prompt) -> Question:
    view, draft = look.view, look.view.drafts.get((prompt.step, prompt.seat))
    if draft is None:
        undone = undone_orders(look.sitting, prompt)
        plain = forms.taken_for_granted(prompt)
        return Question(forms.form_for(prompt, undone.orders if undone else plain), None, False, ())
    warnings = () if look.sitting.game.interrupted else view.rules.warnings(view.state, prompt, draft.answer)
    return Question(forms.form_for(prompt, draft.answer), draft.answer, draft.ready, warnings)


def _play(
    visitor: Visitor,
    acting_for: str | None = None,
    notes: Sequence[str] = (),
    advice: Mapping[tuple[str, str], Advice] | None = None,
) -> Response:
    with visitor.look() as look:
        sitting, view = look.sitting, look.view
        read_to = bookmarks.bookmark(sitting, visitor.role).step if visitor.role else sitting.head
        steps = chronicle(sitting, look.sight, last=_RECENT)
        if steps and steps[0].number > read_to:
            steps = chronicle(sitting, look.sight, after=read_to, last=_MOST_NEW)
        questions = [_question(look, prompt) for prompt in view.prompts]
        offered = dict.fromkeys((acting_for or look.sight, visitor.role))
        return game_page(
            "play",
            visitor,
            look,
            map=maps.drawn(sitting.scenario, view, () if sitting.game.interrupted else maps.drafted(view)),
            questions=questions,
            offers=[forms.form_for(offer) for seat in offered for offer in look.offers(seat)],
            notes=[note for note in notes if all(note not in question.warnings for question in questions)],
            awaited=(*view.waiting_for, *reports.not_done(sitting)),
            advice=(advice or {}) if sitting.desk.advice and not sitting.game.interrupted else None,
            bots=sitting.desk.bots,
            paused=sitting.desk.paused,
            rewound=sitting.desk.rewound,
            schedule=sitting.desk.schedule,
            due=min(sitting.deadlines.values(), default=None),
            head=sitting.head,
            read_to=read_to,
            news=news.by_phase(steps),
            fixtures=table_battles.fixtures(view),
            companions=side_games.on_offer(visitor.store, visitor.game),
            parent=side_games.parent_of(visitor.store, visitor.game),
            standing=standing.standing_orders(sitting, look.sight) if look.sight != UMPIRE else [],
        )


@router.get("")
def play(visitor: Guest, acting_for: Annotated[str | None, Query(alias="for")] = None) -> Response:
    return _play(visitor, acting_for)


@router.get("/revision")
def revision(visitor: Guest) -> int:
    return visitor.store.revision(visitor.game)


@router.post("/orders")
def give_orders(visitor: Guest, sent: Posted) -> Response:
    text, then, step, seat = orders_in(sent), sent["then"], sent["step"], sent["seat"]
    if then in (CLEAR, NOT_DONE):
        text = then
    elif sent["sealed"] and text:  # the form is the whole answer, where typed orders would amend it
        text = "\n".join((CLEAR, text, then))
    elif sent["sealed"]:
        visitor.give(CLEAR, step, seat)
        visitor.give("", step, seat)
        text = DONE if then else ""
    receipt = visitor.give(text, step, seat)
    if any(understood.ready for understood in receipt.understood):
        bookmarks.move_bookmark(visitor.store, visitor.game, visitor.role, step=receipt.since)
    return _play(visitor, notes=receipt.warnings)


@router.post("/advice")
def ask_advice(visitor: Guest, step: Annotated[str, Form()], seat: Annotated[str, Form()]) -> Response:
    return _play(visitor, advice={(advice.step, seat): advice for advice in visitor.ask_advice(step, seat)})


@router.post("/read")
def mark_read(visitor: Guest, step: Annotated[int, Form()]) -> Response:
    bookmarks.move_bookmark(visitor.store, visitor.game, visitor.role, step=step)
    return back_to(visitor)


@router.post("/standing")
def leave_standing(
    visitor: Guest, text: Annotated[str, Form()], once: Annotated[bool, Form()] = False
) -> Response:
    warning = standing.leave(visitor.store, visitor.game, visitor.acting_for(None)[0], text, once=once)
    return _play(visitor, notes=[warning] if warning else [])


@router.post("/standing/withdraw")
def withdraw_standing(visitor: Guest, number: Annotated[int, Form()]) -> Response:
    standing.withdraw(visitor.store, visitor.game, visitor.acting_for(None)[0], number)
    return back_to(visitor)


@router.post("/sandbox")
def sandbox(request: Request, visitor: Guest, step: Annotated[int | None, Form()] = None) -> Response:
    copy, token = visitor.sandbox(step)
    return admitted(request, copy, UMPIRE, [token])


@router.post("/companion")
def companion(request: Request, visitor: Guest, battle: Annotated[str, Form()]) -> Response:
    return admitted(request, battle, visitor.role, visitor.join_battle(battle))
