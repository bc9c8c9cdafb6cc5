"""A small neural net that predicts, from the facts, what a shot at each seat would bring.

Its weights are in `predictor.toml`. `benchmarks/champions/gunslinger_fit.py` fits them.
"""

import tomllib
from collections.abc import Mapping
from functools import cache
from importlib.resources import files
from typing import NamedTuple

import numpy as np

from playhall.bots.gunslinger.facts import Facts, Numbers

Weights = Mapping[str, Numbers]
PLACES = 6


class Shot(NamedTuple):
    """What one shot changes by the end of the game, compared with holding."""

    gain: float
    points: list[float]
    """The three parts of `gain`: for my own life, for living friends, and for dead enemies."""
    kill_chance: float
    """The chance that another gun fires at the same seat."""


@cache
def fitted_weights() -> Weights:
    text = files(__package__).joinpath("predictor.toml").read_text("utf-8")
    return {name: np.array(rows) for name, rows in tomllib.loads(text).items()}


class Prediction:
    """The net's layers. `outputs` has a row for each target: a Shot's points and kill chance."""

    def __init__(self, facts: Facts, weights: Weights) -> None:
        # First describe each seat by a few traits, each a weighted sum of its facts.
        self.traits = np.maximum(facts.of_seats @ weights["traits"] + weights["traits_bias"], 0)
        # Add those up for me, my friends, my enemies and the neutrals, to describe the ring.
        by_side = facts.sides.mT @ self.traits / 3
        self.ring = np.concatenate([by_side.reshape(*by_side.shape[:-2], -1), facts.of_ring], -1)
        # Then judge each seat as a target, in that ring.
        setting = self.ring @ weights["ring"] + weights["ring_bias"]
        self.signs = np.maximum(self.traits @ weights["target"] + setting[..., None, :], 0)
        self.outputs = self.signs @ weights["outputs"] + weights["outputs_bias"]

    @property
    def gain(self) -> Numbers:
        """By target: the points gained in all."""
        return np.asarray(self.outputs[..., :3].sum(-1))

    def shots(self) -> list[Shot]:
        """By target, for one game. Rounding hides the last bits, which differ between machines."""
        rows = self.outputs.round(PLACES).tolist()
        return [Shot(round(sum(points), PLACES), points, kills) for *points, kills in rows]
