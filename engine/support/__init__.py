"""Tools that know nothing of games: errors, text, files, seeds and the operating system."""
