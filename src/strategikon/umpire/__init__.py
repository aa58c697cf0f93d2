"""Stored games and their seats."""
