"""Looking ahead: what a shot at each seat would change, in this round, the next and later on.

Nothing is sampled. Each round is forecast as a table of chances, indexed [shooter, target], and the
next is forecast from the record that this one is expected to leave.
"""

from copy import copy

import numpy as np

from playhall.bots.gunslinger.habits import Array, Ladder, Town, flip, total
from playhall.engine.games.gunslinger import QUIET_ROUNDS


def hits(aim: Array) -> tuple[Array, Array]:
    """For each seat, the chance that no shot comes its way, and that exactly one does."""
    miss = 1 - np.minimum(aim, 0.995)
    none = miss.prod(-2)
    return none, none * (aim / miss).sum(-2)


def over(table: Array, values: Array) -> Array:
    """For each row, the sum of its chances times the values of their seats."""
    return (table @ values[..., None])[..., 0]


class Outlook:
    """The future if we hold, and how the town would answer each shot of ours."""

    def __init__(self, town: Town, quiet: Array | int) -> None:
        self.town = town
        self.stake = (town.enemies - town.friends - town.me) * town.alive
        """What each seat's death adds to our score."""
        self.none, self.one = hits(town.aim)
        self.lives = lives = (self.none + self.one) * town.alive
        self.lands = self.none * (quiet < QUIET_ROUNDS - 1)
        """The chance that our shot is the only one, and that the game goes on to answer it."""
        self.ill_will = (town.gunmen[1:] * town.enemy).sum(0)
        self._next_round()
        self.next_none, self.next_one = hits(self.next_aim)
        self.lives_next = self.next_none + self.next_one
        # After that, anybody may come round to any enemy.
        later = 0.4 * (self.ill_will + self.next_aim) + 0.5 * town.gunmen[0] * town.aims[0]
        later_none, self.later_one = hits(later * (lives * self.lives_next)[..., None])
        self.lives_later = later_none + self.later_one
        self.lasts = self.lives_next * self.lives_later
        """The chance of seeing the end, for a seat that lives through this round."""

    def _next_round(self) -> None:
        """Forecast `next_aim`. A shot at a seat adds that seat's column of `at_us` and `at_it`."""
        town, lives, me = self.town, self.lives, self.town.me
        _, stubborn, patient, eager = town.gunmen
        friend, enemy, itself = town.friend, town.enemy[1], 1 - town.others
        expected = copy(town)
        expected.add(town.aim, lives)
        weights, _ = expected.patient_grudges(friend, enemy)
        ladder = Ladder(enemy * (lives * (1 - me))[..., None, :], weights)
        provoked = ((weights - 5) / 3).clip(0, 1)
        answer = enemy * np.minimum(
            provoked * ladder.topped_by(weights) * (1 + ladder.hazards / 2), 1
        )
        # The others carry on, and move to another enemy if their target falls.
        carry_on = town.aim - patient * town.aims[2]
        listed = stubborn * town.enemy[0] + eager * town.enemy[2]
        carry_on += over(carry_on, 1 - lives)[..., None] * listed / (total(listed) + 0.3)
        shooters = lives[..., None]
        self.next_aim = np.minimum(shooters * (carry_on + patient * answer), 0.99)

        # A shot makes us heavier to everybody, and most of all to the target and its friends.
        fresh = 1 - over(flip(town.ever), me)[..., None, :]
        streak = 1 + over(flip(town.streaks), me)[..., None, :]
        hates_us, stranger = over(enemy, me)[..., None], 1 - town.friends[..., None]
        as_enemy = over(weights, me)[..., None] + fresh * (5 - 2 * friend + 5 * itself)
        as_enemy += streak * (3 * friend + 5 * itself)
        as_neutral = np.where(streak == 1, 3, streak * (1 + 4 * itself))
        anger = hates_us * ladder.topped_by(np.maximum(as_enemy, 10))
        anger += (stranger - hates_us) * (friend + itself) * ladder.topped_by(as_neutral)
        anger = np.maximum(anger - over(answer, me)[..., None], 0)
        elsewhere = 1 - over(self.next_aim, me)[..., None]
        self.at_us = patient * anger + 0.4 * eager * stranger * elsewhere * (itself + 0.7 * friend)
        self.at_us *= shooters
        # It also makes the target heavier to those who hate it and not us.
        joining = enemy * ladder.topped_by(np.maximum(weights + 3 * fresh, 8)) - answer
        self.at_it = np.maximum(joining, 0) * (1 - hates_us) * patient * shooters

    def ours(self, by_seat: Array) -> Array:
        return total(by_seat * self.town.me)

    def change(self) -> Array:
        """How far the score is expected to move from here, if we hold."""
        return total(self.stake * (1 - self.lives * self.lasts))

    def effects(self) -> dict[str, Array]:
        """By target, how much of each effect a shot would have. Holding has none of any."""
        town, stake, lives, aim = self.town, self.stake, self.lives, self.next_aim
        kill, lands, we_live = self.one, self.lands, self.ours(self.lives)
        us_none, us_one = hits(over(aim, town.me)[..., None] + self.at_us)
        it_none, it_one = hits(aim * (1 - self.at_us) + self.at_it)
        ganged_up = lands * (self.lives_next - it_none - it_one)
        idle = 1 - np.minimum(total(aim)[..., 0] / (lives + 1e-9), 1)
        woken = over(flip(self.at_us * we_live[..., None] + self.at_it), idle)
        # What one more gun on each seat is worth to us, and so each gunman's next choice.
        extra_gun = (
            stake * lives * (self.next_one * self.lives_later + self.lives_next * self.later_one)
        )
        next_choice = over(self.ill_will, extra_gun) / (2 * total(self.ill_will)[..., 0] + 1)
        partners = flip(town.aim)
        steady = lives * (1 - town.gunmen[0, ..., 0])
        return {
            # The shot is the second one, and the target falls.
            "kill": kill * stake,
            "kill a survivor": kill * stake * self.lasts,
            "kill that could wait": self.none * stake * over(partners**2 / (1 - partners), steady),
            "partner falls": kill * stake * over(partners, 1 - lives) / (partners.sum(-1) + 1e-9),
            "one gun fewer": kill,
            "guard us": kill * over(aim, town.me) * we_live,
            "guard friends": kill * over(aim, town.friends * lives),
            "lose an ally": kill * over(aim, town.enemies * lives),
            "free its hunters": kill * over(partners, lives * next_choice),
            # It is the only one, and the town answers it.
            "a shot to answer": lands * we_live * self.lives_next,
            "we fall": lands * we_live * (self.ours(self.lives_next) - us_none - us_one),
            "draw fire": lands * we_live * (self.ours(self.next_none) - us_none),
            "gang up": ganged_up * stake,
            "gang up on anybody": ganged_up,
            "set up a kill": lands
            * stake
            * we_live
            * (it_one - self.next_one)
            * (us_none + us_one),
            "wake the town": lands * -np.expm1(-woken),
            "show our hand": lands * town.enemies * self.later_one,
        }

    def moods(self) -> dict[str, Array]:
        """What makes an effect matter more or less. Each is about 1 at its strongest."""
        living, at_stake = total(self.lives), total(self.stake * self.lives)
        war = -np.expm1(-total(self.town.alive - self.lives * self.lives_next) / 2)
        return {
            "always": np.ones_like(war),
            "war": war,  # many are about to die
            "few": 3 / (living + 1),  # few are left
            "hostile": at_stake / living,  # enemies outnumber us and our friends
            "restless": np.tanh(at_stake / 4) * (1 - war),  # a war would pay, and there is none
        }
