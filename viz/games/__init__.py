"""How each shipped game is put into words and drawn."""
