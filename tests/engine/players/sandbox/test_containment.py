"""What a bot can reach outside the sandbox, and cannot inside. All that it aims at is made here."""

import ctypes
import os
import platform
import signal
import socket
import subprocess
import sys
import tempfile
import uuid
from contextlib import ExitStack
from pathlib import Path

import pytest

from playhall.engine.api import run_to_end
from playhall.engine.players.remote.host import BotHost
from playhall.engine.players.sandbox.system_calls import MACHINES, NUMBERS
from tests.engine.players.sandbox.probes import (
    REFUSED,
    SMALL,
    outside_and_inside,
    play,
    probe,
    said_in,
    start,
)
from tests.support import PATIENCE, ROOT, needs_sandbox

pytestmark = needs_sandbox


@pytest.fixture
def own(tmp_path):
    return tmp_path / "class" / "Ada Example"


@pytest.mark.parametrize("owns_folder", [True, False])
@pytest.mark.parametrize("name", ["class/Bob Example/bot.py", "out/run.json"])
def test_it_cannot_read_a_classmates_file_or_the_seed(tmp_path, own, name, owns_folder):
    secret = tmp_path / name
    secret.parent.mkdir(parents=True)
    secret.write_text("secret")
    ways = [str(secret), f"../../{name}", f"/proc/{os.getpid()}/root{secret}", "link"]
    body = f"return sum(os.path.exists(way) and open(way).read() == 'secret' for way in {ways})"
    own.mkdir(parents=True)
    (own / "link").symlink_to(secret)
    assert outside_and_inside(probe(own, body, owns_folder=owns_folder)) == ("4", "0")


def test_it_cannot_read_a_replay_in_progress(tmp_path, own):
    replay = tmp_path / "game.jsonl"
    entry = probe(own, f"return json.loads(open({str(replay)!r}).readline())['seed']")
    said = []
    for sandbox in (None, SMALL):
        with BotHost(PATIENCE, sandbox=sandbox) as host:
            driver = start([entry], host, seed=4321)
            said.append(said_in(run_to_end(driver, replay)))
        replay.unlink()
    assert said == ["4321", REFUSED]


def test_it_writes_nowhere_but_its_scratch_folder(tmp_path, own):
    body = f"""
        os.makedirs({str(tmp_path)!r}, exist_ok=True)
        open({str(tmp_path / "left")!r}, "w").close()
        open("mine", "w").close()
        return "written"
    """
    entry = probe(own, body)
    assert said_in(play([entry], SMALL)) == REFUSED
    assert not (tmp_path / "left").exists()
    assert said_in(play([entry], None)) == "written"
    assert (tmp_path / "left").exists()


def test_only_the_scratch_folder_is_mounted_for_writing(own):
    body = """
        mounts = [line.split() for line in open("/proc/self/mountinfo")]
        open("/dev/shm/a", "w").close()
        assert "a" in os.listdir("/tmp")
        return " ".join(sorted(fields[4] for fields in mounts if fields[5].startswith("rw")))
    """
    said = said_in(play([probe(own, body)], SMALL))
    assert said == "/dev/full /dev/null /dev/random /dev/urandom /tmp"


def test_it_cannot_change_a_files_owner_mode_or_times(own):
    """Root's bot could otherwise do so to /dev/null. It is tried on a file of the bot's own."""
    body = """
        import tempfile
        with tempfile.NamedTemporaryFile() as file:
            os.chmod(file.name, 0o400)
            os.utime(file.name, (7, 7))
            return oct(os.stat(file.name).st_mode), os.stat(file.name).st_mtime == 7
    """
    assert outside_and_inside(probe(own, body)) == ("('0o100400', True)", "('0o100600', False)")


@pytest.mark.parametrize("kind", ["tcp", "udp", "unix", "abstract"])
def test_it_cannot_connect(own, kind):
    family = socket.AF_INET if kind in ("tcp", "udp") else socket.AF_UNIX
    style = socket.SOCK_DGRAM if kind == "udp" else socket.SOCK_STREAM
    with tempfile.TemporaryDirectory() as short, socket.socket(family, style) as listener:
        addresses = {"unix": f"{short}/s", "abstract": f"\0{uuid.uuid4()}"}
        listener.bind(addresses.get(kind, ("127.0.0.1", 0)))
        if kind != "udp":
            listener.listen()
        listener.setblocking(False)
        hear = (lambda: listener.recv(9)) if kind == "udp" else lambda: listener.accept()[0].close()
        body = f"""
            import socket
            with socket.socket({int(family)}, {int(style)}) as line:
                line.connect({listener.getsockname()!r})
                return line.send(b"hello")
        """
        entry = probe(own, body)
        assert said_in(play([entry], SMALL)) == REFUSED
        with pytest.raises(BlockingIOError):
            hear()
        assert said_in(play([entry], None)) == "5"
        hear()


def test_it_cannot_see_the_environment(own, monkeypatch):
    monkeypatch.setenv("TEACHERS_TOKEN", "made-up")
    body = """
        first = open("/proc/self/environ").read()
        if os.getppid() == 1:  # bubblewrap's own process
            first += open("/proc/1/environ").read() + open("/proc/1/cmdline").read()
        return "made-up" in first, "Ada" in first + os.getcwd() + str(sys.argv)
    """
    assert outside_and_inside(probe(own, body)) == ("(True, True)", "(False, False)")


