"""The home screen. Each choice stands for a `play` command, which is shown and then run."""
