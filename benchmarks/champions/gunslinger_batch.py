"""Many games of Gunslinger at once, as arrays, for fitting. A target of `seats` means holding."""

from copy import copy
from functools import cache
from random import Random

import numpy as np

from playhall.bots.gunslinger.facts import Facts, Past
from playhall.engine.games.gunslinger import QUIET_ROUNDS
from playhall.engine.games.gunslinger.deal import deal

DICE = 4099


def as_table(lists):
    """A table of 0s and 1s, from a list of seats for each seat."""
    table = np.zeros((len(lists), len(lists)), np.float32)
    for seat, others in enumerate(lists):
        table[seat, list(others)] = 1
    return table


@cache
def dice(seats):
    """Gumbel noise: add it to the logs of some odds, and the largest sum is a fair draw."""
    return np.random.default_rng(0).gumbel(size=(DICE, seats, seats + 1)).astype(np.float32)


@cache
def friendships(options):
    return np.array([as_table(deal(options, Random(seed)).friends) for seed in range(500)])


class Games(Past):
    """Games with their secrets. `styles` has each seat's bot, as a number."""

    def __init__(self, friend, enemy, styles, luck):
        super().__init__(np.ones(styles.shape, np.float32))
        self.friend, self.enemy, self.styles = friend, enemy, styles
        self.luck = luck
        """Picks a game's dice. Its copies share them, so that moves are compared fairly."""
        self.round = np.ones(len(styles), int)
        self.streaks = self.shots = self.last

    @classmethod
    def dealt(cls, options, styles, count, rng):
        """Fresh deals, each with the styles shuffled."""
        seats = options.players
        friend = rng.choice(friendships(options), count)
        order = (rng.random(friend.shape) + friend + np.eye(seats)).argsort().argsort()
        enemy = (order < options.enemies).astype(np.float32)
        seated = rng.permuted(np.tile(styles, (count, 1)), axis=1)
        return cls(friend, enemy, seated, rng.integers(DICE, size=count))

    @staticmethod
    def joined(batches):
        whole = copy(batches[0])
        for name in vars(whole):
            setattr(whole, name, np.concatenate([getattr(games, name) for games in batches]))
        return whole

    def __len__(self):
        return len(self.styles)

    def __getitem__(self, chosen):
        some = copy(self)
        vars(some).update({name: array[chosen] for name, array in vars(self).items()})
        return some

    @property
    def seats(self):
        return self.styles.shape[1]

    def noise(self):
        return dice(self.seats)[(self.luck + 617 * self.round) % DICE]

    def play(self, targets):
        """Play a round, and say which games go on. A silent round is a lasting peace."""
        shots = np.eye(self.seats + 1, self.seats, dtype=np.float32)[targets]
        self.add(shots, self.alive * (shots.sum(1) < 2))
        self.streaks = (self.streaks + 1) * shots
        self.shots = self.shots + shots
        self.round = self.round + 1
        return shots.any((1, 2)) & (self.quiet[:, 0] < QUIET_ROUNDS) & (self.alive.sum(1) > 2)

    def relations(self, style):
        """For the one seat of this style in each game: itself, its friends and its enemies."""
        seat = self.styles == style
        return seat.astype(np.float32), self.friend[seat], self.enemy[seat]

    def can_fire(self, style):
        """Whether that seat is alive, and has somebody to shoot."""
        me, friends, _ = self.relations(style)
        return (me * self.alive).any(1) & ((1 - me - friends) * self.alive).any(1)

    def facts(self, style):
        return Facts(self, *self.relations(style))

    def points(self, style):
        """That seat's points: for its life, for living friends, and for dead enemies."""
        me, friends, enemies = self.relations(style)
        parts = [me * self.alive, friends * self.alive, enemies * (1 - self.alive)]
        return np.stack(parts, 1).sum(2)

    def outsiders(self):
        """A table of the living seats that each seat may want to shoot."""
        return (1 - self.friend - np.eye(self.seats, dtype=np.float32)) * self.alive[:, None]


def heaviest(games, weights):
    """Each seat's target of greatest weight, drawn among equals, or holding if all weigh 0."""
    drawn = (weights + games.noise()[..., :-1] / 100).argmax(2)
    return np.where(weights.any(2), drawn, games.seats)


def dumb1(games):
    return heaviest(games, games.outsiders())


def dumb2(games):
    living = games.enemy * games.alive[:, None]
    return np.where(living.any(2), living.argmax(2), games.seats)


def g5(games):
    living = games.alive[..., None]
    hit_by, streaks = games.ever.mT * living, games.streaks.mT * living
    as_enemy = 5 * (1 + hit_by + streaks) + 3 * games.friend @ (hit_by + streaks)
    as_enemy += 5 * (1 - games.friend) @ hit_by + 3 * (1 - games.enemy) @ (games.ever * living)
    first = np.float32(2) * (streaks == 1)
    as_neutral = 5 * streaks - first + games.friend @ (streaks + first)
    weights = np.where(games.enemy, as_enemy, as_neutral) * games.outsiders()
    return np.where(weights.max(2) == 5, games.seats, heaviest(games, weights))
