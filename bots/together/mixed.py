"""The `mixed` bot, which tosses a coin to choose between a straight line and a random walk."""

from playhall.bots.together.shared_rules import ExplainedMove, SharedRulesBot
from playhall.engine.games.together import HEADINGS, TogetherView


class Mixed(SharedRulesBot):
    """Player 4: by a coin, keeps one heading for a while or always walks at random."""

    def start(self) -> None:
        super().start()
        self.heading = self.rng.choice(HEADINGS) if self.rng.random() < 0.5 else None
        """The heading to keep, or None for a random walker."""

    def own_move(self, view: TogetherView) -> ExplainedMove:
        if self.heading is None:
            return self.random_step("Random: my coin made me a random walker.")
        if self.late(view):
            return self.random_step("Late: my straight line has not worked, so random steps.")
        return self.heading, "Fixed: I keep my heading."

    def rest(self, view: TogetherView) -> ExplainedMove:
        circle = ("e", "s", "w", "n")
        return circle[view.round % len(circle)], "Most valuable player: I circle, to be found."
