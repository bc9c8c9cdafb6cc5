"""The `falling` bot, which asks for less as the bowls run out."""

from typing import Annotated

from playhall.engine import Bot
from playhall.engine.contract.options import option
from playhall.engine.games.fruit import PASS, TAKE, Briefing, FruitView
from playhall.engine.games.fruit.views import MAX_WORTH

MOST_PASSES = 6
"""With more bowls than this to come, it is no fussier."""


class Falling(Bot[Briefing, FruitView]):
    """Takes a bowl that clears a bar, which is higher while more bowls are to come."""

    def __init__(
        self,
        fuss: Annotated[
            float, option("What each bowl to come adds to the bar, in average bowls", 0, 100)
        ] = 0.03,
    ) -> None:
        self.fuss = fuss

    def act(self, view: FruitView) -> str:
        bar = self.briefing.average * (1 + self.fuss * min(view.passes_left, MOST_PASSES))
        if view.must_take:
            why = "No choice: this is my last bowl."
        else:
            why = f"With {view.passes_left} to come I want {bar:.0f}, and this is {view.value}."
        best_bowl = MAX_WORTH * self.briefing.bowl_size
        self.note(why, gauges={"bowl": view.value, "bar": bar}, scale=best_bowl)
        return TAKE if view.must_take or view.value >= bar else PASS
