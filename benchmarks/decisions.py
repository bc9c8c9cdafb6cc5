"""Decisions a second with naive bots, beside random play of PettingZoo's tic-tac-toe.

A decision counts the view, the bot's call and the move, through the one match with notes off.
Dealing and seating fresh bots are timed too. Needs the `bench` extra. Exits 1 below the target.
"""

import itertools
import platform
import random
import statistics
import sys
import time

from playhall.engine.registry import game_names
from playhall.engine.table import lay_table

TARGET = 2.0
ROUNDS = 7
SECONDS = 0.7
PEER = "PettingZoo tic-tac-toe"


def playhall_games(name):
    """Plays one game after another, yielding the decisions in each."""
    table = lay_table(name, {}, level="easy")
    for seed in itertools.count():
        yield sum(len(step.moves) for step in table.start(seed).run().steps)


def peer_games():
    from pettingzoo.classic.tictactoe import tictactoe

    env, rng = tictactoe.env(), random.Random(0)
    while True:
        env.reset()
        decisions = 0
        for _ in env.agent_iter():
            observation, _, ended, cut_off, _ = env.last()
            if ended or cut_off:
                env.step(None)
            else:
                # Faster than the action space's own sampler, so fairer to the peer.
                env.step(rng.choice(observation["action_mask"].nonzero()[0].tolist()))
                decisions += 1
        yield decisions


def rate(games):
    decisions, start = 0, time.perf_counter()
    while (spent := time.perf_counter() - start) < SECONDS:
        decisions += next(games)
    return decisions / spent


def main():
    runners = {PEER: peer_games()} | {name: playhall_games(name) for name in game_names()}
    for games in runners.values():
        next(games)
    # By turns, so that a busy moment slows everyone alike.
    rounds = [{name: rate(games) for name, games in runners.items()} for _ in range(ROUNDS)]
    rates = {name: statistics.median(each[name] for each in rounds) for name in runners}
    print(f"Python {platform.python_version()} on {platform.machine()}, median of {ROUNDS} runs")
    for name, speed in rates.items():
        print(f"{name:24} {speed:10,.0f} decisions/s {speed / rates[PEER]:6.1f}x")
    return any(rates[name] < TARGET * rates[PEER] for name in game_names())


if __name__ == "__main__":
    sys.exit(main())
