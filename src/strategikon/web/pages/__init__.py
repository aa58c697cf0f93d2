"""The pages for people, with a module for each part of the site."""

from strategikon.web.pages import assets, lobby, messages, new_game, playing, records, standings, umpire

ROUTERS = tuple(
    part.router for part in (assets, lobby, new_game, playing, records, standings, messages, umpire)
)
