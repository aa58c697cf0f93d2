"""The JSON API: the same things as the pages, for programs. docs/api.md describes it."""

from strategikon.web.api import host, seat, umpire

ROUTERS = (host.router, seat.router, umpire.router)
