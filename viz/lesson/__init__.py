"""Lessons: the file, the figures that it quotes, its slides, and showing them."""
