"""The shipped cities and the invented ones."""

import math
from itertools import combinations

import pytest

from playhall.engine.games.cops.city_file import read_city
from playhall.maps.city import MAX_CORNERS, MapError
from playhall.maps.generator import FEWEST, generate
from tools.cities import cities


def inside(outline, x, y):
    sides = zip(outline, [*outline[1:], outline[0]], strict=True)
    crossed = [(a, b) for a, b in sides if (a[1] > y) != (b[1] > y)]
    return sum(x < a[0] + (b[0] - a[0]) * (y - a[1]) / (b[1] - a[1]) for a, b in crossed) % 2


def check_it_is_a_place(city):
    assert sorted(area.kind for area in city.areas) == ["park", "water"]
    walks = {(street.source, street.target) for street in city.streets if street.kind == "foot"}
    assert any((target, source) not in walks for source, target in walks)
    assert any(street.kind == "car" for street in city.streets)
    assert all(street.name for street in city.streets)
    assert all(" & " in corner.label for corner in city.corners)
    assert all(len(city.foot.next[bank]) > 1 for bank in city.banks)
    assert city.foot.steps_from(city.hq)[city.start] in (3, 4)
    for street in city.streets:
        a, b = city.corner[street.source], city.corner[street.target]
        for part in (0, 0.5):
            x, y = a.x + (b.x - a.x) * part, a.y + (b.y - a.y) * part
            assert not any(inside(area.outline, x, y) for area in city.areas), street


@pytest.mark.parametrize(("name", "corners", "diameter"), [("lakeside", 227, 24), ("town", 41, 10)])
def test_a_shipped_city(name, corners, diameter):
    city = read_city(name)
    assert (city.name, len(city.corners), city.foot.diameter()) == (name, corners, diameter)
    check_it_is_a_place(city)
    assert min(math.dist((a.x, a.y), (b.x, b.y)) for a, b in combinations(city.corners, 2)) > 30


def test_the_shipped_files_are_what_their_script_makes():
    assert cities() == [read_city("lakeside"), read_city("town")]


@pytest.mark.parametrize("corners", [*range(FEWEST, 64), 101, 230, 777])
def test_a_new_city_has_exactly_its_corners(corners):
    city = generate(corners, seed=corners)
    assert len(city.corners) == corners
    check_it_is_a_place(city)


def test_the_largest_city_and_the_limits():
    assert len(generate(MAX_CORNERS, 1).corners) == MAX_CORNERS
    for corners in (FEWEST - 1, MAX_CORNERS + 1):
        with pytest.raises(MapError, match="20 to 5,000 corners"):
            generate(corners, 1)


def test_the_seed_decides_the_city():
    assert generate(60, 1) == generate(60, 1) != generate(60, 2)
