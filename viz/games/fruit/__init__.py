"""How Fruit Salad is shown."""
