"""What every request passes through: limits, the check against other sites, and the safety headers."""

from urllib.parse import urlsplit

from fastapi import HTTPException, Request
from starlette.datastructures import MutableHeaders
from starlette.middleware.body_limit import RequestBodyLimitMiddleware
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from strategikon.umpire.records.export_file import LARGEST_EXPORT
from strategikon.web.limits import LARGEST_REQUEST
from strategikon.web.refusals import refusal
from strategikon.web.site import caller, site_of

_POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; font-src 'self'; "
    "connect-src 'self'; form-action 'self'; base-uri 'none'; frame-ancestors 'none'"
)
_UPLOADS = ("/upload", "/new", "/import", "/api/games", "/api/imports")
_HEADERS = {
    "Content-Security-Policy": _POLICY,
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
    "Cross-Origin-Opener-Policy": "same-origin",
    "Cache-Control": "no-store",
}


class Guard:
    def __init__(self, app: ASGIApp) -> None:
        self.app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            return await self.app(scope, receive, send)

        async def send_safely(message: Message) -> None:
            if message["type"] == "http.response.start":
                headers = MutableHeaders(scope=message)
                for name, value in _HEADERS.items():
                    headers.setdefault(name, value)
            await send(message)

        request = Request(scope)
        try:
            app: ASGIApp = RequestBodyLimitMiddleware(self.app, self._admit(request))
        except HTTPException as refused:
            app = refusal(request, refused)
        return await app(scope, receive, send_safely)

    def _admit(self, request: Request) -> int:
        """Refuse what can be refused unread, and return the most bytes that the rest may have."""
        site = site_of(request)
        site.allowances.requests.spend(caller(request))
        if request.method not in ("GET", "HEAD") and self._from_another_site(request):
            raise HTTPException(403, "That form was sent from another site, so it was not used.")
        uploads = request.method == "POST" and request.url.path in _UPLOADS and site.is_host(request)
        limit = LARGEST_EXPORT + LARGEST_REQUEST if uploads else LARGEST_REQUEST
        length = request.headers.get("content-length", "")
        if length.isdecimal() and int(length) > limit:
            raise HTTPException(413, f"That is too large to send here: the limit is {limit:,} bytes.")
        return limit

    def _from_another_site(self, request: Request) -> bool:
        """Browsers send Sec-Fetch-Site over HTTPS and to this machine, and Origin everywhere."""
        if fetched_from := request.headers.get("sec-fetch-site"):
            return fetched_from not in ("same-origin", "none")
        origin = request.headers.get("origin")
        ours = (request.headers.get("host"), urlsplit(site_of(request).url or "").netloc or None)
        return origin is not None and origin.partition("://")[2] not in ours
