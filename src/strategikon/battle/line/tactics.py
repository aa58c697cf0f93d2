"""What a side does with its pips. It uses the enemy's types, but never anybody's quality."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import lru_cache
from itertools import product
from operator import itemgetter
from typing import Any

from strategikon.battle.combat import Combat, Fighter, odds
from strategikon.battle.combat_table import CombatTable
from strategikon.battle.line.field import (
    BESIDE,
    DEPLOYMENT,
    DEPTH,
    LANES,
    Army,
    Element,
    Ground,
    gap,
    lanes_from,
)

Option = tuple[float, Callable[[Any], None], Any]  # a use for a pip: its value, the move, and what moves
Group = list[tuple[Element, int]]  # neighbours that are level, each with how far it would advance

_FLANK, _PLUG, _SIDESTEP, _REINFORCE, _RAID, _RESCUE = 3.0, 1.6, 0.9, 0.7, 1.2, 2.5
_POOR_ODDS = -5  # an element stops short of a fight that is this much against it
_HOLDING_LINE = DEPLOYMENT + 2  # far enough from its table edge to recoil
_LATE = 16  # from this bound on, every element closes with the enemy
_VALUE = itemgetter(0)


@lru_cache(maxsize=4096)
def edge(table: CombatTable, troop: str, enemy: str, bad_going: bool) -> int:
    """How many more of the 36 throws destroy the enemy than destroy the element that charges it."""
    own = Fighter(troop, bad_going=bad_going, charging=True)
    chances = odds(table, Combat(own, Fighter(enemy, bad_going=bad_going)))
    return chances.second["destroyed"] - chances.first["destroyed"]


@dataclass(slots=True)
class Commander:
    army: Army
    enemy: Army
    ground: Ground
    table: CombatTable
    bound: int = 0
    is_holding: bool = False

    def spend(self, pips: int, bound: int) -> None:
        """Make the best moves, each element at most once. Without a general, a move takes two pips."""
        army = self.army
        self.bound, self.is_holding = bound, bound < army.plan.holds_until
        moves = self._moves_in_line()
        if army.reserve:
            moves += self._reinforcements()
        if army.raider and army.raider.advance < DEPTH:
            moves.append((_PLUG, self._raid, army.raider))
        if army.camp_lost and army.reserve:
            moves.append((_RESCUE, self._rescue, army.reserve))
        moves.sort(key=_VALUE, reverse=True)
        for _, make, mover in moves[: (pips + 1) // 2 if army.general_lost else pips]:
            make(mover)

    def _moves_in_line(self) -> list[Option]:
        """The advances, and then the manoeuvres. Neighbours that are level advance as a group."""
        army, foes, table, bad_going = self.army, self.enemy.line, self.table, self.ground.bad_going
        raiding = bool(army.raider) or self.enemy.camp_lost
        closing = self.bound >= _LATE or army.plan.reckless
        groups: list[Group] = []
        leads: list[int] = []  # of each group as a whole, over the enemies that it faces
        manoeuvres: list[Option] = []
        last = None
        for element in filter(None, army.line):
            lane, advance = element.lane, element.advance
            # It would advance into contact, into range, or level with an enemy to overlap.
            if foe := foes[lane]:
                goal = DEPTH - foe.advance
                if goal <= advance or element.flanking:
                    continue
                lead = edge(table, element.troop, foe.troop, lane in bad_going)
                if self.is_holding and not self._is_threatened(element):
                    goal = min(_HOLDING_LINE, goal - 1)
                elif not closing:
                    goal -= element.range or lead <= _POOR_ODDS
            elif element.flanking:
                continue
            elif manoeuvre := self._manoeuvre(element, raiding):
                manoeuvres.append(manoeuvre)
                raiding |= manoeuvre[1] == self._raid
                continue
            else:
                lead, goal = 0, self._goal_beside(element)
            if goal > advance:
                if last and last.lane + 1 == lane and last.advance == advance:
                    groups[-1].append((element, goal))
                    leads[-1] += lead
                else:
                    groups.append([(element, goal)])
                    leads.append(lead)
                last = element
        advances: list[Option] = []
        for number, group in enumerate(groups):
            advances.append((1.0 + 0.5 * len(group) + leads[number] / 18, self._advance, group))
        return advances + manoeuvres

    def _goal_beside(self, element: Element) -> int:
        """How far an element with no enemy in its lane would advance."""
        if self.is_holding and not self._is_threatened(element):
            return _HOLDING_LINE
        return max([DEPTH - other.advance for other in self.enemy.beside(element.lane)])

    def _is_threatened(self, element: Element) -> bool:
        """K7: an army that holds doesn't wait for an enemy that is close, or has it in range."""
        near = filter(None, (self.enemy.line[element.lane], *self.enemy.beside(element.lane)))
        return any(gap(element, foe) <= max(1, foe.range) for foe in near)

    def _edge(self, element: Element, foe: Element) -> int:
        return edge(self.table, element.troop, foe.troop, foe.lane in self.ground.bad_going)

    def _advance(self, group: Group) -> None:
        """At the pace of the slowest, except in a charge."""
        pace = DEPTH
        for element, _ in group:
            if element.speed < pace:
                pace = element.speed
        reckless = self.army.plan.reckless
        for element, goal in group:
            reached = element.advance + (element.speed if reckless else pace)
            element.advance = reached if reached < goal else goal
            element.charged_in = self.bound

    def _manoeuvre(self, element: Element, raiding: bool) -> Option | None:
        """What an element with no enemy in its lane could do, unless it should advance to overlap."""
        # An overlap is of use only beside an enemy that a friend faces.
        line, foes, can_overlap = self.army.line, self.enemy.line, False
        for lane in BESIDE[element.lane]:
            if (foe := foes[lane]) and (friend := line[lane]):
                can_overlap = True
                if gap(friend, foe) == 0 and gap(element, foe) < element.speed:
                    return _FLANK, self._turn_on, (element, foe)
        if not raiding and self._may_raid(element, can_overlap):
            return _RAID, self._raid, element
        return None if can_overlap else (_SIDESTEP, self._sidestep, element)

    def _turn_on(self, pair: tuple[Element, Element]) -> None:
        element, foe = pair
        element.advance, element.flanking = DEPTH - foe.advance, foe
        self.army.flankers.append(element)

    def _may_raid(self, element: Element, can_overlap: bool) -> bool:
        """A fast element that the line can spare: it has nobody to overlap, or the camp is undefended."""
        if element.speed <= 2 or element.general or element.behind or self.is_holding:
            return False
        return (not can_overlap or not self.enemy.force.camp_followers) and len(self.army.fronts()) > 3

    def _rescue(self, reserve: list[Element]) -> None:
        self.army.rescuer = (
            ([each for each in reserve if not each.general] or reserve)[-1] if reserve else None
        )

    def _raid(self, element: Element) -> None:
        if element is not self.army.raider:
            self.army.line[element.lane], self.army.raider = None, element
        element.advance = min(DEPTH, element.advance + element.speed)

    def _wanted_lane(self, near: int) -> int | None:
        """The nearest empty lane with an enemy in it, else the nearest with one beside it."""
        line, foes = self.army.line, self.enemy.line
        lanes = lanes_from(near)
        for lane in lanes:
            if foes[lane] and not line[lane]:
                return lane
        for lane in lanes:
            if not line[lane] and self.enemy.beside(lane):
                return lane
        return None

    def _sidestep(self, element: Element) -> None:
        """Move toward the lane where it is needed, passing behind its friends."""
        line, start = self.army.line, element.lane
        wanted = self._wanted_lane(start)
        if wanted is None:
            return
        way = 1 if wanted > start else -1
        empty = [lane for lane in range(start + way, wanted + way, way) if not line[lane]]
        lane = empty[: element.speed][-1]
        line[start] = None
        self._enter(element, lane, element.advance)

    def _enter(self, element: Element, lane: int, advance: int) -> None:
        foe = self.enemy.line[lane]
        self.army.place(element, lane, max(0, min(advance, DEPTH - foe.advance - 1)) if foe else advance)

    def _reinforcements(self) -> list[Option]:
        """A reserve fills a gap as soon as there is one, and lengthens the line once there are losses."""
        army, enemy = self.army, self.enemy
        gaps = len([foe for foe in filter(None, enemy.line) if not army.line[foe.lane]])
        options: list[Option] = [(_PLUG, self._bring_up, army.reserve)] * min(gaps, len(army.reserve))
        if army.lost or enemy.lost or self.bound >= _LATE // 2:
            options += [(_REINFORCE, self._bring_up, army.reserve)] * (len(army.reserve) - gaps)
        return options

    def _commit_reserves(self) -> None:
        """K7: a general in reserve sends two at once, each to the gap that suits it best. He goes last."""
        army = self.army
        for _ in range(2):
            ready = [element for element in army.reserve if element is not army.rescuer]
            ready = [element for element in ready if not element.general] or ready
            gaps = [foe for foe in self.enemy.fronts() if not army.line[foe.lane]]
            if ready and gaps:
                element, foe = max(product(ready, gaps), key=lambda pair: self._edge(*pair))
                lane = foe.lane
            elif ready and not ready[0].general and (wanted := self._wanted_lane(LANES // 2)) is not None:
                element, lane = ready[0], wanted
            else:
                return
            army.reserve.remove(element)
            element.first_blow = "fresh"
            self._enter(
                element, lane, max([DEPLOYMENT + element.speed, *(e.advance for e in army.beside(lane))])
            )

    def _bring_up(self, reserve: list[Element]) -> None:
        if self.army.plan.general_in_reserve and not self.army.general_lost:
            self._commit_reserves()
            return
        lane = self._wanted_lane(LANES // 2)
        if lane is not None and reserve and reserve[0] is not self.army.rescuer:
            element = reserve.pop(0)
            reach = DEPLOYMENT + element.speed
            self._enter(element, lane, min(reach, _HOLDING_LINE) if self.is_holding else reach)
