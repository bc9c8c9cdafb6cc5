"""What Cops & Robbers registers in order to be shown, with a spectator's presenter."""

from collections.abc import Iterator, Sequence

from playhall.assets import read_asset
from playhall.engine.games.cops import (
    ROBBER_SEAT,
    Briefing,
    CopsOverview,
    CopsView,
    Options,
)
from playhall.engine.games.cops.events import News
from playhall.engine.games.cops.views import scent_rings
from playhall.viz.games.cops.base_presenter import BasePresenter
from playhall.viz.games.cops.clock import move_before
from playhall.viz.games.cops.contrast import contrast
from playhall.viz.games.cops.ending import ending
from playhall.viz.games.cops.log import cops_named
from playhall.viz.games.cops.mistakes import mistake_kind
from playhall.viz.games.cops.puzzles import CopsPuzzles
from playhall.viz.games.cops.score_words import reveal
from playhall.viz.games.cops.seat_presenter import SeatPresenter
from playhall.viz.model.presenter import Presentation, PublicProgress
from playhall.viz.model.scene import Line, Panel, Scene


class TablePresenter(BasePresenter):
    """Shows a spectator the whole position."""

    view: CopsOverview
    heeds_switch = False

    def __init__(self, options: Options, seats: Sequence[str]) -> None:
        super().__init__(options.city, options.max_moves, seats, None)

    def see(self, view: CopsOverview, news: Sequence[News]) -> Iterator[Line]:
        return self.follow(view, news)

    def make_scene(self) -> Scene:
        view = self.view
        cops = {body: piece for body, piece in self.pieces().items() if body != ROBBER_SEAT}
        robber = view.pieces[ROBBER_SEAT].corner
        smelling = [
            body
            for body, cop in cops.items()
            if any(robber in ring for ring in scent_rings(self.city, cop))
        ]
        smell = [Line(f"Within smell of {cops_named(smelling)}.", "yellow")] if smelling else []
        known = Panel("The chase", [*smell, *self.vote_lines(), *self.twist_lines()], least_lines=2)
        return self.build_scene(known, view.evidence, cops, view.talk.orders, odds={})


def progress(briefing: Briefing, view: CopsView) -> PublicProgress:
    """The cops are not told when the robber starts to think, so a move counts once it has run."""
    move = max(1, move_before(view.world))
    return PublicProgress(f"move {move} of {briefing.max_moves}", (move - 1) / briefing.max_moves)


PRESENTATION = Presentation(
    rules=read_asset("rules/cops.md"),
    seat=SeatPresenter,
    table=TablePresenter,
    reveal=reveal,
    ending=ending,
    progress=progress,
    mistake_kind=mistake_kind,
    contrast=contrast,
    puzzles=CopsPuzzles,
    prefers_window=True,
    pace=0.4,
    arrows="aim",
    switch=("t", "plan every move"),
)
