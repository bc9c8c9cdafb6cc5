"""Fit the Gunslinger forecaster's PRICES, starting from those it has, and print the new ones.

    ./play python benchmarks/champions/gunslinger_forecaster.py [PASSES [SEED]]

Each run is one more step of improvement, so what it prints is near the shipped prices, not equal.

The forecaster plays batches of games as arrays, and now and then tries a move that it thinks is
worse. Least squares then asks what each effect of those trials did to the final score.
"""

import sys
import tomllib
from pathlib import Path
from random import Random

import numpy as np

from playhall.bots.gunslinger.forecaster import PRICES, WORTH_A_SHOT, Forecaster
from playhall.bots.gunslinger.habits import Record, Town, total
from playhall.bots.gunslinger.outlook import Outlook
from playhall.engine.games.gunslinger import QUIET_ROUNDS
from playhall.engine.games.gunslinger.deal import Options, deal

HERE = Path(__file__).parent
TERMS = [(effect, mood) for effect, moods in PRICES.items() for mood in moods]
BY_HABIT = ("habit", "prior", "hate", "enemy", "gunmen", "aims")
BY_HABIT += ("as_enemy", "as_neutral", "at_enemy", "at_neutral")
DEALS = 80


def seated(bots):
    parts = [part.rpartition("x") for part in bots.split(",")]
    return [bot for count, _, bot in parts for _ in range(int(count or 1))]


