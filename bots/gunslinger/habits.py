"""Infers, from the shots so far, each seat's habit, its friends and enemies, and its next shot.

A *habit* is a way of choosing a target. A table is indexed [shooter, target], as in `arrays.py`.
"""

import numpy as np

from playhall.bots.gunslinger.arrays import Array, odds_correction, scale_odds, total, transposed
from playhall.bots.gunslinger.grudge_ranking import GrudgeRanking
from playhall.bots.gunslinger.shot_history import Record

HABITS = {"wild": 0.25, "stubborn": 0.2, "patient": 0.4, "eager": 0.15}
"""Each habit, with the chance that a seat has it before any shot is seen.

- A wild seat fires at random, like dumb1.
- A stubborn seat goes down its list of enemies, like dumb2.
- A patient seat shoots the heaviest of its grudges once it is provoked, like g5.
- An eager seat always shoots the heaviest of its grudges, like g5-trigger.

Where an array's first axis is the habit, it is in this order. Some leave out the first habits.
"""
MISTAKE_CHANCE = 0.02
"""The chance of a move that a seat's habit does not explain. People make such moves."""
UNPROVOKED = 5.5
"""Just over the weight that a patient seat gives to an enemy that has done nothing."""


class Town(Record):
    """One seat's beliefs about all the seats.

    `me`, `friends` and `enemies` are what this seat knows for certain. Each has an entry for every
    seat: 1 for the seats that it names, and 0 for the rest.
    """

    def __init__(self, me: Array, friends: Array, enemies: Array) -> None:
        super().__init__(np.ones_like(me))
        self.me = me
        self.friends = friends
        self.enemies = enemies
        self.seats = me.shape[-1]
        self.friend_count = int(friends.sum(-1).max())
        self.enemy_count = int(enemies.sum(-1).max())
        self.others = 1 - np.eye(self.seats)
        """A table that is 1 wherever the shooter and the target are different seats."""
        mine = me[..., None] * friends[..., None, :]
        unknown = (1 - me[..., None]) * (1 - me[..., None, :]) * self.others
        friend_share = min(self.friend_count / (self.seats - 1), 0.99)
        self.friend = mine + transposed(mine) + unknown * friend_share
        """A table of the chance that two seats are friends."""
        self.habit = np.stack([np.full_like(me[..., None], chance) for chance in HABITS.values()])
        """For each habit, the chance that each seat has it, going by that seat's own shots."""
        self.prior = self.habit.copy()
        enemy_share = self.enemy_count / max(self.seats - 1 - self.friend_count, 1)
        self.hate = np.full((len(HABITS) - 1, *self.shots.shape), enemy_share)
        """For each habit but wild, a table of the chance that a non-friend is an enemy."""
        self.forecast()

    def learn(self, fired: Array, alive: Array) -> None:
        """Update the beliefs with one round: the table of shots fired, and who is now alive."""
        held = 1 - total(fired)
        self._learn_habits(fired, held)
        self._learn_enemies(fired, held)
        # Friends hardly ever shoot at each other.
        self.friend = scale_odds(self.friend, 1 - 0.99 * np.maximum(fired, transposed(fired)))
        self.add(fired, alive)
        self.forecast()

    def _learn_habits(self, fired: Array, held: Array) -> None:
        """Favour the habits that predicted each seat's move."""
        self.habit *= total(self.aims * fired) + held * (1 - total(self.aims))
        # No habit is ever ruled out, since a seat may change its ways.
        self.habit = 0.998 * self.habit / self.habit.sum(0) + 0.0005

    def _learn_enemies(self, fired: Array, held: Array) -> None:
        """A target is probably an enemy. A seat that was passed over for it probably is not."""
        target_is_enemy = total(self.at_enemy * fired) + 1e-4
        target_is_enemy /= target_is_enemy + total(self.at_neutral * fired) + 1e-4
        passed_over = np.zeros_like(self.hate)
        # A stubborn seat has passed over every seat with a lower number than its target.
        passed_over[0] = 0.99 * (1 - fired.cumsum(-1))
        # A patient or eager seat has passed over those that would weigh more, if they were enemies.
        provoking = 0.95 * (self.as_enemy > UNPROVOKED)
        cases = [(target_is_enemy[1:], self.as_enemy), (1 - target_is_enemy[1:], self.as_neutral)]
        for share, weights in cases:
            chosen = total(weights * fired) + held * UNPROVOKED
            margin = (self.as_enemy - chosen) / (0.3 * chosen + 1)
            passed_over[1:] += share * provoking * (0.4 + margin).clip(0, 1)
        self.hate = scale_odds(self.hate, 1 - passed_over * self.alive[..., None, :])
        self.hate += fired * (target_is_enemy - self.hate)

    def forecast(self) -> None:
        """Predict the next round's shots, and leave the result in `aims`, `gunmen` and `aim`."""
        # Every seat has as many friends and enemies as this one, so correct the chances to match.
        correction = np.sqrt(odds_correction(self.friend, self.seats - 1, self.friend_count))
        self.friend = scale_odds(self.friend, correction * transposed(correction))
        non_friend = self.others - self.friend
        correction = odds_correction(self.hate * non_friend, total(non_friend), self.enemy_count)
        self.hate = scale_odds(self.hate, correction).clip(0.001, 0.999)
        non_friend *= self.alive[..., None, :]
        self.enemy = self.hate * non_friend
        """For each habit but wild, a table of the chance that the target is a living enemy."""
        self._weigh_targets(non_friend)
        wild = 0.98 * non_friend / np.maximum(total(non_friend), 1)
        mistakes = self.others * self.alive[..., None, :] / self.seats + np.minimum(self.streaks, 1)
        deliberate = self.at_enemy + self.at_neutral
        self.aims = (1 - MISTAKE_CHANCE) * np.concatenate([wild[None], deliberate])
        """For each habit, a table of the chance of each shot if the shooter has that habit."""
        self.aims += 0.4 * MISTAKE_CHANCE * mistakes
        # A habit that is common in this town is likelier in any one seat.
        common = (self.habit * (1 - self.me[..., None])).mean(-2, keepdims=True) / self.prior
        habit = self.habit * (0.1 + common) ** 1.5
        self.gunmen = habit / habit.sum(0) * (self.alive * (1 - self.me))[..., None]
        """For each habit, the chance that each seat has it. It is 0 for this seat and the dead."""
        self.aim: Array = (self.gunmen * self.aims).sum(0)
        """A table of the chance of each shot, over all habits."""

    def _weigh_targets(self, non_friend: Array) -> None:
        """Set `at_enemy` and `at_neutral`: for each habit but wild, the chance of each such shot.

        It also sets `as_enemy` and `as_neutral`: the weights that patient and eager seats give.
        """
        enemy = self.enemy
        neutral = (non_friend - enemy[1:]) / (1 - enemy[1:])  # given that it is no enemy
        patient_enemy, patient_neutral = self.patient_grudges(self.friend, enemy[1])
        eager_enemy, eager_neutral = self.eager_grudges(self.friend)
        self.as_enemy = np.array([patient_enemy, eager_enemy])
        self.as_neutral = np.array([patient_neutral, eager_neutral])
        # A patient seat shoots a neutral only if that has just shot at it or at a friend.
        provoked = (self.friend + 1 - self.others) @ transposed(np.minimum(self.streaks, 1))
        neutral[0] *= provoked
        self.as_neutral[0] /= provoked + 1e-9
        picks = GrudgeRanking(
            np.concatenate([enemy[1:], neutral], -1),
            np.concatenate([self.as_enemy, self.as_neutral], -1),
        ).heaviest()
        # A stubborn seat shoots its first living enemy. It has one if too few seats have died.
        first = enemy[:1] * (1 - enemy[:1]).cumprod(-1) / (1 - enemy[:1])
        must_fire = self.seats - total(self.alive)[..., None] < self.enemy_count
        first /= np.where(must_fire, total(first) + 1e-9, 1)
        self.at_enemy = np.concatenate([first, picks[..., : self.seats]])
        self.at_enemy[1] *= self.as_enemy[0] > UNPROVOKED
        self.at_neutral = np.concatenate([0 * first, picks[..., self.seats :]])
