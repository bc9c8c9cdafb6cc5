"""What review charges a friend, beside what the moves cost in real games of Let's Get Together."""

from random import Random
from statistics import fmean, stdev

from playhall.engine import play, play_out
from playhall.engine.games.together import HERE, MOVES
from playhall.viz.session.decisions import Position, judge_seat

TEAMS = ("random", "herd", "hv", "champion")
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
SLIPS = 500
TRIES = 3
REVIEWS = 20


def game_of(bot, team, seed):
    """A person's default table, with the bot in each seat in turn."""
    seat, bots = seed % 5, [team] * 5
    bots[seat] = bot
    return play("together", bots, seed=seed, board="12x9"), seat


def length_after(match, seat, move):
    lengths = []
    for seed in range(TRIES):
        trial = match.copy()
        trial.submit(seat, move)
        lengths.append(play_out(trial, bots=list(match.seats), seed=seed)[seat])
    return fmean(lengths)


def slips(team):
    """Random moves beside a neighbour that are called mistakes: each one's price and real cost."""
    for seed in range(FIRST_SEED, FIRST_SEED + SLIPS):
        (match, seat), rng = game_of("champion", team, seed), Random(seed)
        steps = [n for n, view in enumerate(match.past_views()[seat]) if any(view.players[:HERE])]
        if not steps:
            continue
        match.rewind(step := rng.choice(steps))
        judged = Position(match, seat, step).judge(rng.choice(MOVES))
        if judged.is_mistake:
            played, better = (
                length_after(match, seat, move) for move in (judged.played, judged.advice.move)
            )
            yield judged.cost, played - better


for team in TEAMS:
    prices, costs = zip(*slips(team), strict=True)
    margin = 1.96 * stdev(costs) / len(costs) ** 0.5
    print(
        f"Among {team}, {len(costs)} mistakes were charged {fmean(prices):.1f} rounds each, "
        f"and cost {fmean(costs):.1f} ± {margin:.1f}."
    )
for bot, team in PLAYERS:
    games = [game_of(bot, team, seed) for seed in range(FIRST_SEED, FIRST_SEED + REVIEWS)]
    charged = fmean(sum(each.cost for each in judge_seat(*game)) for game in games)
    length = fmean(match.scores[0] for match, _ in games)
    print(f"{bot} among {team} is charged {charged:.1f} rounds in a game of {length:.0f}.")
