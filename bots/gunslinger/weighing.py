"""Group 5's method from 2013: add up grudges against each seat, and shoot the heaviest."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Sequence

from playhall.engine import Bot
from playhall.engine.games.gunslinger import Briefing, GunslingerView

Grudge = tuple[int, int, str]
"""A seat, some weight, and what it is for."""


def heaviest_of(weights: dict[int, int]) -> list[int]:
    most = max(weights.values())
    return [seat for seat in sorted(weights) if weights[seat] == most]


class Weigher(Bot[Briefing, GunslingerView], ABC):
    def start(self) -> None:
        self.me = self.briefing.seat
        self.friends = set(self.briefing.friends)
        self.enemies = set(self.briefing.enemies)

    @abstractmethod
    def grudges(self, alive: Sequence[bool]) -> Iterable[Grudge]:
        """Everything that counts against each living seat."""

    def weights(self, view: GunslingerView) -> dict[int, int]:
        weights: dict[int, int] = {}
        for seat, weight, _ in self.grudges(view.alive):
            weights[seat] = weights.get(seat, 0) + weight
        return weights

    def explain(self, view: GunslingerView, verdict: str) -> None:
        if not self.noting:
            return
        parts: dict[int, dict[str, int]] = {}
        for seat, weight, why in self.grudges(view.alive):
            part = parts.setdefault(seat, {})
            part[why] = part.get(why, 0) + weight
        reasons = {
            seat: ", ".join(f"{why} {weight}" for why, weight in part.items())
            for seat, part in parts.items()
        }
        self.note(verdict, heat=self.weights(view), reasons=reasons)
