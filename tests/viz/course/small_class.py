"""A made-up class, marked on real games, for the tests of the feedback and the teacher's page."""

import gzip
import re
from base64 import b64decode
from hashlib import sha256
from html import unescape

from msgspec import structs

from playhall.engine.contract.registry import load_game
from playhall.engine.course.assignment_file import read_assignment
from playhall.engine.course.blocks import Venue
from playhall.engine.course.graded import Graded
from playhall.engine.course.league import play_league
from playhall.engine.course.records import Mark, Round, Submission
from playhall.engine.course.rung_verdicts import not_played
from playhall.engine.course.rungs import climb
from playhall.engine.players.entries import Entry
from playhall.engine.players.remote.program import PYTHON, Program

SEED = 7_310_582_946_113_377
HOSTILE = '</pre></script><img src=x onerror=alert(1)> &amp; "{{7*7}}"'
ASSIGNMENT = """
title = "A made-up assignment"
game = "fruit"
seed = 1
time-limit = 30
fault-cost = 20
players = 4
bots = "3xdumb"
games = 20
most-games = 20

[[rungs]]
title = "Play by the rules"
points = 20
idea = "Give a legal move."
no-faults = true

[[rungs]]
title = "Out of reach"
points = 80
idea = "Hold out for `<more>`."
mean = 5000
"""


def bot(body):
    lines = "".join(f"        {line}\n" for line in body.strip().split("\n"))
    top = "import os, time\nfrom playhall.engine import Bot\nclass Mine(Bot):\n"
    return f"{top}    def act(self, view):\n{lines}"


class SmallClass:
    def __init__(self, path, assignment=ASSIGNMENT, sandbox=None, jobs=1):
        (path / "assignment.toml").write_text(assignment, "utf-8")
        self.assignment = read_assignment(path)
        self.folder = path / "out"
        self.told = []
        self.venue = Venue(self.folder, SEED, sandbox, jobs, tell=self.told.append)
        self.rounds = []
        self._aliases = {}

    def grade(self, bots, **changes):
        """The next round. `bots` has each student's (file name, code), or None for no bot.

        `changes` has, by the student's first name, fields of their mark.
        """
        digests = {
            name: sha256(repr(files).encode()).hexdigest()[:16] for name, files in bots.items()
        }
        entries = {
            digests[name]: self.keep(digests[name], *files) for name, files in bots.items() if files
        }
        climbs = climb(self.venue, self.assignment, entries)
        marks = []
        for name, files in bots.items():
            mark = self._mark(name, digests[name], files, climbs.get(digests[name]))
            marks.append(structs.replace(mark, **changes.get(name.split()[0], {})))
        league = None
        if self.assignment.league:
            entrants = {
                m.alias: entries[m.submission.digest]
                for m in marks
                if m.status == "ok" and not m.gave_up
            }
            left_out = {m.alias: "It did not play." for m in marks if m.alias not in entrants}
            league = play_league(self.venue, self.assignment, entrants, left_out)
        sandbox = self.venue.sandbox
        number = len(self.rounds) + 1
        self.rounds.append(
            Round(number, "2027-01-31", sandbox and "bubblewrap", False, tuple(marks), league)
        )
        return Graded(self.assignment, self.folder, tuple(self.rounds), entries, sandbox)

    def keep(self, digest, file, code):
        folder = self.folder / "submissions" / digest
        folder.mkdir(parents=True, exist_ok=True)
        (folder / file).write_text(code, "utf-8")
        program = Program(PYTHON, (str(folder / file),), str(folder), owns_folder=True)
        return Entry(
            "your-bot", None, program=structs.replace(program, frozen=program.read_files())
        )

    def _mark(self, name, digest, files, climbed):
        number = self._aliases.setdefault(name, len(self._aliases) + 1)
        submission = Submission(name, name, digest, {"canvas": f"90210{number:03}"})
        game = load_game(self.assignment.game)
        rungs = (
            climbed.rungs
            if climbed
            else tuple(not_played(rung, game) for rung in self.assignment.rungs)
        )
        return Mark(
            student=name,
            alias=f"Quiet Otter {number}",
            points=sum(rung.points for rung in rungs),
            out_of=self.assignment.out_of,
            status="ok" if files else "no-bot",
            reason="" if files else "It holds no code. Hand in a .py file.",
            faults=climbed.faults if climbed else 0,
            submission=submission,
            handed_in=len(self.rounds) + 1,
            rungs=rungs,
            language="Python" if files else "",
            main_file=files[0] if files else "",
            gave_up=bool(climbed and climbed.gave_up),
        )


def words_in(path):
    """What a page says, without its markup."""
    body = path.read_text("utf-8").partition("<body>")[2].partition("<script")[0]
    return " ".join(unescape(re.sub(r"<[^>]*>", "", body)).split())


def all_that_is_in(folder):
    """Every file's name and contents, with each replay's pictures unpacked."""
    parts = []
    for path in sorted(folder.rglob("*")):
        parts.append(path.relative_to(folder).as_posix())
        if path.is_file():
            text = path.read_text("utf-8")
            films = re.findall(r'<script id="film"[^>]*>([^<]*)', text)
            parts += [text, *(gzip.decompress(b64decode(film)).decode() for film in films)]
    return unescape("\n".join(parts))


def assert_stayed_text(tab):
    assert HOSTILE in tab.locator("body").text_content()
    assert tab.locator("img").count() == 0
