"""The bounds of a battle: arrivals, moves, shooting and close combat, until a side breaks or night falls."""

from functools import lru_cache
from typing import Literal

from strategikon.battle.combat import Combat, Fighter, Score, Stance, gives_side_support, stance, stances
from strategikon.battle.combat_table import CAMP_FOLLOWERS, CombatTable, Fate, situation
from strategikon.battle.forces import (
    BREAKING_POINT,
    Force,
    Result,
    breaks_at,
    count_of,
    verdict,
)
from strategikon.battle.line.field import BESIDE, DEPTH, Army, Element, Ground, deploy, gap, roll_ground
from strategikon.battle.line.plans import LINE, Plan, PlanBonus
from strategikon.battle.line.record import Clash, ClashKind, Moment, Party
from strategikon.battle.line.report import Arrival, Blow, Formation, Incident, Report, Rescue, Sack, names_in
from strategikon.battle.line.tactics import Commander
from strategikon.battle.troops import written
from strategikon.core.dice import Dice

NIGHTFALL = 48  # bounds
_FLIGHT = 5
_TIRING = 12  # a recoil grows by one after this many bounds, or two heavy lines could push all day
_AHEAD_FIRST = [(lane, *others) for lane, others in enumerate(BESIDE)]

Scores = tuple[Score, Score]
InShot = tuple[str, bool, bool]  # a troop, whether it is the general's, and whether it is in bad going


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
    terrain: str = "",
    plans: tuple[Plan, Plan] = (LINE, LINE),
    recorded: bool = False,
) -> Report:
    """Fight a battle to its end. With no ground given, the dice lay it out to suit the terrain.

    A `recorded` battle can be drawn afterwards. The bots' trials save the time that this takes.
    """
    ground = ground or roll_ground(dice, label, terrain)
    leans = [1 if dice.roll(f"{label}/wing/{side}") > 3 else -1 for side in ("attacker", "defender")]
    defending = deploy(defender, attacker, ground, table, leans[1], facing=None, plan=plans[1])
    attacking = deploy(attacker, defender, ground, table, leans[0], facing=defending, plan=plans[0])
    formations = _formation(attacking), _formation(defending)
    battle = Battle(attacking, defending, ground, table, dice, label, recorded)
    result = battle.run(breaking_point, contingents_arrive_on)
    return Report(
        result,
        battle.bound,
        ground,
        *formations,
        tuple(battle.incidents),
        names_in(table, attacker, defender),
        terrain,
        tuple(battle.moments),
    )


def _formation(army: Army) -> Formation:
    line = [(f"{e.name}+{e.behind.name}" if e.behind else e.name) if e else "" for e in army.line]
    return Formation(army.force.name, tuple(line), army.reserve_names(), army.plan.key)


