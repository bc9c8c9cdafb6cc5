"""What a game or a bot implements, and the registry that finds them."""
