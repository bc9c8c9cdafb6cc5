"""The `alldir` bot, which walks in a straight line in any one of the eight directions."""

from playhall.bots.together.shared_rules import ExplainedMove
from playhall.bots.together.trail_waiter import TrailWaiter
from playhall.engine.games.together import HEADINGS, HERE, TogetherView


class AllDirections(TrailWaiter):
    """Player 3: keeps any one heading and waits on trails, then walks at random."""

    def start(self) -> None:
        super().start()
        self.heading = self.rng.choice(HEADINGS)

    def own_move(self, view: TogetherView) -> ExplainedMove:
        if self.late(view):
            return self.random_step("Late: straight lines have not worked, so random steps.")
        # The trail here always has this bot's own pieces, so any more are pieces that it lacks.
        promising = len(view.trails[HERE]) > len(view.held)
        return self.wait_or((self.heading, "Fixed: I keep my heading."), promising)
