"""Forecasts what a shot at each seat would change: in this round, in the next, and later on.

Nothing is sampled. A round is forecast as a table of chances, indexed [shooter, target]. The next
round is forecast from the history that this one is expected to leave. "We" are the bot itself.
"""

from copy import copy

import numpy as np

from playhall.bots.gunslinger.arrays import Array, total, transposed, weighted_sums
from playhall.bots.gunslinger.grudge_ranking import GrudgeRanking
from playhall.bots.gunslinger.habits import Town
from playhall.engine.games.gunslinger import QUIET_ROUNDS


def hit_chances(aim: Array) -> tuple[Array, Array]:
    """For each seat, the chance that no shot comes its way, and that exactly one does."""
    miss = 1 - np.minimum(aim, 0.995)
    unshot = miss.prod(-2)
    return unshot, unshot * (aim / miss).sum(-2)


class Outlook:
    """What will happen if we hold, and how the other seats would answer each shot of ours.

    Most attributes have a chance for each seat: that the others fire no shot at it (`unshot`), that
    they fire exactly one (`shot_once`), and that it survives (`lives`). Each is for this round,
    unless its name says `next` round or all `later` rounds.
    """

    def __init__(self, town: Town, quiet: Array | int) -> None:
        self.town = town
        self.stake = (town.enemies - town.friends - town.me) * town.alive
        """What each seat's death adds to our score."""
        self.unshot, self.shot_once = hit_chances(town.aim)
        self.lives = (self.unshot + self.shot_once) * town.alive
        game_goes_on = np.where(quiet < QUIET_ROUNDS - 1, 1, 0)
        self.lone_shot: Array = self.unshot * game_goes_on
        """The chance that our shot is the only one, and that the game goes on to answer it."""
        self.ill_will = (town.gunmen[1:] * town.enemy).sum(0)
        """A table of the chance that the shooter is not wild, and has the target as an enemy."""
        self._next_round()
        self.next_unshot, self.next_shot_once = hit_chances(self.next_aim)
        self.lives_next = self.next_unshot + self.next_shot_once
        # In later rounds, any seat may turn to any of its enemies.
        later = 0.4 * (self.ill_will + self.next_aim) + 0.5 * town.gunmen[0] * town.aims[0]
        shooters = (self.lives * self.lives_next)[..., None]
        later_unshot, self.later_shot_once = hit_chances(later * shooters)
        self.lives_later = later_unshot + self.later_shot_once
        self.lasts = self.lives_next * self.lives_later
        """The chance of seeing the end, for a seat that lives through this round."""

    def _next_round(self) -> None:
        """Forecast the next round's shots if we hold, as the table `next_aim`.

        If we shoot a seat instead, its column of `at_us` is each shooter's added chance of firing
        at us, and its column of `at_it` is each shooter's added chance of firing at that seat.
        """
        town = self.town
        lives = self.lives
        me = town.me
        _, stubborn, patient, eager = town.gunmen
        friend = town.friend
        enemy = town.enemy[1]  # supposing that the shooter is patient
        itself = 1 - town.others
        # Patient seats answer the shots that this round is expected to bring.
        expected = copy(town)
        expected.add(town.aim, lives)
        weights, _ = expected.patient_grudges(friend, enemy)
        ranking = GrudgeRanking(enemy * (lives * (1 - me))[..., None, :], weights)
        provoked = ((weights - 5) / 3).clip(0, 1)
        acts_on_it = provoked * ranking.chance_if_added(weights) * (1 + ranking.hazards / 2)
        answer = enemy * np.minimum(acts_on_it, 1)
        # The others carry on, and move to another enemy if their target falls.
        carry_on = town.aim - patient * town.aims[2]
        listed = stubborn * town.enemy[0] + eager * town.enemy[2]
        carry_on += weighted_sums(carry_on, 1 - lives)[..., None] * listed / (total(listed) + 0.3)
        shooters = lives[..., None]
        self.next_aim = np.minimum(shooters * (carry_on + patient * answer), 0.99)

        # A shot adds to every seat's grudge against us, and most to the target's and its friends'.
        fresh = 1 - weighted_sums(transposed(town.ever), me)[..., None, :]
        streak = 1 + weighted_sums(transposed(town.streaks), me)[..., None, :]
        hates_us = weighted_sums(enemy, me)[..., None]
        non_friend = 1 - town.friends[..., None]
        as_enemy = weighted_sums(weights, me)[..., None] + fresh * (5 - 2 * friend + 5 * itself)
        as_enemy += streak * (3 * friend + 5 * itself)
        as_neutral = np.where(streak == 1, 3, streak * (1 + 4 * itself))
        anger = hates_us * ranking.chance_if_added(np.maximum(as_enemy, 10))
        anger += (non_friend - hates_us) * (friend + itself) * ranking.chance_if_added(as_neutral)
        anger = np.maximum(anger - weighted_sums(answer, me)[..., None], 0)
        elsewhere = 1 - weighted_sums(self.next_aim, me)[..., None]
        eager_anger = 0.4 * eager * non_friend * elsewhere * (itself + 0.7 * friend)
        self.at_us = (patient * anger + eager_anger) * shooters
        # It also adds to the grudge against the target, in seats that are its enemy and not ours.
        joining = enemy * ranking.chance_if_added(np.maximum(weights + 3 * fresh, 8)) - answer
        self.at_it = np.maximum(joining, 0) * (1 - hates_us) * patient * shooters

    def own_entry(self, by_seat: Array) -> Array:
        """Our own seat's entry of an array."""
        return total(by_seat * self.town.me)

    def expected_change(self) -> Array:
        """How far the score is expected to move from here, if we hold."""
        return total(self.stake * (1 - self.lives * self.lasts))

    def effects(self) -> dict[str, Array]:
        """For each effect that a shot can have, its expected amount at each target.

        Holding has no effects. The forecaster gives each effect a price in points.
        """
        return self._effects_of_a_kill() | self._effects_of_a_lone_shot()

    def _effects_of_a_kill(self) -> dict[str, Array]:
        """The effects if exactly one other seat, our *partner*, fires at the same target."""
        town = self.town
        stake = self.stake
        lives = self.lives
        aim = self.next_aim
        kill = self.shot_once
        partners = transposed(town.aim)
        # A partner who lives and is not wild will probably fire again, so the kill could wait.
        steady = lives * (1 - town.gunmen[0, ..., 0])
        fires_again = weighted_sums(partners**2 / (1 - partners), steady)
        dying_partners = weighted_sums(partners, 1 - lives)
        # After a kill the partner turns to another enemy, where one more gun has this worth to us.
        turns_fatal = (
            self.next_shot_once * self.lives_later + self.lives_next * self.later_shot_once
        )
        extra_gun = stake * lives * turns_fatal
        enemy_count = total(self.ill_will)[..., 0]
        next_choice = weighted_sums(self.ill_will, extra_gun) / (2 * enemy_count + 1)
        return {
            "kill": kill * stake,
            "kill a survivor": kill * stake * self.lasts,
            "kill that could wait": self.unshot * stake * fires_again,
            "partner falls": kill * stake * dying_partners / (partners.sum(-1) + 1e-9),
            "one gun fewer": kill,
            # The target was about to fire at us, at our friends, or (as an ally) at our enemies.
            "guard us": kill * weighted_sums(aim, town.me) * self.own_entry(lives),
            "guard friends": kill * weighted_sums(aim, town.friends * lives),
            "lose an ally": kill * weighted_sums(aim, town.enemies * lives),
            "free its hunters": kill * weighted_sums(partners, lives * next_choice),
        }

    def _effects_of_a_lone_shot(self) -> dict[str, Array]:
        """The effects if ours is the only shot at the target, and the others answer next round."""
        town = self.town
        stake = self.stake
        aim = self.next_aim
        lone_shot = self.lone_shot
        we_live = self.own_entry(self.lives)
        us_unshot, us_shot_once = hit_chances(weighted_sums(aim, town.me)[..., None] + self.at_us)
        we_live_next = us_unshot + us_shot_once
        added_danger = self.own_entry(self.lives_next) - us_unshot - us_shot_once
        it_unshot, it_shot_once = hit_chances(aim * (1 - self.at_us) + self.at_it)
        ganged_up = lone_shot * (self.lives_next - it_unshot - it_shot_once)
        partner_gained = it_shot_once - self.next_shot_once
        idle = 1 - np.minimum(total(aim)[..., 0] / (self.lives + 1e-9), 1)
        woken = weighted_sums(transposed(self.at_us * we_live[..., None] + self.at_it), idle)
        return {
            "a shot to answer": lone_shot * we_live * self.lives_next,
            "we fall": lone_shot * we_live * added_danger,
            "draw fire": lone_shot * we_live * (self.own_entry(self.next_unshot) - us_unshot),
            # Others join in and kill the target, or one does, so that our next shot would kill it.
            "gang up": ganged_up * stake,
            "gang up on anybody": ganged_up,
            "set up a kill": lone_shot * stake * we_live * partner_gained * we_live_next,
            # A seat that would have held its fire starts to shoot.
            "wake the town": lone_shot * -np.expm1(-woken),
            # The target is an enemy that exactly one other seat may shoot at later.
            "show our hand": lone_shot * town.enemies * self.later_shot_once,
        }

    def moods(self) -> dict[str, Array]:
        """The features of the game that change an effect's price. Each is at most about 1."""
        living = total(self.lives)
        at_stake = total(self.stake * self.lives)
        war = -np.expm1(-total(self.town.alive - self.lives * self.lives_next) / 2)
        return {
            "always": np.ones_like(war),
            "war": war,  # many are about to die
            "few": 3 / (living + 1),  # few are left
            "hostile": at_stake / living,  # enemies outnumber us and our friends
            "restless": np.tanh(at_stake / 4) * (1 - war),  # a war would pay, and there is none
        }
