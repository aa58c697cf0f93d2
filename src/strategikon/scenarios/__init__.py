"""Reading scenario files, and the built-in ones."""
