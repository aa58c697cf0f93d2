"""What goes wrong through a user's doing. The message is for the user, and nothing has changed."""


class Mistake(Exception):
    """Anything that a user got wrong, as against a fault of the program."""


class Unreadable(Mistake):
    """The words make no sense."""


class Ambiguous(Mistake):
    """The words have several readings, which the message names."""


class Illegal(Mistake):
    """The order is understood, and a rule forbids it."""

    def __init__(self, reason: str, rule: str = "") -> None:
        super().__init__(reason, rule)
        self.reason = reason
        self.rule = rule

    def __str__(self) -> str:
        return f"{self.reason} (rule {self.rule})" if self.rule else self.reason
