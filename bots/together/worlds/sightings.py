"""All that one friend has seen: its own route, the trails, and the other friends.

A square is a number, as in the rules, and the friend started on square 0. A *time* is a number of
rounds played. A *mask* is a set of pieces, with a bit for each.
"""

from bisect import bisect_left
from functools import lru_cache

from msgspec import Struct

from playhall.bots.together.worlds.spread import Spread
from playhall.engine.games.together import HERE, MOVES, STAY, Briefing, Pieces, TogetherView
from playhall.engine.games.together.torus import surroundings

Fix = tuple[int, int]
"""A time, and the square that a friend was on."""

ANY_PIECES = -1
MOST_STEPS = 500
"""For all the friends of one world together."""


@lru_cache(maxsize=4096)
def mask_of(pieces: Pieces) -> int:
    return sum(1 << piece for piece in pieces)


@lru_cache(maxsize=4096)
def pieces_in(mask: int) -> Pieces:
    return tuple(piece for piece in range(mask.bit_length()) if mask >> piece & 1)


class Ceiling:
    """The most that a trail or a friend can have held at each time, given that both only gain."""

    def __init__(self) -> None:
        self.times: list[int] = []
        self.masks: list[int] = []

    def note(self, time: int, mask: int) -> None:
        if self.masks and self.masks[-1] == mask:
            self.times[-1] = time
            return
        latest = {
            earlier & mask: when for when, earlier in zip(self.times, self.masks, strict=True)
        }
        latest[mask] = time
        self.masks, self.times = list(latest), list(latest.values())

    def at(self, time: int) -> int:
        index = bisect_left(self.times, time)
        return self.masks[index] if index < len(self.masks) else ANY_PIECES


class Fact(Struct, frozen=True):
    """Some friends were seen on one square, and each held at least these pieces."""

    time: int
    friends: tuple[int, ...]
    pieces: int


class Clue(Struct, frozen=True):
    """Pieces reached a square between two times, both included."""

    earliest: int
    latest: int
    square: int
    pieces: int


class Sightings:
    def __init__(self, briefing: Briefing) -> None:
        self.seat = briefing.seat
        self.board = board = briefing.board
        self.friends = range(briefing.players)
        self.neighbours = surroundings(board)
        self.lap = board.width + board.height
        self.recent = min(self.lap, max(2, MOST_STEPS // briefing.players))
        """How many rounds a world retraces. It skips the rest, so a long game takes no longer."""
        self.spread = Spread(board, briefing.players, self.recent)
        self.now = 0
        self.here = 0
        self.trails: list[Pieces] = [()] * board.area
        """Each square's trail, as it was last seen."""
        self.looked = [-1] * board.area
        """When each square was last seen."""
        self.seen: list[dict[int, int]] = [{} for _ in self.friends]
        """For each friend, this one included, its square at each time that it was in sight."""
        self.seen_times: list[list[int]] = [[] for _ in self.friends]
        self.least = [1 << friend for friend in self.friends]
        """What each friend is sure to hold."""
        self.most = [Ceiling() for _ in self.friends]
        """What each can have held."""
        self.facts: list[Fact] = []
        self.clues: dict[int, Clue] = {}
        """By piece, the trail that others are likely to have laid most lately."""
        self.tethers: list[tuple[Fix, ...]] = [()] * briefing.players
        """A piece seen at time t began within t steps, as if its owner had been there at -t."""
        self._ceilings: dict[int, Ceiling] = {}

    def see(self, view: TogetherView) -> None:
        self.now = view.round - 1
        self.here = self.neighbours[self.here][MOVES.index(view.last_move or STAY)]
        nine = zip(self.neighbours[self.here], view.players, view.trails, strict=True)
        in_hands = {}
        for square, friends, trail in nine:
            if self.looked[square] == self.now:
                continue  # a thin board shows a square under several names
            in_hands[square] = mask_of(trail) if friends else 0
            fresh = mask_of(trail) & ~mask_of(self.trails[square])
            for piece in pieces_in(fresh):
                self.tethers[piece] = self.tethers[piece] or ((-self.now, square),)
            if square == self.here:
                held = in_hands[square] = mask_of(view.held)
                self._see_friends(view.players[HERE], square, held, held)
                fresh &= ~held
            elif friends:
                was_watched = self.looked[square] == self.now - 1
                self._see_friends(friends, square, fresh if was_watched else 0, mask_of(trail))
            if fresh:
                self._note_clue(Clue(self.looked[square] + 1, self.now, square, fresh))
            self.trails[square] = trail
            self.looked[square] = self.now
            self._ceilings.setdefault(square, Ceiling()).note(self.now, mask_of(trail))
        self.spread.see(self.now, in_hands)

    def _see_friends(self, friends: tuple[int, ...], square: int, least: int, most: int) -> None:
        for friend in friends:
            least |= self.least[friend]
        has_gained = any(self.least[friend] != least for friend in friends)
        if has_gained or (len(friends) > 1 and not self._is_repeat(friends)):
            self.facts.append(Fact(self.now, friends, least))
        for friend in friends:
            self.seen[friend][self.now] = square
            self.seen_times[friend].append(self.now)
            self.least[friend] = least
            self.most[friend].note(self.now, most)

    def _is_repeat(self, friends: tuple[int, ...]) -> bool:
        """Whether the last fact was about these friends, and they were in sight a round ago."""
        is_same = bool(self.facts) and self.facts[-1].friends == friends
        return is_same and all(self.now - 1 in self.seen[friend] for friend in friends)

    def _note_clue(self, clue: Clue) -> None:
        for piece in pieces_in(clue.pieces):
            old = self.clues.get(piece)
            if old is None or clue.earliest + clue.latest >= old.earliest + old.latest:
                self.clues[piece] = clue

    def last_seen(self, friend: int) -> Fix | None:
        times = self.seen_times[friend]
        if times:
            return times[-1], self.seen[friend][times[-1]]
        return max(self.tethers[friend], default=None)

    def permits(self, square: int, time: int) -> int:
        """The pieces that can have been carried onto a square unseen: none if it was in sight."""
        if self.looked[square] < time:
            return ANY_PIECES
        here = self.seen[self.seat].get(time)
        if here is not None and square in self.neighbours[here]:
            return 0
        return self._ceilings[square].at(time)

    def can_hide(self, pieces: int, square: int, time: int) -> bool:
        """Whether somebody can have brought these pieces to a square, and stood there unseen."""
        is_permitted = not pieces & ~self.permits(square, time)
        return is_permitted and self.spread.allows(pieces, square, time)

    def distance(self, square: int, other: int) -> int:
        """The fewest moves from one square to another."""
        width, height = self.board.width, self.board.height
        across, down = (square - other) % width, (square // width - other // width) % height
        return max(min(across, width - across), min(down, height - down))

    def shifted(self, square: int, east: int, south: int) -> int:
        width = self.board.width
        return (square // width + south) % self.board.height * width + (square + east) % width
