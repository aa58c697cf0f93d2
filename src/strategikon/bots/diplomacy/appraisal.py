"""What the end of a rehearsal is worth to a power: the centres that it has, and is likely to have."""

from collections import defaultdict
from collections.abc import Iterator

from strategikon.bots.diplomacy.lanes import Tally, above, add, block_means, exceeds, greatest, without
from strategikon.bots.diplomacy.outlook import Outlook
from strategikon.bots.diplomacy.rehearsal import Rehearsal
from strategikon.diplomacy.position import Unit

Terms = Iterator[tuple[float, int]]  # a value in centres, and the lanes that earn it

_NEXT_YEAR = 0.5  # how much a prospect counts in autumn, beside a centre that is won
_DISLODGED = 0.3  # for each point of strength
_BUILD = 0.35


class Appraisal:
    def __init__(self, rehearsal: Rehearsal, blocks: int) -> None:
        self._rehearsal, self._blocks = rehearsal, blocks
        self._survey, self._every = rehearsal.survey, rehearsal.every
        self._standing, self._afloat = list(rehearsal.standing()), list(rehearsal.afloat())
        # By centre, then by power.
        self._held: dict[str, dict[str, int]] = defaultdict(lambda: defaultdict(int))
        self._forces: dict[str, dict[str, Tally]] = defaultdict(lambda: defaultdict(list))
        board = self._survey.board
        for unit, place, lanes in self._standing:
            if (code := board.province[place]) in board.centres:
                self._held[code][unit.power] |= lanes
            self._bear_on((code, *board.steps[unit.sign][place]), unit, lanes)
        for army, code, lanes in self._afloat:
            self._bear_on(board.landings(code), army, lanes)

    def _bear_on(self, codes: tuple[str, ...], unit: Unit, lanes: int) -> None:
        centres, strength = self._survey.board.centres, self._survey.attack[unit]
        for code in codes:
            if code in centres:
                for _ in range(strength):
                    add(self._forces[code][unit.power], lanes)

    def values(self, outlook: Outlook) -> list[float]:
        """The mean value of each block of lanes."""
        return block_means((*self._centres(outlook), *self._units(outlook)), self._blocks)

    def _units(self, outlook: Outlook) -> Terms:
        survey = self._survey
        # Pulls are counted from where each unit began, so that one that is dislodged loses nothing by them.
        for unit, place, lanes in self._standing:
            if unit.power == outlook.power:
                shift = outlook.pull(unit.kind, place) - outlook.pull(unit.kind, unit.place)
                stayed = place == unit.place and unit not in survey.passengers
                yield shift + (outlook.garrison(unit) if stayed else 0.0), lanes
        for army, code, lanes in self._afloat:
            if army.power == outlook.power:
                yield outlook.afloat(code) - outlook.pull("A", army.place), lanes
        for code, lanes in self._rehearsal.dislodged.items():
            unit = survey.position.units[code]
            if unit.power == outlook.power:
                yield -_DISLODGED * (survey.attack[unit] + (code in survey.position.aboard)), lanes

    def _centres(self, outlook: Outlook) -> Terms:
        survey, power, every = self._survey, outlook.power, self._every
        owned: Tally = []
        room: Tally = []
        for centre, worth in outlook.worth.items():
            was_ours = survey.position.owners.get(centre) == power
            if not was_ours and power not in self._forces[centre]:
                continue
            ours, theirs = self._held[centre].get(power, 0), 0
            for rival, lanes in self._held[centre].items():
                theirs |= lanes if rival != power else 0
            empty = every ^ ours ^ theirs
            weight = worth * (_NEXT_YEAR if survey.autumn else 1.0)
            for odds, lanes in self._prospects(centre, power, ours, theirs, was_ours):
                yield weight * odds, lanes
            if survey.autumn:
                yield worth, (kept := ours | empty if was_ours else ours)
                add(owned, kept)
                if was_ours and survey.homes.get(centre) == power:
                    add(room, empty)
        for due, vacant in zip(owned[survey.mustered[power] :], room, strict=False):
            yield _BUILD, due & vacant

    def _prospects(self, centre: str, power: str, ours: int, theirs: int, was_ours: bool) -> Terms:
        """The chance of having a centre a season later, from who is in it and who can reach it."""
        forces = self._forces[centre]
        force = forces.get(power, [])
        threat = greatest(tally for rival, tally in forces.items() if rival != power)
        stronger, weaker = exceeds(force, threat), exceeds(threat, force)
        near, threatened = above(force, 0), above(threat, 0)
        empty = self._every ^ ours ^ theirs

        yield 1.0, ours
        yield -0.35, ours & weaker
        yield -0.1, ours & above(threat, 1)
        yield 0.05, theirs & near
        yield 0.15, without(theirs & above(force, 1), weaker)
        yield 0.3, theirs & stronger
        if was_ours:
            yield 1.0, empty
            yield -0.15, empty & threatened
            yield -0.25, empty & weaker
            yield -0.15, without(empty & threatened, near)
        else:
            yield 0.17, empty & near
            yield 0.25, empty & stronger
