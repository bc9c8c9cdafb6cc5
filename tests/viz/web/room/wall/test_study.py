"""The class's results of a same deal, from real games."""

import os
import subprocess
import sys

import pytest

from playhall.viz.session.decisions import judge_seat
from tests.engine.room.rooms import SMALL, play, settle
from tests.support import PATIENCE, ROOT, eventually, thorough_only
from tests.viz.web.room.wall.walls import Projector

PLUGIN = """
import sys
from pathlib import Path
from tests.engine.room.rooms import Rooms, play
from tests.viz.web.room.wall.walls import Projector
room = Rooms(Path(sys.argv[1])).start("goofspiel", 2, same_deal=True)
projector = Projector(room)
play(room)
print(ascii(projector.studied()))
room.start(type(room.settings.choice)("goofspiel"))
print(ascii(projector.words()))
room.close()
"""


def test_the_costliest_choice_counts_own_moves_only_and_is_the_same_after_a_restart(rooms):
    room = rooms.start("fruit", 5, {}, same_deal=True)
    projector = Projector(room)
    first_bowl = room.tables[0].live.view(0).value
    for table, move in zip(room.tables, ("take", "take", "take", "pass"), strict=False):
        table.live.submit(table.live.open_turns()[0], move)
    room.end_sitting()  # stand-ins make every other move, and all of the fifth person's
    settle(room)
    (judgement,) = judge_seat(room.tables[0].live.match, 0)
    words = projector.studied()
    assert f"The costliest choice was round 1 bowl 1: 3 of you took {first_bowl}." in words
    assert f"That cost about {judgement.price} points each. 1 of the 4 there chose" in words
    assert projector.html().count("<circle") == 5

    results = projector.html()
    projector.press("decision", "1")
    assert (projector.playback().viewpoint, projector.playback().shown_step) == (0, 0)
    projector.press("step", "coach")
    eventually(lambda: "Coach: pass" in projector.words())
    assert room.people[1].name not in projector.html()

    room.close()
    again = Projector(rooms.reopen(room.folder))
    again.studied()
    assert again.html() == results


@thorough_only
@pytest.mark.parametrize("game", SMALL)
def test_every_game_has_bots_to_compare_with_and_a_decision_to_show(rooms, game):
    # On a tiny board no step loses more than its margin.
    options = {"board": "20x20", "max_rounds": 300} if game == "together" else SMALL[game]
    room = rooms.start(game, 3, options, same_deal=True)
    projector = Projector(room)
    play(room)
    words, findings = projector.studied(), projector.wall.findings(room.sitting)
    assert [bot.level for bot in findings.bots] == ["hard", "medium", "easy"]
    assert "beat the champion" in words
    assert "3 of you" in findings.decision.words  # they all played alike
    projector.press("decision", "1")
    assert projector.playback().shown_step == findings.decision.step
    assert findings.decision.words in projector.words()


@thorough_only
def test_a_missing_replay_is_named_to_the_host_only(rooms):
    room = rooms.start("fruit", 2, same_deal=True)
    play(room)
    path = room.tables[1].path
    path.unlink()
    projector = Projector(room)
    assert "The coach could not go through your games." in projector.studied()
    projector.press("game", table="1 2")
    eventually(lambda: "nothing to show" in projector.words())
    assert path.name in "".join(projector.controls.html())
    assert path.name not in projector.html()


@thorough_only
def test_a_plugins_game_needs_no_code_for_the_wall(tmp_path):
    info = tmp_path / "goofspiel-1.dist-info"
    info.mkdir()
    (info / "METADATA").write_text("Name: goofspiel\nVersion: 1\n")
    groups = {"games": "Goofspiel", "bots": "ROSTER"}
    points = [f"[playhall.{group}]\ngoofspiel = goofspiel:{to}\n" for group, to in groups.items()]
    (info / "entry_points.txt").write_text("".join(points))
    path = os.pathsep.join(map(str, (tmp_path, ROOT / "examples" / "goofspiel", ROOT)))
    results, playing = subprocess.check_output(
        [sys.executable, "-c", PLUGIN, tmp_path],
        env=os.environ | {"PYTHONPATH": path},
        text=True,
        timeout=PATIENCE,
    ).splitlines()
    assert "beat matcher, the best bot" in results
    assert "The costliest choice was round" in results
    assert "Table 1 playing" in playing
