"""Draws a frame with a Pen, for the window and for exported pictures alike."""
