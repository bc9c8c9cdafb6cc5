"""The base class of `hv` and `alldir`."""

from playhall.bots.together.shared_rules import ExplainedMove, SharedRulesBot
from playhall.engine.games.together import STAY, TogetherView


class TrailWaiter(SharedRulesBot):
    """A bot that can stop on another friend's trail, to wait for that friend to come round."""

    def start(self) -> None:
        super().start()
        self.waited = 0

    def gained(self, view: TogetherView) -> None:
        self.waited = 0

    def wait_or(self, onward: ExplainedMove, promising: bool) -> ExplainedMove:
        """Stay if the trail here is `promising`, and otherwise play the `onward` move.

        The wait ends after the time that a friend takes to walk once round a column.
        """
        if promising and self.waited < self.height:
            self.waited += 1
            return STAY, "On a trail: a piece that I lack came by here, so I wait a lap for it."
        self.waited = 0
        return onward
