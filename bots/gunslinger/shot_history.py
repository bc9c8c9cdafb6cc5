"""The shots that everybody has seen, and the grudges that the g5 bots would hold for them."""

import numpy as np

from playhall.bots.gunslinger.arrays import Array, total, transposed


class Record:
    """The shots and deaths so far, as arrays of numbers."""

    def __init__(self, alive: Array) -> None:
        self.alive = alive
        no_shots = np.zeros((*alive.shape, alive.shape[-1]))
        self.shots = no_shots
        """How many times each shooter has fired at each target."""
        self.ever = no_shots
        """1 where the shooter has ever fired at the target."""
        self.streaks = no_shots
        """In how many rounds in a row, up to the last, the shooter has fired at the target."""

    def add(self, fired: Array, alive: Array) -> None:
        """Add a round. Given chances instead of 0s and 1s, it leaves the expected history."""
        self.alive = alive
        self.shots = self.shots + fired
        self.ever = self.ever + (1 - self.ever) * fired
        self.streaks = (self.streaks + 1) * fired * alive[..., None, :]

    def patient_grudges(self, friend: Array, enemy: Array) -> tuple[Array, Array]:
        """Tables of the weight that g5 would give a target: as an enemy, and as a neutral.

        `friend` and `enemy` are tables of the chance of each relation. The numbers are g5's own.
        """
        living = self.alive[..., None]
        hit_by = transposed(self.ever) * living
        streaks = transposed(self.streaks).copy()
        as_enemy = 5 * (1 + hit_by.sum(-2, keepdims=True) + hit_by + streaks)
        as_enemy += friend @ (3 * streaks - 2 * hit_by) + (1 - enemy) @ (3 * living * self.ever)
        # A neutral's first shot weighs 3, which is 2 off the formula for longer streaks.
        first_shot = np.where(streaks == 1, 2, 0)
        as_neutral = 5 * streaks - first_shot + friend @ (streaks + first_shot)
        return as_enemy, as_neutral

    def eager_grudges(self, friend: Array) -> tuple[Array, Array]:
        """Tables of roughly the weight that g5-trigger would give: as an enemy, as a neutral."""
        shots = transposed(self.shots) * self.alive[..., None]
        as_neutral = 5 + 5 * shots + 4 * friend @ shots
        under_fire = transposed(np.minimum(total(shots), 1))
        return 2 * as_neutral + 6 * under_fire, as_neutral
