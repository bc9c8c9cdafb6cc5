"""How often a tournament of equal bots makes a claim, and how soon a true gap is found.

Each run has its own seed. A game is its seed and its line-up, so the fields and flags that are
tried with one seed share their games, and each game is played once.
"""

import argparse
import math
import statistics
import sys
from collections import Counter
from functools import partial
from itertools import combinations

from targets import missed, report

from playhall.engine.contract.registry import load_game
from playhall.engine.tournament.intervals import half_width
from playhall.engine.tournament.job import Batch, PlayedGame, RunSpec
from playhall.engine.tournament.line_ups import make_schedule
from playhall.engine.tournament.plan import KeyReader, find_plan
from playhall.engine.tournament.run_loop import play_remaining
from playhall.engine.tournament.runner import InProcess
from playhall.engine.tournament.standings import standings_of
from playhall.engine.tournament.tally import Tally
from playhall.engine.tournament.worker import Worker

FIRST_SEED = 1_000
OPPONENTS = {"fruit": "dumb", "gunslinger": "4xdumb"}
EQUAL = {  # for each game: numbers of bots, each with its number of deals
    "fruit": [(2, 200), (25, 40), (60, 40)],
    "gunslinger": [(2, 5), (25, 5), (60, 5), (2, 40)],
}
PLANTED = {  # for each game: the better bot, the opponents, and the numbers of candidates
    "fruit": ("g1-v0", "3xdumb", [2, 25, 60]),
}
PLANTED_RUNS = 10
STEPS = [20, 40, 60, 100, 160, 240, 360, 540, 800, 1200, 1800]


class PlaysOnce(InProcess):
    """Plays only the games that are not in `outcomes`, and adds them to it."""

    def __init__(self, worker, outcomes):
        super().__init__(worker)
        self.outcomes = outcomes

    def take(self):
        schedule = self._worker.spec.schedule
        games = []
        for number in self._job:
            game = schedule.game_at(number)
            key = game.seed, *(schedule.members[each].name for each in game.seating.members)
            if key not in self.outcomes:
                self.outcomes[key] = self._worker.start(game).run().outcome
            outcome = self.outcomes[key]
            games.append(PlayedGame(number, outcome.scores, (), winners=outcome.winners))
        return Batch(self._job, games, 0)


def play(game, opponents, seed, outcomes, compare, games, until_decided):
    reader = KeyReader(load_game(game))
    keys = {"compare": compare, "bots": opponents, "games": games}
    plan = find_plan(game).overridden({key: reader.read(key, keys[key]) for key in keys})
    schedule, entries = make_schedule(plan, seed, until_decided=until_decided)
    tally = Tally(schedule)
    with Worker(RunSpec(schedule, entries)) as worker:
        for _ in play_remaining(PlaysOnce(worker, outcomes), tally, None, False):
            pass
    return tally


def makes_a_claim(tally):
    (table,) = standings_of(tally).tables
    ranks = [rank for row in table.rows for rank in (row.rank, row.win_rank) if rank]
    return any(rank != (1, len(table.rows)) for rank in ranks) or any(
        lead.verdict == "established" or (lead.verdict == "constant" and lead.mean)
        for lead in table.differences + table.win_differences
    )


def a_pair_alone_would_claim(tally):
    """Whether any pair's own Student's interval leaves out zero."""
    (sums,) = tally.tables
    for one, other in combinations(range(len(sums.rows)), 2):
        leads = sums.scores.leads(one, other)
        if abs(leads.total) / leads.deals > (
            half_width(leads.deals, leads.total, leads.squares, 1) or 0
        ):
            return True
    return False


def equal_bots(game, runs):
    claims = Counter()
    for seed in range(FIRST_SEED, FIRST_SEED + runs):
        run = partial(play, game, OPPONENTS[game], seed, {})
        for bots, deals in EQUAL[game]:
            fixed = run(f"{bots}xdumb", deals, False)
            stopping = run(f"{bots}xdumb", deals, True)
            assert fixed.tables[0].deals == deals
            claims[bots, deals, ""] += makes_a_claim(fixed)
            claims[bots, deals, ", until decided"] += makes_a_claim(stopping)
            claims[bots, deals, "alone"] += a_pair_alone_would_claim(fixed)
    for bots, deals in EQUAL[game]:
        for flag in ("", ", until decided"):
            what = f"{game}, {bots} equal bots, {deals} deals{flag}"
            report(what, 100 * claims[bots, deals, flag] / runs, f"% of {runs} runs claim", 5)
        print(f"{'':6}   judging each pair alone: {claims[bots, deals, 'alone'] / runs:.1%}")


def games_to_be_first(run, compare, until_decided):
    """The fewest games, of STEPS, at which the first candidate is shown to be the best."""
    for games in STEPS:
        (table,) = standings_of(run(compare, games, until_decided)).tables
        if table.rows[0].rank == (1, 1):
            return table.games
    return math.inf


def planted_gap(game):
    better, opponents, fields = PLANTED[game]
    needed = {(bots, flag): [] for bots in fields for flag in (False, True)}
    gaps = []
    for seed in range(FIRST_SEED, FIRST_SEED + PLANTED_RUNS):
        run = partial(play, game, opponents, seed, {})
        for (bots, flag), found in needed.items():
            found.append(games_to_be_first(run, f"{better},{bots - 1}xdumb", flag))
        one, other = standings_of(run(f"{better},dumb", 160, False)).tables[0].rows
        gaps.append(one.mean - other.mean)
    print(f"{'':6} {game}: {better} leads by {statistics.mean(gaps):.2f}; sd is {other.sd:.2f}")
    for (bots, flag), found in needed.items():
        what = f"{game}, {better} first of {bots}{', until decided' if flag else ''}"
        unit = f"games each at most, median {statistics.median(found):g}, in {PLANTED_RUNS} runs"
        report(what, max(found), unit, STEPS[-1] + 1)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", choices=["equal", "planted"])
    parser.add_argument("--runs", type=int, default=400, help="of equal bots")
    flags = parser.parse_args()
    if flags.only != "planted":
        for name in EQUAL:
            equal_bots(name, flags.runs)
    if flags.only != "equal":
        for name in PLANTED:
            planted_gap(name)
    sys.exit(bool(missed))
