from playhall.bots.together.baseline import Baseline, Decision
from playhall.engine.games.together import MOVES, STAY, TogetherView


class Rove(Baseline):
    """Player 5: keeps a heading, stays or walks at random, and changes now and then."""

    def start(self) -> None:
        super().start()
        self.habit: str | None = None
        self.left = 0

    def own_move(self, view: TogetherView) -> Decision:
        if not self.left:
            self.habit = self.rng.choice([*MOVES, None])
            self.left = self.rng.randint(1, self.lap)  # whole laps could miss each other for ever
        self.left -= 1
        if self.habit is None:
            return self.random_step("Roving: random steps for a while.")
        doing = "staying put" if self.habit == STAY else "one heading"
        return self.habit, f"Roving: {doing} for a while."
