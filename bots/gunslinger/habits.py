"""Reading the town: from the shots so far, each seat's habit, its relations and its next shot.

A table is indexed [shooter, target]. Any array may have more axes in front, so that fitting the
champion's prices can read thousands of games at once.
"""

import numpy as np
from numpy.typing import NDArray

Array = NDArray[np.float64]

HABITS = {"wild": 0.25, "stubborn": 0.2, "patient": 0.4, "eager": 0.15}
"""How a seat may choose, and how likely that is before it has moved. A wild seat fires at random,
and a stubborn one goes down its list of enemies. The others shoot their heaviest grudge: the
patient once provoked, the eager always."""
SLIP = 0.02
"""The chance of a move that the habit does not explain. People make them."""
UNPROVOKED = 5.5
"""Just over what an enemy that has done nothing weighs to a patient seat."""
RUNGS = 48


def flip(table: Array) -> Array:
    return table.swapaxes(-1, -2)


def total(table: Array) -> Array:
    """Each row's sum, as a column."""
    return np.asarray(np.einsum("...i->...", table)[..., None])


def tilt(chance: Array, ratio: Array) -> Array:
    """Bayes' rule: multiply the odds by `ratio`. What is certain stays so."""
    raised = chance * ratio
    return raised / (raised + (1 - chance))


def shortfall(chances: Array, room: Array | int, wanted: int) -> Array:
    """The tilt that brings each row's sum, out of `room`, towards `wanted`."""
    found = total(chances)
    spare = np.abs(room - wanted) + 0.01
    return np.asarray((wanted + 0.01) / (found + 0.01) * (room - found + 0.01) / spare)


class Ladder:
    """A seat's possible grudges, each held with some chance, on rungs by their weight."""

    def __init__(self, chances: Array, weights: Array) -> None:
        rows = chances.size // chances.shape[-1]
        self.feet = RUNGS * np.arange(rows).reshape(*chances.shape[:-1], 1)
        self.own = self.rung(weights)
        self.hazards = -np.log1p(-0.995 * chances)  # these add up where chances would multiply
        self.level = np.bincount(self.own.ravel(), self.hazards.ravel(), rows * RUNGS) + 1e-12
        self.from_top = self.level.reshape(rows, RUNGS).cumsum(-1).ravel()

    def rung(self, weights: Array) -> NDArray[np.int_]:
        """Rung 0 is the heaviest. Weights within about 15% of each other share one."""
        rungs = np.maximum(RUNGS - 7 * np.log1p(weights) - 1, 0).astype(int)
        return np.asarray(rungs + self.feet)

    def heaviest(self) -> Array:
        """The chance that each grudge is held, and is the one acted on."""
        level, from_top = self.level[self.own], self.from_top[self.own]
        return np.asarray(np.exp(level - from_top) * -np.expm1(-level) * self.hazards / level)

    def topped_by(self, weights: Array) -> Array:
        """The chance that a new grudge of this weight would be the one acted on."""
        rungs = self.rung(weights)
        level = self.level[rungs]
        return np.asarray(np.exp(level - self.from_top[rungs]) / (1 + level / 2))


class Record:
    """What everybody has seen: who lives, how often each shot was fired, and how often running."""

    def __init__(self, alive: Array) -> None:
        self.alive = alive
        self.shots = np.zeros((*alive.shape, alive.shape[-1]))
        self.ever = self.streaks = self.shots

    def add(self, fired: Array, alive: Array) -> None:
        """Given chances in place of facts, this gives the record to be expected."""
        self.alive = alive
        self.shots = self.shots + fired
        self.ever = self.ever + (1 - self.ever) * fired
        self.streaks = (self.streaks + 1) * fired * alive[..., None, :]

    def patient_grudges(self, friend: Array, enemy: Array) -> tuple[Array, Array]:
        """What each seat would weigh to each, as an enemy and as a neutral, by g5's reckoning."""
        living = self.alive[..., None]
        hit_by, streaks = flip(self.ever) * living, flip(self.streaks).copy()
        as_enemy = 5 * (1 + hit_by.sum(-2, keepdims=True) + hit_by + streaks)
        as_enemy += friend @ (3 * streaks - 2 * hit_by) + (1 - enemy) @ (3 * living * self.ever)
        once = 2 * (streaks == 1)
        return as_enemy, 5 * streaks - once + friend @ (streaks + once)

    def eager_grudges(self, friend: Array) -> tuple[Array, Array]:
        """The same, roughly by g5-trigger's."""
        shots = flip(self.shots) * self.alive[..., None]
        as_neutral = 5 + 5 * shots + 4 * friend @ shots
        return 2 * as_neutral + 6 * flip(np.minimum(total(shots), 1)), as_neutral


