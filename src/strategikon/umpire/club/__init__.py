"""The people at a game: their seats, links, messages and deadlines."""
