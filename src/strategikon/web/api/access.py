"""Who is calling the API, and how it refuses."""

from collections.abc import Iterator
from typing import Annotated, Any

from fastapi import Depends, HTTPException, Request
from fastapi.security import HTTPAuthorizationCredentials, HTTPBearer

from strategikon.umpire.club import links
from strategikon.umpire.errors import NotFound
from strategikon.web.api.models import Refusal
from strategikon.web.site import site_of
from strategikon.web.visitor import Visitor, attending

REFUSALS: dict[int | str, dict[str, Any]] = {
    "4XX": {"model": Refusal, "description": "Refused, and nothing was changed."},
    503: {"model": Refusal, "description": "The file of games can't be used just now."},
}

_token = HTTPBearer(scheme_name="Token", description="What follows the # in a link.", auto_error=False)


def _bearer(
    request: Request, given: Annotated[HTTPAuthorizationCredentials | None, Depends(_token)]
) -> Iterator[Visitor]:
    site = site_of(request)
    try:
        bearer = links.identify(site.store, given.credentials if given else "")
    except NotFound:
        words = "Send the token of a link that is in force, as Authorization: Bearer TOKEN."
        raise HTTPException(401, words, {"WWW-Authenticate": "Bearer"}) from None
    with attending(Visitor(site, bearer.game, bearer.seat), request.method) as visitor:
        yield visitor


Bearer = Annotated[Visitor, Depends(_bearer)]


async def _umpire(visitor: Bearer) -> Visitor:
    visitor.must_be_umpire()
    return visitor


Umpire = Annotated[Visitor, Depends(_umpire)]
