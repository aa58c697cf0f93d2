"""Building and drawing maps."""
