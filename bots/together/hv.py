from playhall.bots.together.baseline import Decision
from playhall.bots.together.trail_waiter import TrailWaiter
from playhall.engine.games.together import HERE, MOVES, TogetherView

NORTH, SOUTH = MOVES.index("n"), MOVES.index("s")


class HorizontalVertical(TrailWaiter):
    """Player 2: verticals circle a column, and horizontals wait where they cross one."""

    def start(self) -> None:
        super().start()
        self._draw(1)

    def _draw(self, round_: int) -> None:
        self.course = self.rng.choice("nsew")
        self.since = round_

    def gained(self, view: TogetherView) -> None:
        super().gained(view)
        self.since = view.round

    def see(self, view: TogetherView) -> None:
        super().see(view)
        if view.round - self.since > 2 * self.height + self.width:
            self._draw(view.round)

    def own_move(self, view: TogetherView) -> Decision:
        if self.course in "ns":
            return self.course, "Vertical: I circle my column, leaving a trail to be found."
        trails = view.trails
        column = any(
            piece not in view.held and (piece in trails[NORTH] or piece in trails[SOUTH])
            for piece in trails[HERE]
        )
        return self.wait_or((self.course, "Horizontal: I cross the columns for a trail."), column)
