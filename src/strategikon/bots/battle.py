"""The bots of this game."""

from strategikon.bots.random_bot import random_bot

steady = strong = random_bot
