"""A battle on the table, as a game for two seats: the players move the figures, and this does the sums."""
