"""The saved-game JSON of the `diplomacy` package on PyPI, which research tools share."""
