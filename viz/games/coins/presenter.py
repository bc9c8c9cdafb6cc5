"""Coin Triangle in words. A place is a coin's number, or in a note a run such as `4 7`."""

from collections.abc import Iterator, Mapping, Sequence

from msgspec import Struct

from playhall.assets import read_asset
from playhall.bots.coins.verdict import mover_wins
from playhall.engine.games.coins import (
    Briefing,
    CoinsOverview,
    CoinsView,
    Options,
    Taking,
    coins_in,
    run_text,
)
from playhall.engine.games.coins.triangle import SPOTS, coin_count, mask_of, run_between
from playhall.engine.support.text import counted, listed
from playhall.viz.model.frame import Frame
from playhall.viz.model.presenter import Presentation, Presenter, seat_name
from playhall.viz.model.scene import Ask, Draft, Gauge, Line, Panel, Scene
from playhall.viz.model.theme import hue

LONG_RUN = 4
"""Taking this many coins at once is marked on the timeline."""


class CoinsPicture(Struct, frozen=True, kw_only=True):
    rows: int
    takers: Mapping[int, int]
    """The seat that took each coin that is gone."""
    latest: Sequence[int]


def runs_in_mind(frame: Frame) -> tuple[list[list[int]], list[int]]:
    """From the note on show: the runs that the bot likes, and the one that it chose."""
    if frame.note is None:
        return [], []
    on_board = {str(coin) for coin in range(1, coin_count(frame.picture.rows) + 1)}
    places = [frame.note.path, *(place.split() for place in frame.note.heat)]
    chosen, *liked = ([int(coin) for coin in place if coin in on_board] for place in places)
    return [run for run in liked if run], chosen


class CoinsPresenter(Presenter):
    def __init__(self, told: Briefing | Options, names: Sequence[str]) -> None:
        self.told = told
        me = told.seat if isinstance(told, Briefing) else None
        self.names = [seat_name(names, seat, me).replace("YOU", "You") for seat in (0, 1)]
        if names[0] == names[1]:
            stem = "Seat" if names[0] == "human" else self.names[0]
            self.names = [f"{stem} {seat}" for seat in (0, 1)]
        self.takers: dict[int, int] = {}
        self.latest: Sequence[int] = ()

    def see(self, view: CoinsView | CoinsOverview, news: Sequence[Taking]) -> Iterator[Line]:
        self.view = view
        for taking in news:
            self.takers |= dict.fromkeys(taking.coins, taking.seat)
            self.latest = taking.coins
            text = f"{self.names[taking.seat]} took {listed(taking.coins, 10)}."
            yield Line(text, hue(taking.seat), str(taking.turn), len(taking.coins) >= LONG_RUN)

    def scene(self) -> Scene:
        told, view, ahead = self.told, self.view, self.winning()
        players = [
            Gauge(name, view.taken[seat], coin_count(told.rows), hue(seat))
            for seat, name in enumerate(self.names)
        ]
        scheme = f"{counted(told.coin_points, 'point')} a coin, {told.win_points} for the win."
        clock = f"move {view.turn}" if view.coins else "over"
        return Scene(
            status=f"whoever takes the last coin {told.last} · {clock}",
            clock=clock,
            picture=CoinsPicture(rows=told.rows, takers=dict(self.takers), latest=self.latest),
            panels=[Panel("Coins taken", [*players, Line(scheme, "dim")])],
            standing="too many coins to tell" if ahead is None else f"winning: {self.names[ahead]}",
            narration="" if self.takers else f"{self.names[0]} to move.",
        )

    def winning(self) -> int | None:
        """The seat that wins with best play, where that can be told."""
        mover, position = (self.view.turn - 1) % 2, mask_of(self.view.coins)
        wins = mover_wins(self.told.rows, position, self.told.last == "wins")
        return None if wins is None else mover if wins else 1 - mover

    def standing(self) -> Sequence[float]:
        """High while seat 0 is winning, and low while seat 1 is."""
        return ({0: 1.0, 1: 0.0, None: 0.5}[self.winning()],)

    def describe(self) -> str:
        return f"Coins left: {listed(self.view.coins, 55) or 'none'}."

    def name_place(self, place: str) -> str:
        return f"take {place}"

    def pick(self, aim: int | None, place: str) -> Draft:
        coin, chosen = int(place), coins_in(aim or 0)
        if aim and coin in chosen:
            return Draft(run_text(aim), final=True)
        # A coin in line with the chosen ones stretches the run. Any other starts a new one.
        named = {coin, *chosen}
        run = run_between(min(named), max(named)) or 0
        stretches = named <= set(coins_in(run))
        whole = all(each in self.view.coins for each in coins_in(run))
        return Draft(run_text(run) if stretches and whole else place)

    def drag(self, start: str, place: str) -> Draft:
        return Draft(f"{start}-{place}")

    def ask(self, aim: int | None) -> Ask:
        if aim:
            return Ask(f"Take {listed(coins_in(aim), 10)}?")
        name = self.names[(self.view.turn - 1) % 2]
        turn = "Your move" if name == "You" else f"{name} to move"
        return Ask(f"{turn}. Choose a coin, or a straight run of them.")


def spot(coin: int) -> tuple[float, int]:
    """Across from the middle, in coins, and down from the tip, in rows."""
    row, column = SPOTS[coin]
    return column - row / 2, row


PRESENTATION = Presentation(
    rules=read_asset("rules/coins.md"),
    seat=CoinsPresenter,
    table=CoinsPresenter,
    reveal=lambda view, seat: (
        counted(view.taken[seat], "coin")
        + (", and took the last one" if view.news[0].seat == seat else "")
    ),
    prefers_window=True,
    pace=0.9,
    typed="type coins",
    switch=("n", "numbering"),
    secrets=False,
)
