"""The `g5` bot. Its weights come from group 5's report, and docs/games/gunslinger.md lists them."""

from collections.abc import Sequence

from playhall.bots.gunslinger.grudge_bot import Grudge, GrudgeBot, heaviest_of
from playhall.engine.games.gunslinger import HOLD, GunslingerView, shoot

UNPROVOKED = 5
"""The weight of an enemy that has done nothing."""


class G5(GrudgeBot):
    """The 2013 report's bot: never fires first, then shoots whoever weighs most."""

    def start(self) -> None:
        super().start()
        self.ours = self.friends | {self.me}
        """This seat and its friends."""
        self.victims: dict[int, set[int]] = {enemy: set() for enemy in self.briefing.enemies}
        """For each enemy, the seats that it has ever shot at."""
        self.attackers: dict[int, set[int]] = {enemy: set() for enemy in self.briefing.enemies}
        """For each enemy, the seats that have ever shot at it, apart from other enemies."""
        self.streaks: dict[tuple[int, int], int] = {}
        """For each (shooter, target) just fired at one of `ours`, its count of rounds in a row."""
        self.heaviest: list[int] | None = None
        """The seats worth a shot, cached. None when something may have changed them."""

    def see(self, view: GunslingerView) -> None:
        for volley in view.news:
            streaks = {}
            for shot in volley.shots:
                shooter, target = shot
                if target in self.ours:
                    streaks[shot] = self.streaks.get(shot, 0) + 1
                if shooter in self.enemies:
                    if target not in self.victims[shooter]:
                        self.victims[shooter].add(target)
                        self.heaviest = None
                elif target in self.enemies and shooter not in self.attackers[target]:
                    self.attackers[target].add(shooter)
                    self.heaviest = None
            if streaks or self.streaks or volley.died:
                self.streaks = streaks
                self.heaviest = None

    def grudges(self, alive: Sequence[bool]) -> list[Grudge]:
        grudges: list[Grudge] = []
        for enemy in self.briefing.enemies:
            if alive[enemy]:
                grudges += self._against_enemy(enemy, alive)
        for (shooter, target), streak in self.streaks.items():
            neutral = shooter not in self.enemies and shooter not in self.ours
            if neutral and alive[shooter] and alive[target]:
                if target == self.me:
                    weight = 3 if streak == 1 else 5 * streak
                    grudges.append((shooter, weight, "shot me"))
                else:
                    weight = 3 if streak == 1 else streak
                    grudges.append((shooter, weight, "shot a friend"))
        return grudges

    def _against_enemy(self, enemy: int, alive: Sequence[bool]) -> list[Grudge]:
        grudges = [(enemy, UNPROVOKED, "enemy")]
        for victim in sorted(self.victims[enemy]):
            if alive[victim]:
                streak = self.streaks.get((enemy, victim), 0)
                if victim == self.me:
                    grudges.append((enemy, 5 + 5 * streak, "shot me"))
                if victim in self.friends:
                    grudges.append((enemy, 3 + 3 * streak, "shot a friend"))
                else:
                    grudges.append((enemy, 5, "opened fire"))
        for attacker in self.attackers[enemy]:
            if alive[attacker]:
                grudges.append((enemy, 3, "under fire"))
        return grudges

    def act(self, view: GunslingerView) -> str:
        if self.heaviest is None:
            weights = self.weights(view)
            # In the first round no seat weighs more than UNPROVOKED, so g5 never fires first.
            if weights and max(weights.values()) != UNPROVOKED:
                self.heaviest = heaviest_of(weights)
            else:
                self.heaviest = []
        if not self.heaviest:
            if self.noting:
                self.explain(view, "Nobody has provoked me enough, so I hold.")
            return HOLD
        target = self.rng.choice(self.heaviest)
        if self.noting:
            self.explain(view, f"Seat {target} weighs most, so I shoot it.")
        return shoot(target)
