"""The movement phase: which orders are legal, and what comes of them."""
