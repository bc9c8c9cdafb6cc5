"""A joint plan for five cops: leave the robber as little room as they can.

The robber's *room* is the corners that it can reach before every cop. A cop who trails another
takes none of that away, so shrinking it makes the cops fan out, flank and hold the exits, with no
rule for any of those. A set of corners is the bits of an int, so the room is four `&`s.
"""

import math
from collections.abc import Iterable, Mapping, Sequence
from functools import lru_cache
from itertools import chain

from msgspec import Struct

from playhall.bots.cops.belief import Odds
from playhall.engine.games.cops import FOOT, Piece
from playhall.engine.games.cops.views import network, scent_rings
from playhall.maps.city import City

HORIZON = 14
"""Races are run for this many steps."""
SUSPECTS = 16
"""How many draws from the belief stand for it."""
ROUNDS = 4
"""How often each cop may think again, given the others' steps."""

Posts = dict[int, Piece]
"""Where each body is to stand."""


class Races:
    """Who gets where first in one city, worked out as it is needed."""

    def __init__(self, city: City) -> None:
        self.city = city
        self.bit = {corner: 1 << number for number, corner in enumerate(city.corner)}
        self.reach = lru_cache(1_000)(self._reach)
        self.room = lru_cache(20_000)(self._room)

    def _reach(self, piece: Piece) -> list[int]:
        """The corners within 0 steps, within 1, and so on."""
        onward = network(self.city, piece.kind).next
        ring, within = {piece.corner}, [self.bit[piece.corner]]
        seen = set(ring)
        for _ in range(HORIZON):
            ring = {further for corner in ring for further in onward[corner]} - seen
            seen |= ring
            within.append(within[-1] + sum([self.bit[corner] for corner in ring]))
        return within

    def _room(self, robber: str, cop: Piece) -> int:
        """The corners that a robber reaches in fewer steps than this cop."""
        room = 0
        for robbers, cops in zip(self.reach(Piece(robber, FOOT)), self.reach(cop), strict=True):
            room |= robbers & ~cops
        return room


races_in = lru_cache(1)(Races)
"""Five cops, and a tournament's games, share one city's answers."""


def suspects(odds: Odds) -> Odds:
    """Evenly spaced draws. Unlike the likeliest corners, they cover a thin, wide belief too."""
    drawn, passed = {}, 0.5
    for corner, chance in odds.items():
        before, passed = int(passed), passed + chance * SUSPECTS
        if int(passed) > before:
            drawn[corner] = (int(passed) - before) / SUSPECTS
    return drawn


class Cover(Struct):
    """What one cop does from one post."""

    rooms: list[int]
    """The room that it leaves each suspect."""
    distance: float
    """Its mean steps to the robber."""
    sensed: Odds


class Cordon:
    """Prices the cops' next posts against one belief. `pull` and `sniff` are as in the bot."""

    def __init__(self, city: City, odds: Odds, pull: float, sniff: float) -> None:
        self.city, self.races = city, races_in(city)
        self.odds, self.suspects = odds, suspects(odds)
        self.pull, self.sniff = pull, sniff
        self._covers: dict[Piece, Cover] = {}

    def _cover(self, post: Piece) -> Cover:
        if post not in self._covers:
            steps = network(self.city, post.kind).steps_from(post.corner)
            sensed = chain([post.corner], *scent_rings(self.city, post))
            self._covers[post] = Cover(
                [self.races.room(corner, post) for corner in self.suspects],
                math.fsum([chance * steps[corner] for corner, chance in self.suspects.items()]),
                {corner: self.odds[corner] for corner in sensed if corner in self.odds},
            )
        return self._covers[post]

    def distance(self, post: Piece) -> float:
        return self._cover(post).distance

    def rooms(self, posts: Iterable[Piece]) -> Iterable[tuple[float, int]]:
        """Each suspect's chance, and the number of corners left to it."""
        left = zip(*[self._cover(post).rooms for post in posts], strict=True)
        sizes = [(a & b & c & d & e).bit_count() for a, b, c, d, e in left]
        return zip(self.suspects.values(), sizes, strict=True)

    def arrest(self, posts: Iterable[Piece]) -> float:
        """The chance that a cop lands on the robber."""
        return math.fsum([self.odds.get(corner, 0) for corner in {post.corner for post in posts}])

    def cost(self, posts: Posts) -> float:
        """Less is better. By the square root, the last few corners of room count for most.

        Room alone would let the cops stand still round a robber who has long been out of sight.
        So they also gain by being near it, and by smelling the corners where it may be.
        """
        room = math.fsum([chance * math.sqrt(size) for chance, size in self.rooms(posts.values())])
        covers = [self._cover(post) for post in posts.values()]
        distance = math.fsum([cover.distance for cover in covers])
        sensed = {corner: chance for cover in covers for corner, chance in cover.sensed.items()}
        return room + self.pull * distance - self.sniff * math.fsum(sensed.values())

    def tighten(self, posts: Posts, choices: Mapping[int, Sequence[Piece]]) -> Posts:
        """Move one cop at a time to the best of its choices, until none can do better."""
        cost = self.cost(posts)
        for _ in range(ROUNDS):
            before = posts
            for body, options in choices.items():
                for post in options:
                    trial = posts | {body: post}
                    if post != posts[body] and (tighter := self.cost(trial)) < cost:
                        posts, cost = trial, tighter
            if posts is before:
                break
        return posts
