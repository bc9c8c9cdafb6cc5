"""Fruit Salad on screen."""
