"""Each shipped assignment's rungs are in order. benchmarks/ladders.py shows it at full size."""

import pytest

from benchmarks import ladders
from playhall.engine.contract.registry import load_game
from playhall.engine.support.toml_files import shipped
from tests.support import thorough_only

QUICK = ["fruit", "gunslinger"]


def each_ladder(slow=()):
    names = shipped("assignments")
    marked = [pytest.param(name, marks=thorough_only if name in slow else ()) for name in names]
    return pytest.mark.parametrize("name", marked)


@each_ladder()
def test_a_ladder_has_four_or_five_ideas_and_a_climber_for_each(name):
    first, *rest = ladders.assignment_named(name).rungs
    assert first.no_faults
    assert len(rest) in (4, 5)
    assert all(rung.idea and not rung.no_faults for rung in rest)
    climbers = {ladders.rungs_due(stem) for stem in ladders.climbers_of(name)}
    assert climbers == set(range(1, len(rest) + 2))


@each_ladder(slow=["cops.cop"])
def test_the_starter_earns_only_the_points_for_making_no_fault(name):
    assignment = ladders.assignment_named(name)
    starter = {"starter": ladders.climbers_of(name)["1_starter"]}
    first, *rest = ladders.climbed(assignment, starter, seed=1)["starter"].rungs
    assert first.verdict == "reached"
    assert {rung.verdict for rung in rest} == {"missed"}


@each_ladder(slow={*shipped("assignments")} - {*QUICK})
def test_each_idea_gains_at_its_own_table(name):
    assignment = ladders.assignment_named(name)
    lower_is_better = load_game(assignment.game).lower_is_better
    for number, rung in enumerate(assignment.rungs[1:], start=2):
        _, _, gap = ladders.step_up(name, number, rung.table.games, seed=1)
        assert (gap.mean < 0) if lower_is_better and rung.measure == "score" else (gap.mean > 0)


@thorough_only
@pytest.mark.parametrize("name", QUICK)
def test_each_climber_gets_just_the_rungs_of_its_ideas(name):
    for stem, signs in ladders.rungs_reached(name, seed=1).items():
        assert signs == ladders.signs_due(stem, len(signs)), stem
