"""Shuts a stranger's program in, with bubblewrap. Linux only."""
