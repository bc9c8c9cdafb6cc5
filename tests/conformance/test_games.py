"""What every registered game must do."""

import tempfile
from itertools import groupby
from pathlib import Path
from random import Random

import msgspec
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from playhall.engine import IllegalMove, load_replay, play
from playhall.engine.contract.registry import load_game, load_roster, registered
from playhall.engine.replay.recorder import Recorder
from playhall.engine.table.seating import make_table
from tests.conformance.kits import KITS
from tests.conformance.strategies import (
    GAMES,
    SEEDS,
    finished_matches,
    random_turns,
    tables,
    unplayed,
)
from tests.support import sample

pytestmark = pytest.mark.parametrize("game", GAMES)


def position(match):
    views = [match.view(seat) for seat in range(len(match.seats))]
    return msgspec.json.encode([views, match.overview(), list(match.waiting), len(match.steps)])


def test_every_layer_is_registered(game):
    assert load_game(game).name == game
    assert game in KITS
    for layer in () if KITS[game].outside else ("presenters", "trials"):
        assert game in registered(layer)
    screens = {game in registered(layer) for layer in ("presenters", "terminal", "window")}
    assert len(screens) == 1, "a presenter and its two boards go together"
    for level in load_roster(game).levels:
        assert not make_table(game, {}, level=level).people


@given(st.data())
def test_random_play_ends_with_a_score_for_each_seat(game, data):
    match = data.draw(finished_matches(game))
    assert len(match.scores) == len(match.seats)
    assert set(match.outcome.winners) <= set(range(len(match.seats)))
    assert match.headline != "unfinished"
    assert match.game.fits(match.options, match.deal)


@given(st.data(), SEEDS)
def test_moves_and_views_survive_a_round_trip(game, data, seed):
    match = unplayed(data.draw(tables(game)), seed)
    rules = match.game

    def survives(told):
        return msgspec.json.decode(msgspec.json.encode(told), type=type(told)) == told

    assert all(map(survives, match.briefings))
    for seat in random_turns(match, Random(seed)):
        briefing, view = match.briefings[seat], match.waiting[seat]
        for move in [*match.moves(seat), rules.fallback(briefing, view)]:
            assert rules.text(rules.parse(move)) == move
            rules.check(briefing, view, rules.parse(move))
        assert survives(view)
        assert survives(match.view(0))
        hash(view)  # only what is immutable all the way down can be hashed


@settings(max_examples=sample(25))
@given(st.data(), SEEDS, st.text(max_size=8))
def test_an_illegal_move_changes_nothing(game, data, seed, noise):
    match = unplayed(data.draw(tables(game)), seed)
    for seat in random_turns(match, Random(seed)):
        before, legal = position(match), match.moves(seat)
        attempts = [(seat, move) for move in [*KITS[game].illegal, f"?{noise}", "", None, 3]]
        attempts += [(other, legal[0]) for other in (-1, 0, 1) if other not in match.waiting]
        for mover, move in attempts:
            if mover != seat or move not in legal:
                with pytest.raises(IllegalMove, match=r"\w.*\."):
                    match.submit(mover, move)
        assert position(match) == before


@given(st.data(), st.sampled_from([".jsonl", ".jsonl.gz"]))
def test_a_replay_gives_the_same_result(game, data, suffix):
    match = data.draw(finished_matches(game))
    with tempfile.TemporaryDirectory() as folder:
        recorder = Recorder(match, Path(folder, "game" + suffix))
        recorder.catch_up()
        recorder.close()
        replay = load_replay(recorder.path)
    assert replay.complete
    assert replay.result() == match.result()
    assert position(replay) == position(match)


@given(st.data(), SEEDS)
def test_seeking_and_rewinding_equal_playing(game, data, seed):
    match, rng = unplayed(data.draw(tables(game)), seed), Random(seed)
    seen = {}
    for _ in random_turns(match, rng):
        if len(match.steps) not in seen:
            seen[len(match.steps)] = (match.overview(), match.view(0), position(match))
    for step in rng.sample(list(seen), len(seen)):
        assert (match.overview(step), match.view(0, step)) == seen[step][:2]
    match.rewind(step)
    assert position(match) == seen[step][2]


@given(st.data())
def test_a_view_carries_the_last_move_and_growing_news(game, data):
    match = data.draw(finished_matches(game))
    seat = data.draw(st.integers(0, len(match.seats) - 1))
    last_move, news = None, ()
    for step in range(len(match.steps) + 1):
        if seat in (played := match.played(step)):
            last_move, news = played[seat], ()
        view = match.view(seat, step)
        assert view.last_move == last_move
        assert view.news[: len(news)] == news
        news = view.news


@given(st.data(), SEEDS)
def test_changing_a_secret_leaves_a_seats_views_equal(game, data, seed):
    match = data.draw(finished_matches(game))
    if KITS[game].twin is None:
        is_open = match.game.deal(match.options, Random(seed)) == match.deal
        if KITS[game].outside and not is_open:
            pytest.skip("secrets are not checked without a twin: see docs/adding-a-game.md")
        assert is_open, "it has a secret deal"
        return
    seat = data.draw(st.integers(0, len(match.seats) - 1))
    twin = KITS[game].twin(match, seat, Random(seed))

    def told(match):
        views = (match.view(seat, step) for step in range(len(match.steps) + 1))
        return [match.briefings[seat], *(view for view, _ in groupby(views))]

    assert told(twin) == told(match)


def test_the_kit_really_changes_a_secret(game):
    def differs(seed):
        match = play(game, seed=seed, level="easy")
        twin = KITS[game].twin(match, 1, Random(seed))
        return any(
            twin.overview(n) != match.overview(n)
            for n in range(min(len(twin.steps), len(match.steps)) + 1)
        )

    assert KITS[game].twin is None or any(map(differs, range(5)))


@given(st.data(), SEEDS)
def test_a_move_stays_hidden_until_its_step_is_taken(game, data, seed):
    match = unplayed(data.draw(tables(game)), seed)
    at_start = {}
    for _ in random_turns(match, Random(seed)):
        views = [match.view(seat) for seat in range(len(match.seats))]
        assert at_start.setdefault(len(match.steps), views) == views
