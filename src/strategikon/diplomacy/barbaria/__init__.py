"""Barbaria: doubles tied to their centres, a capital, and home centres won by garrison."""
