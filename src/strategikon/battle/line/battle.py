"""The bounds of a battle: arrivals, moves, shooting and close combat, until a side breaks or night falls."""

from collections.abc import Iterator

from strategikon.battle.combat import Combat, Fighter, Score, fates, supporter_dies, terms_of, total_of
from strategikon.battle.combat_table import CAMP_FOLLOWERS, CombatTable, Fate
from strategikon.battle.forces import BREAKING_POINT, Force, Result, is_beaten
from strategikon.battle.line.armies import Army, Element, gap
from strategikon.battle.line.deployment import deploy
from strategikon.battle.line.ground import CREST, DEPTH, Ground, roll_ground
from strategikon.battle.line.report import Arrival, Blow, Formation, Incident, Report, Sack
from strategikon.battle.line.tactics import Commander
from strategikon.battle.troops import written
from strategikon.core.dice import Dice

NIGHTFALL = 48  # bounds
_FLIGHT = 5
_TIRING = 12  # with each so many bounds, a recoil goes one further; else two heavy lines could shove all day


def fight(
    attacker: Force,
    defender: Force,
    dice: Dice,
    label: str,
    table: CombatTable,
    *,
    breaking_point: int = BREAKING_POINT,
    contingents_arrive_on: int = 6,
    ground: Ground | None = None,
) -> Report:
    """Fight a battle to its end. With no ground given, the dice lay it out."""
    ground = ground or roll_ground(dice, label)
    leans = [1 if dice.roll(f"{label}/wing/{side}") > 3 else -1 for side in ("attacker", "defender")]
    defending = deploy(defender, attacker, ground, table, leans[1], facing=None)
    attacking = deploy(attacker, defender, ground, table, leans[0], facing=defending)
    formations = _formation(attacking), _formation(defending)
    battle = Battle(attacking, defending, ground, table, dice, label)
    winner = battle.run(breaking_point, contingents_arrive_on)
    result = Result(winner.force.name if winner else None, attacking.losses(), defending.losses())
    return Report(result, battle.bound, ground, *formations, tuple(battle.incidents))


def _formation(army: Army) -> Formation:
    line = tuple(f"{e.name}+{e.behind.name}" if e and e.behind else e.name if e else "" for e in army.line)
    return Formation(army.force.name, line, tuple(element.troop for element in army.reserve))


