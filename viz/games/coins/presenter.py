"""Turns Coin Triangle's views into scenes, and a person's clicks into moves."""

from collections.abc import Iterator, Sequence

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
from playhall.engine.games.coins.triangle import coin_count, mask_of, run_between
from playhall.engine.support.text import counted, listed
from playhall.viz.games.coins.ending import ending
from playhall.viz.games.coins.mistakes import kind_of
from playhall.viz.games.coins.picture import CoinsPicture as CoinsPicture
from playhall.viz.games.coins.picture import runs_in_mind as runs_in_mind
from playhall.viz.games.coins.picture import spot as spot
from playhall.viz.games.coins.puzzles import CoinsPuzzles
from playhall.viz.games.coins.reasons import contrast_in
from playhall.viz.model.contrast import Contrast
from playhall.viz.model.presenter import Presentation, Presenter, PublicProgress, seat_name
from playhall.viz.model.scene import Ask, Draft, Gauge, Line, Panel, Scene, Tip
from playhall.viz.model.theme import hue

LONG_RUN = 4
"""Taking this many coins at once is marked on the timeline."""
FEW_COINS = 8
"""With no more than this many left, a newcomer is told how to think about the end."""


class CoinsPresenter(Presenter):
    """Presents the game to a seat or to a spectator, who see the same since nothing is hidden."""

    clock_runs_ahead = True
    places_are = 'coins and runs, as in "4 7"'

    def __init__(self, rules: Briefing | Options, names: Sequence[str]) -> None:
        self.rules = rules
        me = rules.seat if isinstance(rules, Briefing) else None
        self.me = me
        self.is_persons = me is not None and names[me] == "human"
        self.names = [seat_name(names, seat, me).replace("YOU", "You") for seat in (0, 1)]
        if names[0] == names[1] or self.names[0] == self.names[1]:  # long names are cut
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
            is_long = len(taking.coins) >= LONG_RUN
            yield Line(text, hue(taking.seat), str(taking.turn), marker=is_long)

    def scene(self) -> Scene:
        rules = self.rules
        view = self.view
        ahead = self.winning_seat()
        clock = f"move {view.turn}" if view.coins else "over"
        return Scene(
            status=f"whoever takes the last coin {rules.last} · {clock}",
            clock=clock,
            picture=CoinsPicture(
                rows=rules.rows,
                takers=dict(self.takers),
                latest=self.latest,
                names=self.names,
                mover=(view.turn - 1) % 2 if view.coins else None,
            ),
            panels=list(self._panels()),
            standing="too many coins to tell" if ahead is None else f"winning: {self.names[ahead]}",
            narration="" if self.takers else f"{self.names[0]} to move.",
        )

    def tell_move(self, move: str) -> str:
        coins = move.split()
        return f"took {'coin' if len(coins) == 1 else 'coins'} {listed(coins)}"

    def tell_standing(self, is_over: bool) -> str:
        """By the lead, since that is what a mistake's cost counts."""
        if self.me is None or not is_over:
            return ""
        rules, taken = self.rules, self.view.taken
        took_last = self.takers[self.latest[0]] == self.me
        has_won = took_last == (rules.last == "wins")
        mine = rules.coin_points * taken[self.me] + rules.win_points * has_won
        theirs = rules.coin_points * taken[1 - self.me] + rules.win_points * (not has_won)
        lead = f"{abs(mine - theirs):,} {'ahead' if mine > theirs else 'behind'}"
        return f"It ends {mine:,} to {theirs:,}, {'level' if mine == theirs else lead}."

    def _panels(self) -> Iterator[Panel]:
        """A person has one goal. They get a tally of coins only if they chose a scheme."""
        rules, usual = self.rules, Options()
        coins = coin_count(rules.rows)
        scheme = self._scheme()
        if self.is_persons:
            left = Gauge("Coins left", len(self.view.coins), coins, "yellow")
            goal = Line(self._goal(), "green")
            if (rules.coin_points, rules.win_points) == (usual.coin_points, usual.win_points):
                yield Panel("Your goal", [goal, Line(scheme, "dim"), left])
                return
            yield Panel("Your goal", [goal, left])
        players = [
            Gauge(name, self.view.taken[seat], coins, hue(seat))
            for seat, name in enumerate(self.names)
        ]
        yield Panel("Coins taken", [*players, Line(scheme, "dim")])

    def _goal(self) -> str:
        return "Take the last coin." if self.rules.last == "wins" else "Leave them the last coin."

    def _scheme(self) -> str:
        rules = self.rules
        return f"{counted(rules.coin_points, 'point')} a coin, {rules.win_points} for the win."

    def tips(self) -> Iterator[Tip]:
        how = "Choose any numbered coin, and Confirm to take it."
        yield Tip("goal", f"{self._goal()} {how} You score {self._scheme()}")
        yield Tip(
            "runs",
            "You can take a whole run, across or on a slope. Choose both its ends, such as 4-6.",
        )
        if len(self.view.coins) <= FEW_COINS:
            count = "an even" if self.rules.last == "wins" else "an odd"
            yield Tip(
                "endgame",
                f"Now think ahead. If no two coins touch, each move takes one, so leave {count} "
                "number of lone coins.",
            )

    def winning_seat(self) -> int | None:
        """The seat that wins with best play, or None if that would take long to work out."""
        wins = mover_wins(self.rules.rows, mask_of(self.view.coins), self.rules.last == "wins")
        if wins is None:
            return None
        mover = (self.view.turn - 1) % 2
        return mover if wins else 1 - mover

    def standing(self) -> Sequence[float]:
        """The chart's line is high while seat 0 is winning, and low while seat 1 is."""
        heights = {0: 1.0, 1: 0.0, None: 0.5}
        return (heights[self.winning_seat()],)

    def describe(self) -> str:
        left = self.view.coins
        rows = (
            range(coin_count(row) + 1, coin_count(row + 1) + 1) for row in range(self.rules.rows)
        )
        shape = "; ".join(" ".join(str(n) if n in left else "gap" for n in row) for row in rows)
        return f"Coins left: {listed(left, 55) or 'none'}.\nRows from the top: {shape}."

    def has_place(self, place: str) -> bool:
        coins = set(map(str, range(1, coin_count(self.rules.rows) + 1)))
        return bool(place) and coins.issuperset(place.split())

    def name_place(self, place: str) -> str:
        return f"take {place}"

    def only_move(self) -> str | None:
        return str(self.view.coins[0]) if len(self.view.coins) == 1 else None

    def pick(self, aim: int | None, place: str) -> Draft:
        coin = int(place)
        chosen = coins_in(aim or 0)
        if aim and coin in chosen:
            return Draft(run_text(aim), final=True)
        # A coin in line with the chosen ones extends the run. Any other starts a new one.
        named = {coin, *chosen}
        run = run_between(min(named), max(named)) or 0
        in_line = named <= set(coins_in(run))
        no_gaps = all(each in self.view.coins for each in coins_in(run))
        return Draft(run_text(run) if in_line and no_gaps else place)

    def drag(self, start: str, place: str) -> Draft:
        return Draft(f"{start}-{place}")

    def ask(self, aim: int | None) -> Ask:
        places = [str(coin) for coin in self.view.coins]
        if aim:
            return Ask(f"Take {listed(coins_in(aim), 10)}?", places=places)
        name = self.names[(self.view.turn - 1) % 2]
        turn = "Your move" if name == "You" else f"{name} to move"
        return Ask(f"{turn}. Choose a coin, or a straight run of them.", places=places)


def reveal(view: CoinsOverview, seat: int) -> str:
    coins = counted(view.taken[seat], "coin")
    if view.news[0].seat == seat:
        return f"{coins}, and took the last one"
    return coins


def progress(briefing: Briefing, view: CoinsView) -> PublicProgress:
    left = len(view.coins)
    return PublicProgress(f"{counted(left, 'coin')} left", 1 - left / coin_count(briefing.rows))


def mistake_kind(presenter: CoinsPresenter, played: str, better: str) -> str:
    return kind_of(presenter.rules, mask_of(presenter.view.coins), played, better)


def contrast(presenter: CoinsPresenter, played: str, better: str) -> Contrast:
    return contrast_in(presenter.rules, mask_of(presenter.view.coins), played, better)


PRESENTATION = Presentation(
    rules=read_asset("rules/coins.md"),
    seat=CoinsPresenter,
    table=CoinsPresenter,
    reveal=reveal,
    ending=ending,
    progress=progress,
    mistake_kind=mistake_kind,
    contrast=contrast,
    puzzles=CoinsPuzzles,
    prefers_window=True,
    pace=0.9,
    typed="type coins",
    switch=("n", "numbering"),
    secrets=False,
)
