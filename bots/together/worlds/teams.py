"""The kinds of team that a friend may be among, and the odds of each by what it has seen."""

from collections.abc import Sequence
from math import fsum

from msgspec import Struct

from playhall.bots.together.beacon import THIN_SIDE
from playhall.bots.together.beacon_search import LEADER
from playhall.bots.together.patrol import PatrolSearch, patrol_of
from playhall.bots.together.shared_rules import STEP_DIRECTIONS
from playhall.bots.together.worlds.sightings import Sightings
from playhall.engine.games.together import HEADINGS, HERE, MOVES, STEPS, Board, TogetherView

ACROSS, DOWN, RISING, FALLING, BENT = range(5)
"""The shapes of a trail in sight."""
LOOKS_A_PIECE = 3
"""Trails soon cross, and then all look bent. So only the first few looks at each one count."""
ROUNDS_BETWEEN_LOOKS = 5


class Team(Struct, frozen=True):
    bot: str
    """The shipped bot that plays this way."""
    headings: tuple[str, ...]
    laps_straight: float
    """How long a friend keeps a heading, in laps of width + height."""
    courtesy: float
    """The chance that it meets a new neighbour by the report's rule: one steps, and one waits."""
    overlap: float
    """The chance that two pieces whose trails run together were carried by one friend."""
    shapes: tuple[float, ...]
    """How often its trail has each shape."""
    slowness: tuple[float, float, float]
    """Rounds of `pace` for each square, and for the longer side and its square."""

    def pace(self, board: Board) -> float:
        """The mean rounds from one meeting of two given friends to their next."""
        side = max(board.width, board.height)
        by_area, by_side, by_side_squared = self.slowness
        return by_area * board.area + by_side * side + by_side_squared * side * side


WANDERERS = Team(
    bot="random",
    headings=MOVES,
    laps_straight=0,
    courtesy=1 / 9,
    overlap=0.15,
    shapes=(0.06, 0.06, 0.02, 0.02, 0.84),
    slowness=(1.05, 0, 0.1),
)
HERDERS = Team(
    bot="herd",
    headings=HEADINGS,
    laps_straight=0.5,
    courtesy=0.85,
    overlap=0.6,
    shapes=(0.4, 0.1, 0.1, 0.1, 0.3),
    slowness=(0.25, 1.8, 0),
)
CIRCLERS = Team(
    bot="hv",
    headings=HEADINGS[::2],
    laps_straight=3,
    courtesy=0.85,
    overlap=0.6,
    shapes=(0.3, 0.55, 0.02, 0.02, 0.11),
    slowness=(0.06, 0.8, 0),
)
PLANNERS = Team(
    bot="champion",
    headings=HEADINGS[1::2],
    laps_straight=0.5,
    courtesy=0.7,
    overlap=0.7,
    shapes=(0.02, 0.02, 0.2, 0.2, 0.56),
    slowness=(0.09, 0.7, 0),
)
TEAMS = (WANDERERS, HERDERS, CIRCLERS, PLANNERS)

PLAN_FITS = 3.0
PLAN_FAILED = 0.15
"""How the odds of Planners change if friend 0's trail fits their route, and if it cannot."""
LEAST_WEIGHT = 1e-4
"""Beside the likeliest team's, so that a late sign can still change the guess."""


def courteous_square(sightings: Sightings, square: int, towards: int) -> int:
    """Where a friend on `square` goes by the report's rule, on seeing another on `towards`."""
    around = sightings.neighbours[square]
    steps = any(around[MOVES.index(move)] == towards for move in STEP_DIRECTIONS)
    return towards if steps else square


def _shape(steps: list[tuple[int, int]]) -> int:
    """The shape of a trail on three or more of the nine squares."""
    lines = ({y for _, y in steps}, {x for x, _ in steps})
    diagonals = ({x + y for x, y in steps}, {x - y for x, y in steps})
    return next((shape for shape, line in enumerate(lines + diagonals) if len(line) == 1), BENT)


def _chance_of(square: int, ways: Sequence[int], usual: Sequence[str]) -> float:
    """That a friend steps to `square`, of its nine `ways`, if it mostly makes the `usual` moves."""
    as_usual = sum(ways[MOVES.index(move)] == square for move in usual) / len(usual)
    return (as_usual + ways.count(square) / len(ways)) / 2


