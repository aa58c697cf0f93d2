"""Orders and positions as people type them."""
