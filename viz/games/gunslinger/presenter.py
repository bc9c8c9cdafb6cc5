"""Gunslinger in words."""

from abc import abstractmethod
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence

from msgspec import Struct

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
from playhall.viz.model.presenter import Presentation, Presenter
from playhall.viz.model.scene import Ask, Choice, Draft, Line, Panel, Scene, SeatGrid
from playhall.viz.model.theme import Tone

MOST_TOLD = 4


class GunslingerPicture(Struct, frozen=True, kw_only=True):
    names: Sequence[str]
    me: int | None
    alive: Sequence[bool]
    volley: Volley | None
    friends: Mapping[int, Sequence[int]]
    enemies: Mapping[int, Sequence[int]]
    """Both only for the seats whose secrets are on show."""


def _when(volley: Volley) -> str:
    return f"r{volley.round}"


def _uneventful(volley: Volley) -> Line:
    shots = ", ".join(f"{by} shot {target}" for by, target in volley.shots)
    if len(volley.shots) > MOST_TOLD:
        shots = counted(len(volley.shots), "shot")
    return Line(f"{shots}; no deaths." if shots else "Everybody held.", "dim", _when(volley))


class RingPresenter(Presenter):
    """What everybody sees: the shots and the deaths."""

    def __init__(self, names: Sequence[str], me: int | None) -> None:
        self.names = names
        self.me = me
        self.friends: dict[int, Sequence[int]] = {}
        self.enemies: dict[int, Sequence[int]] = {}
        self.shots: Counter[tuple[int, int]] = Counter()
        self.volley: Volley | None = None

    @abstractmethod
    def tell(self, volley: Volley) -> Iterator[Line]:
        """What a round meant to these eyes, deaths apart."""

    def see(
        self, view: GunslingerView | GunslingerOverview, news: Sequence[Volley]
    ) -> Iterator[Line]:
        self.view = view
        for volley in news:
            self.volley = volley
            self.shots.update(volley.shots)
            yield from self.tell(volley)
            yield from self._deaths(volley)

    def _deaths(self, volley: Volley) -> Iterator[Line]:
        when, told = _when(volley), volley.died
        if len(told) > MOST_TOLD:
            yield Line(f"{len(told)} seats died: {listed(told)}.", "red", when, marker=True)
            told = tuple(seat for seat in told if seat == self.me)
        for seat in told:
            killers = listed(
                "you" if by == self.me else by for by, target in volley.shots if target == seat
            )
            yield Line(f"{self.who(seat)} died, shot by {killers}.", "red", when, marker=True)

    def who(self, seat: int) -> str:
        return f"{self.names[seat]} ({seat})"

    def name_place(self, place: str) -> str:
        return f"seat {place}"

    def seat_at(self, place: str) -> int:
        return int(place)

    def tally(self, first: Sequence[int], tones: Mapping[int, Tone]) -> Panel:
        alive = self.view.alive
        activity: Counter[int] = Counter()
        for shot in self.volley.shots if self.volley else ():
            activity.update(dict.fromkeys(shot, 10 if self.me in shot else 1))
        seats = sorted(
            range(len(alive)),
            key=lambda s: (s != self.me, -activity[s], not alive[s], s not in first),
        )
        dead: dict[int, Tone] = {seat: "dim" for seat in seats if not alive[seat]}
        latest = frozenset(self.volley.shots if self.volley else ())
        return Panel(
            "Who (row) shot whom", [SeatGrid(seats, dict(self.shots), latest, {**tones, **dead})]
        )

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


class SeatPresenter(RingPresenter):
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

    def tell(self, volley: Volley) -> Iterator[Line]:
        when, me = _when(volley), self.briefing.seat
        target = dict(volley.shots).get(me)
        attackers = [by for by, hit in volley.shots if hit == me]
        if target is not None and target not in volley.died:
            yield Line(f"You shot {target}, but it takes two.", "blue", when)
        elif not volley.died and not attackers:
            yield _uneventful(volley)
        if len(attackers) == 1:
            yield Line(f"{self.who(attackers[0])} shot at you.", "orange", when)

    def scene(self) -> Scene:
        mine, alive = self.briefing, self.view.alive
        tones: dict[int, Tone] = {mine.seat: "yellow"}
        for other in (*mine.friends, *mine.enemies):
            tones[other] = "green" if other in mine.friends else "red"
        dead = "You are dead, but your friends and enemies still count for you."
        return Scene(
            status=f"{self.status()} · score {score_of(mine, alive)}",
            clock=f"round {self.view.round}",
            picture=self.picture(),
            standing=f"{sum(self.view.alive)} alive",
            panels=[self.tally([*mine.friends, *mine.enemies], tones)],
            narration="" if alive[mine.seat] else dead,
        )

    def pick(self, aim: int | None, place: str) -> Draft:
        return Draft(shoot(int(place)), final=int(place) == aim)

    def steer(self, aim: int | None, east: int, south: int) -> Draft:
        targets, forward = self._targets(), east + south > 0
        here = self.briefing.seat if aim is None else aim
        turn = len(self.names)
        nearest = min(targets, key=lambda s: ((s - here if forward else here - s) - 1) % turn)
        return Draft(shoot(nearest))

    def _targets(self) -> list[int]:
        return [seat for seat, alive in enumerate(self.view.alive) if alive and seat != self.me]

    def ask(self, aim: int | None) -> Ask:
        mine, hold = self.briefing, [Choice("Hold", "x", HOLD)]
        if aim is None:
            return Ask("Choose a seat to shoot, or hold your fire.", hold)
        other = "your enemy" if aim in mine.enemies else "a neutral"
        return Ask(f"Shoot seat {aim}, {'your friend' if aim in mine.friends else other}?", hold)


class TablePresenter(RingPresenter):
    def __init__(self, options: Options, names: Sequence[str]) -> None:
        super().__init__(names, None)

    def see(
        self, view: GunslingerView | GunslingerOverview, news: Sequence[Volley]
    ) -> Iterator[Line]:
        if isinstance(view, GunslingerOverview) and not self.friends:
            self.friends = dict(enumerate(view.deal.friends))
            self.enemies = dict(enumerate(view.deal.enemies))
        return super().see(view, news)

    def tell(self, volley: Volley) -> Iterator[Line]:
        if not volley.died:
            yield _uneventful(volley)

    def scene(self) -> Scene:
        return Scene(
            status=self.status(),
            clock=f"round {self.view.round}",
            picture=self.picture(),
            standing=f"{sum(self.view.alive)} alive",
            panels=[self.tally((), {})],
            narration="" if self.volley else "Hands hover over holsters.",
        )


def reveal(view: GunslingerOverview, seat: int) -> str:
    def marked(seats: Sequence[int]) -> str:
        words = [f"{other}{'' if view.alive[other] else '†'}" for other in seats]
        if len(words) > 4:
            return f"{sum(view.alive[other] for other in seats)}/{len(seats)} alive"
        return " ".join(words) or "none"

    state = "alive" if view.alive[seat] else "dead†"
    friends, enemies = view.deal.friends[seat], view.deal.enemies[seat]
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