class Battle:
    def __init__(
        self,
        attacker: Army,
        defender: Army,
        ground: Ground,
        table: CombatTable,
        dice: Dice,
        label: str,
        recorded: bool,
    ) -> None:
        self.attacker, self.defender = attacker, defender
        self.ground, self.table, self.dice, self.label = ground, table, dice, label
        self.bound = 0
        self.combats = 0
        self.stem = ""  # how the labels of this bound's rolls begin
        self.incidents: list[Incident] = []
        self.recorded = recorded
        self.moments: list[Moment] = []
        self.clashes: list[Clash] = []  # of this bound

    def run(self, breaking_point: int, contingents_arrive_on: int) -> Result:
        self._record()
        result = self._fight_bounds(breaking_point, contingents_arrive_on)
        self._record()
        return result

    def _record(self) -> None:
        if self.recorded:
            self.moments.append(Moment(self.attacker.troops(), self.defender.troops()))

    def _fight_bounds(self, breaking_point: int, contingents_arrive_on: int) -> Result:
        sides = self.attacker, self.defender
        active = Commander(self.attacker, self.defender, self.ground, self.table)
        waiting = Commander(self.defender, self.attacker, self.ground, self.table)
        if self.dice.roll(f"{self.label}/first bound") > 3:
            active, waiting = waiting, active
        forces = [side.force for side in sides]
        limits = [breaks_at(self.table, force, breaking_point) for force in forces]
        # Big armies take longer to break, so their day is longer too.
        nightfall = NIGHTFALL * max(1, max(limits) // breaking_point)
        while self.bound < nightfall:
            self.bound += 1
            self.stem = f"{self.label}/{self.bound}"
            army, enemy, told = active.army, active.enemy, len(self.incidents)
            if army.awaited:
                self._arrivals(army, contingents_arrive_on)
            active.spend(pips := self._pips(army), self.bound)
            if self.recorded:
                attacker, defender = self.attacker.troops(), self.defender.troops()
                self._combats(army, enemy)
                self.moments.append(Moment(attacker, defender, army.force.name, pips, tuple(self.clashes)))
                self.clashes.clear()
            else:
                self._combats(army, enemy)
            if len(self.incidents) > told and any(map(self._is_shaken, sides, limits)):
                losses = [side.losses() for side in sides]
                if result := verdict(self.table, forces, losses, breaking_point):
                    return result
            active, waiting = waiting, active
        return Result(None, self.attacker.losses(), self.defender.losses())

    def _is_shaken(self, army: Army, limit: int) -> bool:
        """Whether it has lost enough for a verdict to be worth working out."""
        if army.general_lost:
            return True
        return count_of(self.table, [stand.troop for stand in army.lost], army.camp_lost) >= limit

    def _combats(self, army: Army, enemy: Army) -> None:
        self._shooting(army, enemy)
        self._close_combat(army, enemy)
        if army.flankers:
            _leave_flanks(army, enemy)
        if enemy.flankers:
            _leave_flanks(enemy, army)
        if army.raider:
            self._assault_camp(army, army.raider, enemy)
        if army.rescuer:
            self._retake_camp(army, army.rescuer, enemy)

    def _pips(self, army: Army) -> int:
        """One die, and one more for each sub-general who lives."""
        label = f"{self.stem}/pips"
        pips = self.dice.roll(label) + army.plan.extra_pips
        if army.sub_generals:
            lost = sum([self.table.troops[stand.troop].sub_general for stand in army.lost])
            pips += sum([self.dice.roll(f"{label}/{n}") for n in range(army.sub_generals - lost)])
        return pips

    def _arrivals(self, army: Army, needed: int) -> None:
        for contingent in tuple(army.awaited):
            if self.dice.roll(f"{self.stem}/arrival/{contingent.realm}") >= needed:
                army.awaited.remove(contingent)
                kinds, realm = self.table.troops, contingent.realm
                come = [Element(troop, kinds[troop], realm=realm) for troop in contingent.elements]
                army.reserve += come
                army.shooters = army.shooters or any(element.range for element in come)
                troops = written(contingent.elements)
                self.incidents.append(Arrival(self.bound, army.force.name, contingent.realm, troops))

    def _shooting(self, army: Army, enemy: Army) -> None:
        """Both sides shoot in every bound, the moving side first. Two that shoot at each other roll once."""
        aims: dict[Element, Element] = {}
        if army.shooters:
            _take_aim(aims, army, enemy)
        if enemy.shooters:
            _take_aim(aims, enemy, army)
        while aims:
            target = next(iter(aims.values()))
            shooters = [shooter for shooter, aim in aims.items() if aim is target]
            for shooter in shooters:
                del aims[shooter]
            first = aims[target] if aims.get(target) in shooters else shooters[0]
            shot_back = aims.pop(target) is first if aims.get(target) is first else False
            own, other = (army, enemy) if army.line[first.lane] is first else (enemy, army)
            if own.line[first.lane] is first and other.line[target.lane] is target:
                both = _shot_stances(
                    self.table,
                    (first.troop, first.general, first.lane in self.ground.bad_going),
                    (target.troop, target.general, target.lane in self.ground.bad_going),
                    shot_back,
                    min(2, len(shooters) - 1),
                )
                self._settle("shot", *both, own, first, other, target)

    def _close_combat(self, army: Army, enemy: Army) -> None:
        foes = enemy.line
        for element in filter(None, army.line):
            if (foe := foes[element.lane]) and (advance := element.advance) + foe.advance == DEPTH:
                element.flanking = foe.flanking = None
                first = self._in_contact(element, army, foe, enemy)
                second = self._in_contact(foe, enemy, element, army)
                self._settle("melee", first, second, army, element, enemy, foe)
                if element.advance == advance:
                    if army.plan.reckless:
                        _pursue(element, army, enemy)
                elif enemy.plan.reckless:
                    _pursue(foe, enemy, army)

    def _in_contact(self, element: Element, army: Army, foe: Element, enemy: Army) -> Stance:
        overlaps, side_overlaps, flanked = 0, 0, False
        for lane in BESIDE[element.lane]:
            if not (other := enemy.line[lane]):
                continue
            if other.flanking is element and not flanked:
                flanked = True
            elif other.advance >= foe.advance and not _in_melee(other, army):
                overlaps += other.advance == foe.advance
                side_overlaps += other.advance > foe.advance
        return _melee_stance(
            self.table,
            foe.troop,
            element.troop,
            element.general,
            element.quality,
            element.lane in self.ground.bad_going,
            element.behind.troop if element.behind else None,
            overlaps,
            flanked,
            element.charged_in == self.bound,
            army.is_uphill(element),
            self._side_support(element, army) if element.kind.bonuses else None,
            side_overlaps,
            self._plan_bonus(element, army, foe, enemy),
        )

    def _plan_bonus(self, element: Element, army: Army, foe: Element, enemy: Army) -> PlanBonus | None:
        """K7: the +1 that its plan gives an element in this combat. A first blow is spent even in vain."""
        if self.bound < army.plan.holds_until:
            mounted = self.table.types.mounted
            is_shock = foe.troop in mounted or _destroys_by_beating(foe, element)
            is_charged = foe.charged_in == self.bound
            return "braced" if is_shock and is_charged and element.troop not in mounted else None
        bonus, element.first_blow = element.first_blow, None
        if bonus == "impetus":
            mounted = self.table.types.mounted
            is_slowed = element.lane in self.ground.bad_going or enemy.is_uphill(foe)
            is_evaded = element.troop in mounted and foe.troop in mounted and foe.speed > element.speed
            return None if is_slowed or is_evaded else bonus
        return bonus

    def _side_support(self, element: Element, army: Army) -> str | None:
        for friend in army.beside(element.lane):
            if friend.advance == element.advance and gives_side_support(
                self.table, friend.troop, element.troop
            ):
                return friend.troop
        return None

    def _roll(self, first: Stance, second: Stance) -> tuple[Score, Score, Fate, Fate]:
        self.combats += 1
        label = f"{self.stem}/combat {self.combats}"
        die, other = self.dice.roll(label + "/first"), self.dice.roll(label + "/second")
        total, against = die + first.adds, other + second.adds
        return (
            first.scores[die],
            second.scores[other],
            first.fate(total, against),
            second.fate(against, total),
        )

    def _settle(
        self,
        kind: ClashKind,
        first: Stance,
        second: Stance,
        army: Army,
        element: Element,
        enemy: Army,
        foe: Element,
    ) -> None:
        score, foes_score, end, foes_end = self._roll(first, second)
        if self.recorded:
            own = _party(army, element, first, score, end)
            self.clashes.append(Clash(kind, own, _party(enemy, foe, second, foes_score, foes_end)))
        if end != "stands":
            self._suffer(end, kind, first, army, element, foe.name, (score, foes_score))
        if foes_end != "stands":
            self._suffer(foes_end, kind, second, enemy, foe, element.name, (foes_score, score))

    def _suffer(
        self, fate: Fate, kind: ClashKind, own: Stance, army: Army, element: Element, by: str, scores: Scores
    ) -> None:
        """An element is destroyed if it has no room to give way. Its own score comes first."""
        if fate != "destroyed" and element.advance:
            distance = _FLIGHT if fate == "flees" else 1 + self.bound // _TIRING
            element.advance = max(0, element.advance - distance)
            return
        cornered = fate != "destroyed"
        if behind := element.behind if own.supporter_dies else None:
            element.behind = None
            army.lose(behind)
        army.lose(element)
        second_rank = behind.name if behind else None
        loss = (element.name, by, scores, kind == "shot", cornered, second_rank, element.realm)
        self.incidents.append(Blow(self.bound, army.force.name, *loss))

    def _assault_camp(self, army: Army, raider: Element, enemy: Army) -> None:
        if raider.advance < DEPTH or enemy.camp_lost:
            return
        scores = None
        if enemy.force.camp_followers and not enemy.followers_lost:
            combat = Combat(
                Fighter(raider.troop, quality=raider.quality), Fighter(CAMP_FOLLOWERS, in_camp=True)
            )
            first, second = stances(self.table, combat)
            score, their_score, end, their_end = self._roll(first, second)
            scores, is_taken = (score, their_score), their_end == "destroyed"
            if self.recorded:
                their_end = "destroyed" if is_taken else "stands"
                followers = Party(enemy.defending, CAMP_FOLLOWERS, 0, 0, their_score, their_end)
                self.clashes.append(Clash("assault", _party(army, raider, first, score, end), followers))
            if end != "stands":
                self._suffer(end, "assault", first, army, raider, CAMP_FOLLOWERS, scores)
            if not is_taken:
                return
        enemy.camp_lost = enemy.followers_lost = True
        self.incidents.append(Sack(self.bound, army.force.name, raider.name, scores))

    def _retake_camp(self, army: Army, rescuer: Element, enemy: Army) -> None:
        """K6: the camp is retaken when the raider that holds it is destroyed or driven out."""
        army.rescuer = None
        if raider := enemy.raider:
            own, foe = (Fighter(each.troop, each.general, each.quality) for each in (rescuer, raider))
            both = stances(self.table, Combat(own._replace(charging=True), foe))
            self._settle("rescue", *both, army, rescuer, enemy, raider)
            if enemy.raider is None or raider.advance < DEPTH:
                army.camp_lost = False
                self.incidents.append(Rescue(self.bound, army.force.name, rescuer.name))


@lru_cache(maxsize=8192)
def _melee_stance(
    table: CombatTable,
    enemy: str,
    troop: str,
    general: bool,
    quality: int,
    bad_going: bool,
    behind: str | None,
    overlaps: int,
    flanked: bool,
    charging: bool,
    uphill: bool,
    beside: str | None,
    side_overlaps: int,
    bonus: PlanBonus | None,
) -> Stance:
    """The same few situations come up again and again, and plain values are the quickest to look up."""
    own = Fighter(
        troop,
        general,
        quality,
        bad_going,
        behind,
        overlaps,
        flanked,
        charging,
        uphill,
        beside=beside,
        side_overlaps=side_overlaps,
        free=((bonus, 1),) if bonus else (),
    )
    return stance(table, own, Fighter(enemy, bad_going=bad_going))


@lru_cache(maxsize=2048)
def _shot_stances(
    table: CombatTable, shooter: InShot, target: InShot, shot_back: bool, extra_shooters: int
) -> tuple[Stance, Stance]:
    first, second = (Fighter(troop, general, 0, bad_going) for troop, general, bad_going in (shooter, target))
    return stances(table, Combat(first, second, True, shot_back, extra_shooters))


def _party(army: Army, element: Element, own: Stance, score: Score, fate: Fate) -> Party:
    """An element in a combat, before it suffers."""
    end: Fate | Literal["driven off"] = fate
    behind = ""
    if fate == "destroyed" or (not element.advance and fate != "stands"):
        end = fate if fate == "destroyed" else "driven off"
        behind = element.behind.name if own.supporter_dies and element.behind else ""
    return Party(army.defending, element.name, element.lane, element.advance, score, end, behind)


def _take_aim(aims: dict[Element, Element], army: Army, enemy: Army) -> None:
    """Each free shooter aims straight ahead if it can, and never into a melee."""
    for shooter in filter(None, army.line):
        if shooter.range and not _engaged(shooter, enemy):
            for lane in _AHEAD_FIRST[shooter.lane]:
                target = enemy.line[lane]
                if target and 0 < gap(shooter, target) <= shooter.range and not _engaged(target, army):
                    aims[shooter] = target
                    break


def _destroys_by_beating(element: Element, foe: Element) -> bool:
    """In close combat in good going, as warband do to heavy foot."""
    holds = situation(bad_going=False, shooting=False, charging=False)
    fitting = (each for each in foe.kind.beaten if element.troop in each.enemies and each.conditions <= holds)
    return next((each.fate == "destroyed" for each in fitting), False)


def _leave_flanks(army: Army, enemy: Army) -> None:
    """An element stays on a flank only while that enemy is fighting to its front."""
    for element in army.flankers:
        if (foe := element.flanking) and not (enemy.line[foe.lane] is foe and _in_melee(foe, army)):
            element.flanking = None
    army.flankers = [element for element in army.flankers if element.flanking]


def _pursue(element: Element, army: Army, enemy: Army) -> None:
    """K7: in a charge, an element follows an enemy that gives way, and leaves its neighbours behind."""
    foe = enemy.line[element.lane]
    if foe and army.line[element.lane] is element:
        element.advance += min(gap(element, foe), element.speed)


def _in_melee(element: Element, enemy: Army) -> bool:
    foe = enemy.line[element.lane]
    return foe is not None and element.advance + foe.advance == DEPTH


def _engaged(element: Element, enemy: Army) -> bool:
    return element.flanking is not None or _in_melee(element, enemy)
