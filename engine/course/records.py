"""What grading finds, as plain data. A course's folder stores these, and `--json` prints them.

A field named `ci95` is half the width of a 95% interval, or None if there is none.
"""

from typing import Literal

from msgspec import Struct

from playhall.engine.course.assignment import Measure
from playhall.engine.tournament.standings import CrossTable, Rank

Status = Literal["ok", "no-bot", "cannot-start"]
RungVerdict = Literal["reached", "too close", "missed", "not played"]
"""`too close` is still in doubt after the most games, and gets the points."""
WhyChosen = Literal["top pair", "best score", "upset", "usual game"]


class Submission(Struct, frozen=True):
    """What one student handed in."""

    student: str
    """Their name or id in the download. It is fit to name a folder, and no classmate's is alike."""
    key: str
    """Tells that submissions in two downloads are the same person's."""
    digest: str
    """A hash of the files, which also names the folder that they are kept in."""
    ids: dict[str, str] = {}
    """Whichever the download gives of `canvas`, `moodle`, `sid` and `email`."""
    late: bool = False
    problem: str = ""
    """Why nothing of it could be kept, and the cure."""
    remarks: tuple[str, ...] = ()
    """What was left out or renamed. The student is shown these."""
    group: str = ""
    """Is the same for students who handed in together, and otherwise empty."""


class RungResult(Struct, frozen=True):
    title: str
    goal: str
    """In words, such as `Do as well as g1-v0`."""
    idea: str
    points: float
    out_of: float
    verdict: RungVerdict
    summary: str
    """One sentence that gives the verdict and its grounds."""
    measure: Measure = "score"
    games: int = 0
    """How many the verdict rests on."""
    mean: float | None = None
    """The bot's, after what its faults cost."""
    target: float | None = None
    """The mean to reach, or the rival's on the same deals."""
    ci95: float | None = None
    """Of the gap between the two."""
    folder: str = ""
    """The tournament folder that holds the bot's games, from the course's folder."""
    rival_folder: str = ""
    """The same for the games of the bot to beat, if there is one."""


class Mark(Struct, frozen=True):
    """One student's result in one round."""

    student: str
    alias: str
    points: float
    out_of: float
    status: Status
    reason: str
    """Why there are no points, and what to do about it. Otherwise it is empty."""
    faults: int
    """In the rungs' games."""
    submission: Submission
    handed_in: int
    """The last round whose download had the student in it."""
    rungs: tuple[RungResult, ...]
    flags: tuple[str, ...] = ()
    """Sentences for the teacher alone. They may name classmates."""
    language: str = ""
    main_file: str = ""
    """The file that was taken for the bot."""
    gave_up: bool = False
    """Whether it timed out or died so often that some of its games were played without it."""


class LeagueRow(Struct, frozen=True):
    alias: str
    rank: Rank
    """These hold for the whole class at once."""
    mean: float
    ci95: float | None
    wins: float
    games: int
    faults: int


class ChosenGame(Struct, frozen=True):
    """One of a league's games that is worth watching."""

    number: int
    why: WhyChosen
    aliases: tuple[str, ...]
    """Whom it is about. The replay follows the first."""
    scores: tuple[int, ...]
    """Theirs."""


class League(Struct, frozen=True):
    """The class's standings in one round. It names nobody but by alias."""

    rows: list[LeagueRow]
    """Best first."""
    cross_table: CrossTable
    """In the order of `rows`."""
    heats: int
    measure: Measure
    folder: str
    """The tournament folder that holds the games, from the course's folder."""
    left_out: dict[str, str] = {}
    """By alias, why a student has no row."""
    apart: bool = False
    """Whether each bot had tables of its own, so that bots are compared deal by deal."""
    chosen_games: tuple[ChosenGame, ...] = ()


class Round(Struct, frozen=True):
    """The grading of one download."""

    number: int
    date: str
    """The day on which it was first graded, as in 2027-01-31."""
    sandbox: Literal["bubblewrap"] | None
    practice: bool
    """Whether it was played on the published seed."""
    students: tuple[Mark, ...]
    """In the order of their names."""
    league: League | None = None
    assignment: str = ""
    """As in `Assignment.name`."""
