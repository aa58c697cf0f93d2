"""Diplomacy as a game on the common loop."""
