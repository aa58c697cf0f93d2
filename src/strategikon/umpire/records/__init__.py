"""What is read out of a game: its chronicle, reports, audit and export."""
