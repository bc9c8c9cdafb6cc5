"""The `play` command: a file for each of its commands. Screens are imported only when shown."""
