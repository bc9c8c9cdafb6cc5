"""Imagines where the other friends are, what they hold, and the trails that they have left.

A world is a position, with no steps: walks that lay every trail just as it was seen are too hard to
find. It is drawn as a team (`teams.py`), a story of meetings (`story.py`) and walks (`walks.py`).
"""

from random import Random

from msgspec.structs import replace

from playhall.bots.together.sightings import Sightings, mask_of, pieces_in
from playhall.bots.together.story import Story
from playhall.bots.together.teams import PLANNERS, TEAMS, Team, TeamGuess
from playhall.bots.together.walks import Walk, Walker, shuffled_squares
from playhall.engine.contract.game import AnyGame
from playhall.engine.contract.sampler import Sampler, World
from playhall.engine.games.together import (
    HERE,
    MOVES,
    STAY,
    Briefing,
    Deal,
    Meeting,
    Options,
    Pieces,
    TogetherView,
)
from playhall.engine.games.together.rules import TogetherState

DRAWS = 8
"""How often to start again when a story leaves facts unexplained, or the walks end the game."""
CROWD = 12
"""Among more friends than this, a second story would do no better than the first."""


class TogetherSampler(Sampler[Briefing, TogetherView]):
    def __init__(self, game: AnyGame, briefing: Briefing) -> None:
        super().__init__(game, briefing)
        self.options = Options(briefing.players, briefing.board, briefing.max_rounds)
        self.sightings = Sightings(briefing)
        self.guess = TeamGuess(self.sightings)
        self._shared_views: dict[int, list[TogetherView]] = {}
        """By friend, the view of its last meeting with this seat: on one square all see alike."""

    def see(self, view: TogetherView) -> None:
        if self.views:
            last = self.views[-1]
            for friend in last.players[HERE]:
                self._shared_views[friend] = [replace(last, last_move=STAY)]
        super().see(view)
        self.sightings.see(view)
        self.guess.see(view)

    def is_on_plan(self, team: Team) -> bool:
        return team is PLANNERS and self.guess.search is not None

    def story(self, team: Team, rng: Random) -> Story:
        """Who has met whom, if the others are such a team."""
        story = Story(self.sightings, rng)
        for _ in range(DRAWS if self.briefing.players <= CROWD else 0):
            if story.gaps:
                story = min(story, Story(self.sightings, rng), key=lambda each: each.gaps)
        story.add_guesses(None if self.is_on_plan(team) else team.pace(self.briefing.board))
        return story

    def sample(self, rng: Random) -> World:
        odds = self.guess.odds()
        for _ in range(DRAWS):
            team = rng.choices(TEAMS, odds)[0]
            story = self.story(team, rng)
            walks = self._walks(story, team, rng)
            trails, ends_game = self._lay_trails(story, walks)
            if not ends_game:
                break
        origin = rng.randrange(self.briefing.board.area)  # a friend never learns its coordinates
        deal = self._deal(walks, origin, rng)
        state = self._position(deal, origin, story.held, walks, trails)
        seat = self.briefing.seat
        return World(
            seat,
            self.options,
            deal,
            position=state,
            bots=[team.bot] * len(walks),
            earlier_views={} if self.is_on_plan(team) else dict(self._shared_views),
        )

    def _walks(self, story: Story, team: Team, rng: Random) -> list[Walk]:
        sightings = self.sightings
        if sightings.now == 0:  # all start on different squares
            unseen = (s for s in shuffled_squares(sightings, rng) if sightings.looked[s] < 0)
            return [[seen[0] if seen else next(unseen, 0)] for seen in sightings.seen]
        walker = Walker(story, team, rng)
        search = self.guess.search if team is PLANNERS else None
        walks = walker.walks_on_plan(search) if search else {}
        return [walks.get(friend) or walker.walk(friend) for friend in sightings.friends]

    def _lay_trails(self, story: Story, walks: list[Walk]) -> tuple[list[Pieces], bool]:
        """Play the walks out, pooling on the way. Also says if a meeting would end the game."""
        sightings, held = self.sightings, story.held
        trails = sightings.trails.copy()
        ends_game = False
        for ago in reversed(range(max(map(len, walks)))):
            groups: dict[int, list[int]] = {}
            for friend, walk in enumerate(walks):
                if ago < len(walk):
                    groups.setdefault(walk[-1 - ago], []).append(friend)
            for square, friends in groups.items():
                permitted = sightings.permits(square, sightings.now - ago)
                pool = story.pool(friends)
                if len(friends) > 1 and permitted:
                    if pool == story.everything:
                        ends_game = True
                    elif all(
                        self._can_carry(pool, walks[friend][-1 - ago :]) for friend in friends
                    ):
                        for friend in friends:
                            held[friend] = pool
                trails[square] = pieces_in(mask_of(trails[square]) | pool & permitted)
        return trails, ends_game

    def _can_carry(self, pieces: int, walk: Walk) -> bool:
        sightings = self.sightings
        squares = enumerate(walk, sightings.now + 1 - len(walk))
        return not any(pieces & ~sightings.permits(square, time) for time, square in squares)

    def _deal(self, walks: list[Walk], origin: int, rng: Random) -> Deal:
        """Friends start where they were seen to, else where their walks begin, if it is free."""
        sightings, width = self.sightings, self.briefing.board.width
        owners = {seen[0]: friend for friend, seen in enumerate(sightings.seen) if 0 in seen}
        starts = {friend: square for square, friend in owners.items()}
        spare = shuffled_squares(sightings, rng)
        for friend in sightings.friends:
            if friend not in starts:
                square = 0 if friend == sightings.seat else walks[friend][0]
                while square in owners:
                    square = next(spare)
                owners[square], starts[friend] = friend, square
        south, east = divmod(origin, width)
        squares = (sightings.shifted(starts[friend], east, south) for friend in sightings.friends)
        return Deal(tuple((square % width, square // width) for square in squares))

    def _position(
        self, deal: Deal, origin: int, held: list[int], walks: list[Walk], trails: list[Pieces]
    ) -> TogetherState:
        sightings, view = self.sightings, self.views[-1]
        width, area = self.briefing.board.width, self.briefing.board.area
        south, east = divmod(origin, width)
        state = TogetherState(self.options, deal)
        state.round = view.round
        state.squares = [sightings.shifted(walk[-1], east, south) for walk in walks]
        state.held = [pieces_in(mask) for mask in held]
        state.all_pooled = any(len(pieces) == len(held) for pieces in state.held)
        state.trails = []
        for row in range(-south * width, area - south * width, width):
            line = trails[row % area : row % area + width]
            state.trails += line[width - east :] + line[: width - east]
        state.occupants = [()] * area
        for friend, square in enumerate(state.squares):
            state.occupants[square] += (friend,)
        if sightings.now:
            state.last_moves = [self._last_move(friend, walk) for friend, walk in enumerate(walks)]
            for friend, square in enumerate(state.squares):
                if len(friends := state.occupants[square]) > 1:
                    state.meetings[square] = Meeting(sightings.now, friends, state.held[friend])
        state.last_moves[sightings.seat] = view.last_move
        state.meetings.pop(state.squares[sightings.seat], None)
        for meeting in view.news:
            state.meetings[state.squares[sightings.seat]] = meeting
        return state

    def _last_move(self, friend: int, walk: Walk) -> str:
        sightings = self.sightings
        before = walk[-2] if len(walk) > 1 else sightings.seen[friend].get(sightings.now - 1)
        if before is None or before == walk[-1]:
            return STAY
        return MOVES[sightings.neighbours[before].index(walk[-1])]
