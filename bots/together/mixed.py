from playhall.bots.together.baseline import Baseline, Decision
from playhall.engine.games.together import HEADINGS, TogetherView


class Mixed(Baseline):
    """Player 4: by a coin, keeps one heading for a while or always walks at random."""

    def start(self) -> None:
        super().start()
        self.heading = self.rng.choice(HEADINGS) if self.rng.random() < 0.5 else None

    def own_move(self, view: TogetherView) -> Decision:
        if self.heading is None:
            return self.random_step("Random: my coin made me a random walker.")
        if self.late(view):
            return self.random_step("Late: my straight line has not worked, so random steps.")
        return self.heading, "Fixed: I keep my heading."

    def rest(self, view: TogetherView) -> Decision:
        return "eswn"[view.round % 4], "Most valuable player: I circle, to be found."
