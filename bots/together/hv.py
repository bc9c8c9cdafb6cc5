"""The `hv` bot, which walks either horizontally or vertically, chosen at random."""

from playhall.bots.together.shared_rules import ExplainedMove
from playhall.bots.together.trail_waiter import TrailWaiter
from playhall.engine.games.together import HERE, MOVES, TogetherView

NORTH = MOVES.index("n")
SOUTH = MOVES.index("s")


class HorizontalVertical(TrailWaiter):
    """Player 2: verticals circle a column, and horizontals wait where they cross one."""

    def start(self) -> None:
        super().start()
        self._choose_course(1)

    def _choose_course(self, round_: int) -> None:
        self.course = self.rng.choice("nsew")
        self.since = round_
        """The round of the latest gain or change of course."""

    def gained(self, view: TogetherView) -> None:
        super().gained(view)
        self.since = view.round

    def see(self, view: TogetherView) -> None:
        super().see(view)
        if view.round - self.since > 2 * self.height + self.width:
            self._choose_course(view.round)

    def own_move(self, view: TogetherView) -> ExplainedMove:
        if self.course in "ns":
            return self.course, "Vertical: I circle my column, leaving a trail to be found."
        trails = view.trails
        on_a_column_trail = any(
            piece not in view.held and (piece in trails[NORTH] or piece in trails[SOUTH])
            for piece in trails[HERE]
        )
        onward = (self.course, "Horizontal: I cross the columns for a trail.")
        return self.wait_or(onward, on_a_column_trail)
