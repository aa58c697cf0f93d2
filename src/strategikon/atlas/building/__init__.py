"""Building a picture, and its board, from a file of places. Only this package needs the `maps` extra."""
