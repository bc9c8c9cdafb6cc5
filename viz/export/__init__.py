"""Pictures and videos of a game, drawn as the window would draw it, with no display."""
