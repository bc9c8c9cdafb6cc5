"""Tries each limit in docs/limits.md, in a process with a cap on memory and CPU time.

Just past a limit, the refusal must be quick. At it, the command must work. The largest games are
in largest.py. Words as arguments pick the trials whose names have them. The caps need Linux.
"""

import gzip
import json
import os
import re
import subprocess
import sys
import tempfile
from contextlib import chdir
from itertools import pairwise
from pathlib import Path

from playhall.engine.contract.options import settings_of
from playhall.engine.contract.registry import game_names, load_game, registered

MEMORY = 2 * 2**30
QUICK, PATIENT = 5, 60
"""CPU seconds for a refusal, and for work at a limit."""
PAGE = (Path(__file__).parent.parent / "docs" / "limits.md").read_text("utf-8")
RANGES = {
    f"`{game} --{word}`": f"{game} --{word}"
    for game in game_names()
    if registered("games")[game].dist.name == "playhall"
    for word, setting in settings_of(load_game(game).options_type).items()
    if setting.most is not None
} | {
    "`--speed`": "coins --speed",
    "`--time-limit`": "coins --time-limit",
    "`tournament --games`": "tournament coins --games",
    "`tournament --jobs`": "tournament coins --jobs",
    "`check-bot --games`": "check-bot coins greedy --games",
    "`export --seconds`": "export game.jsonl a.gif --seconds",
    "`host --clock`": "host coins --clock",
    "`host --start-at`": "host coins --start-at",
    "`map new --corners`": "map new a.graphml --corners",
    "`solve coins --rows`": "solve coins --rows",
    "`train coins --games`": "train coins --games",
}
"""For each row that is a flag's range, the command up to its value."""
PLAY = [sys.executable, "-m", "playhall.viz.cli"]
QUIET = "coins --rows 2 --bots greedy --json"
LESSON = 'title = "T"\ngame = "coins"\n'
SCENE = '[[scene]]\ndeal = {rows = 2, bots = "greedy"}\nsay = "%s"\n'


def limit(what, which=-1):
    (row,) = re.findall(rf"^\| {re.escape(what)} \| ([^|]*)", PAGE, re.MULTILINE)
    return int(re.findall(r"\d+", row.replace(",", ""))[which])


def written(name, text, size=0, filler=" "):
    Path(name).write_bytes(text.ljust(size, filler).encode())
    return name


def saved():
    if not Path("game.jsonl").exists():
        subprocess.run([*PLAY, *QUIET.split(), "--record=game.jsonl"], capture_output=True)
    return Path("game.jsonl").read_text("utf-8")


def replay_of(size):
    """A replay file of this size, padded with blank lines of a megabyte each."""
    with Path("big.jsonl").open("wb") as file:
        size -= file.write(saved().encode())
        while size:
            size -= file.write(b"\n".rjust(min(size, 10**6)))
    return "big.jsonl"


def zipped(name):
    Path("big.jsonl.gz").write_bytes(gzip.compress(Path(name).read_bytes(), 1))
    return "big.jsonl.gz"


