"""Pages, JSON and bots see a game only through a view."""

from collections.abc import Mapping
from typing import Generic

from strategikon.core.dealings import NO_DEALINGS, Dealings
from strategikon.core.frozen import dataclass
from strategikon.core.game import Draft, Game
from strategikon.core.prompts import UMPIRE, Commands, Prompt
from strategikon.core.rules import Rules, S
from strategikon.core.visibility import may_see


@dataclass(frozen=True, slots=True)
class View(Generic[S]):
    """A game as one seat knows it. The seat None is a spectator."""

    rules: Rules[S]
    seat: str | None
    state: S
    waiting_for: tuple[str, ...]
    prompts: tuple[Prompt, ...]
    drafts: Mapping[tuple[str, str], Draft]  # by step and seat
    waits_for_die: bool = False
    dealings: Dealings = NO_DEALINGS

    @property
    def phase(self) -> str:
        return self.rules.phase(self.state)

    @property
    def finished(self) -> bool:
        return self.rules.finished(self.state)

    def drafted(self, prompt: Prompt) -> Commands:
        """The commands given so far in answer to one of its prompts."""
        draft = None if self.waits_for_die else self.drafts.get((prompt.step, prompt.seat))
        return self.rules.commands(self.state, prompt, draft.answer) if draft else ()

    @property
    def offers(self) -> tuple[Prompt, ...]:
        return tuple(self.rules.offers(self.state, self.seat)) if self.seat else ()


def view_of(game: Game[S], seat: str | None) -> View[S]:
    state = game.state if seat == UMPIRE else game.rules.visible(game.state, seat)
    prompts = tuple([prompt for prompt in game.prompts if may_see(seat, (prompt.seat,))])
    drafts = _drafts_seen(game, seat) if game.drafts else {}
    waits_for_die, dealings = game.interrupted is not None, game.dealings.seen_by(seat)
    return View(game.rules, seat, state, game.waiting_for(), prompts, drafts, waits_for_die, dealings)


def _drafts_seen(game: Game[S], seat: str | None) -> Mapping[tuple[str, str], Draft]:
    public = {(prompt.step, prompt.seat) for prompt in game.prompts if prompt.public}
    return {key: draft for key, draft in game.drafts.items() if key in public or may_see(seat, (key[1],))}
