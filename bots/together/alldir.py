from playhall.bots.together.baseline import Decision
from playhall.bots.together.trail_waiter import TrailWaiter
from playhall.engine.games.together import HEADINGS, HERE, TogetherView


class AllDirections(TrailWaiter):
    """Player 3: keeps any one heading and waits on trails, then walks at random."""

    def start(self) -> None:
        super().start()
        self.heading = self.rng.choice(HEADINGS)

    def own_move(self, view: TogetherView) -> Decision:
        if self.late(view):
            return self.random_step("Late: straight lines have not worked, so random steps.")
        lacking = len(view.trails[HERE]) > len(view.held)  # its own pieces are always there
        return self.wait_or((self.heading, "Fixed: I keep my heading."), lacking)
