"""Lays a story and its walks out on the board, as a deal and a state that the rules can play on."""

from itertools import chain

from playhall.bots.together.worlds.sightings import mask_of, pieces_in
from playhall.bots.together.worlds.story import Story
from playhall.bots.together.worlds.walks import Walk
from playhall.engine.games.together import MOVES, STAY, Deal, Meeting, Options, TogetherView
from playhall.engine.games.together.rules import TogetherState


class Position:
    """What everybody holds, and every trail, once the walks have been walked."""

    def __init__(self, story: Story, walks: list[Walk]) -> None:
        self.story = story
        self.sightings = story.sightings
        self.walks = walks
        self.held = story.held.copy()
        self.trails = self.sightings.trails.copy()
        self._would_have_ended = False
        for ago in reversed(range(max(map(len, walks)))):
            groups: dict[int, list[int]] = {}
            for friend, walk in enumerate(walks):
                if ago < len(walk):
                    groups.setdefault(walk[-1 - ago], []).append(friend)
            for square, friends in groups.items():
                self._arrive(friends, square, ago)

    def _arrive(self, friends: list[int], square: int, ago: int) -> None:
        """Friends whose walks cross pool their pieces, unless that would have been seen."""
        permitted = self.sightings.permits(square, self.sightings.now - ago)
        pool = 0
        for friend in friends:
            pool |= self.held[friend]
        if len(friends) > 1 and permitted:
            if pool == self.story.everything:
                self._would_have_ended = True
            elif all(self._can_carry(pool, self.walks[friend][-1 - ago :]) for friend in friends):
                for friend in friends:
                    self.held[friend] = pool
        self._lay(pool & permitted, square)

    def _can_carry(self, pieces: int, walk: Walk) -> bool:
        sightings = self.sightings
        squares = enumerate(walk, sightings.now + 1 - len(walk))
        return not any(pieces & ~sightings.permits(square, time) for time, square in squares)

    def _lay(self, pieces: int, square: int) -> None:
        self.trails[square] = pieces_in(mask_of(self.trails[square]) | pieces)

    def is_possible(self) -> bool:
        """Whether the game would still be on, and no piece is where it cannot have got to."""
        spread, now = self.sightings.spread, self.sightings.now
        return not self._would_have_ended and all(
            spread.allows(self.held[friend], self.walks[friend][-1], now)
            for friend in self.story.others
        )

    def repay(self) -> None:
        """Whoever has passed their piece on got one back, even if the story cannot tell how."""
        lonely = [friend for friend in self.story.others if self.held[friend] == 1 << friend]
        while True:
            passed_on = 0
            for friend, mask in enumerate(self.held):
                passed_on |= mask & ~(1 << friend)
            owed = [friend for friend in lonely if passed_on >> friend & 1]
            if not owed:
                return
            for friend in owed:
                lonely.remove(friend)
                self._give_nearest_piece(friend)

    def _give_nearest_piece(self, friend: int) -> None:
        sightings, square = self.sightings, self.walks[friend][-1]
        most = sightings.most[friend].at(sightings.now)
        givers = [other for other in self.story.others if other != friend and most >> other & 1]
        if givers:
            giver = min(givers, key=lambda other: sightings.distance(square, self.walks[other][-1]))
            self.held[friend] |= 1 << giver
            self._lay(self.held[friend], square)

    def deal(self, origin: int) -> Deal:
        """Friends start where they were seen to, or else on their own trails, if there is room.

        `origin` is the square that the seat itself started on.
        """
        sightings, width = self.sightings, self.sightings.board.width
        starts = {friend: seen[0] for friend, seen in enumerate(sightings.seen) if 0 in seen}
        taken = set(starts.values())
        for friend in sightings.friends:
            if friend not in starts:
                its_trail = (square for square, trail in enumerate(self.trails) if friend in trail)
                choices = chain(self.walks[friend], its_trail, range(len(self.trails)))
                starts[friend] = next(square for square in choices if square not in taken)
                taken.add(starts[friend])
        south, east = divmod(origin, width)
        squares = (sightings.shifted(starts[friend], east, south) for friend in sightings.friends)
        return Deal(tuple((square % width, square // width) for square in squares))

    def state(self, options: Options, deal: Deal, view: TogetherView) -> TogetherState:
        """The position in the deal's coordinates, in which the seat has this view."""
        sightings, seat = self.sightings, self.sightings.seat
        width, area = options.board.width, options.board.area
        east, south = deal.starts[seat]
        state = TogetherState(options, deal)
        state.round = view.round
        state.squares = [sightings.shifted(walk[-1], east, south) for walk in self.walks]
        state.held = [pieces_in(mask) for mask in self.held]
        state.all_pooled = self.story.everything in self.held
        state.trails = []
        for row in range(-south * width, area - south * width, width):
            line = self.trails[row % area : row % area + width]
            state.trails += line[width - east :] + line[: width - east]
        state.occupants = [()] * area
        for friend, square in enumerate(state.squares):
            state.occupants[square] += (friend,)
        if sightings.now:
            state.last_moves = [self._last_move(friend) for friend in sightings.friends]
            for friend, square in enumerate(state.squares):
                if len(friends := state.occupants[square]) > 1:
                    state.meetings[square] = Meeting(sightings.now, friends, state.held[friend])
        state.last_moves[seat] = view.last_move
        state.meetings.pop(state.squares[seat], None)
        for meeting in view.news:
            state.meetings[state.squares[seat]] = meeting
        return state

    def _last_move(self, friend: int) -> str:
        sightings, walk = self.sightings, self.walks[friend]
        before = walk[-2] if len(walk) > 1 else sightings.seen[friend].get(sightings.now - 1)
        if before is None or before == walk[-1]:
            return STAY
        return MOVES[sightings.neighbours[before].index(walk[-1])]
