"""The home screen. Each choice is a command, which it shows and then runs."""
