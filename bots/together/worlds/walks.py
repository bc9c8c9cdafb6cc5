"""Walks a friend from where it was last placed to the present, by squares that it can have used."""

from collections.abc import Callable, Iterator
from functools import partial
from random import Random

from playhall.bots.together.beacon_search import LEADER
from playhall.bots.together.patrol import PatrolSearch
from playhall.bots.together.worlds.sightings import Fix, Sightings, mask_of
from playhall.bots.together.worlds.story import Story
from playhall.bots.together.worlds.teams import HERDERS, Team
from playhall.engine.games.together import HEADINGS, MOVES, STEPS

Walk = list[int]
"""A friend's square at each time, of which the last is the present."""
Steering = Callable[[int, int], int]
"""Gives the next square, from a time and the square at that time."""

TRIES = 10
EAST = MOVES.index("e")


class Walker:
    def __init__(self, story: Story, team: Team, rng: Random) -> None:
        self.story = story
        self.sightings = sightings = story.sightings
        self.team = team
        self.rng = rng
        self.dawn = max(0, sightings.now - sightings.recent)
        """No walk begins before this time."""

    def walk(self, friend: int) -> Walk:
        """A walk in the team's manner. One that would have been seen is drawn again."""
        fix = self.story.last_fix(friend)
        if fix and fix[0] == self.sightings.now:
            return [fix[1]]
        for _ in range(TRIES):
            heading = self._heading(friend, fix)
            walk = self._follow(friend, fix, self._start(fix, heading), self._habit(heading))
            if walk:
                return walk
        return self._any_walk(friend, fix)

    def walks_on_plan(self, search: PatrolSearch) -> dict[int, Walk]:
        """The Planners' leader keeps to its route, and the others cut across to join it."""
        sightings, board = self.sightings, self.sightings.board
        start = self.rng.choice(sorted(search.starts)) if search.starts else None
        while start is None or (not search.starts and start in search.ruled_out):
            start = self.rng.randrange(board.width), self.rng.randrange(board.height)
        route = [sightings.shifted(0, *board.moved(start, step)) for step in search.patrol.route]
        crossing = MOVES.index(search.patrol.crossing)
        walks = {}
        for friend in self.story.others:
            fix = self.story.last_fix(friend)
            if friend == LEADER:
                fix = max(sightings.last_seen(friend) or (0, route[0]), (0, route[0]))
            walk = None
            for _ in range(TRIES):
                knows = bool(self.story.held[friend] >> LEADER & 1)
                steer = self._seeker(route, crossing, knows)
                if walk := self._follow(friend, fix, self._start(fix, crossing), steer):
                    break
            walks[friend] = walk or self.walk(friend)
        return walks

    def _seeker(self, route: list[int], crossing: int, knows: bool) -> Steering:
        sightings = self.sightings

        def steer(time: int, square: int) -> int:
            nonlocal knows
            around = sightings.neighbours[square]
            knows = knows or not set(around).isdisjoint(route[: time + 1])
            if not knows:
                return around[crossing]
            ahead = enumerate(route[time + 1 :], 1)
            goal = next((to for n, to in ahead if sightings.distance(square, to) <= n), route[-1])
            return goal if goal in around else min(around, key=partial(sightings.distance, goal))

        return steer

    def _habit(self, heading: int) -> Steering:
        rng, neighbours = self.rng, self.sightings.neighbours
        turning = 1 / max(1, self.team.laps_straight * self.sightings.lap)

        def steer(time: int, square: int) -> int:
            nonlocal heading
            if rng.random() < turning:
                heading = MOVES.index(rng.choice(self.team.headings))
            return neighbours[square][heading]

        return steer

    def _heading(self, friend: int, fix: Fix | None) -> int:
        """East for a herd, and otherwise mostly along the friend's trail, if that was seen."""
        rng, held = self.rng, self.story.held[friend]
        if self.team is HERDERS and held.bit_count() > 1 and rng.random() < 0.7:
            return EAST
        weights = [1.0 if heading in self.team.headings else 0.1 for heading in HEADINGS]
        lacking = held & ~self.story.held[self.sightings.seat]
        if fix and lacking:
            for heading, square in enumerate(self.sightings.neighbours[fix[1]][:8]):
                if not lacking & ~mask_of(self.sightings.trails[square]):
                    weights[heading] *= 8
                    weights[heading - 4] *= 8
        return rng.choices(range(8), weights)[0]

    def _start(self, fix: Fix | None, heading: int) -> int:
        """Where a walk begins: on the fix, or as far on as the friend had gone by `dawn`."""
        if fix is None:
            return self.rng.randrange(self.sightings.board.area)
        time, square = fix
        rounds = self.dawn - time
        if rounds <= 0:
            return square
        if rounds < self.team.laps_straight * self.sightings.lap:
            east, south = (rounds * step for step in STEPS[MOVES[heading]])
        else:
            straight = max(2 / 3, self.team.laps_straight * self.sightings.lap)
            spread = (rounds * straight) ** 0.5
            east, south = (
                max(-rounds, min(rounds, round(self.rng.gauss(0, spread)))) for _ in range(2)
            )
        return self.sightings.shifted(square, east, south)

    def _follow(self, friend: int, fix: Fix | None, square: int, steer: Steering) -> Walk | None:
        sightings, pieces = self.sightings, self.story.held[friend]
        begins = max(fix[0], self.dawn) if fix else self.dawn
        if fix != (begins, square) and not sightings.can_hide(pieces, square, begins):
            return None
        walk = [square]
        for time in range(begins, sightings.now):
            square = steer(time, square)
            if pieces & ~sightings.permits(square, time + 1):
                return None
            walk.append(square)
        return walk

    def _any_walk(self, friend: int, fix: Fix | None) -> Walk:
        """The story may lead nowhere, but the real walk from the last sighting does not."""
        sightings = self.sightings
        walk = self._search(fix, self.story.held[friend])
        walk = walk or self._search(sightings.last_seen(friend), sightings.least[friend])
        return walk or [self.rng.randrange(sightings.board.area)]  # a made-up turn has no real walk

    def _search(self, fix: Fix | None, pieces: int) -> Walk | None:
        """A depth-first search, which finds a walk if there is one."""
        sightings = self.sightings
        begins = max(fix[0], self.dawn) if fix else self.dawn
        tried: set[Fix] = set()
        walk: Walk = []
        choices = [self._starts(fix, begins)]
        while choices:
            square = next(choices[-1], None)
            place = (begins + len(walk), square or 0)
            if square is None:
                choices.pop()
                del walk[-1:]
            elif place not in tried and (
                place == fix or sightings.can_hide(pieces, square, place[0])
            ):
                tried.add(place)
                walk.append(square)
                if place[0] == sightings.now:
                    return walk
                around, first = sightings.neighbours[square], self.rng.randrange(len(MOVES))
                choices.append(iter(around[first:] + around[:first]))
        return None

    def _starts(self, fix: Fix | None, time: int) -> Iterator[int]:
        if fix and fix[0] == time:
            return iter([fix[1]])
        sightings = self.sightings
        squares = shuffled_squares(sightings, self.rng)
        return (s for s in squares if not fix or sightings.distance(s, fix[1]) <= time - fix[0])


def shuffled_squares(sightings: Sightings, rng: Random) -> Iterator[int]:
    """Every square, in an order that is drawn only as far as it is used."""
    moved: dict[int, int] = {}
    for last in reversed(range(sightings.board.area)):
        index = rng.randint(0, last)
        yield moved.get(index, index)
        moved[index] = moved.get(last, last)
