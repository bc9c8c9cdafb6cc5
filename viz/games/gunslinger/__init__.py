"""How Gunslinger is shown."""
