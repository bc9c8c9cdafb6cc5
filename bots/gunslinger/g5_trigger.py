from collections import Counter
from collections.abc import Iterator, Sequence

from playhall.bots.gunslinger.weighing import Grudge, Weigher, heaviest_of
from playhall.engine.games.gunslinger import HOLD, GunslingerView, shoot


class G5Trigger(Weigher):
    """The version that the report dropped: it fires first, and hardly ever holds."""

    def start(self) -> None:
        super().start()
        self.shots_at_me: Counter[int] = Counter()
        self.shots_at_friends: Counter[tuple[int, int]] = Counter()
        self.first_shooters: dict[int, int] = {}

    def see(self, view: GunslingerView) -> None:
        for volley in view.news:
            for shooter, target in volley.shots:
                self.first_shooters.setdefault(target, shooter)
                if target == self.me:
                    self.shots_at_me[shooter] += 1
                elif target in self.friends:
                    self.shots_at_friends[shooter, target] += 1

    def grudges(self, alive: Sequence[bool]) -> Iterator[Grudge]:
        enemy_alive = any(alive[enemy] for enemy in self.briefing.enemies)
        for seat, living in enumerate(alive):
            if not living or seat == self.me or seat in self.friends:
                continue
            enemy = seat in self.enemies
            yield (seat, 10, "enemy") if enemy else (seat, 5, "neutral")
            if shots := self.shots_at_me.get(seat):
                yield seat, shots * (10 if enemy else 5), "shot me"
            if seat in self.first_shooters:
                if enemy:
                    yield seat, 10 if self.first_shooters[seat] in self.friends else 5, "under fire"
                elif shots:
                    yield seat, 2 if enemy_alive else 5, "under fire"
        for (seat, friend), shots in self.shots_at_friends.items():
            if alive[seat] and alive[friend] and seat != self.me and seat not in self.friends:
                yield seat, shots * (8 if seat in self.enemies else 4), "shot a friend"

    def act(self, view: GunslingerView) -> str:
        weights = self.weights(view)
        if not weights or (view.round == 1 and not self.enemies):
            self.explain(view, "I have nobody to shoot, so I hold.")
            return HOLD
        target = self.rng.choice(heaviest_of(weights))  # in the first round, that is any enemy
        self.explain(view, f"Seat {target} weighs most, so I shoot it.")
        return shoot(target)
