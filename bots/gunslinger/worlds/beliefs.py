"""Weighs the clues, and draws each seat's style, friends and enemies by the odds that they give."""

import tomllib
from functools import cache
from importlib.resources import files
from math import prod
from random import Random
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from playhall.bots.gunslinger.worlds.clues import CLUES, MARKS, SCENES, Array, Clues, Indexes
from playhall.bots.gunslinger.worlds.friendships import draw_friends
from playhall.bots.gunslinger.worlds.styles import STRAY_CHANCES, STYLES
from playhall.engine.games.gunslinger import Briefing, Deal

TRUST = 0.8
"""A seat's moves are not independent, so each counts for less than Bayes' rule would have it."""


class Weights(NamedTuple):
    """The fitted numbers. Each has a row for each style."""

    fire: Array
    """By scene, the chance that a seat fires."""
    aim: Array
    """By mark, how strongly a seat that fires is drawn to it."""
    friend: Array
    """By clue, what it adds at full strength to the log odds that the two are friends."""
    enemy: Array
    """The same, for a non-friend's being an enemy."""


ROWS = {"fire": SCENES, "aim": MARKS, "friend": CLUES, "enemy": CLUES}


@cache
def fitted_weights() -> Weights:
    tables = tomllib.loads(files(__package__).joinpath("weights.toml").read_text("utf-8"))
    return Weights(
        *(np.array([tables[name][row] for row in ROWS[name]], np.float32).T for name in ROWS)
    )


class Beliefs:
    """What one seat makes of the clues."""

    def __init__(self, briefing: Briefing, clues: Clues, weights: Weights) -> None:
        self.briefing = briefing
        fits = _style_fits(clues, weights)
        fits[briefing.seat] = 1  # its own moves tell it nothing of the others
        leads, shares = _kinds_of_table()
        odds = shares[:, None] * fits
        log_odds = np.log(leads) + np.log(odds.sum(-1)).sum(-1)
        self.table_odds = np.exp(log_odds - log_odds.max()).cumsum().tolist()
        self.style_chances = odds.cumsum(-1) / odds.sum(-1, keepdims=True)
        """Cumulative, by kind of table and seat."""
        strengths = clues.strengths()
        self.friend = strengths @ weights.friend.T
        self.enemy = strengths @ weights.enemy.T

    def draw_styles(self, rng: Random) -> Indexes:
        """Each seat's index in STYLES."""
        (table,) = rng.choices(range(len(self.table_odds)), cum_weights=self.table_odds)
        draws = _uniform(rng, self.briefing.players, 1)
        return np.asarray((self.style_chances[table, :, :-1] < draws).sum(1))

    def draw_deal(self, styles: Indexes, rng: Random) -> Deal:
        briefing = self.briefing
        seats = np.arange(briefing.players)
        one_way = self.friend[seats, :, styles]
        friends = draw_friends(briefing.seat, briefing.friends, (one_way + one_way.T).tolist(), rng)
        log_odds = self.enemy[seats, :, styles]
        for seat, own in enumerate(friends):
            log_odds[seat, [seat, *own]] = -np.inf
        enemies = [*map(tuple, draw_enemies(log_odds, len(briefing.enemies), rng).tolist())]
        friends[briefing.seat], enemies[briefing.seat] = briefing.friends, briefing.enemies
        return Deal(tuple(friends), tuple(enemies))


def draw_enemies(log_odds: Array, count: int, rng: Random) -> Indexes:
    """In each row, `count` columns: those with the best odds once noise is added."""
    draws = _uniform(rng, *log_odds.shape)
    return np.sort((np.log(draws / (1 - draws)) - log_odds).argsort(-1)[..., :count])


def _uniform(rng: Random, *shape: int) -> NDArray[np.float64]:
    """Random numbers between 0 and 1. NumPy's own differ from one version to the next."""
    whole = np.ndarray(shape, "<u4", rng.randbytes(4 * prod(shape)))
    return np.asarray((whole + 0.5) / 2**32)


def _style_fits(clues: Clues, weights: Weights) -> NDArray[np.float64]:
    """By seat and style, how likely the seat's moves were, beside the style that fits best."""
    held, fired = clues.choices.astype(np.float64).transpose(2, 0, 1)
    fits = held @ np.log1p(-weights.fire.T) + fired @ np.log(weights.fire.T)
    for shooters, marks, on_offer in clues.shots:
        fits[shooters] += np.log(weights.aim.T[marks] / (on_offer @ weights.aim.T))
    return np.asarray(np.exp(TRUST * (fits - fits.max(1, keepdims=True))))


@cache
def _kinds_of_table() -> tuple[NDArray[np.float64], NDArray[np.float64]]:
    """The chance of each kind of table, and each style's share of its seats."""
    leads = [style.leads for style in STYLES.values()] * len(STRAY_CHANCES)
    strays = np.array([style.strays for style in STYLES.values()])
    shares = [(1 - stray) * np.eye(len(STYLES)) + stray * strays for stray in STRAY_CHANCES]
    return np.array(leads), np.concatenate(shares)
