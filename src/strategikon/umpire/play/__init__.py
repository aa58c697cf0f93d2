"""Starting a stored game, taking orders, and moving it on or back."""
