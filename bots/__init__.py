"""The shipped strategies: a folder for each game, and a file for each strategy."""

import playhall.engine.old_paths  # noqa: F401  (a copied bot may import an old path of bots first)
