"""Let's Get Together's presentation: its rules page, its presenters and its ending."""

from playhall.assets import read_asset
from playhall.engine.games.together import Briefing, TogetherOverview, TogetherView
from playhall.engine.support.text import listed
from playhall.viz.games.together.ending import ending
from playhall.viz.games.together.mistakes import mistake_kind
from playhall.viz.games.together.puzzles import TogetherPuzzles
from playhall.viz.games.together.seat_presenter import SeatPresenter
from playhall.viz.games.together.table_presenter import TablePresenter
from playhall.viz.model.presenter import Presentation, PublicProgress


def reveal(view: TogetherOverview, seat: int) -> str:
    held = view.held[seat]
    return "holds every piece" if len(held) == len(view.held) else f"holds {listed(held)}"


def progress(briefing: Briefing, view: TogetherView) -> PublicProgress:
    """Only the round is known to all. Who has met, and how near the end is, are not."""
    return PublicProgress(f"round {view.round - 1}")


PRESENTATION = Presentation(
    rules=read_asset("rules/together.md"),
    seat=SeatPresenter,
    table=TablePresenter,
    reveal=reveal,
    ending=ending,
    progress=progress,
    mistake_kind=mistake_kind,
    puzzles=TogetherPuzzles,
    prefers_window=True,
    pace=0.16,
    arrows="walk",
)
