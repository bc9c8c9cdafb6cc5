"""Cities for games that are played on streets. Nothing here imports the rest of Playhall."""