def tables():
    """Options, bots and games. The forecaster takes the first bot's seat."""
    for table in tomllib.loads((HERE / "gunslinger.toml").read_text())["tables"]:
        yield Options(), ["g5", *seated(table["bots"])], 500
    for table in tomllib.loads((HERE / "gunslinger-2013.toml").read_text())["tables"]:
        bots, friends, enemies = ["g5", *seated(table["bots"])], table["friends"], table["enemies"]
        if len(bots) < 36:
            yield Options(len(bots), friends, enemies), bots, 160 if len(bots) < 18 else 80
        elif bots.count("g5") > 18:  # large games teach little for their time, so halve them
            yield Options(18, friends // 2, enemies // 2), bots[::2], 80


def keep(arrays, games):
    for name, value in vars(arrays).items():
        if name in BY_HABIT:
            setattr(arrays, name, value[:, games])
        elif isinstance(value, np.ndarray) and name != "others":
            setattr(arrays, name, value[games])


class Games(Record):
    """Many games at once. A target of `players` stands for holding."""

    def __init__(self, options, bots, count, rng):
        n = options.players
        super().__init__(np.ones((count, n)))
        deals = [deal(options, Random(int(rng.integers(2**62)))) for _ in range(min(DEALS, count))]
        self.number, self.quiet = np.arange(count), np.zeros(count)
        sides = np.array(
            [
                [[[s in its for s in range(n)] for its in side] for side in (d.friends, d.enemies)]
                for d in deals
            ],
            float,
        )
        self.friend, self.foe = sides[self.number % DEALS].swapaxes(0, 1)
        order = rng.random((count, n)).argsort(1)
        self.wild, self.stubborn, self.patient, self.eager = (
            (np.array(bots) == bot)[order, None] for bot in ("dumb1", "dumb2", "g5", "g5-trigger")
        )
        self.me = 1.0 * (order == 0)
        self.friends, self.enemies = self.friend[order == 0], self.foe[order == 0]

    def targets(self, rng):
        n = self.alive.shape[1]
        weights = np.where(self.stubborn, self.foe * (n - np.arange(n)), 1)
        if self.patient.any():
            grudges = np.where(self.foe, *self.patient_grudges(self.friend, self.foe))
            weights = np.where(self.patient, grudges, weights)
        if self.eager.any():
            grudges = np.where(self.foe, *self.eager_grudges(self.friend))
            weights = np.where(self.eager, grudges, weights)
        weights *= (1 - self.friend - np.eye(n)) * self.alive[:, None]
        most = weights.max(-1)
        holds = (most == 0) | (most == 5) & self.patient[..., 0] | (self.alive == 0)
        return np.where(holds, n, (weights + rng.random(weights.shape) / 2).argmax(-1))


def choose(town, quiet, others_hits, prices, daring, rng):
    """Targets; how their effects differ from the usual; their cost; and what else sways a score."""
    outlook = Outlook(town, quiet)
    effects, moods = outlook.effects(), outlook.moods()
    terms = np.zeros((len(quiet), town.seats + 1, len(TERMS)))
    terms[:, :-1] = np.stack([effects[effect] * moods[mood] for effect, mood in TERMS], -1)
    gains = terms @ prices
    gains[:, :-1] -= WORTH_A_SHOT + 1e3 * (1 - town.alive * (1 - town.me - town.friends))
    regrets = gains.max(1, keepdims=True) - gains
    trial, greedy = np.exp(-regrets / 0.15), regrets < 1e-9
    daring = daring * np.where(town.streaks.any((1, 2)), 1, 0.3)[:, None]  # let a peace last
    chances = daring * trial / total(trial) + (1 - daring) * greedy / greedy.sum(1, keepdims=True)
    targets = (chances.cumsum(1) < 0.999999 * rng.random((len(quiet), 1))).sum(1)
    picked = np.arange(len(quiet)), targets
    kills = (others_hits == 1) * chances[:, :-1]
    luck = [moods["always"], quiet / 9, moods["war"], gains.max(1, keepdims=True)] + [
        total(side * town.alive * fate)
        for side in (town.me, town.friends, town.enemies, town.gunmen[0, ..., 0])
        for fate in (1, outlook.lives * outlook.lasts, others_hits > 1, others_hits == 1, kills)
    ]
    surprise = terms[picked] - (chances[:, None] @ terms)[:, 0]
    return targets, surprise, regrets[picked], np.concatenate(luck, 1)


def play(options, bots, count, prices, rng, daring=0.5):
    """The scores, and a record of every decision. With no prices, the first bot keeps its seat."""
    games, scores, decisions = Games(options, bots, count, rng), np.zeros(count), []
    town, playing = Town(games.me, games.friends, games.enemies), np.full(count, prices is not None)
    shots, opening = np.eye(options.players + 1)[:, :-1], True
    while len(games.number):
        targets = games.targets(rng)
        if playing.any():
            ours = np.flatnonzero(playing), town.me.argmax(1)
            targets[ours] = options.players
            if opening:
                if 0 < options.enemies <= Forecaster().bold * (town.seats - 1 - options.friends):
                    targets[ours] = (town.enemies + rng.random(town.me.shape) / 2).argmax(1)
            else:
                hits, quiet = shots[targets[playing]].sum(1), games.quiet[playing, None]
                targets[ours], *decision = choose(town, quiet, hits, prices, daring, rng)
                decisions.append((games.number[playing], *decision))
        fired, opening = shots[targets], False
        alive = games.alive * (fired.sum(1) < 2)
        games.quiet = (games.quiet + 1) * (alive == games.alive).all(1)
        games.add(fired, alive)
        points = (games.me + games.friends) * alive + games.enemies * (1 - alive)
        scores[games.number] = points.sum(1)
        going = (games.quiet < QUIET_ROUNDS) & (alive.sum(1) > 2)
        still = playing & going & (games.me * alive).any(1)
        if still.any():
            if still.sum() < playing.sum():
                keep(town, still[playing])
            town.learn(fired[still], alive[still])
        playing = still[going]
        keep(games, going)
    return scores, decisions


def lessons(scores, decisions):
    """For each decision, its surprise, and how much better than expected things then went."""
    ahead, returns = scores - scores.mean(), []
    for games, _, regret, _ in reversed(decisions):
        returns.insert(0, ahead[games])
        ahead[games] += regret  # a later trial is not this move's fault
    luck = np.concatenate([decision[3] for decision in decisions])
    usual = np.linalg.solve(luck.T @ luck + np.eye(luck.shape[1]), luck.T @ np.concatenate(returns))
    ahead, better = scores - scores.mean(), []
    for games, _, regret, luck in reversed(decisions):
        better.insert(0, ahead[games] - luck @ usual)
        ahead[games] += regret - 0.15 * (better[0] + regret)
    return np.concatenate([decision[1] for decision in decisions]), np.concatenate(better)


def main(passes=6, seed=2):
    rng = np.random.default_rng(seed)
    prices = np.array([PRICES[effect][mood] for effect, mood in TERMS])
    square = 80 * np.eye(len(TERMS))  # some trust in the prices that we start from
    cross = square @ prices
    for number in range(passes):
        square, cross = 0.85 * square, 0.85 * cross
        for options, bots, count in list(tables())[number % 2 :: 2]:
            scores, decisions = play(options, bots, count, prices, rng)
            if decisions:
                surprises, better = lessons(scores, decisions)
                weight = 1 / max(better.var(), 0.05)
                square += weight * surprises.T @ surprises
                cross += weight * surprises.T @ better
        prices = np.linalg.solve(square, cross)
        fitted = {effect: {} for effect in PRICES}
        for (effect, mood), price in zip(TERMS, prices.tolist(), strict=True):
            fitted[effect][mood] = round(price, 2)
        print(fitted, flush=True)


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
