"""Makes pictures and videos of a game, as the window would draw it. They need no display."""
