"""Where there is a sandbox, and what is said where there is none."""

import platform
import re
import subprocess
import sys

import pytest

from playhall.engine.players.sandbox import bubblewrap
from playhall.engine.players.sandbox.system_calls import MACHINES, NUMBERS
from tests.support import needs, needs_sandbox, thorough_only

why_no_sandbox = bubblewrap.why_no_sandbox.__wrapped__


@pytest.mark.parametrize(("system", "cure"), [("Windows", "WSL 2"), ("Darwin", "virtual machine")])
def test_other_systems_are_sent_to_linux(monkeypatch, system, cure):
    monkeypatch.setattr(platform, "system", lambda: system)
    assert cure in why_no_sandbox()


@needs_sandbox
def test_a_missing_bubblewrap_is_to_be_installed(monkeypatch, tmp_path):
    monkeypatch.setenv("PATH", str(tmp_path))
    assert why_no_sandbox().endswith("sudo apt install bubblewrap")


@needs_sandbox
@pytest.mark.parametrize(
    ("said", "present", "cure"),
    [
        ("Unknown option --disable-userns", "", "bubblewrap 0.8 or later"),
        ("setting up uid map: Permission denied", "apparmor", "sudo sysctl kernel.apparmor=0"),
        ("No permissions to create new namespace", "container", "--security-opt"),
        ("No permissions to create new namespace", "", "user.max_user_namespaces"),
    ],
)
def test_a_bubblewrap_that_fails_is_quoted_with_the_cure(
    monkeypatch, tmp_path, said, present, cure
):
    (tmp_path / "bwrap").write_text(f"#!/bin/sh\necho 'bwrap: {said}' >&2; exit 1")
    (tmp_path / "bwrap").chmod(0o755)
    (tmp_path / (present or "nothing")).write_text("1\n")
    monkeypatch.setenv("PATH", str(tmp_path))
    monkeypatch.setattr(bubblewrap, "_APPARMOR_SWITCH", tmp_path / "apparmor")
    monkeypatch.setattr(bubblewrap, "_MARKS_OF_A_CONTAINER", [tmp_path / "container"])
    why = why_no_sandbox()
    assert why.startswith(f"bubblewrap failed: bwrap: {said}. ")
    assert cure in why


@needs_sandbox
@needs("cc")
def test_the_filters_numbers_are_those_of_the_kernels_headers():
    """Every machine has ARM's numbers too, in asm-generic."""
    for machine, header in ((platform.machine(), "asm"), ("aarch64", "asm-generic")):
        names = "".join(f"{name} __NR_{name}\n" for name in NUMBERS)
        source = f"#include <{header}/unistd.h>\n{names}"
        text = subprocess.check_output(["cc", "-E", "-P", "-"], input=source, text=True)
        found = {name: int(number) for name, number in re.findall(r"(?m)^(\w+) (\d+)$", text)}
        ours = {name: numbers[MACHINES.index(machine)] for name, numbers in NUMBERS.items()}
        assert found.items() <= ours.items()
        assert all(ours[name] is None or ours[name] > 440 for name in ours.keys() - found.keys())


@needs_sandbox
@thorough_only
def test_it_works_for_an_ordinary_user():
    """Root runs this as nobody, who could not read root's Python and so runs the system's shell."""
    script = """
import ctypes, os, tempfile
from pathlib import Path
from playhall.engine.players.sandbox.caps import Sandbox
from playhall.engine.players.sandbox.tools import run_tool
def run(code):
    with tempfile.TemporaryDirectory() as name:
        return run_tool(["sh", "-c", code], Path(name), Path(name), Sandbox(processes=4), 60)
run("true")  # so that all is imported
if os.getuid() == 0:
    os.setgid(65534)
    os.setuid(65534)
    ctypes.CDLL(None).prctl(4, 1)  # PR_SET_DUMPABLE, which any newly started program has
os.environ.update(PLAYHALL_HOME="/nonexistent", PATH="/usr/bin:/bin")
print(run("echo fine > /tmp/a; cat /tmp/a"), run("for n in 1 2 3 4 5; do sleep 9 & done; wait"))
"""
    printed = subprocess.check_output([sys.executable, "-c", script], cwd="/", text=True)
    assert printed.startswith("(0, 'fine\\n') (-1, 'It passed the cap of 4 processes.")
