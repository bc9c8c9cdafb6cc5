from collections.abc import Iterator, Sequence

from playhall.bots.gunslinger.weighing import Grudge, Weigher
from playhall.engine.games.gunslinger import HOLD, GunslingerView, shoot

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
        self.weighed: dict[int, int] | None = None
        """The last weights, for as long as nothing has happened that could change them."""

    def see(self, view: GunslingerView) -> None:
        for volley in view.news:
            streaks = {}
            for shot in volley.shots:
                shooter, target = shot
                if target in self.ours:
                    streaks[shot] = self.streaks.get(shot, 0) + 1
                if shooter in self.enemies:
                    self.victims[shooter].add(target)
                    self.weighed = None
                elif target in self.enemies:
                    self.attackers[target].add(shooter)
                    self.weighed = None
            if streaks or self.streaks or volley.died:
                self.streaks, self.weighed = streaks, None

    def grudges(self, alive: Sequence[bool]) -> Iterator[Grudge]:
        for enemy in self.briefing.enemies:
            if alive[enemy]:
                yield from self._against_enemy(enemy, alive)
        for (shooter, target), streak in self.streaks.items():
            neutral = shooter not in self.enemies and shooter not in self.ours
            if neutral and alive[shooter] and alive[target]:
                if target == self.me:
                    yield shooter, 3 if streak == 1 else 5 * streak, "shot me"
                else:
                    yield shooter, 3 if streak == 1 else streak, "shot a friend"

    def _against_enemy(self, enemy: int, alive: Sequence[bool]) -> Iterator[Grudge]:
        yield enemy, UNPROVOKED, "enemy"
        for victim in sorted(self.victims[enemy]):
            if alive[victim]:
                streak = self.streaks.get((enemy, victim), 0)
                if victim == self.me:
                    yield enemy, 5 + 5 * streak, "shot me"
                if victim in self.friends:
                    yield enemy, 3 + 3 * streak, "shot a friend"
                else:
                    yield enemy, 5, "opened fire"
        for attacker in self.attackers[enemy]:
            if alive[attacker]:
                yield enemy, 3, "under fire"

    def act(self, view: GunslingerView) -> str:
        if self.weighed is None:
            self.weighed = self.weights(view)
            self.calm = max(self.weighed.values(), default=0) in (0, UNPROVOKED)
        if self.calm:  # always so in the first round
            self.explain(view, "Nobody has provoked me enough, so I hold.")
            return HOLD
        target = self.pick_heaviest(self.weighed)
        self.explain(view, f"Seat {target} weighs most, so I shoot it.")
        return shoot(target)
