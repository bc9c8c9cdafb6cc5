"""What every shipped bot must do."""

from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from playhall.engine import Driver, play
from playhall.engine.contract.registry import load_roster
from tests.conformance.kits import KITS
from tests.conformance.strategies import BOTS, SEEDS, random_turns, tables, unplayed
from tests.support import sample

pytestmark = pytest.mark.parametrize(("game", "bot"), BOTS)


def test_it_says_what_it_does(game, bot):
    assert load_roster(game).bots[bot].__doc__


def test_no_faults_at_the_smallest_options(game, bot):
    for options in KITS[game].smallest:
        for seed in range(sample(10)):
            assert play(game, bot, seed=seed, notes=True, **options).faults == ()


@settings(max_examples=sample(20))
@given(st.data(), SEEDS)
def test_no_faults_at_odd_options_and_notes_change_nothing(game, bot, data, seed):
    table = data.draw(tables(game, bot))
    quiet, noted = (table.start(seed, notes=notes).run() for notes in (False, True))
    assert quiet.faults == noted.faults == ()
    assert [step.moves for step in quiet.steps] == [step.moves for step in noted.steps]
    assert not any(step.notes for step in quiet.steps)
    assert any(step.notes for step in noted.steps)


@settings(max_examples=sample(20))
@given(st.data(), SEEDS)
def test_it_can_take_over_any_seat_at_any_step(game, bot, data, seed):
    table = data.draw(tables(game, bot))
    match = unplayed(table, seed)
    for _ in random_turns(match, Random(seed)):
        pass
    match.rewind(data.draw(st.integers(0, len(match.steps))))
    Driver(match, table.entries, notes=True).run()
    assert match.over
    assert match.faults == ()
