"""Stored games: they open for good, and a seed keeps giving the same one.

NAME-vN.jsonl is in replay format N and is never rewritten. NAME.txt shows what seat 1 is told in a
seeded game. After a deliberate change, rewrite it with `PLAYHALL_REWRITE=1 ./check`.
"""

import os
import subprocess
import sys
from pathlib import Path

import msgspec
import pytest

from playhall.engine import load_replay, play
from playhall.engine.replay.file_format import VERSION
from tests.conformance.kits import KITS
from tests.conformance.strategies import GAMES
from tests.support import ROOT

FOLDER = Path(__file__).parent / "playthroughs"
# A result may gain keys, which leaves the stored games as they are.
RESULT_KEYS = ("game", "seed", "options", "seats", "scores", "steps", "outcome", "replay", "faults")
RESULT_KEYS += ("hints", "undos", "parent")
pytestmark = pytest.mark.parametrize("game", GAMES)


def transcript(match):
    def json(value):
        return msgspec.json.encode(value).decode()

    yield f"deal {json(match.deal)}\nbriefing {json(match.briefings[1])}\n"
    for step in range(len(match.steps) + 1):
        yield f"step {step} {json(match.played(step))}\n  {json(match.view(1, step))}\n"
    result = msgspec.structs.asdict(match.result())
    yield json({key: result[key] for key in RESULT_KEYS}) + "\n"


@pytest.fixture
def shipped(game):
    if KITS[game].outside:
        pytest.skip("only Playhall's own games have stored playthroughs")


def test_a_seed_gives_the_stored_playthrough(game, shipped):
    text = "".join(transcript(play(game, seed=2013, **KITS[game].stored)))
    if os.environ.get("PLAYHALL_REWRITE"):
        (FOLDER / f"{game}.txt").write_text(text, "utf-8")
    assert text == (FOLDER / f"{game}.txt").read_text("utf-8")


def test_a_stored_replay_of_each_format_version_opens_whole(game, shipped):
    paths = list(FOLDER.glob(f"{game}-v*.jsonl"))
    assert FOLDER / f"{game}-v{VERSION}.jsonl" in paths
    for path in paths:
        replay = load_replay(path)
        assert (replay.complete, replay.damage) == (True, None)
        assert any(step.notes for step in replay.steps)


def test_another_hash_seed_gives_the_same_files(game, tmp_path):
    script = (
        "import sys; from playhall.engine import play\n"
        "from playhall.engine.contract.registry import load_roster\n"
        f"for bot in load_roster({game!r}).bots:\n"
        f"    play({game!r}, bot, seed=3, record=f'{{sys.argv[1]}}/{{bot}}', **{KITS[game].stored})"
    )
    files = []
    for hash_seed in ("1", "2"):
        (folder := tmp_path / hash_seed).mkdir()
        environment = os.environ | {"PYTHONHASHSEED": hash_seed}
        subprocess.run(
            [sys.executable, "-c", script, folder], env=environment, cwd=ROOT, check=True
        )
        files.append({path.name: path.read_bytes() for path in folder.iterdir()})
    assert files[0]
    assert files[0] == files[1]
