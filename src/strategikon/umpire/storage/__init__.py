"""The file of games, and one game opened from it."""
