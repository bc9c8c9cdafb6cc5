"""Cities for games that are played on streets. The engine uses these, and not the reverse."""

import playhall.engine.old_paths  # noqa: F401  (a script may import an old name of maps first)
