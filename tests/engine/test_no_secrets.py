"""A game with no secrets can be imagined with no sampler, and one with secrets says so."""

from random import Random

import pytest
from msgspec import Struct

from playhall.engine import BadInput, Game, Match, Outcome, Overview, State, View
from playhall.engine.match.imagination import Imagination
from playhall.engine.match.no_secrets import NoSecrets


class Options(Struct, frozen=True):
    players: int = 3
    together: bool = False


class Deal(Struct, frozen=True):
    goal: int


class Briefing(Struct, frozen=True):
    players: int
    together: bool
    goal: int


class Counts(View, frozen=True):
    counts: tuple[int, ...]


class AllCounts(Overview, frozen=True):
    counts: tuple[int, ...]


class Race(State):
    """Seats add 1, 2 or 3 to their counts, in turn or all at once. No seat is told its number."""

    def __init__(self, options, deal):
        self.options, self.goal, self.turn = options, deal.goal, 0
        self.counts = [0] * options.players
        self.last = [None] * options.players

    def movers(self):
        seats = range(self.options.players)
        if max(self.counts) >= self.goal:
            return ()
        return seats if self.options.together else (seats[self.turn % len(seats)],)

    def briefing(self, seat):
        return Briefing(self.options.players, self.options.together, self.goal)

    def view(self, seat):
        return Counts(self.last[seat], (), (seat, *self.counts))

    def overview(self):
        return AllCounts((), tuple(self.counts))

    def apply(self, moves):
        self.turn += 1
        for seat, move in moves.items():
            self.counts[seat] += int(move)
            self.last[seat] = move

    def outcome(self):
        return Outcome(tuple(self.counts), (), "done")


class BlindRace(Race):
    def view(self, seat):
        return Counts(self.last[seat], (), (seat, sum(self.counts)))


class SurpriseRace(Race):
    def briefing(self, seat):
        return self.options


class Racing(Game):
    name = title = "Race"
    options_type, deal_type = Options, Deal

    def __init__(self, state_type):
        self.start = state_type

    def deal(self, options, rng):
        return Deal(rng.randint(9, 15))

    def fits(self, options, deal):
        return True

    def start(self, options, deal): ...

    def moves(self, briefing, view):
        return ("1", "2", "3")


def played(state_type, options):
    game, rng = Racing(state_type), Random(1)
    match = Match(game, options, game.deal(options, rng), ["human"] * options.players, 0)
    while not match.over:
        match.submit(next(iter(match.waiting)), rng.choice("123"))
    return match


def worlds_of(match, seat):
    briefing = match.briefings[seat]
    imagination = Imagination(match.game, briefing, NoSecrets(match.game, briefing))
    for view in [*match.past_views()[seat], match.view(seat)]:
        imagination.see(view)
        yield imagination.imagine(Random(0))


@pytest.mark.parametrize("options", [Options(2), Options(4), Options(3, together=True)])
def test_every_seat_finds_the_real_game(options):
    match = played(Race, options)
    for seat in range(options.players):
        for world in worlds_of(match, seat):
            assert (world.focus, world.options, world.deal) == (seat, options, match.deal)
            assert world.steps == match.steps[: len(world.steps)]
        assert world.scores == match.scores


@pytest.mark.parametrize(
    ("state_type", "options", "reason"),
    [
        (BlindRace, Options(3), "a seat cannot see the whole position"),
        (SurpriseRace, Options(3), "a seat is not told the deal"),
        (Race, Options(12, together=True), "too much can happen"),
    ],
)
def test_a_game_that_needs_a_sampler_says_why(state_type, options, reason):
    with pytest.raises(BadInput, match=f"Race has no sampler, and needs one, since {reason}"):
        list(worlds_of(played(state_type, options), 0))
