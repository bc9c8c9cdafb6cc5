"""Gets moves from bots: lists of bots, each seat's player, and the driver that asks them."""
