"""The winter: builds, disbands, scuttling and conversion."""
