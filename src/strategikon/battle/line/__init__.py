"""K5: a battle fought by the program, bound by bound, in a row of lanes."""

from strategikon.battle.line.field import LEVEL, Ground
from strategikon.battle.line.plans import LINE, PLANS, Plan
from strategikon.battle.line.report import Report

__all__ = ["LEVEL", "LINE", "PLANS", "Ground", "Plan", "Report"]
