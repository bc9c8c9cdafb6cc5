"""The base class of the careful bots, which play in the manner of the entrants of 2013.

A lone shot cannot kill, so a careful bot fires only where it expects a second gun.
"""

from abc import ABC, abstractmethod
from collections.abc import Iterator, Set

from playhall.engine import Bot
from playhall.engine.games.gunslinger import HOLD, Briefing, GunslingerView, shoot

Rule = tuple[Set[int], str]
"""Some seats to shoot, and why, in words that follow "Seat 3"."""


class CarefulBot(Bot[Briefing, GunslingerView], ABC):
    """A bot that follows the first of its rules that names a target, and holds after a silence."""

    def start(self) -> None:
        self.me = {self.briefing.seat}
        self.living = set(range(self.briefing.players))
        self.friends = set(self.briefing.friends)
        """The living ones, as with `enemies`."""
        self.enemies = set(self.briefing.enemies)
        self.last_shots: dict[int, int] = {}
        """The last round's targets, by shooter."""
        self.victims: dict[int, set[int]] = {}
        """By shooter, the seats that it has ever shot at."""

    def see(self, view: GunslingerView) -> None:
        for volley in view.news:
            self.last_shots = dict(volley.shots)
            for shooter, target in volley.shots:
                self.victims.setdefault(shooter, set()).add(target)
        if self.last_shots:
            self.living = {seat for seat in self.living if view.alive[seat]}
            self.friends &= self.living
            self.enemies &= self.living

    @abstractmethod
    def rules(self) -> Iterator[Rule]:
        """The reasons to fire, the strongest first. Friends and the dead are left out later."""

    def act(self, view: GunslingerView) -> str:
        if not self.last_shots:
            self.note("Nobody is firing, and I will not be the first.")
            return HOLD
        for seats, why in self.rules():
            if targets := sorted((seats & self.living) - self.friends - self.me):
                target = self.rng.choice(targets)
                if self.noting:
                    self.note(
                        f"Seat {target} {why}, so I shoot it.",
                        heat=dict.fromkeys(targets, 1),
                        reasons=dict.fromkeys(targets, why),
                        heat_scale=1,
                    )
                return shoot(target)
        self.note("This fight is not mine, so I hold.")
        return HOLD

    def just_shot(self, seats: Set[int]) -> set[int]:
        """Those who fired at one of these seats in the last round."""
        return {shooter for shooter, target in self.last_shots.items() if target in seats}

    def ever_shot(self, seats: Set[int]) -> set[int]:
        """Those who have fired at one of these seats in any round."""
        return {shooter for shooter, hit in self.victims.items() if not hit.isdisjoint(seats)}

    def targets_of(self, seats: Set[int]) -> set[int]:
        """Those whom one of these seats fired at in the last round."""
        return {target for shooter, target in self.last_shots.items() if shooter in seats}

    def has_majority(self) -> bool:
        """Whether this seat and its friends outnumber the rest of the living."""
        return 2 * (1 + len(self.friends)) > len(self.living)
