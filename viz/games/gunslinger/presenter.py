"""Turns Gunslinger's views into scenes, and a person's clicks and arrow keys into moves."""

from abc import abstractmethod
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence

from playhall.assets import read_asset
from playhall.engine.games.gunslinger import (
    HOLD,
    QUIET_ROUNDS,
    Briefing,
    GunslingerOverview,
    GunslingerView,
    Options,
    Volley,
    score_of,
    shoot,
)
from playhall.engine.support.text import counted, listed
from playhall.viz.games.gunslinger.picture import GunslingerPicture as GunslingerPicture
from playhall.viz.model.presenter import Presentation, Presenter
from playhall.viz.model.scene import Ask, Choice, Draft, Line, Panel, Scene, SeatGrid
from playhall.viz.model.theme import Tone

MAX_LISTED = 4
"""More shots, deaths or relations than this are counted instead of listed."""


def _round_label(volley: Volley) -> str:
    return f"r{volley.round}"


def _no_deaths_line(volley: Volley) -> Line:
    shots = ", ".join(f"{by} shot {target}" for by, target in volley.shots)
    if len(volley.shots) > MAX_LISTED:
        shots = counted(len(volley.shots), "shot")
    return Line(f"{shots}; no deaths." if shots else "Everybody held.", "dim", _round_label(volley))


class GunslingerPresenter(Presenter):
    """The base of both presenters. It presents what everybody sees: the shots and the deaths."""

    def __init__(self, names: Sequence[str], me: int | None) -> None:
        self.names = names
        self.me = me
        self.friends: dict[int, Sequence[int]] = {}
        self.enemies: dict[int, Sequence[int]] = {}
        self.shots: Counter[tuple[int, int]] = Counter()
        self.volley: Volley | None = None

    @abstractmethod
    def shot_lines(self, volley: Volley) -> Iterator[Line]:
        """The log's lines about a round's shots. Deaths get lines of their own."""

    def see(
        self, view: GunslingerView | GunslingerOverview, news: Sequence[Volley]
    ) -> Iterator[Line]:
        self.view = view
        for volley in news:
            self.volley = volley
            self.shots.update(volley.shots)
            yield from self.shot_lines(volley)
            yield from self._death_lines(volley)

    def _death_lines(self, volley: Volley) -> Iterator[Line]:
        when = _round_label(volley)
        died = volley.died
        if len(died) > MAX_LISTED:
            yield Line(f"{len(died)} seats died: {listed(died)}.", "red", when, marker=True)
            died = tuple(seat for seat in died if seat == self.me)
        for seat in died:
            killers = listed(
                "you" if by == self.me else by for by, target in volley.shots if target == seat
            )
            yield Line(f"{self.who(seat)} died, shot by {killers}.", "red", when, marker=True)

    def who(self, seat: int) -> str:
        """What the log calls a seat."""
        return f"{self.names[seat]} ({seat})"

    def name_place(self, place: str) -> str:
        return f"seat {place}"

    def seat_at(self, place: str) -> int:
        return int(place)

    def shots_panel(self, first: Sequence[int], tones: Mapping[int, Tone]) -> Panel:
        """The grid of who shot whom, with the seats that matter most ahead of the others.

        Those are this seat, the seats in the latest shots, the living, and then those in `first`.
        """
        alive = self.view.alive
        latest = self.volley.shots if self.volley else ()
        activity: Counter[int] = Counter()
        for shot in latest:
            importance = 10 if self.me in shot else 1
            activity.update(dict.fromkeys(shot, importance))
        seats = sorted(
            range(len(alive)),
            key=lambda seat: (seat != self.me, -activity[seat], not alive[seat], seat not in first),
        )
        dead: dict[int, Tone] = {seat: "dim" for seat in seats if not alive[seat]}
        grid = SeatGrid(seats, dict(self.shots), frozenset(latest), {**tones, **dead})
        return Panel("Who (row) shot whom", [grid])

    def status(self) -> str:
        left = QUIET_ROUNDS - self.view.quiet
        if not left:
            return f"over after {self.view.round - 1} rounds"
        return f"round {self.view.round} · {counted(left, 'quiet round')} to go"

    def standing(self) -> Sequence[float]:
        return (sum(self.view.alive),)

    def describe(self) -> str:
        shots = [f"{by} at {target}" for by, target in self.volley.shots] if self.volley else []
        living = [seat for seat, alive in enumerate(self.view.alive) if alive]
        relations = [
            f"{'You are seat' if seat == self.me else 'Seat'} {seat}. "
            f"Friends: {listed(friends, 100) or 'none'}. "
            f"Enemies: {listed(self.enemies[seat], 100) or 'none'}.\n"
            for seat, friends in self.friends.items()
        ]
        fired = listed(shots, 100) or "none"
        return f"{''.join(relations)}Alive: {listed(living, 100)}. Last shots: {fired}."

    def picture(self) -> GunslingerPicture:
        return GunslingerPicture(
            names=self.names,
            me=self.me,
            alive=self.view.alive,
            volley=self.volley,
            friends=self.friends,
            enemies=self.enemies,
        )


