"""The draw seats every bot once in a heat, and favours nobody."""

from collections import Counter
from itertools import combinations
from random import Random

import pytest

from playhall.engine.course.league_draw import draw_heats
from playhall.engine.tournament.schedule import FIELD


@pytest.mark.parametrize("bots", [2, 3, 12, 13, 30, 300])
@pytest.mark.parametrize("seats", [2, 5, 12])
def test_every_bot_has_one_seat_in_each_heat_at_as_few_tables_as_will_do(bots, seats):
    for heat in draw_heats(bots, seats, 8, Random(1)):
        assert {len(table) for table in heat} == {seats}
        seated = [row for table in heat for row in table]
        assert sorted(row for row in seated if row != FIELD) == list(range(bots))
        assert seated.count(FIELD) < seats
        left_over = [table.count(FIELD) for table in heat]
        assert max(left_over) - min(left_over) <= 1


@pytest.mark.parametrize(("bots", "heats", "meetings"), [(2, 36, 36), (7, 42, 6), (30, 58, 2)])
def test_pairs_finish_their_round_robin(bots, heats, meetings):
    drawn = draw_heats(bots, 2, 36, Random(1))
    assert len(drawn) == heats
    met = Counter(tuple(sorted(pair)) for heat in drawn for pair in heat)
    assert {met[pair] for pair in combinations(range(bots), 2)} == {meetings}


def test_in_a_large_class_no_pair_meets_twice_and_no_heat_is_added():
    drawn = draw_heats(300, 2, 36, Random(1))
    assert len({frozenset(pair) for heat in drawn for pair in heat}) == 36 * 150 == len(drawn) * 150


def test_each_bot_starts_in_each_seat_about_equally_often():
    heats = draw_heats(7, 4, 2000, Random(1))
    seats = Counter((row, seat) for heat in heats for at in heat for seat, row in enumerate(at))
    assert all(420 < seats[row, seat] < 580 for row in range(7) for seat in range(4))
