"""The loop that every game shares: prompts, orders, dice, events and views."""
