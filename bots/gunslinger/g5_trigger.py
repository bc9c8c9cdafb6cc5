"""The `g5-trigger` bot, a trigger-happy g5. docs/games/gunslinger.md lists its weights."""

from collections import Counter
from collections.abc import Iterator, Sequence

from playhall.bots.gunslinger.grudge_bot import Grudge, GrudgeBot, heaviest_of
from playhall.engine.games.gunslinger import HOLD, GunslingerView, shoot


class G5Trigger(GrudgeBot):
    """The version that the report dropped: it fires first, and hardly ever holds."""

    def start(self) -> None:
        super().start()
        self.shots_at_me: Counter[int] = Counter()
        """How many times each seat has shot at this one."""
        self.shots_at_friends: Counter[tuple[int, int]] = Counter()
        """How many times each (shooter, friend) shot has been fired."""
        self.first_shooters: dict[int, int] = {}
        """For each seat that has been shot at, who shot at it first."""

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
            shots = self.shots_at_me.get(seat)
            if seat in self.enemies:
                yield seat, 10, "enemy"
                if shots:
                    yield seat, 10 * shots, "shot me"
                if seat in self.first_shooters:
                    friend_fired_first = self.first_shooters[seat] in self.friends
                    yield seat, (10 if friend_fired_first else 5), "under fire"
            else:
                yield seat, 5, "neutral"
                if shots:
                    yield seat, 5 * shots, "shot me"
                    if seat in self.first_shooters:
                        yield seat, (2 if enemy_alive else 5), "under fire"
        for (seat, friend), shots in self.shots_at_friends.items():
            if alive[seat] and alive[friend] and seat != self.me and seat not in self.friends:
                weight = 8 if seat in self.enemies else 4
                yield seat, weight * shots, "shot a friend"

    def act(self, view: GunslingerView) -> str:
        weights = self.weights(view)
        if not weights or (view.round == 1 and not self.enemies):
            self.explain(view, "I have nobody to shoot, so I hold.")
            return HOLD
        target = self.rng.choice(heaviest_of(weights))  # in the first round, that is any enemy
        self.explain(view, f"Seat {target} weighs most, so I shoot it.")
        return shoot(target)
