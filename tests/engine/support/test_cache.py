import json
import subprocess
import zlib

import pytest

from playhall.engine.support.cache import cached_table
from tests.support import PLAY

TABLE = bytes(range(200))


def fetch(builds):
    return cached_table("t", len(TABLE), lambda: builds.append(1) or TABLE)


def test_a_table_is_built_once():
    builds = []
    assert [fetch(builds), fetch(builds)] == [TABLE, TABLE]
    assert len(builds) == 1


@pytest.mark.parametrize(
    "spoil",
    [
        lambda data: b"",
        lambda data: data[:-1],
        lambda data: data[: len(data) // 2],
        lambda data: data[:50] + bytes([data[50] ^ 1]) + data[51:],
        lambda data: zlib.compress(b"u\n" + TABLE),
        lambda data: zlib.compress(b"t\n" + TABLE * 1000),
    ],
)
def test_a_spoilt_table_is_detected_and_built_again(home, spoil):
    fetch(builds := [])
    (path,) = (home / "tables").iterdir()
    path.write_bytes(spoil(path.read_bytes()))
    assert [fetch(builds), fetch(builds)] == [TABLE, TABLE]
    assert len(builds) == 2


def test_a_home_that_cannot_be_written_only_costs_time(home):
    home.write_text("a file, not a folder")
    assert fetch([]) == TABLE


def test_two_processes_may_build_at_once(home):
    command = [*PLAY, "solve", "coins", "--json"]
    solvers = [subprocess.Popen(command, stdout=subprocess.PIPE) for _ in range(2)]
    assert [json.loads(s.communicate()[0])["lost_positions"] for s in solvers] == [189_089] * 2
    (path,) = (home / "tables").iterdir()
    written = path.stat().st_mtime_ns
    subprocess.run(command, check=True, capture_output=True)
    assert path.stat().st_mtime_ns == written
