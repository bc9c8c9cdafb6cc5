from collections.abc import Sequence

from playhall.bots.gunslinger.weighing import Grudge, Weigher, heaviest_of
from playhall.engine.games.gunslinger import GunslingerView, shoot

UNPROVOKED = 5
"""The weight of an enemy that has done nothing."""


class G5(Weigher):
    """The 2013 report's bot: never fires first, then shoots whoever weighs most."""

    def start(self) -> None:
        super().start()
        self.ours = self.friends | {self.me}
        self.victims: dict[int, set[int]] = {enemy: set() for enemy in self.briefing.enemies}
        self.attackers: dict[int, set[int]] = {enemy: set() for enemy in self.briefing.enemies}
        self.streaks: dict[tuple[int, int], int] = {}
        """Rounds in a row, up to the last, in which a seat shot me or one friend."""
        self.heaviest: list[int] | None = None
        """The seats worth a shot, for as long as nothing has happened that could change them."""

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
                self.streaks, self.heaviest = streaks, None

    def grudges(self, alive: Sequence[bool]) -> list[Grudge]:
        grudges: list[Grudge] = []
        for enemy in self.briefing.enemies:
            if alive[enemy]:
                grudges += self._against_enemy(enemy, alive)
        for (shooter, target), streak in self.streaks.items():
            neutral = shooter not in self.enemies and shooter not in self.ours
            if neutral and alive[shooter] and alive[target]:
                if target == self.me:
                    grudges.append((shooter, 3 if streak == 1 else 5 * streak, "shot me"))
                else:
                    grudges.append((shooter, 3 if streak == 1 else streak, "shot a friend"))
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
            provoked = weights and max(weights.values()) != UNPROVOKED  # never in the first round
            self.heaviest = heaviest_of(weights) if provoked else []
        target = self.rng.choice(self.heaviest) if self.heaviest else None
        if self.noting:
            calm = "Nobody has provoked me enough, so I hold."
            self.explain(
                view, calm if target is None else f"Seat {target} weighs most, so I shoot it."
            )
        return shoot(target)
