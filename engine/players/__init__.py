"""Whoever makes the moves: lists of bots, a seat's player, and the driver that asks them."""
