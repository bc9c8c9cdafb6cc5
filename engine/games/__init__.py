"""The rules of the shipped games, a folder each."""
