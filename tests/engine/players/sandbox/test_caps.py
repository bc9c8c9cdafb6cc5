"""A bot past a cap is stopped and told which. Every amount here is small, and bounded."""

import pytest
from msgspec import structs

from playhall.engine.players.remote.host import BotHost
from playhall.engine.players.remote.program import Program
from playhall.engine.players.sandbox.caps import Sandbox
from playhall.engine.players.sandbox.tools import run_tool
from tests.engine.players.sandbox.probes import SMALL, entry_of, play, probe, said_in, start
from tests.support import PATIENCE, needs, needs_sandbox, thorough_only

pytestmark = needs_sandbox

CHILDREN = """
ready, tell = os.pipe()
for _ in range({}):
    if os.fork() == 0:
        kept = b"x" * ({} << 20)
        os.write(tell, b".")
        time.sleep(60)
        os._exit(0)
    os.read(ready, 1)
"""
FILES = """
import tempfile
attempt.kept = [tempfile.TemporaryFile(dir={!r}, buffering=0) for _ in range(4)]
for file in attempt.kept:
    file.write(bytes(1 << 20))
"""
GREEDY = {
    "heap": ("kept = b'x' * (90 << 20)", SMALL.too_much_memory),
    "children's heaps": (CHILDREN.format(3, 30), SMALL.too_much_memory),
    "a mapping that RLIMIT_DATA misses": (
        "import mmap\nattempt.kept = mmap.mmap(-1, 90 << 20, mmap.MAP_PRIVATE | 0x100)\n"
        "attempt.kept[::4096] = b'x' * (90 << 8)",
        SMALL.too_much_memory,
    ),
    "shared mapping": ("import mmap\nmmap.mmap(-1, 90 << 20)[0] = 1", SMALL.shared_memory),
    "/tmp": (FILES.format("/tmp"), SMALL.too_much_scratch),
    "/dev/shm": (FILES.format("/dev/shm"), SMALL.too_much_scratch),
    "empty files": (
        "import tempfile\nattempt.kept = tempfile.TemporaryDirectory(dir='/dev/shm')\n"
        "for n in range(5_100): open(f'{attempt.kept.name}/{n}', 'w').close()",
        SMALL.too_much_scratch,
    ),
    "processes": (CHILDREN.format(6, 0), SMALL.too_many_processes),
    "threads": (
        "import _thread\n_thread.stack_size(65536)\n"
        "for _ in range(205): _thread.start_new_thread(time.sleep, (60,))",
        SMALL.too_many_threads,
    ),
    "output": ("sys.stderr.write('x' * (2 << 20))", SMALL.too_much_output),
}


@pytest.mark.parametrize("what", GREEDY)
def test_a_greedy_bot_is_stopped_and_its_neighbour_is_not(tmp_path, what):
    body, message = GREEDY[what]
    greedy = probe(tmp_path / "greedy", f"{body}\nreturn 'got it'")
    neighbour = probe(tmp_path / "neighbour", "return len(b'x' * (30 << 20))")
    assert said_in(play([greedy], None)) == "got it"
    with BotHost(PATIENCE, sandbox=SMALL) as host:
        driver = start([greedy, neighbour], host)
        match = driver.run()
        assert list(driver.lost_seats()) == [0]
    (fault,) = match.faults
    assert (fault.seat, fault.step, fault.kind) == (0, 1, "crash")
    assert fault.message.startswith(message)
    assert said_in(match, seat=1) == str(30 << 20)


def test_memory_that_nobody_is_charged_for_cannot_be_had(tmp_path):
    body = """
        import ctypes, mmap
        libc = ctypes.CDLL(None)
        segment = libc.shmget(0, 8, 0o600)
        libc.shmctl(segment, 0, None)
        try:
            with open("/dev/zero", "r+b") as zero:
                mapped = bool(mmap.mmap(zero.fileno(), 4096))
        except OSError:
            mapped = False
        return libc.memfd_create(b"a", 0) >= 0, segment >= 0, mapped
    """
    entry = probe(tmp_path, body)
    assert said_in(play([entry], None)) == "(True, True, True)"
    assert said_in(play([entry], SMALL)) == "(False, False, False)"


def test_what_children_share_with_their_parent_counts_once(tmp_path):
    body = f"kept = b'x' * (35 << 20)\n{CHILDREN.format(3, 0)}\ntime.sleep(0.1)\nreturn 'fine'"
    assert said_in(play([probe(tmp_path, body)], SMALL)) == "fine"


def test_a_python_bot_is_stopped_at_its_memory_error(tmp_path):
    code = "from playhall.engine import Bot\nclass Mine(Bot):\n    def act(self, view):\n"
    (tmp_path / "mine.py").write_text(code + "        bytes(200 << 20)\n        return 'hold'")
    entry = entry_of(Program("python", (str(tmp_path / "mine.py"),), str(tmp_path)))
    (fault,) = play([entry], SMALL).faults
    assert fault.message.startswith(f"MemoryError (mine.py, line 4). {SMALL.too_much_memory}")


HOARDERS = {
    "hoard.js": "const a = []; for (let i = 0; i < 30; i++) a.push(Buffer.alloc(1e7, 1));",
    "hoard.c": "#include <stdlib.h>\nint main() { *(volatile char *)malloc(300 << 20) = 1; }",
    "Hoard.java": "class Hoard { public static void main(String[] a) { a = new String[1<<26]; } }",
}


@pytest.mark.parametrize(
    ("file", "build", "command"),
    [
        pytest.param("hoard.js", "", "node hoard.js", marks=needs("node")),
        pytest.param("hoard.c", "cc hoard.c -o {output}/hoard", "./hoard", marks=needs("cc")),
        pytest.param(
            "Hoard.java",
            "javac -d {output} Hoard.java",
            "java Hoard",
            marks=[needs("java", "javac"), thorough_only],
        ),
    ],
)
def test_each_languages_lack_of_memory_names_the_cap(tmp_path, file, build, command):
    (tmp_path / file).write_text(HOARDERS[file])
    if build:
        assert run_tool(build.split(), tmp_path, tmp_path, Sandbox(), PATIENCE) == (0, "")
    entry = entry_of(Program("cmd", tuple(command.split()), str(tmp_path), None, True))
    (fault,) = play([entry], structs.replace(SMALL, memory_mb=200)).faults
    assert "cap of 200 MB of memory" in fault.message
