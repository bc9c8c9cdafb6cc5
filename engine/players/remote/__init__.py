"""Runs each user's bot in its own process, with a time limit. This is not a sandbox."""
