"""How often the robber really is on a corner, beside the chance that a cop's sampler gives it."""

from bisect import bisect
from collections import defaultdict
from statistics import fmean

from playhall.bots.cops.worlds.record import Record
from playhall.bots.cops.worlds.trail import Trail
from playhall.engine import play

EDGES = (0.05, 0.2, 0.4, 0.7)
TABLES = [
    "diary-robber,diary-cop,mcgruff",
    "diary-robber,loner",
    "champion-robber,diary-cop,mcgruff",
    "random-robber,random-cop",
]


def guesses(bots, seed, **options):
    """A cop's odds, and the robber's real corner, at each move with the robber out of sight."""
    match = play("cops", bots, seed=seed, **options)
    seat = 1 + seed % (len(match.seats) - 1)
    record, chase = Record(match.briefings[seat]), match.opening()
    trail = None
    for step in match.steps:
        if seat in step.moves:
            view = chase.view(seat)
            record.see(view)
            if view.phase == "move" and not view.pieces[0]:
                trail = trail or Trail(record)
                trail.catch_up()
                yield trail.odds(), chase.pieces[0].corner
        chase.apply(step.moves)


def given_and_real(seen):
    """For each band of chances, their mean and the share that came true."""
    bands = defaultdict(list)
    for odds, real in seen:
        for corner, chance in odds.items():
            bands[bisect(EDGES, chance)].append((chance, corner == real))
    return [tuple(map(fmean, zip(*bands[band], strict=True))) for band in sorted(bands)]


if __name__ == "__main__":
    for bots in TABLES:
        seen = [each for seed in range(100) for each in guesses(bots, seed, max_moves=50)]
        print(f"{bots:34}", "   ".join(f"{p:6.1%} {q:6.1%}" for p, q in given_and_real(seen)))
