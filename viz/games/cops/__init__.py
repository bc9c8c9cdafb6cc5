"""Cops & Robbers on screen, and the commands for its maps."""
