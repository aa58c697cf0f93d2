"""The pages for people, with a module for each part of the site."""

from strategikon.web.pages import assets, lobby, messages, playing, records, umpiring

ROUTERS = tuple(part.router for part in (assets, lobby, playing, records, messages, umpiring))