def wsk(corners, edges=0):
    tags = ["hq", "robber-start", *["bank"] * 6, *["ordinary"] * corners]
    ends = [(n % corners, (n + 1 + n // corners) % corners) for n in range(edges or corners)]
    lines = ["wsk\\", "nod\\", *(f"nod: c{n} {tags[n]} {n % 71} {n // 71}" for n in range(corners))]
    lines += ["nod/", "edg\\", *(f"edg: c{a} c{b} foot" for a, b in ends), "edg/", "wsk/"]
    return "\n".join(lines) + "\n"


def osm(side, banks=0, houses=0):
    """A square grid of streets, 100 metres apart, with other things as a real export has them."""

    def node(name, x, y, tags=""):
        return f'<node id="{name}" lat="{y * 0.0009:.7f}" lon="{x * 0.0009:.7f}">{tags}</node>'

    def way(stops, key, value):
        refs = "".join(f'<nd ref="{stop}"/>' for stop in stops)
        return f'<way id="{stops[0]}-{stops[1]}">{refs}<tag k="{key}" v="{value}"/></way>'

    lines = [node(f"{x}_{y}", x, y) for x in range(side) for y in range(side)]
    bank = '<tag k="amenity" v="bank"/>'
    lines += [node(f"b{n}", n % side, n / banks * side, bank) for n in range(banks)]
    lines += [node(f"h{n}", n % side, n / houses * side / 4) for n in range(4 * houses)]
    for at in range(side):
        for a, b in pairwise(range(side)):
            lines += [way([f"{at}_{a}", f"{at}_{b}"], "highway", "residential")]
            lines += [way([f"{a}_{at}", f"{b}_{at}"], "highway", "residential")]
    lines += [
        way([f"h{4 * n + k % 4}" for k in range(5)], "building", "yes") for n in range(houses)
    ]
    return written("a.osm", "\n".join(["<osm>", *lines, "</osm>"]))


def lesson(text):
    return f"demo {written('a.toml', text)} --ui none"


def tables(count):
    one = '[[tables]]\nrows = 1\nbots = "greedy"\n'
    return written("a.toml", 'game = "coins"\ngames = 1\n' + one * count)


def memory_of(size):
    subprocess.run([*PLAY, "train", "coins", "--games=1", "--memory=m.json"], capture_output=True)
    return written("dog.json", Path("m.json").read_text("utf-8"), size)


def heavy_bot(size):
    with Path("heavy.bin").open("wb") as file:
        file.truncate(size)
    return "tournament coins --compare cmd:./heavy.bin"


def bot_that(does):
    lines = [
        "from playhall.engine import Bot",
        "class Mine(Bot):",
        "    def act(self, view):",
        f"        {does}",
    ]
    return written("mine.py", "\n".join(lines) + "\n")


def wordy_program(size):
    """The command for a game with a bot that answers in a line of this size."""
    lines = [
        "import json, sys",
        "for asked in map(json.loads, sys.stdin):",
        "    reply = json.dumps({'id': asked.get('id'), 'move': '1'})",
        f"    if 'id' in asked: print(reply.ljust({size - 1} * (asked['id'] > 1)), flush=True)",
    ]
    written("wordy.py", "\n".join(lines) + "\n")
    return [
        "coins",
        "--rows=1",
        "--strict",
        "--json",
        f"--bots=cmd:{sys.executable} wordy.py,greedy",
    ]


def wordy_cop(parts):
    said = f"'inform ' + ';'.join(['A b cop-foot 1 1'] * {parts})"
    bot = bot_that(f"return {said} if view.phase == 'inform' else self.moves(view)[0]")
    return f"cops --map town --bots diary-robber,cop={bot},idle-cop --strict --in-process --json"


# By row: the command for a given size, and whether it is affordable at the limit itself.
SIZED = {
    "A side of `together --board`": (lambda n: f"together --board {n}x{n} --max-rounds 9", True),
    "`--seed`": (lambda n: f"{QUIET} --seed {n}", True),
    "A list of bots": (lambda n: f"fruit --bots {n - 1}xdumb,dumb", False),
    "A platter": (lambda n: f"fruit --platter {written('a.txt', '1 ' * 12, n, chr(10))}", True),
    "A plan, a lesson or an assignment": (
        lambda n: lesson((LESSON + SCENE % "Hi").ljust(n, "\n")),
        True,
    ),
    "A learner's memory": (lambda n: f"coins --rows 3 --bots learner:memory={memory_of(n)}", True),
    "A map": (lambda n: f"map show {written('a.wsk', wsk(8), n, chr(13))}", True),
    "A city, after repairs": (lambda n: f"map import {written('a.wsk', wsk(5000, n))} b.wsk", True),
    "A replay": (lambda n: f"replay {replay_of(n)} --check", True),
    "A zipped replay": (lambda n: f"replay {zipped(replay_of(n))} --check", True),
    "A line of a replay": (lambda n: f"replay {written('a', saved() + ' ' * n)} --check", True),
    "Blank lines in a row in a replay": (
        lambda n: f"replay {written('a', saved() + chr(10) * n)} --check",
        True,
    ),
    "A bot's files, in a tournament": (heavy_bot, False),
    "Candidates": (
        lambda n: (
            "tournament coins --rows 2 --games 1 --jobs 1 --bots greedy --compare backtrack:budget="
            + "/".join(map(str, range(1, n + 1)))
        ),
        True,
    ),
    "Tables": (lambda n: f"tournament {tables(n)} --jobs 1", True),
    "Games in all": (
        lambda n: f"tournament coins --games {n // 21 + 1} --rows 1,2,3 --win-points 1,2,3,4,5,6,7",
        False,
    ),
    "Scenes": (lambda n: lesson(LESSON + SCENE % "Hi" * n), True),
    "A caption": (lambda n: lesson(f'{LESSON}[[scene]]\nheading = "H"\nsay = "{"a" * n}"'), True),
    "Bars in a chart": (
        lambda n: lesson(
            f'{LESSON}[[scene]]\nsay = "Hi"\n[scene.bars]\n'
            + "".join(f"b{bar} = {bar}\n" for bar in range(n))
        ),
        True,
    ),
    "Questions to discuss": (
        lambda n: lesson(f"{LESSON}discuss = {json.dumps(['Why?'] * n)}\n{SCENE % 'Hi'}"),
        True,
    ),
    "Steps that `at` and `until` look ahead": (
        lambda n: lesson(
            'title = "T"\ngame = "together"\n[[scene]]\nsay = "Hi"\n'
            f'at = {n}\n[scene.deal]\nbots = "2xrandom"\nboard = "100x100"\nmax-rounds = 30000\n'
        ),
        True,
    ),
    "Games in a lesson's tournament": (
        lambda n: lesson(
            f'{LESSON}[[scene]]\nsay = "Hi"\n'
            f'tournament = {{bots = "greedy", rows = 1, games = {n}}}'
        ),
        True,
    ),
    "`export --size`": (lambda n: saved() and f"export game.jsonl a.png --size 3840x{n}", True),
}


def trials():
    """Yields each trial's name, a function that makes its command, and the right exit status."""
    for what, command in RANGES.items():
        yield f"past {what}", lambda c=command, w=what: f"{c} {limit(w) + 1}", 2
    for what, (command, affordable) in SIZED.items():
        yield f"past {what}", lambda c=command, w=what: c(limit(w) + 1), 2
        if affordable:
            yield f"at {what}", lambda c=command, w=what: c(limit(w)), 0
    # With --strict, a fault exits with 1.
    for what, command in (
        ("A line from a bot", wordy_program),
        ("A move in Cops & Robbers", wordy_cop),
    ):
        yield f"past {what}", lambda c=command, w=what: c(limit(w) + 1), 1
        yield f"at {what}", lambda c=command, w=what: c(limit(w)), 0
    corners = limit("A city, after repairs", 0)
    yield "at corners: map new", lambda: f"map new new.graphml --corners {corners}", 0
    yield "past corners: .wsk", lambda: f"map show {written('a.wsk', wsk(corners + 1))}", 2
    yield "past corners: .osm, just", lambda: f"map show {osm(71)}", 2
    yield "past corners: .osm of 49 MB", lambda: f"map show {osm(415)}", 2
    yield "at corners: .osm of 48 MB", lambda: f"map import {osm(70, 0, 110_000)} b.wsk", 0
    yield "at corners: .osm of banks", lambda: f"map import {osm(70, 20_000)} b.wsk", 0
    yield "at solve coins --rows", lambda: f"solve coins --rows {limit('`solve coins --rows`')}", 0
    huge = "self.note('a' * 10**7, heat=dict.fromkeys(range(10**5), 1)); print('b' * 10**7)"
    noting = "coins --rows 1 --thoughts --ui plain --time-limit 60 --strict --bots"
    yield "past a note and prints", lambda: f"{noting} {bot_that(huge + '; return str(1)')}", 0
    over = limit("`settings.json`") + 1
    yield "past `settings.json`", lambda: written("settings.json", "{}", over) and "--ui plain", 0


def capped(command, seconds):
    """Run a command under the caps. Returns its exit status, its stderr and its CPU seconds."""
    import resource

    def cap():
        resource.setrlimit(resource.RLIMIT_DATA, (MEMORY, MEMORY))
        resource.setrlimit(resource.RLIMIT_CPU, (seconds, seconds))

    words = command.split() if isinstance(command, str) else command
    silent = {"stdin": subprocess.DEVNULL, "stdout": subprocess.DEVNULL}
    with subprocess.Popen(
        [*PLAY, *words], stderr=subprocess.PIPE, preexec_fn=cap, **silent
    ) as child:
        said = child.stderr.read().decode(errors="replace")
        _, status, used = os.wait4(child.pid, 0)
    return os.waitstatus_to_exitcode(status), said, used.ru_utime + used.ru_stime


def main(words):
    tried = failed = 0
    for name, command, expected in trials():
        if words and not any(word in name for word in words):
            continue
        with tempfile.TemporaryDirectory() as folder, chdir(folder):
            os.environ["PLAYHALL_HOME"] = folder
            status, said, spent = capped(command(), QUICK if expected == 2 else PATIENT)
        sound = status == expected and "Traceback" not in said
        tried += 1
        if not sound:
            failed += 1
        shown = " ".join(said.split())[-110:] if status else ""
        print(
            f"{'ok' if sound else 'FAILED':6} {spent:5.1f} s  {name}: {status} {shown}", flush=True
        )
    print(f"{tried} trials, {failed} failed")
    return bool(failed)


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
