"""The kinds of team that a friend may be among, and the odds of each by what it has seen."""

from math import fsum

from msgspec import Struct

from playhall.bots.together.beacon import THIN_SIDE
from playhall.bots.together.patrol import PatrolSearch, patrol_of
from playhall.bots.together.shared_rules import STEP_DIRECTIONS
from playhall.bots.together.sightings import Sightings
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
    shapes: tuple[float, ...]
    """How often its trail has each shape."""
    slowness: tuple[float, float, float]
    """Rounds of `pace` for each square, and for the longer side and its square."""

    def pace(self, board: Board) -> float:
        """The mean rounds from one meeting of two given friends to their next."""
        side = max(board.width, board.height)
        by_area, by_side, by_side_squared = self.slowness
        return by_area * board.area + by_side * side + by_side_squared * side * side


_DIAGONALS = HEADINGS[1::2]
WANDERERS = Team("random", MOVES, 0, 1 / 9, (0.07, 0.07, 0.02, 0.02, 0.82), (0.95, 0, 0.1))
HERDERS = Team("herd", HEADINGS, 0.5, 0.85, (0.45, 0.15, 0.08, 0.08, 0.24), (0.25, 1.8, 0))
CIRCLERS = Team("hv", HEADINGS[::2], 3, 0.85, (0.4, 0.4, 0.02, 0.02, 0.16), (0.06, 0.8, 0))
PLANNERS = Team("champion", _DIAGONALS, 0.5, 0.7, (0.02, 0.02, 0.3, 0.4, 0.26), (0.09, 0.7, 0))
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


class TeamGuess:
    def __init__(self, sightings: Sightings) -> None:
        self.sightings = sightings
        board = sightings.board
        self.is_thin = min(board.width, board.height) <= THIN_SIDE
        self.search = None if self.is_thin else PatrolSearch(patrol_of(board, 0, 0))
        """The search for the Planners' leader, for as long as their plan may hold."""
        self._weights = [1.0] * len(TEAMS)
        self._looks: dict[int, list[int]] = {}
        self._met = {sightings.seat}
        self._expected: dict[int, int] = {}
        """Where the report's rule sends each new neighbour."""

    def see(self, view: TogetherView) -> None:
        """Call this after the sightings have had the view."""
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
        self._met.update(view.players[HERE])
        strangers = {friend for friends in view.players for friend in friends} - self._met
        self._expected = {
            friend: courteous_square(sightings, sightings.seen[friend][now], sightings.here)
            for friend in strangers
            if len(strangers) == 1  # with more, it may be greeting another
        }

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
