"""What every imagined world must be, in every game and seat."""

import pickle
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from playhall.engine import Bot, Driver, Match, play, play_out
from playhall.engine.contract.registry import load_roster
from playhall.engine.match.imagination import Imagination
from playhall.engine.players.entries import HUMAN, Entry
from tests.conformance.kits import KITS
from tests.conformance.strategies import GAMES, SEEDS, finished_matches, tables
from tests.support import sample

pytestmark = pytest.mark.parametrize("game", GAMES)


@pytest.fixture(autouse=True)
def can_be_imagined(game):
    match = play(game, seed=0, level="easy", **KITS[game].stored)
    has_secret_deal = match.game.deal(match.options, Random(1)) != match.deal
    if KITS[game].outside and has_secret_deal and not load_roster(game).sampler:
        pytest.skip("look-ahead is not checked without a sampler: see docs/adding-a-game.md")


def matches(game):
    """Games of random moves, which reach odd corners, and games among each level's bots."""

    @st.composite
    def among_bots(draw):
        level = load_roster(game).levels[draw(st.sampled_from(["medium", "hard"]))]
        table = draw(tables(game))
        roles = table.game.roles(table.options)
        bots = [level(role, 1)[0] for role in roles]
        match = table.start(draw(SEEDS)).match
        play_out(match, bots=bots, seed=draw(SEEDS))
        return match

    return finished_matches(game) | among_bots()


def imagination_of(match, seat, views):
    imagination = Imagination(match.game, match.briefings[seat])
    for view in views:
        imagination.see(view)
    return imagination


def some_turn(data, match):
    """A seat, and its views up to one of its turns."""
    seat, views = data.draw(st.sampled_from(sorted(match.past_views().items())))
    return seat, views[: data.draw(st.integers(1, len(views)))]


def story_of(world):
    return world.options, world.deal, world.steps, world.overview()


def check_fit(world, match, seat, views):
    assert world.focus == seat
    assert world.briefings[seat] == match.briefings[seat]
    assert world.view(seat) == views[-1]
    assert world.game.fits(world.options, world.deal)
    earlier = world.past_views().get(seat, [])
    assert [*earlier, views[-1]] == views
    if not world.steps and earlier:
        assert KITS[match.game.name].contradictions(world, seat, views) == []
        return
    # Every move is checked again by the rules, from the opening.
    again = Match(world.game, world.options, world.deal, world.seats, 0)
    for step in range(1, len(world.steps) + 1):
        for mover, move in world.played(step).items():
            again.submit(mover, move)
    assert again.past_views().get(seat, []) == earlier
    assert (again.overview(), again.waiting) == (world.overview(), world.waiting)


@settings(max_examples=sample(60))
@given(st.data(), SEEDS)
def test_a_world_fits_all_that_the_seat_has_seen_and_plays_to_an_end(game, data, seed):
    match = data.draw(matches(game))
    seat, views = some_turn(data, match)
    world = imagination_of(match, seat, views).imagine(Random(seed))
    check_fit(world, match, seat, views)
    assert seat in world.waiting
    level = data.draw(st.sampled_from([None, *load_roster(game).levels]))
    assert play_out(world, level, seed=seed) == world.scores
    assert world.over


def test_every_seat_can_imagine_at_its_turns_and_at_the_end(game):
    match = play(game, seed=18, **KITS[game].stored)
    for seat, views in match.past_views().items():
        imagination, rng = Imagination(match.game, match.briefings[seat]), Random(seat)
        views = [*views, match.view(seat)]
        for count, view in enumerate(views, 1):
            imagination.see(view)
            if count % (len(views) // 4 + 1) == 1 or count >= len(views) - 1:
                check_fit(imagination.imagine(rng), match, seat, views[:count])


class Dreamer(Bot):
    def __init__(self, dreams):
        self.dreams = dreams

    def act(self, view):
        self.dreams.append(story_of(self.imagine()))
        return self.moves(view)[0]


@settings(max_examples=sample(30))
@given(st.data(), SEEDS)
def test_a_bot_imagines_the_same_whatever_the_real_secrets(game, data, seed):
    match = data.draw(finished_matches(game))
    seat = data.draw(st.sampled_from(sorted(match.past_views())))
    twin = KITS[game].twin(match, seat, Random(seed)) if KITS[game].twin else match.copy()
    turn = data.draw(st.integers(0, 10**6))
    dreams = []
    for each in (match, twin):
        each.rewind(len(each.steps))
        turns = [n for n, step in enumerate(each.steps) if seat in step.moves] or [0]
        each.rewind(turns[turn % len(turns)])
        entries = [HUMAN] * len(each.seats)
        entries[seat] = Entry("dreamer", lambda: Dreamer(dreams))
        # A resumed bot is seeded as at the start, and not by the step, which is a secret.
        driver = Driver(each, entries, bot_seed=seed, resumed=True)
        dreams.append(each.view(seat))
        driver.think(driver.ask())
    half = len(dreams) // 2
    assert dreams[:half] == dreams[half:]
    assert half > 1 or seat not in match.waiting


@settings(max_examples=sample(20))
@given(st.data(), SEEDS)
def test_a_draw_does_not_depend_on_earlier_draws_or_on_play_in_them(game, data, seed):
    match = data.draw(matches(game))
    seat, views = some_turn(data, match)
    busy = imagination_of(match, seat, views[:1])
    busy.imagine(Random(1))
    for view in views[1:]:
        busy.see(view)
    play_out(busy.imagine(Random(2)), "easy", steps=3)
    busy = pickle.loads(pickle.dumps(busy))
    fresh = imagination_of(match, seat, views)
    assert story_of(busy.imagine(Random(seed))) == story_of(fresh.imagine(Random(seed)))


def test_worlds_differ_just_where_a_seat_is_ignorant(game):
    match = play(game, seed=5, **KITS[game].stored)
    for seat, views in match.past_views().items():
        counts = []
        for turns in {1, len(views) // 3 + 1, len(views) // 2 + 1, len(views)}:
            imagination, rng = imagination_of(match, seat, views[:turns]), Random(seat)
            worlds = [imagination.imagine(rng) for _ in range(12)]
            counts.append(len({repr(world.overview()) for world in worlds}))
        assert (max(counts) > 1) == bool(load_roster(game).sampler), seat


def test_play_in_a_copy_leaves_the_world_alone_and_follows_its_seed(game):
    match = play(game, seed=2, **KITS[game].stored)
    seat, views = max(match.past_views().items(), key=lambda item: len(item[1]))
    world = imagination_of(match, seat, views[: len(views) // 2 + 1]).imagine(Random(0))
    before = repr(story_of(world)), dict(world.waiting)
    ends = []
    for seed in (0, 0, *range(1, 9)):
        trial = world.copy()
        trial.submit(seat, trial.moves(seat)[0])
        play_out(trial, "easy", seed=seed)
        ends.append(trial.steps)
    assert (repr(story_of(world)), world.waiting) == before
    assert ends[0] == ends[1]
    assert any(end != ends[0] for end in ends)


def test_rollout_plays_every_role(game):
    options = KITS[game].smallest[-1]
    seats = play(game, seed=1, level="easy", **options).seats
    bots = ["rollout:playouts=8"] * len(seats)
    match = play(game, bots, seed=1, notes=True, strict=True, **options)
    assert (match.over, match.faults) == (True, ())
    assert any(note.text for step in match.steps for note in step.notes.values())
