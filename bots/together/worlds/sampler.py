"""Imagines where the other friends are, what they hold, and the trails that they have left.

A world is a position, with no steps: walks that lay every trail just as it was seen are too hard to
find. It is drawn as a team (`teams.py`), a story of meetings (`story.py`) and walks (`walks.py`).
"""

from random import Random

from msgspec.structs import replace

from playhall.bots.together.worlds.position import Position
from playhall.bots.together.worlds.sightings import Sightings
from playhall.bots.together.worlds.story import Story, likely_story
from playhall.bots.together.worlds.teams import PLANNERS, TEAMS, WANDERERS, Team, TeamGuess
from playhall.bots.together.worlds.walks import Walk, Walker, shuffled_squares
from playhall.engine.contract.game import AnyGame
from playhall.engine.contract.sampler import Sampler, World
from playhall.engine.games.together import HERE, STAY, Briefing, Options, TogetherView

GUESSES = 3
"""How often to guess again when chance meetings would have ended the game."""
LIKELY_DRAWS = 6
PLAIN_DRAWS = 6
"""When likely positions keep proving impossible, guess nothing, and let friends walk anyhow."""
SWEEP = 4
"""About how many new squares a step shows. Friends do not meet by chance faster than they look."""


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

    def sample(self, rng: Random) -> World:
        team, position = self._draw(rng)
        if position.story.gaps:
            position.repay()
        # A friend never learns its coordinates, so it may have started anywhere.
        deal = position.deal(rng.randrange(self.briefing.board.area))
        return World(
            self.briefing.seat,
            self.options,
            deal,
            position=position.state(self.options, deal, self.views[-1]),
            bots=[team.bot] * self.briefing.players,
            earlier_views={} if self.is_on_plan(team) else dict(self._shared_views),
        )

    def is_on_plan(self, team: Team) -> bool:
        return team is PLANNERS and self.guess.search is not None

    def with_guesses(self, story: Story, team: Team) -> Story:
        """The story, with what else the others are likely to have done if they are such a team."""
        board = self.briefing.board
        pace = None if self.is_on_plan(team) else max(team.pace(board), board.area / SWEEP)
        for _ in range(GUESSES):
            guessed = story.copy()
            if guessed.add_guesses(team.overlap, pace):
                break
        return guessed

    def _draw(self, rng: Random) -> tuple[Team, Position]:
        odds = self.guess.odds()
        for count in range(LIKELY_DRAWS + PLAIN_DRAWS):
            team = rng.choices(TEAMS, odds)[0]
            story, walkers = likely_story(self.sightings, rng), WANDERERS
            if count < LIKELY_DRAWS:
                story, walkers = self.with_guesses(story, team), team
            position = Position(story, self._walks(story, walkers, rng))
            if position.is_possible():
                break
        return team, position

    def _walks(self, story: Story, team: Team, rng: Random) -> list[Walk]:
        sightings = self.sightings
        if sightings.now == 0:  # all start on different squares
            unseen = (s for s in shuffled_squares(sightings, rng) if sightings.looked[s] < 0)
            return [[seen[0] if seen else next(unseen, 0)] for seen in sightings.seen]
        walker = Walker(story, team, rng)
        search = self.guess.search if team is PLANNERS else None
        walks = walker.walks_on_plan(search) if search else {}
        return [walks.get(friend) or walker.walk(friend) for friend in sightings.friends]
