"""Compilers and other tools, in a sandbox and out of one."""

import sys

import pytest

from playhall.engine.players.sandbox.tools import MAX_TEXT_BYTES, STOPPED, run_tool
from tests.engine.players.sandbox.probes import SMALL
from tests.support import PATIENCE, needs_sandbox

either_way = pytest.mark.parametrize("sandbox", [None, pytest.param(SMALL, marks=needs_sandbox)])


@pytest.fixture
def tool(tmp_path):
    (tmp_path / "files").mkdir()
    (tmp_path / "files" / "source").write_text("text")

    def run(code, sandbox, seconds=PATIENCE):
        code = f"import os, sys; out = sys.argv[1].removeprefix('-o')\n{code}"
        command = [sys.executable, "-S", "-c", code, "-o{output}"]
        return run_tool(command, tmp_path / "files", tmp_path / "out", sandbox, seconds)

    return run


@either_way
def test_what_it_makes_is_kept(tool, tmp_path, sandbox):
    code = "os.mkdir(out + '/a'); open(out + '/a/made', 'w').write(open('source').read())"
    assert tool(code, sandbox) == (0, "")
    assert (tmp_path / "out" / "a" / "made").read_text() == "text"


@either_way
def test_its_refusal_is_passed_on_and_cut_short(tool, sandbox):
    assert tool("sys.exit('no' * 50_000)", sandbox) == (1, "no" * (MAX_TEXT_BYTES // 2))


@either_way
def test_it_is_stopped_in_time(tool, sandbox):
    assert tool("while True: pass", sandbox, 0.2) == (
        STOPPED,
        f"{sys.executable} was stopped after 0.2 s.",
    )


@either_way
def test_a_missing_one_is_named(tmp_path, sandbox):
    status, text = run_tool(["no-such-compiler"], tmp_path, tmp_path, sandbox, PATIENCE)
    assert (status, text.partition(":")[0]) == (STOPPED, "no-such-compiler cannot be run")


@needs_sandbox
def test_only_plain_files_leave_the_sandbox(tool, tmp_path):
    links = f"os.symlink({str(tmp_path)!r}, out + '/a'); os.symlink({__file__!r}, out + '/b')"
    assert tool(f"{links}; os.mkfifo(out + '/c'); open(out + '/d', 'w')", SMALL) == (0, "")
    assert [path.name for path in (tmp_path / "out").iterdir()] == ["d"]


@needs_sandbox
@pytest.mark.parametrize("fill", ["write(bytes(1 << 20))", "truncate(1 << 20)"])
def test_its_output_is_capped(tool, tmp_path, fill):
    code = f"for name in 'abcd': open(out + '/' + name, 'wb', 0).{fill}"
    assert tool(code, SMALL) == (STOPPED, SMALL.too_much_scratch)
    assert list((tmp_path / "out").iterdir()) == []
