"""Draws frames in a terminal: the full-screen shell, and the parts that text boards use."""
