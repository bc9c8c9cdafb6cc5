"""The `herd` bot. A herd is a group of friends who have met, and now walk side by side."""

from playhall.bots.together.shared_rules import ExplainedMove, SharedRulesBot
from playhall.engine.games.together import HERE, TogetherView
from playhall.engine.support.seeds import derive


class Herd(SharedRulesBot):
    """The report's player 1: friends who meet spread out and sweep east as a herd."""

    def start(self) -> None:
        super().start()
        self.member = False
        """Whether the bot is in a herd."""
        self.spread = 0
        """How many more steps it must take to reach its own row of the herd."""
        self.last_gain = 0
        """The round in which it last gained a piece."""

    def gained(self, view: TogetherView) -> None:
        self.member = True
        self.last_gain = view.round
        self.spread = 2 * view.players[HERE].index(self.briefing.seat)

    def see(self, view: TogetherView) -> None:
        super().see(view)
        # Leave a herd that finds nobody, because two herds in parallel would never meet.
        if view.round - self.last_gain > 2 * self.lap:
            self.member = False

    def own_move(self, view: TogetherView) -> ExplainedMove:
        if not self.member:
            return self.run("Free: I run straight for a while, looking for a herd.")
        if self.spread:
            self.spread -= 1
            return "se", "Spreading: I move out to my row, two from the next member's."
        if view.round % self.width == 0:
            # Toss a coin that depends on the round and the lowest piece, so all members agree.
            heads = derive(view.round, f"herd {view.held[0]}") % 2
            move = "ne" if heads else "se"
            return move, "Shifting: a lap is done, so the herd changes rows."
        return "e", "Marching: the herd sweeps east together."
