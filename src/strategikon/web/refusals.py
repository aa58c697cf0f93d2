"""Saying no: as JSON to the API, and as a page to a browser."""

import logging

from fastapi import Request, Response
from fastapi.exceptions import RequestValidationError
from fastapi.responses import JSONResponse
from starlette.exceptions import HTTPException

from strategikon.core.errors import Mistake
from strategikon.core.words import quoted
from strategikon.umpire.errors import NotFound, StoreFault, TooLate
from strategikon.web.rendering import page

log = logging.getLogger(__name__)

REFUSALS = (Mistake, HTTPException, RequestValidationError, Exception)
_HEADINGS = {
    401: "You need your link",
    403: "That is not yours to do",
    404: "Off the edge of the map",
    409: "The game has moved on",
    429: "Not so fast",
    500: "Something went wrong",
    503: "The games can't be reached",
}


def refusal(request: Request, error: Exception) -> Response:
    status, words = _explained(error)
    if request.url.path.startswith("/api/"):
        response: Response = JSONResponse({"error": words}, status)
    else:
        response = page(
            "refusal", heading=_HEADINGS.get(status, "That can't be done"), words=words, status=status
        )
        response.status_code = status
    if isinstance(error, HTTPException):
        response.headers.update(error.headers or {})
    return response


def _explained(error: Exception) -> tuple[int, str]:
    match error:
        case HTTPException(status_code=404, detail="Not Found"):
            return 404, "There is nothing at this address."
        case HTTPException():
            return error.status_code, error.detail
        case RequestValidationError():
            first = error.errors()[0]
            return 422, f"{quoted('.'.join(map(str, first['loc'][1:] or first['loc'])))}: {first['msg']}."
        case NotFound():  # its own words suggest the names of other games
            return 404, "There is no such game here."
        case StoreFault():  # its own words name a file of the host's
            log.error("%s", error)
            return 503, "The file of games can't be used just now. Nothing was changed. Tell the host."
        case Mistake():
            return 409 if isinstance(error, TooLate) else 400, str(error)
        case _:  # the server logs it afterwards
            return 500, "The program has a fault here. Tell the host, whose console has the details."
