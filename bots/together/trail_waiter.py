"""Waiting on a stranger's trail, as hv and alldir do."""

from playhall.bots.together.baseline import Baseline, Decision
from playhall.engine.games.together import STAY, TogetherView


class TrailWaiter(Baseline):
    def start(self) -> None:
        super().start()
        self.waited = 0

    def gained(self, view: TogetherView) -> None:
        self.waited = 0

    def wait_or(self, onward: Decision, promising: bool) -> Decision:
        """Stay on a promising trail for one lap of a vertical walker, and then step on."""
        if promising and self.waited < self.height:
            self.waited += 1
            return STAY, "On a trail: a piece that I lack came by here, so I wait a lap for it."
        self.waited = 0
        return onward