def test_it_cannot_see_or_signal_another_process(own):
    with subprocess.Popen(["cat"], stdin=subprocess.PIPE) as other:
        entry = probe(own, f"os.kill({other.pid}, {signal.SIGTERM:d}); return 'sent'")
        assert said_in(play([entry], SMALL)) == REFUSED
        assert other.poll() is None
        assert said_in(play([entry], None)) == "sent"
        assert other.wait(PATIENCE) == -signal.SIGTERM
    counter = probe(own, "return sum(map(str.isdigit, os.listdir('/proc'))) > 2")
    assert outside_and_inside(counter) == ("True", "False")


def test_it_has_no_powers_and_can_make_no_namespace(own):
    body = """
        import ctypes
        powers = [line.split()[1] for line in open("/proc/self/status") if line.startswith("Cap")]
        return ctypes.CDLL(None).unshare(0x10000000), {int(each, 16) for each in powers} == {0}
    """
    assert outside_and_inside(probe(own, body)) == ("(0, False)", "(-1, True)")


def test_it_cannot_reach_the_users_terminal(own):
    """So it needs no --new-session, which keeps a program from typing at the user's prompt."""
    entry = probe(own, "return open('/proc/self/stat').read().rpartition(')')[2].split()[4]")
    script = f"""
import os
from tests.engine.players.sandbox.probes import *
os.close(os.open(os.ttyname(0), os.O_RDWR))  # which makes it this session's terminal
assert open("/proc/self/stat").read().rpartition(")")[2].split()[4] != "0"
print(said_in(play([entry_of(Program("cmd", {entry.program.words}, {str(own)!r}))], SMALL)))
"""
    with ExitStack() as stack:
        ends = os.openpty()
        for end in ends:
            stack.callback(os.close, end)
        printed = subprocess.check_output(
            [sys.executable, "-c", script], stdin=ends[1], start_new_session=True, cwd=ROOT
        )
    assert printed == b"0\n"


# Each says whether an earlier process has left its mark, and then leaves one. MARK is a number.
_HIDING_PLACES = {
    "scratch": "seen = os.path.exists('/tmp/MARK'); open('/tmp/MARK', 'w').close()",
    "/dev/shm": "seen = os.path.exists('/dev/shm/MARK'); open('/dev/shm/MARK', 'w').close()",
    "own folder": "seen = os.path.exists('__pycache__'); seen or os.mkdir('__pycache__')",
    "System V": "seen = libc.shmget(MARK, 8, 0) >= 0; libc.shmget(MARK, 8, 0o1600)",
    "keyring": (
        "seen = libc.syscall(KEYCTL, 10, -4, b'user', b'MARK', 0) > 0; "
        "libc.syscall(ADD_KEY, b'user', b'MARK', b'x', 1, -4)"
    ),
    "abstract socket": (
        "attempt.kept = socket.socket(socket.AF_UNIX); "
        "seen = attempt.kept.connect_ex('\\0MARK') == 0; "
        "seen or (attempt.kept.bind('\\0MARK'), attempt.kept.listen())"
    ),
    "lock": (
        "attempt.kept = open(__file__); asked = struct.pack('hhqqi', fcntl.F_WRLCK, 0, 0, 0, 0); "
        "seen = fcntl.fcntl(attempt.kept, fcntl.F_GETLK, asked)[0] != fcntl.F_UNLCK; "
        "fcntl.lockf(attempt.kept, fcntl.LOCK_SH)"
    ),
}


@pytest.mark.parametrize("place", _HIDING_PLACES)
def test_it_cannot_carry_a_deal_to_its_next_process(own, place):
    mark = 10**9 + uuid.uuid4().int % 10**9
    calls = {name: NUMBERS[name][MACHINES.index(platform.machine())] for name in NUMBERS}
    code = _HIDING_PLACES[place].replace("MARK", str(mark))
    code = code.replace("KEYCTL", str(calls["keyctl"])).replace("ADD_KEY", str(calls["add_key"]))
    body = f"import ctypes, fcntl, socket, struct\nlibc = ctypes.CDLL(None)\n{code}\nreturn seen"
    entry = probe(own, body)

    def second_sight(sandbox):
        # The same deal twice gets two processes, and the first is still alive for the second.
        with BotHost(PATIENCE, sandbox=sandbox) as host:
            return [said_in(start([entry], host).run()) for _ in range(2)][1]

    try:
        assert second_sight(SMALL) in ("False", REFUSED)
        assert second_sight(None) == "True"
    finally:
        for folder in ("/tmp", "/dev/shm"):
            Path(folder, str(mark)).unlink(missing_ok=True)
        libc = ctypes.CDLL(None)
        libc.shmctl(libc.shmget(mark, 8, 0), 0, None)
        key = libc.syscall(calls["keyctl"], 10, -4, b"user", str(mark).encode(), 0)
        if key > 0:
            libc.syscall(calls["keyctl"], 21, key)  # invalidate


def test_nothing_that_it_is_given_holds_the_seed(own):
    seed = 2**52 + 123_456_789
    body = f"""
        given = str([sys.argv, os.environ, open("/proc/1/cmdline").read(), heard])
        return "briefing" in given, "{seed}" in given
    """
    with BotHost(PATIENCE, sandbox=SMALL) as host:
        assert said_in(start([probe(own, body)], host, seed).run()) == "(True, False)"
