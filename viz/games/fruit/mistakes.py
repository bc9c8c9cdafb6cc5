"""Names the kinds of mistake in Fruit Salad."""

from playhall.engine.games.fruit import PASS
from playhall.viz.games.fruit.seat_presenter import SeatPresenter

FEW_PASSES = 3


def mistake_kind(presenter: SeatPresenter, played: str, better: str) -> str:
    did = "passed a bowl worth taking" if played == PASS else "took a bowl worth passing"
    return f"{did}, with {'few' if presenter.to_come <= FEW_PASSES else 'many'} passes left"
