"""Gunslinger on screen."""
