"""A model of each entrant of 2013, fitted to its shots in the recorded games.

A model is a small net that gives odds for each target against holding. No entrant ever fired after
a silent round, so no model does. The games are found through PLAYHALL_DATA.
"""

import gzip
import json
import os
import sys
from functools import cache
from pathlib import Path

import numpy as np
from gunslinger_batch import Games, as_table
from gunslinger_descent import descend, layer

ENTRANTS = [f"2013-g{group}" for group in range(1, 10)]
"""An entrant's style is its place in this list."""
RIVALS = [style for style, name in enumerate(ENTRANTS) if name != "2013-g5"]
"""The eight that a candidate meets when it takes group 5's seat."""
UNITS = 32


@cache
def recorded_games():
    folder = os.environ.get("PLAYHALL_DATA", "")
    path = Path(folder, "gunslinger", "games-2013-entrants.jsonl.gz")
    if not path.is_file():
        print(f"Set PLAYHALL_DATA to the folder that holds gunslinger/{path.name}", file=sys.stderr)
        sys.exit(2)
    with gzip.open(path) as lines:
        return [json.loads(line) for line in lines]


def split_records():
    """The games to fit on, and every fifth game, which is kept for checking."""
    records = recorded_games()
    return [record for number, record in enumerate(records) if number % 5], records[::5]


def replayed(records):
    """Before each round: the games that are not over, and the targets that were then chosen."""
    friend, enemy = (
        np.array([as_table(r[key]) for r in records]) for key in ("friends", "enemies")
    )
    numbers = {name: style for style, name in enumerate(ENTRANTS)}
    styles = np.array([[numbers.get(name, -1) for name in record["seats"]] for record in records])
    games = Games(friend, enemy, styles, np.arange(len(records)))
    while records:
        targets = np.full(games.styles.shape, games.seats)
        for row, record, round_ in zip(targets, records, games.round, strict=True):
            for shooter, target in record["rounds"][round_ - 1]:
                row[shooter] = target
        yield games, targets
        games.play(targets)
        going = np.array([len(record["rounds"]) for record in records]) >= games.round
        games, records = games[going], [records[index] for index in np.flatnonzero(going)]


def choices(games, shooters):
    """Each (game, shooter, target) that these seats might choose, and a column of facts for each.

    Sets of seats are the bits of a number here, which is several times as fast as tables.
    """
    fighting = games.ever.any(1) | games.ever.any(2)
    awake = shooters * games.alive * games.last.any((1, 2))[:, None]
    game, me, it = np.nonzero(
        awake[..., None] * games.outsiders() * (games.enemy + fighting[:, None])
    )
    order = games.styles[game, me].astype(np.int8).argsort(kind="stable")
    game, me, it = game[order], me[order], it[order]
    my_row, its_row = game * games.seats + me, game * games.seats + it

    bit = 2 ** np.arange(games.seats, dtype=np.float32)
    tables = [table for deed, table in games.deeds().items() if deed != "has stood by"]
    tables += [games.shots > 1, games.streaks > 2]
    deeds = np.array([table @ bit for table in tables]).astype(np.uint32).reshape(len(tables), -1)
    friends, enemies = (games.friend @ bit).astype(np.uint32), (games.enemy @ bit).astype(np.uint32)
    alive = (games.alive @ bit).astype(np.uint32)[:, None]
    itself = np.broadcast_to(bit.astype(np.uint32), friends.shape)
    neutrals = ~(itself | friends | enemies)
    sets = [itself, friends & alive, enemies & alive, neutrals & alive]
    sets += [friends & ~alive, enemies & ~alive, neutrals & ~alive]
    groups = np.array(sets).reshape(len(sets), -1).take(my_row, 1)

    sizes = np.bitwise_count(groups[1:])
    its_bit = bit.astype(np.uint32)[it]
    facts = [
        *np.bitwise_count(deeds.take(its_row, 1)[:, None] & groups),
        *np.bitwise_count(deeds[[0, 4]].take(my_row, 1)[:, None] & groups[1:]),
        np.bitwise_count((its_bit - 1) & groups[2:4]),  # ties may go by the order of a list
        sizes / np.float32(3),
        sizes[:3] == 0,
        [its_bit & groups[2] > 0, games.round[game] == 2, ~games.before.any((1, 2))[game]],
        [sizes[0] + lead > sizes[1] + sizes[2] for lead in (0, 1, 2)],
    ]
    return (game, me, it), np.concatenate(facts, dtype=np.float32)


def log_odds(weights, facts):
    units = np.maximum(facts @ weights["units"] + weights["units_bias"], 0)
    return 4 * (units @ weights["odds"] + weights["odds_bias"])[..., 0], units


def odds_table(models, games):
    """The log of the odds of each move, by game and shooter. Holding is last."""
    table = np.full((len(games), games.seats, games.seats + 1), -99, np.float32)
    table[..., -1] = 0
    (game, me, it), facts = choices(games, (games.styles >= 0) & (games.styles < len(models)))
    ends = np.searchsorted(games.styles[game, me], np.arange(len(models) + 1))
    for weights, rows in zip(models, map(slice, ends, ends[1:]), strict=True):
        table[game[rows], me[rows], it[rows]] = log_odds(weights, facts[:, rows].T)[0]
    return table


def model_targets(models, games):
    return (odds_table(models, games) + games.noise()).argmax(2)


def fit_models(records, seed):
    """A model for each entrant, in order."""
    turns = [[] for _ in ENTRANTS]
    for games, targets in replayed(records):
        (game, me, it), facts = choices(games, games.styles >= 0)
        # One block for each turn, with a row for each seat, and a last column for "is a choice".
        movers, turn = np.unique(game * games.seats + me, return_inverse=True)
        blocks = np.zeros((len(movers), games.seats, len(facts) + 1), np.float16)
        blocks[turn, it] = np.c_[facts.T, np.ones(len(it))]
        for style, its_turns in enumerate(turns):
            own = games.styles.ravel()[movers] == style
            its_turns.append((blocks[own], targets.ravel()[movers[own]]))
    rng = np.random.default_rng(seed)
    return [fit_model(*map(np.concatenate, zip(*own, strict=True)), rng) for own in turns]


def fit_model(blocks, targets, rng):
    """Make the recorded moves as likely as possible."""
    blocks = blocks.astype(np.float32)
    seats, inputs = blocks.shape[1], blocks.shape[2] - 1

    def slopes(weights):
        some = rng.integers(len(blocks), size=128)
        turn, seat = np.nonzero(blocks[some, :, -1])
        facts = blocks[some[turn], seat, :-1]
        table = np.full((len(some), seats + 1), -99.0)
        table[:, -1] = 0
        table[turn, seat], units = log_odds(weights, facts)
        odds = np.exp(table - table.max(1, keepdims=True))
        chances = (odds / odds.sum(1, keepdims=True))[turn, seat]
        error = (chances - (targets[some[turn]] == seat)).astype(np.float32)[:, None]
        inner = error * weights["odds"].T * (units > 0)
        found = {"units": facts.T @ inner, "units_bias": inner.sum(0)}
        return found | {"odds": units.T @ error, "odds_bias": error.sum(0)}

    weights = layer("units", inputs, UNITS, rng) | layer("odds", UNITS, 1, rng, 0.1)
    return descend(weights, slopes, steps=2500, rate=0.01, decay=0.1)
