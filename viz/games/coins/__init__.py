"""Coin Triangle on screen, and its two commands."""