class Town(Record):
    """One seat's beliefs. `me`, `friends` and `enemies` mark seats with a 1."""

    def __init__(self, me: Array, friends: Array, enemies: Array) -> None:
        super().__init__(np.ones_like(me))
        self.me, self.friends, self.enemies = me, friends, enemies
        self.seats = n = me.shape[-1]
        self.friend_count, self.enemy_count = int(friends.sum(-1).max()), int(enemies.sum(-1).max())
        self.others = 1 - np.eye(n)
        mine = me[..., None] * friends[..., None, :]
        unknown = (1 - me[..., None]) * (1 - me[..., None, :]) * self.others
        self.friend = mine + flip(mine) + unknown * min(self.friend_count / (n - 1), 0.99)
        self.habit = np.stack([np.full_like(me[..., None], p) for p in HABITS.values()])
        self.prior = self.habit.copy()
        share = self.enemy_count / max(n - 1 - self.friend_count, 1)
        self.hate = np.full((len(HABITS) - 1, *self.shots.shape), share)
        """Given each habit but the wild one, the chance that a non-friend is an enemy."""
        self.forecast()

    def learn(self, fired: Array, alive: Array) -> None:
        """Take in one round: favour the habits and the enemies that explain it."""
        held = 1 - total(fired)
        self.habit *= total(self.aims * fired) + held * (1 - total(self.aims))
        self.habit = 0.998 * self.habit / self.habit.sum(0) + 0.0005  # a seat may change its ways
        # A target is probably an enemy, and whoever would have come before it probably is not.
        hated = total(self.at_enemy * fired) + 1e-4
        hated /= hated + total(self.at_neutral * fired) + 1e-4
        passed_over = np.zeros_like(self.hate)
        passed_over[0] = 0.99 * (1 - fired.cumsum(-1))
        provoking = 0.95 * (self.as_enemy > UNPROVOKED)
        for share, weights in (hated[1:], self.as_enemy), (1 - hated[1:], self.as_neutral):
            chosen = total(weights * fired) + held * UNPROVOKED
            margin = (self.as_enemy - chosen) / (0.3 * chosen + 1)
            passed_over[1:] += share * provoking * (0.4 + margin).clip(0, 1)
        self.hate = tilt(self.hate, 1 - passed_over * self.alive[..., None, :])
        self.hate += fired * (hated - self.hate)
        self.friend = tilt(self.friend, 1 - 0.99 * np.maximum(fired, flip(fired)))
        self.add(fired, alive)
        self.forecast()

    def forecast(self) -> None:
        """Work out `aims`, the chance of each shot to come by habit, and `aim`, over all habits."""
        # Everybody has as many friends and enemies as we have.
        lack = np.sqrt(shortfall(self.friend, self.seats - 1, self.friend_count))
        self.friend = tilt(self.friend, lack * flip(lack))
        stranger = self.others - self.friend
        lack = shortfall(self.hate * stranger, total(stranger), self.enemy_count)
        self.hate = tilt(self.hate, lack).clip(0.001, 0.999)
        stranger *= self.alive[..., None, :]
        self.enemy = self.hate * stranger
        self._weigh_targets(stranger)
        wild = 0.98 * stranger / np.maximum(total(stranger), 1)
        slips = self.others * self.alive[..., None, :] / self.seats + np.minimum(self.streaks, 1)
        self.aims = (1 - SLIP) * np.concatenate([wild[None], self.at_enemy + self.at_neutral])
        self.aims += 0.4 * SLIP * slips
        # A habit that is common in this town is likelier in any one seat.
        common = (self.habit * (1 - self.me[..., None])).mean(-2, keepdims=True) / self.prior
        habit = self.habit * (0.1 + common) ** 1.5
        self.gunmen = habit / habit.sum(0) * (self.alive * (1 - self.me))[..., None]
        """The chance of each habit, for the other living seats."""
        self.aim: Array = (self.gunmen * self.aims).sum(0)

    def _weigh_targets(self, stranger: Array) -> None:
        """For each habit but the wild one, the chance of each shot at an enemy and at a neutral."""
        enemy = self.enemy
        neutral = (stranger - enemy[1:]) / (1 - enemy[1:])  # given that it is no enemy
        grudges = self.patient_grudges(self.friend, enemy[1]), self.eager_grudges(self.friend)
        self.as_enemy, self.as_neutral = map(np.array, zip(*grudges, strict=True))
        # The patient mind a neutral only if it has just shot them or a friend.
        minded = (self.friend + 1 - self.others) @ flip(np.minimum(self.streaks, 1))
        neutral[0] *= minded
        self.as_neutral[0] /= minded + 1e-9
        picks = Ladder(
            np.concatenate([enemy[1:], neutral], -1),
            np.concatenate([self.as_enemy, self.as_neutral], -1),
        ).heaviest()
        first = enemy[:1] * (1 - enemy[:1]).cumprod(-1) / (1 - enemy[:1])
        must_fire = self.seats - total(self.alive)[..., None] < self.enemy_count
        first /= np.where(must_fire, total(first) + 1e-9, 1)
        self.at_enemy = np.concatenate([first, picks[..., : self.seats]])
        self.at_enemy[1] *= self.as_enemy[0] > UNPROVOKED
        self.at_neutral = np.concatenate([0 * first, picks[..., self.seats :]])
