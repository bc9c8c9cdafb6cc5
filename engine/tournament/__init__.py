"""Plays many games, and says which bot is better.

A plan says what the user asked for. It becomes a schedule, which numbers every game. A runner
hands ranges of those numbers to workers, a tally sums the results, and the sums give the standings.
"""