class Battle:
    def __init__(
        self, attacker: Army, defender: Army, ground: Ground, table: CombatTable, dice: Dice, label: str
    ) -> None:
        self.attacker, self.defender = attacker, defender
        self.ground, self.table, self.dice, self.label = ground, table, dice, label
        self.bound = 0
        self.combats = 0
        self.incidents: list[Incident] = []

    def run(self, breaking_point: int, contingents_arrive_on: int) -> Army | None:
        """The winner, if there is one by nightfall."""
        active = Commander(self.attacker, self.defender, self.ground, self.table)
        waiting = Commander(self.defender, self.attacker, self.ground, self.table)
        if self.dice.roll(f"{self.label}/first bound") > 3:
            active, waiting = waiting, active
        while self.bound < NIGHTFALL:
            self.bound += 1
            army, enemy, told = active.army, active.enemy, len(self.incidents)
            self._arrivals(army, contingents_arrive_on)
            active.spend(self.dice.roll(f"{self.label}/{self.bound}/pips"), self.bound)
            self._shooting(army, enemy)
            self._close_combat(army, enemy)
            self._assault_camp(army, enemy)
            if len(self.incidents) > told and (beaten := _beaten(army, enemy, breaking_point)):
                return None if len(beaten) == 2 else enemy if beaten[0] is army else army
            active, waiting = waiting, active
        return None

    def _arrivals(self, army: Army, needed: int) -> None:
        for contingent in tuple(army.awaited):
            if self.dice.roll(f"{self.label}/{self.bound}/arrival/{contingent.realm}") >= needed:
                army.awaited.remove(contingent)
                army.reserve += [Element(troop, realm=contingent.realm) for troop in contingent.elements]
                troops = written(contingent.elements)
                self.incidents.append(Arrival(self.bound, army.force.name, contingent.realm, troops))

    def _shooting(self, army: Army, enemy: Army) -> None:
        """Both sides shoot in every bound, the moving side first. Two that shoot at each other roll once."""
        aims = dict((*self._aims(army, enemy), *self._aims(enemy, army)))
        while aims:
            target = next(iter(aims.values()))
            shooters = [shooter for shooter, aim in aims.items() if aim is target]
            for shooter in shooters:
                del aims[shooter]
            first = aims[target] if aims.get(target) in shooters else shooters[0]
            shot_back = aims.pop(target) is first if aims.get(target) is first else False
            own, other = (army, enemy) if army.line[first.lane] is first else (enemy, army)
            if own.line[first.lane] is first and other.line[target.lane] is target:
                fighters = self._in_the_open(first), self._in_the_open(target)
                combat = Combat(*fighters, True, shot_back, min(2, len(shooters) - 1))
                self._settle(combat, own, first, other, target)

    def _aims(self, army: Army, enemy: Army) -> Iterator[tuple[Element, Element]]:
        """Each free shooter aims straight ahead if it can, and never into a melee."""
        troops = self.table.troops
        for shooter in army.line:
            if shooter and (reach := troops[shooter.troop].range // 100) and not _engaged(shooter, enemy):
                for target in (enemy.line[shooter.lane], *enemy.beside(shooter.lane)):
                    if target and 0 < gap(shooter, target) <= reach and not _engaged(target, army):
                        yield shooter, target
                        break

    def _in_the_open(self, element: Element) -> Fighter:
        return Fighter(element.troop, element.general, bad_going=element.lane in self.ground.bad_going)

    def _close_combat(self, army: Army, enemy: Army) -> None:
        for element, foe in tuple(zip(army.line, enemy.line, strict=True)):
            if element and foe and gap(element, foe) == 0:
                element.flanking = foe.flanking = None
                fighters = self._in_contact(element, army, enemy), self._in_contact(foe, enemy, army)
                self._settle(Combat(*fighters), army, element, enemy, foe)
        for element in (*army.line, *enemy.line):
            if element and (foe := element.flanking):
                own, other = (army, enemy) if army.line[element.lane] is element else (enemy, army)
                if other.line[foe.lane] is not foe or not _in_melee(foe, own):
                    element.flanking = None

    def _in_contact(self, element: Element, army: Army, enemy: Army) -> Fighter:
        lane, overlaps, flanked = element.lane, 0, False
        for foe in enemy.beside(lane):
            if foe.flanking is element and not flanked:
                flanked = True
            elif gap(element, foe) <= 0 and not _in_melee(foe, army):
                overlaps += 1
        return Fighter(
            element.troop,
            element.general,
            element.quality,
            lane in self.ground.bad_going,
            element.behind.troop if element.behind else None,
            overlaps,
            flanked,
            element.charged_in == self.bound,
            army.defending and lane in self.ground.hills and element.advance <= CREST,
        )

    def _roll(self, combat: Combat) -> tuple[tuple[Score, Score], tuple[Fate, Fate]]:
        self.combats += 1
        label = f"{self.label}/{self.bound}/combat {self.combats}"
        dice = self.dice.roll(f"{label}/first"), self.dice.roll(f"{label}/second")
        first, second = terms_of(self.table, combat)
        ends = fates(self.table, combat, dice[0] + total_of(first), dice[1] + total_of(second))
        return (Score(dice[0], first), Score(dice[1], second)), ends

    def _settle(self, combat: Combat, army: Army, element: Element, enemy: Army, foe: Element) -> None:
        scores, ends = self._roll(combat)
        if ends[0] != "stands":
            self._suffer(ends[0], combat, army, element, foe, scores)
        if ends[1] != "stands":
            turned = Combat(combat.second, combat.first, combat.shooting)
            self._suffer(ends[1], turned, enemy, foe, element, (scores[1], scores[0]))

    def _suffer(
        self,
        fate: Fate,
        combat: Combat,
        army: Army,
        element: Element,
        foe: Element,
        scores: tuple[Score, Score],
    ) -> None:
        """The first in the combat is this element. One with no room to give way is destroyed."""
        cornered = fate != "destroyed" and element.advance == 0
        if fate != "destroyed" and not cornered:
            distance = _FLIGHT if fate == "flees" else 1 + self.bound // _TIRING
            element.advance = max(0, element.advance - distance)
            return
        second_rank = (
            element.behind if supporter_dies(self.table, combat.first, foe.troop, combat.shooting) else None
        )
        if second_rank:
            element.behind = None
        army.lose(element)
        if second_rank:
            army.lose(second_rank)
        self.incidents.append(
            Blow(
                bound=self.bound,
                side=army.force.name,
                lost=element.name,
                by=foe.name,
                scores=scores,
                shooting=combat.shooting,
                cornered=cornered,
                second_rank=second_rank.name if second_rank else None,
                realm=element.realm,
            )
        )

    def _assault_camp(self, army: Army, enemy: Army) -> None:
        raider = army.raider
        if raider is None or raider.advance < DEPTH:
            return
        scores = None
        if enemy.force.camp_followers:
            combat = Combat(
                Fighter(raider.troop, quality=raider.quality), Fighter(CAMP_FOLLOWERS, in_camp=True)
            )
            scores, ends = self._roll(combat)
            if ends[0] != "stands":
                self._suffer(ends[0], combat, army, raider, Element(CAMP_FOLLOWERS), scores)
            if ends[1] != "destroyed":
                return
        enemy.camp_lost, army.raider = True, None
        army.reserve.append(raider)
        self.incidents.append(Sack(self.bound, army.force.name, raider.name, scores))


def _in_melee(element: Element, enemy: Army) -> bool:
    foe = enemy.line[element.lane]
    return foe is not None and gap(element, foe) == 0


def _engaged(element: Element, enemy: Army) -> bool:
    return element.flanking is not None or _in_melee(element, enemy)


def _beaten(army: Army, enemy: Army, breaking_point: int) -> list[Army]:
    """By C8. An army with no elements left is beaten, even if it has broken the other."""
    if wiped_out := [side for side in (army, enemy) if len(side.lost) == side.force.size]:
        return wiped_out
    return [
        side
        for side, other in ((army, enemy), (enemy, army))
        if (side.general_lost or len(side.lost) >= breaking_point)
        and is_beaten(side.force, side.losses(), other.losses(), breaking_point)
    ]
