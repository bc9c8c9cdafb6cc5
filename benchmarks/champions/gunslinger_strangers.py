"""Measure the Gunslinger champion among models of the entrants of 2013.

    ./play python benchmarks/champions/gunslinger_strangers.py [models] [leads] [--games N]

`models` checks the models against what the real programs did. `leads` compares the champion with
g5 on the same deals. The games are played by Playhall's own rules and bots, with the models in the
other eight seats.
"""

import argparse
import sys
from random import Random

import numpy as np
from gunslinger_batch import Games, as_table
from gunslinger_entrants import (
    ENTRANTS,
    RIVALS,
    fit_models,
    model_targets,
    odds_table,
    recorded_games,
    replayed,
    split_records,
)

from playhall.bots.gunslinger import ROSTER
from playhall.engine import Bot
from playhall.engine.games.gunslinger import HOLD, Gunslinger, Options

GAME = Gunslinger()
SEED = 9003
BATCH = 1000
G5_MODEL = "2013-g5"
PUBLISHED = {
    (2, 2, "dumb1"): {G5_MODEL: 2.89, "g5": 2.90, "never": 2.87, "forecaster": 2.38},
    (4, 2, "dumb2"): {G5_MODEL: 3.52, "g5": 3.52, "never": 3.51, "forecaster": 3.36},
}
"""By enemies, friends and the tenth seat: mean scores among the real programs, each ± 0.1."""
TARGETS = {(2, 2, G5_MODEL): 0, (2, 2, "dumb1"): 0, (4, 2, "dumb2"): 0.05, (2, 6, "dumb1"): 0.15}
UNSEEN = [
    (2, 4, "dumb1"),
    (3, 3, "dumb2"),
    (5, 4, "dumb1"),
    (2, 2, "dumb"),
    (4, 2, "g5-trigger"),
    (2, 2, "forecaster"),
]
"""Tables whose relations, or whose tenth seat, the champion was not fitted on."""


class Never(Bot):
    def act(self, view):
        return HOLD


BOTS = {**ROSTER.bots, "never": Never}


def play_batch(candidate, table, models, seeds):
    """The scores of each game: the candidate's, the eight models', and the tenth seat's."""
    enemies, friends, tenth = table
    names = [candidate, *(ENTRANTS[style] for style in RIVALS), tenth]
    options = Options(len(names), friends, enemies)
    states, orders, bots = [], [], []
    for seed in seeds:
        rng = Random(seed)
        state = GAME.start(options, GAME.deal(options, rng))
        order = rng.sample(range(len(names)), len(names))
        seated = {}
        for seat, name in zip(order, names, strict=True):
            bot_seed = rng.getrandbits(32)
            if name in BOTS:
                seated[seat] = BOTS[name]().sit(GAME, state.briefing(seat), bot_seed, False)
        states.append(state)
        orders.append(order)
        bots.append(seated)
    styles = np.array([ENTRANTS.index(name) if name in ENTRANTS else -1 for name in names])
    friend = np.array([as_table(state.deal.friends) for state in states])
    enemy = np.array([as_table(state.deal.enemies) for state in states])
    games = Games(friend, enemy, styles[np.argsort(orders)], np.array(seeds))
    numbers = np.arange(len(seeds))
    while len(games):
        targets = model_targets(models, games)
        for number, row in zip(numbers, targets, strict=True):
            play_round(states[number], bots[number], row)
        games.play(targets)
        going = np.array([bool(states[number].movers()) for number in numbers])
        games, numbers = games[going], numbers[going]
    scores = np.array([state.outcome().scores for state in states])
    return np.take_along_axis(scores, np.array(orders), 1)


def play_round(state, bots, row):
    """`row` has the models' targets, and the bots' are written into it."""
    holding = len(row)
    for seat, bot in bots.items():
        if state.alive[seat]:
            view = state.view(seat)
            bot.see(view)
            target = GAME.parse(bot.act(view))
            row[seat] = holding if target is None else target
    targets = [None if target == holding else target for target in row.tolist()]
    state.apply({seat: targets[seat] for seat in state.movers()})


