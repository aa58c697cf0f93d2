"""A form that has been sent."""

from collections.abc import AsyncIterator
from typing import Annotated

from fastapi import Depends, Request
from starlette.datastructures import FormData

from strategikon.scenarios.files import LARGEST_FILE


class Sent:
    """The fields of a form whose names depend on the game."""

    def __init__(self, data: FormData) -> None:
        self._texts = [(name, value) for name, value in data.multi_items() if isinstance(value, str)]

    def __getitem__(self, name: str) -> str:
        return next(iter(self.all(name)), "")

    def all(self, name: str) -> list[str]:
        return [value for key, value in self._texts if key == name and value]

    def under(self, heading: str) -> list[tuple[str, str]]:
        """Those named "heading:something", by that something."""
        prefix = f"{heading}:"
        return [(key.removeprefix(prefix), value) for key, value in self._texts if key.startswith(prefix)]


async def _sent(request: Request) -> AsyncIterator[Sent]:
    async with request.form(max_part_size=3 * LARGEST_FILE) as data:
        yield Sent(data)


Posted = Annotated[Sent, Depends(_sent)]
