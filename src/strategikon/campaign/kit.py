"""All that a club's own module needs. These names are public, and keep working; see docs/modules.md."""

from strategikon.campaign.books import Book, Booked, Posting
from strategikon.campaign.module import Economy, Module, YearStep
from strategikon.campaign.position import Position
from strategikon.campaign.procedure import Answers, Procedure
from strategikon.campaign.state import Task
from strategikon.campaign.steps.aftermath import BattleDecided
from strategikon.campaign.steps.conquest import CityTaken
from strategikon.campaign.steps.losses import lose
from strategikon.campaign.steps.sieges import SiegeRolled
from strategikon.campaign.turn import Turn
from strategikon.core.errors import Illegal
from strategikon.core.events import Event, News
from strategikon.core.prompts import Choice, Prompt

__all__ = [
    "Answers",
    "BattleDecided",
    "Book",
    "Booked",
    "Choice",
    "CityTaken",
    "Economy",
    "Event",
    "Illegal",
    "Module",
    "News",
    "Position",
    "Posting",
    "Procedure",
    "Prompt",
    "SiegeRolled",
    "Task",
    "Turn",
    "YearStep",
    "lose",
]
