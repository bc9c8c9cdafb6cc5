"""What a game gets where it registers nothing of its own, made from its fields and moves."""
