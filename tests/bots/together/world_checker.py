"""Says how a position contradicts a seat's views. It shares no code with the sampler."""

from functools import cache
from itertools import combinations, pairwise

from playhall.engine.games.together import STEPS

MOST_FRIENDS_ENUMERATED = 5


@cache
def possible_holdings(players):
    """Every way that pieces can be spread, by any meetings in any order."""
    start = tuple(frozenset([seat]) for seat in range(players))
    groups = [
        group for size in range(2, players + 1) for group in combinations(range(players), size)
    ]
    found, fresh = {start}, [start]
    while fresh:
        held = fresh.pop()
        if any(len(pieces) == players for pieces in held):
            continue
        for group in groups:
            pool = frozenset().union(*(held[seat] for seat in group))
            after = tuple(pool if seat in group else held[seat] for seat in range(players))
            if after not in found:
                found.add(after)
                fresh.append(after)
    return found


class Record:
    """A seat's views, laid out on a board on which it now stands at (0, 0)."""

    def __init__(self, briefing, views):
        self.briefing, self.view, self.board = briefing, views[-1], briefing.board
        self.now = self.view.round - 1
        self.trails, self.friends, self.first_seen = {}, {}, {}
        self.known = {friend: {friend} for friend in range(briefing.players)}
        """The pieces that each friend was seen to hold."""
        self.looks = []
        at = (0, 0)
        for view in reversed(views):
            time = view.round - 1
            nine = {}
            for step, friends, trail in zip(STEPS.values(), view.players, view.trails, strict=True):
                square = self.board.moved(at, step)
                nine[square] = friends, set(trail)
                self.trails.setdefault(square, (time, set(trail)))
                self.first_seen |= dict.fromkeys(trail, (time, square))
                for friend in friends:
                    self.friends.setdefault(friend, (time, square))
                    if square == at:
                        self.known[friend] |= set(view.held)
            self.looks.insert(0, (time, nine))
            x, y = STEPS[view.last_move or "stay"]
            at = self.board.moved(at, (-x, -y))
        for (_, before), (_, after) in pairwise(self.looks):
            for square in before.keys() & after.keys():
                friends, trail = after[square]
                for friend in friends:
                    self.known[friend] |= trail - before[square][1]
        self.last_carried = cache(self._carried)

    def apart(self, square, other):
        return max(map(abs, self.board.offset(square, other)))

    def _carried(self, piece):
        """For each square, the last time that the piece could have stood there unseen or seen."""
        board = self.board
        able = {(x, y) for x in range(board.width) for y in range(board.height)}
        latest = {}
        for time, nine in self.looks[-(board.width + board.height) :]:
            able = {board.moved(square, step) for square in able for step in STEPS.values()}
            for square, (friends, trail) in nine.items():
                if time == 0 and piece in friends:
                    able = {square}
                elif not friends or piece not in trail:
                    able.discard(square)
            latest |= dict.fromkeys(able, time)
        return latest

    def contradictions(self, match, really_over, *, trails=True):
        board, seat, players = self.board, self.briefing.seat, self.briefing.players
        overview = match.overview()
        x, y = overview.squares[seat]
        squares = [board.moved(square, (-x, -y)) for square in overview.squares]
        held = [set(pieces) for pieces in overview.held]
        laid = {
            board.moved((n % board.width, n // board.width), (-x, -y)): set(trail)
            for n, trail in enumerate(overview.trails)
            if trail
        }
        if match.briefings[seat] != self.briefing or match.view(seat) != self.view:
            yield "another view"
        if not match.game.fits(match.options, match.deal):
            yield "no deal"
        if match.over and not really_over:
            yield "over too soon"
        if not match.over and any(len(pieces) == players for pieces in held):
            yield "should be over"
        for square, (_, trail) in self.trails.items():
            if not trail <= laid.get(square, set()):
                yield "a trail has shrunk"
        for square, trail in laid.items() if trails else ():
            time, seen = self.trails.get(square, (-1, set()))
            if any(self.last_carried(piece).get(square, -1) <= time for piece in trail - seen):
                yield "nobody could have brought a piece"
        for friend, square in enumerate(squares):
            time, there = self.friends.get(friend, (self.now, square))
            if self.apart(square, there) > self.now - time:
                yield "out of reach"
            time, there = self.first_seen.get(friend, (0, square))
            if self.apart(square, there) > self.now + time:
                yield "too far from where its piece was seen"
            if not self.known[friend] <= held[friend] <= laid.get(square, set()):
                yield "lost a piece, or is off its trail"
            if len(held[friend]) == 1 and sum(friend in pieces for pieces in held) > 1:
                yield "gave its piece and got none"
        for one, other in combinations(range(players), 2):
            if squares[one] == squares[other] and (held[one] != held[other] or not self.now):
                yield "share a square, and have not pooled"
        spread = tuple(map(frozenset, held))
        if players <= MOST_FRIENDS_ENUMERATED and spread not in possible_holdings(players):
            yield "no meetings give these holdings"


def together_contradictions(world, seat, views):
    record = Record(world.briefings[seat], views)
    # A seat that did not see the end cannot know of it, so only one that did may imagine it.
    last = views[-1]
    in_sight = {piece for trail in last.trails for piece in trail}
    may_be_over = last.round > world.options.max_rounds or len(in_sight) == world.options.players
    return list(record.contradictions(world, may_be_over))