class SeatPresenter(GunslingerPresenter):
    """Presents the game from one seat, which knows only its own friends and enemies."""

    def __init__(self, briefing: Briefing, names: Sequence[str]) -> None:
        super().__init__(names, briefing.seat)
        self.briefing = briefing
        self.friends[briefing.seat] = briefing.friends
        self.enemies[briefing.seat] = briefing.enemies

    def who(self, seat: int) -> str:
        if seat == self.me:
            return "You"
        if seat in self.briefing.friends:
            return f"Friend {seat}"
        return f"Enemy {seat}" if seat in self.briefing.enemies else f"Seat {seat}"

    def shot_lines(self, volley: Volley) -> Iterator[Line]:
        when = _round_label(volley)
        me = self.briefing.seat
        target = dict(volley.shots).get(me)
        attackers = [by for by, hit in volley.shots if hit == me]
        if target is not None and target not in volley.died:
            yield Line(f"You shot {target}, but it takes two.", "blue", when)
        elif not volley.died and not attackers:
            yield _no_deaths_line(volley)
        if len(attackers) == 1:
            yield Line(f"{self.who(attackers[0])} shot at you.", "orange", when)

    def scene(self) -> Scene:
        briefing = self.briefing
        alive = self.view.alive
        tones: dict[int, Tone] = {briefing.seat: "yellow"}
        for other in (*briefing.friends, *briefing.enemies):
            tones[other] = "green" if other in briefing.friends else "red"
        dead = "You are dead, but your friends and enemies still count for you."
        return Scene(
            status=f"{self.status()} · score {score_of(briefing, alive)}",
            clock=f"round {self.view.round}",
            picture=self.picture(),
            standing=f"{sum(self.view.alive)} alive",
            panels=[self.shots_panel([*briefing.friends, *briefing.enemies], tones)],
            narration="" if alive[briefing.seat] else dead,
        )

    def pick(self, aim: int | None, place: str) -> Draft:
        return Draft(shoot(int(place)), final=int(place) == aim)

    def steer(self, aim: int | None, east: int, south: int) -> Draft:
        """Move the aim to the next living seat round the ring. Right and down go forwards."""
        direction = 1 if east + south > 0 else -1
        here = self.briefing.seat if aim is None else aim

        def seats_between(target: int) -> int:
            return (direction * (target - here) - 1) % len(self.names)

        return Draft(shoot(min(self._targets(), key=seats_between)))

    def _targets(self) -> list[int]:
        return [seat for seat, alive in enumerate(self.view.alive) if alive and seat != self.me]

    def ask(self, aim: int | None) -> Ask:
        hold = [Choice("Hold", "x", HOLD)]
        if aim is None:
            return Ask("Choose a seat to shoot, or hold your fire.", hold)
        if aim in self.briefing.friends:
            relation = "your friend"
        elif aim in self.briefing.enemies:
            relation = "your enemy"
        else:
            relation = "a neutral"
        return Ask(f"Shoot seat {aim}, {relation}?", hold)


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
            yield _no_deaths_line(volley)

    def scene(self) -> Scene:
        return Scene(
            status=self.status(),
            clock=f"round {self.view.round}",
            picture=self.picture(),
            standing=f"{sum(self.view.alive)} alive",
            panels=[self.shots_panel((), {})],
            narration="" if self.volley else "Hands hover over holsters.",
        )


def reveal(view: GunslingerOverview, seat: int) -> str:
    def marked(seats: Sequence[int]) -> str:
        words = [f"{other}{'' if view.alive[other] else '†'}" for other in seats]
        if len(words) > MAX_LISTED:
            return f"{sum(view.alive[other] for other in seats)}/{len(seats)} alive"
        return " ".join(words) or "none"

    state = "alive" if view.alive[seat] else "dead†"
    friends = view.deal.friends[seat]
    enemies = view.deal.enemies[seat]
    return f"{state}  friends {marked(friends)}, enemies {marked(enemies)}"


PRESENTATION = Presentation(
    rules=read_asset("rules/gunslinger.md"),
    seat=SeatPresenter,
    table=TablePresenter,
    reveal=reveal,
    pace=1.0,
    typed="type a seat",
    arrows="aim",
)
