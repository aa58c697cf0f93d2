"""Computer players. They play from views alone."""