class TeamGuess:
    def __init__(self, sightings: Sightings) -> None:
        self.sightings = sightings
        board = sightings.board
        self.is_thin = min(board.width, board.height) <= THIN_SIDE
        self.search = None if self.is_thin else PatrolSearch(patrol_of(board, 0, 0))
        """The search for the Planners' leader, for as long as their plan may hold."""
        self._weights = [1.0] * len(TEAMS)
        self._looks: dict[int, list[int]] = {}
        self.met = {sightings.seat}
        """The friends who have shared a square with this one."""
        self._expected: dict[int, int] = {}
        """Where the report's rule sends each new neighbour."""

    def see(self, view: TogetherView) -> None:
        """Call this after the sightings have had the view."""
        self._watch_companions(view)
        self._watch_neighbours(view)
        if not self.is_thin:
            self._look_at_trails(view)
        if self.search and view.round > self.search.patrol.last_round:
            self.search = None
        if self.search:
            south, east = divmod(self.sightings.here, self.sightings.board.width)
            self.search.see((east, south), view)
            self.search = None if self.search.failed else self.search

    def odds(self) -> list[float]:
        """The chance of each of TEAMS."""
        weights = [
            weight * self._chance_of_lasting(team)
            for team, weight in zip(TEAMS, self._weights, strict=True)
        ]
        if self.search and self.search.starts and self.sightings.seat != 0:
            weights[TEAMS.index(PLANNERS)] *= PLAN_FITS
        elif not self.search and not self.is_thin:
            weights[TEAMS.index(PLANNERS)] *= PLAN_FAILED
        total = fsum(weights)
        return [weight / total for weight in weights]

    def _chance_of_lasting(self, team: Team) -> float:
        """That the team is still playing. The tail is long, as this friend may be holding it up."""
        usual = team.pace(self.sightings.board) * min(1, 4 / len(self.sightings.friends))
        lengths = self.sightings.now / usual
        return 1 / (1 + lengths**3)

    def _weigh(self, chances: list[float]) -> None:
        weights = [weight * chance for weight, chance in zip(self._weights, chances, strict=True)]
        most = max(weights)
        self._weights = [max(LEAST_WEIGHT, weight / most) for weight in weights]

    def _watch_neighbours(self, view: TogetherView) -> None:
        sightings = self.sightings
        now = sightings.now
        for friend, square in self._expected.items():
            if sightings.looked[square] == now:
                came = sightings.seen[friend].get(now) == square
                self._weigh([team.courtesy if came else 1 - team.courtesy for team in TEAMS])
        self.met.update(view.players[HERE])
        strangers = {friend for friends in view.players for friend in friends} - self.met
        self._expected = {
            friend: courteous_square(sightings, sightings.seen[friend][now], sightings.here)
            for friend in strangers
            if len(strangers) == 1  # with more, it may be greeting another
        }

    def _watch_companions(self, view: TogetherView) -> None:
        """Weigh the moves of those who walk beside this friend, having met it, and the leader's."""
        sightings, now = self.sightings, self.sightings.now
        on_route = self.search.patrol.moves[now - 1 : now] if self.search else ()
        for friend in sorted({friend for friends in view.players for friend in friends}):
            before, after = sightings.seen[friend].get(now - 1), sightings.seen[friend][now]
            is_with_leader = bool(on_route and sightings.least[friend] >> LEADER & 1)
            if before is None or friend == sightings.seat:
                continue
            if is_with_leader or friend in self.met:
                marches = {HERDERS: ("e", "se"), PLANNERS: on_route if is_with_leader else ()}
                ways = sightings.neighbours[before]
                self._weigh([_chance_of(after, ways, marches.get(t) or t.headings) for t in TEAMS])

    def _look_at_trails(self, view: TogetherView) -> None:
        for piece in sorted(set().union(*view.trails).difference(view.held)):
            looks = self._looks.setdefault(piece, [])
            if len(looks) == LOOKS_A_PIECE or (looks and view.round < looks[-1]):
                continue
            nine = zip(STEPS.values(), view.trails, strict=True)
            steps = [step for step, trail in nine if piece in trail]
            if len(steps) >= 3:
                looks.append(view.round + ROUNDS_BETWEEN_LOOKS)
                shape = _shape(steps)
                self._weigh([team.shapes[shape] for team in TEAMS])
