"""Writes the page that tells students what an assignment asks. It is made from the assignment."""

import os
import re
from hashlib import blake2b
from itertools import groupby
from pathlib import Path

from markupsafe import Markup

from playhall.engine.contract.registry import load_game
from playhall.engine.course.assignment import Assignment
from playhall.engine.course.rung_verdicts import goal_of
from playhall.engine.players.starters import build_and_entry
from playhall.engine.support.files import read_bytes
from playhall.engine.support.launcher import public_command
from playhall.engine.support.quoting import quote_command
from playhall.engine.table.trial_tables import load_trials
from playhall.viz.course.handout_tables import TableWords
from playhall.viz.course.page import render_page, write_page
from playhall.viz.model.presenter import load_presentation
from playhall.viz.web.sprites import definition, face_svg, symbols_of_face

FILE_NAME = "handout.html"
STARTER_FOLDER = "starter"
LANGUAGES = {"mine.py": "Python", "mine.js": "JavaScript", "mine.java": "Java", "mine.c": "C"}
"""By the name of the starter."""
_MAX_BYTES = 100_000_000
_SEAL = re.compile(rb"<!-- Playhall made this page: (\w+) -->\n\Z")


def write_handout(assignment: Assignment) -> bool:
    """Write it beside the assignment, and return True, unless a person's own is there."""
    path = assignment.path.with_name(FILE_NAME)
    if os.path.lexists(path) and not _is_as_made(read_bytes(path, _MAX_BYTES)):
        return False
    html = handout_of(assignment).encode(errors="replace")
    write_page(path, html + b"<!-- Playhall made this page: %s -->\n" % _digest(html))
    return True


def _is_as_made(html: bytes) -> bool:
    html = html.replace(b"\r\n", b"\n")  # Git on Windows changes line ends
    seal = _SEAL.search(html)
    return bool(seal and seal[1] == _digest(html[: seal.start()]))


def _digest(html: bytes) -> bytes:
    return blake2b(html, digest_size=8).hexdigest().encode()


def home_of(assignment: Assignment) -> Path:
    """The assignment's folder, under the name by which students know it."""
    return Path(os.path.abspath(assignment.path.parent))  # noqa: PTH100  (a link keeps its name)


def handout_of(assignment: Assignment) -> str:
    """The page. Its commands are for the folder that holds the assignment's."""
    game = load_game(assignment.game)
    home = home_of(assignment)
    starters = [name for name in LANGUAGES if (home / STARTER_FOLDER / name).is_file()]
    folder = f"./{home.name}"
    starter = f"{folder}/{STARTER_FOLDER}/{starters[0] if starters else 'mine.py'}"
    words = TableWords(assignment, home, f"{folder}/{STARTER_FOLDER}/mine.py")
    cast = words.cast()
    symbols = {symbol for each in cast for symbol in symbols_of_face(each.face)}
    paragraphs = load_presentation(game.name).paragraphs
    return render_page(
        "handout",
        styles=["handout.css"],
        assignment=assignment,
        game=game,
        rules=[
            (is_list, [each.removeprefix("- ") for each in run])
            for is_list, run in groupby(paragraphs, lambda each: each.startswith("- "))
        ],
        rungs=[(rung, goal_of(rung, game)) for rung in assignment.rungs],
        tables=words,
        cast=[(each, Markup(face_svg(each.face))) for each in cast],
        face_drawings=Markup("".join(map(definition, sorted(symbols)))),
        folder=home.name,
        starters={f"{STARTER_FOLDER}/{name}": LANGUAGES[name] for name in starters},
        start=public_command(),
        try_command=public_command(game.name, "--human"),
        grade_command=public_command("grade", folder, starter),
        commands={
            LANGUAGES[name]: _commands(assignment, Path(home.name, STARTER_FOLDER, name))
            for name in starters or ["mine.py"]
        },
    )


def _commands(assignment: Assignment, starter: Path) -> list[str]:
    """Those that compile a starter if it needs that, show it in a game, and check it."""
    build, entry = build_and_entry(starter)
    rivals = load_trials(assignment.game).rivals
    if len(rivals) > 1:
        entry = f"{assignment.role}={entry}"
    _, opponents = rivals[assignment.role]
    line_up = f"{entry},{opponents}" if opponents else entry
    return [
        *([quote_command(build)] if build else []),
        public_command(assignment.game, "--bots", line_up, "--thoughts"),
        public_command("check-bot", assignment.game, entry),
    ]
