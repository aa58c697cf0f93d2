"""Each module here has an `app` of commands. They import what is heavy only when they run."""
