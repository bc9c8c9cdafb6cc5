"""What review charges a friend, beside what the moves cost in real games of Let's Get Together."""

from random import Random
from statistics import fmean, stdev

from playhall.engine import play, play_out
from playhall.engine.games.together import HERE, MOVES
from playhall.viz.session.decisions import TurnJudge, judge_seat

TEAMS = ("random", "herd", "hv", "alldir", "champion")
TABLES = ((2, "28x22"), (4, "19x17"), (5, "35x35"), (7, "26x20"))
"""The prices were fitted on none of these, and on no game with `alldir`."""
PLAYERS = [
    ("champion", "champion"),
    ("champion", "herd"),
    ("champion", "random"),
    ("herd", "herd"),
    ("hv", "hv"),
    ("rove", "rove"),
    ("random", "herd"),
]
FIRST_SEED = 18_000
TURNS = 150
REVIEWS = 20


def game_of(bot, team, seed, players=5, board="12x9"):
    """The bot takes each seat in turn."""
    seat, bots = seed % players, [team] * players
    bots[seat] = bot
    return play("together", bots, seed=seed, players=players, board=board), seat


def length_after(match, seat, move):
    trial = match.copy()
    trial.submit(seat, move)
    return play_out(trial, bots=list(match.seats), seed=match.seed)[seat]


def slips(team, table):
    """At turns beside a neighbour, a move that is called a mistake: its price, margin and cost."""
    for seed in range(FIRST_SEED, FIRST_SEED + TURNS):
        (match, seat), rng = game_of("champion", team, seed, *table), Random(seed)
        views = match.past_views()[seat]
        steps = [n for n, view in enumerate(views) if any(view.players[:HERE])]
        if not steps:
            continue
        match.rewind(step := rng.choice(steps))
        judgements = map(TurnJudge(match, seat, step).judge, MOVES)
        if mistakes := [each for each in judgements if each.is_mistake]:
            slip = rng.choice(mistakes)
            played, better = (
                length_after(match, seat, move) for move in (slip.played, slip.advice.move)
            )
            yield slip.cost, slip.margin, played - better


def report(name, found):
    prices, margins, costs = zip(*found, strict=True)
    error = 1.96 * stdev(costs) / len(costs) ** 0.5
    print(
        f"{name}: {len(costs)} mistakes were charged {fmean(prices):.1f} rounds each "
        f"(margin {fmean(margins):.1f}), and cost {fmean(costs):.1f} ± {error:.1f}."
    )


found = {(team, table): list(slips(team, table)) for team in TEAMS for table in TABLES}
for team in TEAMS:
    report(f"Among {team}", [slip for table in TABLES for slip in found[team, table]])
for table in TABLES:
    # Games among `random` vary so much that they would hide the rest.
    report("{} on {}".format(*table), [slip for team in TEAMS[1:] for slip in found[team, table]])
for bot, team in PLAYERS:
    games = [game_of(bot, team, seed) for seed in range(FIRST_SEED, FIRST_SEED + REVIEWS)]
    charged = fmean(sum(each.cost for each in judge_seat(*game)) for game in games)
    length = fmean(match.scores[0] for match, _ in games)
    print(f"{bot} among {team} is charged {charged:.1f} rounds in a game of {length:.0f}.")
