"""New links, shown once, each with its QR code."""

from collections.abc import Mapping
from dataclasses import dataclass

import segno
from fastapi import Request, Response
from markupsafe import Markup

from strategikon.scenarios.scenario import Scenario
from strategikon.web import maps
from strategikon.web.rendering import page
from strategikon.web.site import site_of
from strategikon.web.visitor import Role


@dataclass(frozen=True, slots=True)
class Invitation:
    role: Role
    token: str
    site: str

    @property
    def link(self) -> str:
        """A browser sends no fragment to any server, so the token is in nobody's log."""
        return f"{self.site}/join#{self.token}"

    @property
    def qr_code(self) -> Markup:
        return Markup(segno.make_qr(self.link).svg_inline(omitsize=True, border=4, light="#fff"))


def links_page(
    request: Request, game: str, scenario: Scenario, tokens: Mapping[Role, str], onward: str
) -> Response:
    site = site_of(request).address(request)
    invitations = [Invitation(role, token, site) for role, token in tokens.items()]
    return page("links", game=game, invitations=invitations, arms=maps.heraldry(scenario), onward=onward)
