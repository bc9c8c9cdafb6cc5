"""What can be on a screen, as plain data, and the Presenter that a game fills it in with."""
