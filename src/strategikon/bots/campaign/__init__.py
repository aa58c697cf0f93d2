"""The campaign's bots. `steady` judges one move ahead; `strong` plays out the year for each good course."""

from strategikon.bots.campaign.player import Player
from strategikon.bots.campaign.temper import CAUTIOUS, GRASPING, RASH, STEADY

steady = Player(STEADY)
cautious = Player(CAUTIOUS)
rash = Player(RASH)
grasping = Player(GRASPING)
strong = Player(STEADY, work=8_000)
