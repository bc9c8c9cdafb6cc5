"""Checks against the contest's own map, and a capture of its server."""

import pytest

from playhall.engine.games.cops import Piece
from playhall.engine.games.cops.city_file import read_city
from playhall.engine.games.cops.views import Evidence, scent_rings
from tests.engine.games.cops.scripted import Script

PATH = "rochdale-and-dorchester rochdale-and-blackstone 55-and-blackstone(north)"
PATH += " 55-and-right-joint 55-and-harper"
NAMES = ("GUIRobber", *["McGruffX"] * 4, "NoOpCopX")


@pytest.fixture
def city(data):
    return read_city(str(data / "cops" / "hyde-park.wsk"))


def test_the_maps_figures(city):
    foot, car = (
        {(s.source, s.target) for s in city.streets if s.kind == k} for k in ("foot", "car")
    )
    assert (len(city.corners), len(city.streets), len(foot), len(car)) == (229, 699, 579, 120)
    assert (sum((b, a) not in foot for a, b in foot), len(foot & car)) == (135, 8)
    twisted = Script(twist=True, city=city).match.briefings[0].city
    assert len(twisted.streets) == 695
    assert {(each.foot.diameter(), each.car.diameter()) for each in (city, twisted)} == {(25, 16)}


def test_distances_and_smell_from_hq_and_the_start(city):
    walker, car = (scent_rings(city, Piece(city.hq, kind)) for kind in ("cop-foot", "cop-car"))
    assert ([len(ring) for ring in walker], [len(ring) for ring in car]) == ([4, 9], [11])
    steps = city.foot.steps_from(city.start)
    assert [steps[corner] for corner in (city.hq, *city.banks)] == [4, 5, 5, 5, 5, 12, 11]


def test_the_robber_is_told_what_the_real_server_told_it(city, data):
    capture = (data / "cops" / "robber-view.txt").read_text().split("wor\\\n")[1:]
    game = Script(city=city, names=NAMES, cars=(3, 4, 5))
    for world, corner in zip(capture, [*PATH.split(), "."], strict=True):
        view = game.view(0)
        ours = [f"wor: {view.world}", f"rbd: {view.loot}"]
        ours += [f"bv: {b} {money}" for b, money in zip(city.banks, view.balances, strict=True)]
        ours += [f"smell: {view.smell}"]
        ours += sorted(
            f"pl: {n} {p.corner} {p.kind}" for n, p in zip(view.names, view.pieces, strict=True)
        )
        assert ours == [line for line in world.splitlines() if ": " in line]
        game.turns(corner)


def test_what_follows_from_that_robbery(city):
    game = Script(city=city).turns(PATH, "55-and-right-joint").to_world(17)
    assert game.all.balances == (834, 834, 830, 834, 834, 834)
    assert Evidence("55-and-right-joint", 8) in game.to_world(31).all.evidence
    assert Evidence("55-and-right-joint", 8) not in game.to_world(33).all.evidence
