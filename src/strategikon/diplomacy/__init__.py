"""The rules of Diplomacy."""
