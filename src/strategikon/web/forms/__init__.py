"""Forms: laying them out, and reading them when they come back."""
