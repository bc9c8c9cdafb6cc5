"""Many games: a plan becomes a schedule, runners play its jobs, and a tally gives standings."""
