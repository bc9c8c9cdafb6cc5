"""Gunslinger's presentation, and its presenter for a spectator."""

from collections import Counter
from collections.abc import Iterator, Sequence

from playhall.assets import read_asset
from playhall.engine.games.gunslinger import (
    Briefing,
    GunslingerOverview,
    GunslingerView,
    Options,
    Volley,
)
from playhall.engine.support.text import counted
from playhall.viz.games.gunslinger.base_presenter import GunslingerPresenter
from playhall.viz.games.gunslinger.ending import ending
from playhall.viz.games.gunslinger.mistakes import mistake_kind
from playhall.viz.games.gunslinger.picture import GunslingerPicture as GunslingerPicture
from playhall.viz.games.gunslinger.puzzles import GunslingerPuzzles
from playhall.viz.games.gunslinger.seat_presenter import SeatPresenter
from playhall.viz.model.presenter import Presentation, PublicProgress
from playhall.viz.model.scene import Line, Panel, Scene, SeatGrid
from playhall.viz.model.theme import Tone


class TablePresenter(GunslingerPresenter):
    """Presents the game to a spectator, who knows every seat's friends and enemies."""

    def __init__(self, options: Options, names: Sequence[str]) -> None:
        super().__init__(names, None)

    def see(
        self, view: GunslingerView | GunslingerOverview, news: Sequence[Volley]
    ) -> Iterator[Line]:
        if isinstance(view, GunslingerOverview) and not self.friends:
            self.friends = dict(enumerate(view.deal.friends))
            self.enemies = dict(enumerate(view.deal.enemies))
        return super().see(view, news)

    def shot_lines(self, volley: Volley) -> Iterator[Line]:
        if not volley.died:
            yield self.no_deaths_line(volley)

    def scene(self) -> Scene:
        return Scene(
            status=self.status(),
            clock=self.clock(),
            picture=self.picture(),
            standing=f"{sum(self.view.alive)} alive",
            panels=[self._shots_panel()],
            narration="" if self.volley else "Hands hover over holsters.",
        )

    def _shots_panel(self) -> Panel:
        """The grid of who shot whom. Seats in the latest shots come first, and then the living."""
        alive = self.view.alive
        latest = self.volley.shots if self.volley else ()
        activity = Counter(seat for shot in latest for seat in shot)
        seats = sorted(range(len(alive)), key=lambda seat: (-activity[seat], not alive[seat]))
        tones: dict[int, Tone] = {seat: "dim" for seat in seats if not alive[seat]}
        grid = SeatGrid(seats, dict(self.shots), frozenset(latest), tones)
        return Panel("Who (row) shot whom", [grid])


def reveal(view: GunslingerOverview, seat: int) -> str:
    """Where the seat's points came from."""
    parts = ["alive" if view.alive[seat] else "dead"]
    if friends := sum(view.alive[other] for other in view.deal.friends[seat]):
        parts.append(f"{counted(friends, 'friend')} alive")
    if enemies := sum(not view.alive[other] for other in view.deal.enemies[seat]):
        parts.append(f"{enemies} {'enemy' if enemies == 1 else 'enemies'} dead")
    return ", ".join(parts)


def progress(briefing: Briefing, view: GunslingerView) -> PublicProgress:
    return PublicProgress(f"round {view.round} · {sum(view.alive)} alive")


PRESENTATION = Presentation(
    rules=read_asset("rules/gunslinger.md"),
    seat=SeatPresenter,
    table=TablePresenter,
    reveal=reveal,
    ending=ending,
    progress=progress,
    mistake_kind=mistake_kind,
    puzzles=GunslingerPuzzles,
    pace=1.0,
    typed="seat",
    arrows="aim",
)
