"""A bot's kinds of mistake across a folder of games."""
