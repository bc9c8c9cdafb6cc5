"""Puzzles: positions with one clearly best move, from saved games and from fresh ones."""
