"""The `rove` bot, which changes its way of walking at random times."""

from typing import Annotated, Literal

from playhall.bots.together.shared_rules import ExplainedMove, SharedRulesBot
from playhall.engine.contract.options import option
from playhall.engine.games.together import MOVES, STAY, TogetherView

Greeting = Literal["convention", "step", "wait"]


class Rove(SharedRulesBot):
    """Player 5: keeps a heading, stays or walks at random, and changes now and then."""

    def __init__(
        self, greet: Annotated[Greeting, option("What it does beside a friend")] = "convention"
    ) -> None:
        self.greet = greet

    def start(self) -> None:
        super().start()
        self.habit: str | None = None
        """The move that the bot repeats for now, or None for random steps."""
        self.left = 0
        """How many more rounds it keeps that habit."""

    def approach(self, view: TogetherView) -> ExplainedMove | None:
        if self.greet == "convention":
            return super().approach(view)
        for move, players in zip(MOVES, view.players, strict=True):
            strangers = [friend for friend in players if friend not in view.held]
            if strangers:
                if self.greet == "step":
                    return move, f"Eager: I step onto friend {strangers[0]}."
                return STAY, f"Patient: I wait for friend {strangers[0]}."
        return None

    def own_move(self, view: TogetherView) -> ExplainedMove:
        if not self.left:
            self.habit = self.rng.choice([*MOVES, None])
            # The length is random, because two bots walking whole laps might never meet.
            self.left = self.rng.randint(1, self.lap)
        self.left -= 1
        if self.habit is None:
            return self.random_step("Roving: random steps for a while.")
        doing = "staying put" if self.habit == STAY else "one heading"
        return self.habit, f"Roving: {doing} for a while."
