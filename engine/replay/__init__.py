"""Saved games: the file format, writing it, reading it, and the folder of them."""
