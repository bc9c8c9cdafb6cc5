from playhall.bots.together.baseline import Baseline, Decision
from playhall.engine.games.together import HERE, TogetherView
from playhall.engine.support.seeds import derive


class Herd(Baseline):
    """The report's player 1: friends who meet spread out and sweep east as a herd."""

    def start(self) -> None:
        super().start()
        self.member = False
        self.spread = 0
        self.last_gain = 0

    def gained(self, view: TogetherView) -> None:
        self.member, self.last_gain = True, view.round
        self.spread = 2 * view.players[HERE].index(self.briefing.seat)

    def see(self, view: TogetherView) -> None:
        super().see(view)
        if view.round - self.last_gain > 2 * self.lap:  # parallel herds would never meet
            self.member = False

    def own_move(self, view: TogetherView) -> Decision:
        if not self.member:
            return self.run("Free: I run straight for a while, looking for a herd.")
        if self.spread:
            self.spread -= 1
            return "se", "Spreading: I move out to my row, two from the next member's."
        if view.round % self.width == 0:
            # Members know the same round and lowest piece, so they all toss alike.
            heads = derive(view.round, f"herd {view.held[0]}") % 2
            return "ne" if heads else "se", "Shifting: a lap is done, so the herd changes rows."
        return "e", "Marching: the herd sweeps east together."
