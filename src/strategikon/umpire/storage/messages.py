"""A message as it is stored, and filing one for those who may read it."""

from typing import TYPE_CHECKING

from strategikon.core.frozen import dataclass
from strategikon.core.pacts import PactNews
from strategikon.core.prompts import UMPIRE
from strategikon.core.stored_fields import FailFastTuple
from strategikon.core.visibility import may_see
from strategikon.umpire.storage.numbering import umpire_beside
from strategikon.umpire.storage.packing import Moment, to_json

if TYPE_CHECKING:
    from strategikon.umpire.storage.open_game import OpenGame


@dataclass(frozen=True, slots=True)
class Message:
    number: int  # from 1, in its reader's own numbering
    at: Moment
    phase: str
    sender: str
    to: FailFastTuple[str] | None  # None: everyone, spectators too
    text: str
    pact_news: PactNews | None = None  # if the program wrote it, about a pact

    @property
    def audience(self) -> tuple[str, ...] | None:
        """A pact is judged in the umpire's name, but an umpire who also plays may not read that."""
        if self.pact_news:
            return self.pact_news.pact.parties
        return None if self.to is None else (self.sender, *self.to)


def file_message(stored: "OpenGame", message: Message) -> None:
    audience, roles = message.audience, (None, *stored.rules.seats)
    readers = [role for role in (UMPIRE, *roles) if may_see(role, audience)]
    if audience and UMPIRE in audience:  # whichever seat the umpire plays, now or later
        readers += [umpire_beside(role) for role in roles if role not in audience]
    stored.club.add_message(message.number, to_json(message), readers)
    if audience:
        stored.message_numbers(UMPIRE).add_private(message.number, filter(None, readers))


def tell_pact_news(stored: "OpenGame", phase: str) -> None:
    """Two bots need no messages."""
    told, stored.game.pact_news = stored.game.pact_news, []
    for news in told:
        if not all(seat in stored.settings.bots for seat in news.pact.parties):
            to = tuple(seat for seat in news.pact.parties if seat != news.speaker)
            number = stored.club.last_message() + 1
            file_message(stored, Message(number, stored.now, phase, news.speaker, to, news.words(), news))
