"""The base campaign, rules C1 to C16: a file for each part, with its procedures and events."""
