"""Draws a frame with a Pen. The same code serves the window, pictures and videos."""
