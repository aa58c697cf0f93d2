"""A view is the only way out: pages, JSON and bots get a game through here."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass
from typing import Generic

from strategikon.core.game import Draft, Game
from strategikon.core.prompts import UMPIRE, Prompt
from strategikon.core.rules import Rules, S


@dataclass(frozen=True, slots=True)
class View(Generic[S]):
    """A game as one seat knows it. The seat None is a spectator."""

    rules: Rules[S]
    seat: str | None
    state: S
    waiting_for: tuple[str, ...]
    prompts: tuple[Prompt, ...]
    drafts: Mapping[tuple[str, str], Draft]  # by step and seat

    @property
    def phase(self) -> str:
        return self.rules.phase(self.state)

    @property
    def finished(self) -> bool:
        return self.rules.finished(self.state)

    @property
    def offers(self) -> tuple[Prompt, ...]:
        return tuple(self.rules.offers(self.state, self.seat)) if self.seat else ()


def view_of(game: Game[S], seat: str | None) -> View[S]:
    return View(
        rules=game.rules,
        seat=seat,
        state=game.state if seat == UMPIRE else game.rules.visible(game.state, seat),
        waiting_for=game.waiting_for(),
        prompts=tuple(prompt for prompt in game.prompts if may_see(seat, (prompt.seat,))),
        drafts={key: draft for key, draft in game.drafts.items() if may_see(seat, (key[1],))},
    )


def may_see(seat: str | None, audience: Collection[str] | None) -> bool:
    """The one test of secrecy, for events, prompts and orders alike."""
    return audience is None or seat == UMPIRE or seat in audience
