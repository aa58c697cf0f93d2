"""Understanding a game: its chronicle, its past positions, its figures, and pages to print."""

from collections import Counter

from fastapi import APIRouter, HTTPException, Response
from markupsafe import Markup

from strategikon.core.spreadsheet import as_csv
from strategikon.umpire import accounts
from strategikon.umpire.chronicle import Milestone, chronicle, milestones, view_after, year_of, year_starts
from strategikon.web import charts, downloads, maps, news, table_battles
from strategikon.web.keyring import Guest
from strategikon.web.pages.frame import back_to, game_page
from strategikon.web.visitor import Look

router = APIRouter(prefix="/games/{game}")

_STEPS = 30  # to a page of the chronicle
_NEAR = 60  # steps in which to look for the next that a seat knows of
_SCORE_POINTS = 60
_LAND_POINTS = 12  # each is a position to open


@router.get("/chronicle")
def chronicle_page(visitor: Guest, before: int | None = None) -> Response:
    with visitor.look() as look:
        steps = chronicle(look.sitting, look.sight, before=before, last=_STEPS)
        older = steps[0].number if len(steps) == _STEPS else None
        return game_page("chronicle", visitor, look, news=news.by_phase(steps), older=older)


@router.get("/history")
def history(visitor: Guest, step: int | None = None, after: bool = False) -> Response:
    """Orders are drawn over the position in which they were given, unless what came `after` is asked for."""
    with visitor.look() as look:
        sitting, sight = look.sitting, look.sight
        *earlier, shown = chronicle(sitting, sight, before=None if step is None else max(step, 0) + 1, last=2)
        later = chronicle(sitting, sight, after=shown.number, before=shown.number + _NEAR)
        arrows = tuple(arrow for entry in shown.events for arrow in entry.arrows)
        with_arrows = bool(arrows) and not after
        then = view_after(sitting, sight, max(0, shown.number - with_arrows))
        return game_page(
            "history",
            visitor,
            look,
            then=then,
            map=maps.drawn(sitting.scenario, then, arrows if with_arrows else ()),
            step=shown,
            news=news.by_phase([shown]),
            arrows=bool(arrows),
            after=after,
            head=sitting.head,
            previous=earlier[0].number if earlier else None,
            next=later[0].number if later else None,
        )


def _holdings(look: Look, milestone: Milestone) -> dict[str, int]:
    then, network = view_after(look.sitting, look.sight, milestone.step), look.view.rules.network()
    centres = network.centres if network else ()
    owners = then.rules.scene(then.state).owners
    held = Counter(seat for place, seat in owners.items() if place in centres or not centres)
    return {seat: held[seat] for seat in then.rules.seats}


@router.get("/standings")
def standings(visitor: Guest) -> Response:
    with visitor.look() as look:
        view, marks = look.view, milestones(look.sitting)
        marks.append(Milestone(look.sitting.head, view.phase, dict(view.rules.scores(view.state))))
        network = view.rules.network()
        scores = [(mark.phase, mark.scores) for mark in charts.spread(marks, _SCORE_POINTS)]
        drawn = [charts.chart("Supply centres" if network and network.centres else "Score", scores)]
        if network and not network.centres:
            cities = [(mark.phase, _holdings(look, mark)) for mark in charts.spread(marks, _LAND_POINTS)]
            drawn.append(charts.chart("Cities", cities))
        return game_page(
            "standings",
            visitor,
            look,
            charts=drawn,
            tables=view.rules.tables(view.state),
            accounts=accounts.keeps_accounts(look.sitting),
        )


@router.get("/account")
def account(visitor: Guest, realm: str | None = None, year: int | None = None) -> Response:
    with visitor.look() as look:
        seats = look.view.rules.seats
        realm = realm or (look.sight if look.sight in seats else None) or seats[0]
        years = list(year_starts(look.sitting))
        year = max(years, default=None) if year is None else year
        ledgers = accounts.account(look.sitting, look.sight, realm, year)
        return game_page("account", visitor, look, realm=realm, years=years, year=year, ledgers=ledgers)


@router.get("/account.csv")
def account_csv(visitor: Guest, realm: str) -> Response:
    with visitor.look() as look:
        text = accounts.account_csv(realm, accounts.account(look.sitting, look.sight, realm))
    return downloads.spreadsheet(f"{visitor.game}, {realm}", text)


@router.get("/gazette")
def gazette(visitor: Guest, year: int | None = None) -> Response:
    """Of public events only, since it is made to be passed round."""
    with visitor.look() as look:
        sitting, starts = look.sitting, year_starts(look.sitting)
        year = max(starts, default=None) if year is None else year
        if starts and year not in starts:
            raise HTTPException(404, "The game has no such year.")
        first, last = (
            (0, sitting.head) if year is None else (starts[year], starts.get(year + 1, sitting.head))
        )
        phases = news.by_phase(chronicle(sitting, None, after=first - 1, before=last + 1))
        then = view_after(sitting, None, last)
        return game_page(
            "gazette",
            visitor,
            look,
            year=year,
            years=list(starts),
            news=[(phase, items) for phase, items in phases if year_of(phase) in (year, None)],
            map=then.rules.network() and Markup(maps.sheet(sitting.scenario, then, titled=False)),
            scores=sorted(then.rules.scores(then.state).items(), key=lambda item: -item[1]),
        )


@router.get("/sheet")
def battle_sheet(visitor: Guest, region: str) -> Response:
    with visitor.look() as look:
        for fixture in table_battles.fixtures(look.view):
            if fixture.region == region:
                return game_page("sheet", visitor, look, fixture=fixture)
    return back_to(visitor)  # the battle has been settled


@router.get("/chronicle.csv")
def chronicle_csv(visitor: Guest) -> Response:
    with visitor.look() as look:
        steps = chronicle(look.sitting, look.sight)
    rows = [(step.number, e.phase, e.words, e.rule) for step in steps for e in news.told(step)]
    return downloads.spreadsheet(visitor.game, as_csv([("Step", "Phase", "Event", "Rule"), *rows]))


@router.get("/map.svg")
def map_svg(visitor: Guest) -> Response:
    with visitor.look() as look:
        return downloads.attachment(
            f"{visitor.game}.svg", maps.sheet(look.sitting.scenario, look.view), "image/svg+xml"
        )