def scores_of(candidate, table, models, games):
    seeds = range(SEED * 10**6, SEED * 10**6 + games)
    batches = [seeds[first : first + BATCH] for first in range(0, games, BATCH)]
    return np.concatenate([play_batch(candidate, table, models, batch) for batch in batches])


def with_margin(values, places=2):
    return f"{values.mean():.{places}f} ± {1.96 * values.std() / len(values) ** 0.5:.{places}f}"


def named(table):
    return "{} enemies, {} friends, {}".format(*table)


def check_moves(models, unseen):
    counts = np.zeros((len(ENTRANTS), 5))
    for games, targets in replayed(unseen):
        is_right = odds_table(models, games).argmax(2) == targets
        fired = targets < games.seats
        in_fight = (games.alive > 0) & games.last.any((1, 2))[:, None]
        kinds = [in_fight, in_fight & is_right, fired, fired & is_right, fired & ~in_fight]
        for style, row in enumerate(counts):
            row += [kind[games.styles == style].sum() for kind in kinds]
    print(f"The likeliest move was the real one, in {len(unseen)} games kept out of the fit:")
    for name, (turns, right, shots, right_shots, openings) in zip(ENTRANTS, counts, strict=True):
        print(
            f"  {name}: {right / turns:.1%} of {turns:.0f} turns in a fight, "
            f"{right_shots / shots:.1%} of {shots:.0f} shots; it broke {openings:.0f} silences"
        )


def check_scores(models, games):
    print("Mean scores among the models, and as published among the real programs:")
    for table, published in PUBLISHED.items():
        for candidate, real in published.items():
            scores = scores_of(candidate, table, models, games)[:, 0]
            print(f"  {named(table)}: {candidate} {with_margin(scores)}, real {real:.2f} ± 0.1")
    print("The tenth seat's mean score among all nine models, and in the recorded games:")
    for table in [(2, 2, "dumb1"), (4, 2, "dumb2"), (2, 6, "dumb1")]:
        real = [
            record["scores"][record["seats"].index(table[2])]
            for record in recorded_games()
            if table[2] in record["seats"]
            and (len(record["enemies"][0]), len(record["friends"][0])) == table[:2]
        ]
        scores = scores_of(G5_MODEL, table, models, games)[:, -1]
        print(f"  {named(table)}: {with_margin(scores)}, real {with_margin(np.array(real))}")


def leads(title, tables, models, games, has_targets=False):
    """Print the lead over g5 at each table, and say whether any misses its target."""
    print(title)
    missed = False
    for table in tables:
        own, rival = (scores_of(bot, table, models, games)[:, 0] for bot in ("champion", "g5"))
        line = f"  {named(table)}: g5 {rival.mean():.2f}, lead {with_margin(own - rival, 3)}"
        if has_targets:
            is_short = (own - rival).mean() < TARGETS[table]
            line += f" (target {TARGETS[table]}{', MISSED' if is_short else ''})"
            missed |= is_short
        print(line, flush=True)
    return missed


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("parts", nargs="*", metavar="models|leads", default=["models", "leads"])
    parser.add_argument("--games", type=int, default=12_000, help="deals at a table with a target")
    args = parser.parse_args()
    if not {*args.parts} <= {"models", "leads"} or args.games < 1:
        parser.error("the parts are models and leads, and --games is at least 1")
    seen, unseen = split_records()
    models = fit_models(seen, SEED)
    fewer = -(-args.games // 3)
    missed = False
    if "models" in args.parts:
        check_moves(models, unseen)
        check_scores(models, fewer)
    if "leads" in args.parts:
        title = "At tables that the champion was fitted on:"
        missed = leads(title, TARGETS, models, args.games, has_targets=True)
        leads("At other tables:", UNSEEN, models, fewer)
        title = "Among rougher models, fitted only to the games kept out of the champion's fit:"
        leads(title, TARGETS, fit_models(unseen, SEED), fewer)
    sys.exit(int(missed))


if __name__ == "__main__":
    main()
