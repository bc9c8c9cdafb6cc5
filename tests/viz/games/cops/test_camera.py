"""On a phone the map is larger than the screen, and the camera is on what matters."""

import math

import pytest
from msgspec import structs
from pygame import FRect

from playhall.engine.games.cops.city_file import read_city
from playhall.maps.generator import generate
from playhall.viz.drawing.board import FINGER
from playhall.viz.drawing.display_list import Piece, Text, walk
from playhall.viz.session.build_frame import frame_of
from playhall.viz.session.game_page import GamePage
from playhall.viz.web.board_view import SCALE, BoardView
from playhall.viz.web.changes import changes
from playhall.viz.web.game_page import GameWebPage
from tests.viz.games.cops.at_table import AtTable
from tests.viz.games.cops.playing import do, sitting
from tests.viz.games.drawing import Drawing, watching

PHONES = [(366, 430), (336, 290)]


def on_phone(frame, room=PHONES[1]):
    """The drawing, and the part of it that is in sight."""
    drawing = BoardView(room, keyboard=False).drawing(frame)
    sight = FRect((0, 0), room)
    sight.center = drawing.followed
    return drawing, sight.clamp(FRect((0, 0), drawing.size))


def spots(drawing):
    return {each.place: FRect([n / SCALE for n in area]) for area, each in drawing.targets}


def in_sight(frame, corner):
    drawing, sight = on_phone(frame)
    return sight.collidepoint(spots(drawing)[corner].center)


@pytest.mark.parametrize("city", ["town", "lakeside", 400])
@pytest.mark.parametrize("seat", [0, 1])
def test_each_step_is_in_sight_and_a_finger_lands_on_it(city, seat):
    city = read_city(city) if isinstance(city, str) else generate(city, 1, "large")
    frame = frame_of(sitting(seat, "idle-robber,idle-cop" if seat else "idle-cop", map=city))
    for room in PHONES:
        drawing, sight = on_phone(frame, room)
        for corner in frame.places:
            spot = spots(drawing)[corner]
            assert min(spot.size) >= FINGER
            assert sight.contains(spot)
            assert drawing.target_near(spot.center, 0).place == corner
        assert set(spots(drawing)) == set(city.corner)
        assert "long road" not in drawing.svg


@pytest.mark.parametrize("room", [(860, 560), (1400, 860)])
def test_a_laptop_and_a_projector_show_the_whole_city_and_its_legend(room):
    drawing = BoardView(room, keyboard=True).drawing(frame_of(sitting(1, (), map="lakeside")))
    assert (drawing.size, drawing.followed) == (room, None)
    assert "the robber may be here" in drawing.svg


def test_the_camera_goes_to_the_bank_that_the_robber_points_at():
    c = sitting(0, "idle-cop", map="lakeside")
    before = frame_of(c)
    frame = do(c, "m", "m", "m", "m")
    bank = frame.aim.routes[0][-1]
    assert (in_sight(before, bank), in_sight(frame, bank)) == (False, True)


def test_the_camera_goes_to_a_plan_for_the_vote_and_then_comes_back():
    table = AtTable("idle-robber,human,human,idle-cop", map="lakeside")
    city = table.match.options.city
    goal = max(city.corner, key=city.foot.steps_from(city.hq).__getitem__)
    assert in_sight(table.tap(1, "Make a plan", "@:cop 3", f"@{goal}"), goal)
    table.tap(1, "Propose")
    assert in_sight(table.tap(2, "Wait"), goal)
    frame = table.tap(2, "Amber Otter's plan")
    assert (in_sight(frame, goal), in_sight(frame, city.hq)) == (False, True)
    table.close()


def test_a_signpost_points_to_a_robber_who_is_out_of_sight():
    far = frame_of(sitting(1, (), map="lakeside"))
    near = structs.replace(
        far, picture=structs.replace(far.picture, odds={next(iter(far.places)): 1})
    )
    assert not in_sight(far, max(far.picture.odds, key=far.picture.odds.get))
    assert "signpost" in on_phone(far)[0].svg
    assert "signpost" not in on_phone(near)[0].svg


def test_a_spectator_follows_the_robber():
    c = watching("cops", 0, max_moves=12)
    followed = set()
    for moment in (1, 11, 21):
        c.playback.seek(moment)
        frame = frame_of(c)
        assert in_sight(frame, frame.picture.pieces[0].corner)
        followed.add(on_phone(frame)[0].followed)
    assert len(followed) == 3


def test_each_piece_glides_with_its_persons_name():
    table = AtTable("human,human,human", cops=2)
    table.tap(0, "Wait")
    for seat in (1, 2):
        table.tap(seat, f"@{list(table.frame(seat).places)[seat]}")
    drawn = Drawing(table.frame(0)).display_list().operations
    pieces = [each for each in drawn if isinstance(each, Piece)]
    words = [[op.text for op in walk(p.operations) if isinstance(op, Text)] for p in pieces]
    assert words == [["Amber Otter", "1"], ["Blue Heron", "2"], ["YOU"]]
    assert len({piece.id for piece in pieces}) == 3
    table.close()


def test_a_move_in_the_big_city_changes_little_of_a_page():
    table = AtTable("diary-robber,human,diary-cop,mcgruff", map="lakeside")
    page = GameWebPage(GamePage(table.screens[1]))
    lines, sizes = page.html(), []
    assert len("".join(lines)) < 50_000
    for _ in range(12):
        table.tap(1, f"@{table.screens[1].playback.presenter.situation().planned[1].corner}")
        before, lines = lines, page.html()
        sizes.append(len(repr(changes(before, lines))))
    assert 500 < math.fsum(sizes) / len(sizes) < 5_000
    table.close()
