"""The worlds that a friend imagines fit all that it saw, and are about as likely as real ones."""

from collections import defaultdict
from functools import cache
from random import Random
from statistics import fmean

import pytest

from playhall.bots.together import ROSTER
from playhall.bots.together.worlds.sampler import TogetherSampler
from playhall.bots.together.worlds.teams import TEAMS
from playhall.engine import Bot, play
from playhall.engine.games.together import HEADINGS, MOVES
from playhall.engine.match.imagination import Imagination
from tests.bots.together.world_checker import Record
from tests.support import LOOSER, THOROUGH, sample, thorough_only


class Moody(Bot):
    """As a person might: it runs, sits, dithers or shadows a neighbour, and changes at whim."""

    def act(self, view):
        if view.round == 1 or self.rng.random() < 0.15:
            self.habit = self.rng.choice([[self.rng.choice(HEADINGS)], ["stay"], MOVES])
            self.shadows = self.rng.random() < 0.4
        beside = [move for move, friends in zip(HEADINGS, view.players, strict=False) if friends]
        return self.rng.choice(beside if beside and self.shadows else self.habit)


def imagination_of(match, seat, views):
    imagination = Imagination(match.game, match.briefings[seat])
    for view in views:
        imagination.see(view)
    return imagination


@pytest.mark.parametrize(
    ("players", "board"),
    [
        (2, "1x2"),
        (3, "1x9"),
        (5, "1x30"),
        (5, "2x7"),
        (5, "3x20"),
        (9, "3x3"),
        (5, "4x4"),
        (4, "6x6"),
        (5, "12x9"),
        (20, "12x9"),
        (40, "7x7"),
        (9, "20x15"),
    ],
)
def test_a_world_contradicts_nothing_that_was_seen_whoever_played(players, board):
    teams = [[Moody] * players, "random", [Moody] * players, "champion", "herd", "rove"]
    for seed in range(sample(10)):
        rng = Random(f"{players} {board} {seed}")
        options = {"players": players, "board": board, "max_rounds": 80}
        match = play("together", teams[seed % len(teams)], seed=seed, **options)
        seat = rng.randrange(players)
        views = match.past_views()[seat]
        for seen in (views[: rng.randint(1, len(views))], views):
            imagination = imagination_of(match, seat, seen)
            record = Record(match.briefings[seat], seen)
            for _ in range(3):
                assert not set(record.contradictions(imagination.imagine(rng), really_over=False))


def test_the_checker_passes_real_games_and_catches_worlds_that_forget():
    caught = set()
    for seed in range(12):
        match = play("together", [Moody] * 4, seed=seed, players=4, board="9x7", max_rounds=40)
        views = match.past_views()[0]
        match.rewind(len(views) - 1)
        record = Record(match.briefings[0], views)
        assert not set(record.contradictions(match, really_over=False))
        forgetful = imagination_of(match, 0, views[-1:]).imagine(Random(seed))
        caught.update(record.contradictions(forgetful, really_over=False))
    assert caught >= {"a trail has shrunk", "out of reach", "lost a piece, or is off its trail"}


WORLDS = 8
TURNS = (6, 15, 30, 60)


def answers(state, seat):
    """By kind, the answers to some questions about each of the other friends."""
    board, overview = state.options.board, state.overview()
    others = [friend for friend in range(state.options.players) if friend != seat]
    offsets = [board.offset(overview.squares[seat], overview.squares[each]) for each in others]
    return {
        "is near": [max(map(abs, offset)) <= 4 for offset in offsets],
        "is to the east": [east > 0 for east, _ in offsets],
        "holds a piece": [
            piece in overview.held[friend]
            for friend in others
            for piece in (*others, seat)
            if piece != friend
        ],
    }


@cache
def forecasts():
    """By kind of question, pairs of the answers in some worlds and the real answer.

    Each kind of team plays a quarter of the games, as the sampler assumes. Its numbers were not
    chosen on this board.
    """
    found = defaultdict(list)
    for seed in range(sample(300)):
        bot, seat, rng = TEAMS[seed % len(TEAMS)].bot, seed % 5, Random(seed)
        match = play("together", bot, seed=seed, board="17x13", max_rounds=1_000)
        sampler, state = TogetherSampler(match.game, match.briefings[seat]), match.opening()
        for turn, step in enumerate(match.steps[: max(TURNS) + 1]):
            sampler.see(state.view(seat))
            if turn in TURNS:
                worlds = [sampler.sample(rng) for _ in range(WORLDS)]
                imagined = [answers(world.position, seat) for world in worlds]
                for kind, real in answers(state, seat).items():
                    guesses = zip(*(each[kind] for each in imagined), strict=True)
                    found[kind] += zip(guesses, real, strict=True)
                for team in TEAMS:
                    guesses = [world.bots[0] == team.bot for world in worlds]
                    found["is this team"].append((guesses, bot == team.bot))
            state.apply(step.moves)
    return found


def worst_error(pairs):
    """How far the odds are from the real rate, for unlikely, open and likely answers.

    Half of the worlds sort a question and the other half give its odds, or else the luck of a few
    draws would itself look like an error.
    """
    groups = defaultdict(list)
    for guesses, real in pairs:
        first, second = guesses[: WORLDS // 2], guesses[WORLDS // 2 :]
        groups[any(first) + all(first)].append(fmean(second) - real)
    assert len(groups) == 3
    return max(abs(fmean(errors)) for errors in groups.values())


KINDS = pytest.mark.parametrize(
    "kind", ["is near", "is to the east", "holds a piece", "is this team"]
)
TOLERANCE = 0.06 * LOOSER


@KINDS
def test_the_odds_are_calibrated_against_real_games(kind):
    assert worst_error(forecasts()[kind]) < TOLERANCE


@thorough_only
def test_worlds_in_which_nobody_meets_unseen_would_not_pass(monkeypatch):
    monkeypatch.setattr(TogetherSampler, "with_guesses", lambda self, story, team: story)
    assert worst_error(forecasts.__wrapped__()["holds a piece"]) > TOLERANCE


@KINDS
def test_the_odds_of_another_game_would_not_pass(kind):
    guesses, reals = map(list, zip(*forecasts()[kind], strict=True))
    Random(0).shuffle(reals)
    assert worst_error(zip(guesses, reals, strict=True)) > TOLERANCE


def test_the_estimate_is_near_the_real_end_among_herders():
    errors = defaultdict(list)
    for seed in range(400 if THOROUGH else 120):
        match = play("together", "herd", seed=seed, board="17x13")
        state = match.opening()
        for step in match.steps:
            if state.round % 20 == 1:
                left = ROSTER.estimate(state)[0] - state.round + 1
                is_nearly_done = max(map(len, state.held)) == 4
                errors[is_nearly_done].append((left, match.scores[0] - state.round + 1))
            state.apply(step.moves)
        assert ROSTER.estimate(state) == list(match.scores)
    for pairs in errors.values():
        estimated, real = map(fmean, zip(*pairs, strict=True))
        assert estimated == pytest.approx(real, rel=0.3)
