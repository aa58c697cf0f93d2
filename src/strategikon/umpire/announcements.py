"""The events that come from the umpire's work, and not from any game's rules."""

from strategikon.core.events import News, Weight
from strategikon.core.frozen import dataclass
from strategikon.core.words import counted, listed, seat_name


@dataclass(frozen=True, slots=True)
class DiceSealed(News):
    WEIGHT = Weight.ROUTINE
    fingerprint: str
    predictable: bool

    def words(self) -> str:
        warning = " The game was made from a seed, so its dice are predictable." if self.predictable else ""
        return f"The dice are sealed: the SHA-256 hash of their secret is {self.fingerprint}.{warning}"


@dataclass(frozen=True, slots=True)
class SecretPublished(News):
    WEIGHT = Weight.ROUTINE
    secret: str

    def words(self) -> str:
        return f"The secret of the dice was {self.secret}. With it, anyone can check every roll."


@dataclass(frozen=True, slots=True)
class Rewound(News):
    WEIGHT = Weight.MAJOR
    step: int
    phase: str
    undone: int
    orders_stand: bool
    predictable: bool

    def words(self) -> str:
        fate = "stand unless the umpire changes them" if self.orders_stand else "are forgotten"
        return (
            f"The umpire rewinds the game to before step {self.step}, in {self.phase}, "
            f"undoing {counted(self.undone, 'step')}. The orders undone {fate}."
            f"{_dice_warning(self.predictable)}"
        )


@dataclass(frozen=True, slots=True)
class MoveTakenBack(News):
    seat: str
    phase: str
    predictable: bool

    def words(self) -> str:
        return f"{seat_name(self.seat)} took back a move in {self.phase}.{_dice_warning(self.predictable)}"


def _dice_warning(predictable: bool) -> str:
    return " The secret of the dice is out, so they are now predictable." if predictable else ""


@dataclass(frozen=True, slots=True)
class DeadlinePassed(News):
    WEIGHT = Weight.ROUTINE
    missed_by: tuple[str, ...]
    bot_stood_in: bool

    def words(self) -> str:
        if not self.missed_by:
            return "The deadline passes."
        cure = "a bot stands in" if self.bot_stood_in else "the default applies"
        return f"The deadline passes with no word from {listed(map(seat_name, self.missed_by))}: {cure}."


@dataclass(frozen=True, slots=True)
class Notice(News):
    WEIGHT = Weight.MAJOR
    text: str

    def words(self) -> str:
        return self.text


@dataclass(frozen=True, slots=True)
class QuietNotice(Notice):
    """It is in the log, but not in the short news."""

    WEIGHT = Weight.ROUTINE


def umpire_role(seat: str | None, *, neutral: bool) -> str:
    if seat:
        player = f"The player of {seat_name(seat)}"
        return f"{player} also runs the game, and sees no other secrets without everyone being told."
    if neutral:
        return "The umpire plays no seat, and sees all secrets."
    return "This game has no neutral umpire. Whoever runs it sees no secrets without everyone being told."
