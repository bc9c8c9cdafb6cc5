"""Works out the costly parts of the feedback on one submission, and keeps them between runs."""

import contextlib
from collections.abc import Iterator
from hashlib import blake2b
from importlib.metadata import version
from pathlib import Path

import msgspec
from msgspec import Struct

from playhall.engine.course.assignment import Measure
from playhall.engine.players.entries import Entry
from playhall.engine.players.sandbox.caps import Sandbox
from playhall.engine.support.text import clean
from playhall.viz.course.feedback_faults import Faults, explain_faults
from playhall.viz.course.feedback_games import GameSeat, MarkedGames, MarkedTable
from playhall.viz.course.feedback_paths import PathHider
from playhall.viz.course.feedback_replay import MOST_MOMENTS, Replay, make_replay
from playhall.viz.course.feedback_rerun import Rerunner
from playhall.viz.course.habits import Habits, find_habits
from playhall.viz.course.page import write_page
from playhall.viz.course.worst_games import BadGame, worst_games

MOST_REPLAYS = 3
"""Each shows some of a marked deal, and takes room on the disk."""


class Subject(Struct, frozen=True):
    """All that the findings depend on."""

    digest: str
    tables: tuple[MarkedTable, ...]
    focus: MarkedTable
    """The one that the habits and the worst games come from."""
    rival: MarkedTable | None
    measure: Measure


class Findings(Struct):
    """A part that could not be made is None, or empty."""

    faults: Faults | None = None
    habits: Habits | None = None
    worst: list[BadGame] = []
    replays: list[Replay] = []
    failures: list[str] = []
    """For the teacher, why."""

    def replay_of(self, where: GameSeat, step: int | None = None) -> Replay | None:
        """The replay of a game, if there is one and it shows the step."""
        for replay in self.replays:
            if replay.where == where and (step is None or replay.start <= step <= replay.end):
                return replay
        return None


class Inquiry(Struct, frozen=True):
    """The work on one submission, as it is sent to a worker."""

    subject: Subject
    entry: Entry
    sandbox: Sandbox | None
    course_folder: Path
    assignment_folder: Path
    replay_folders: tuple[Path, ...]
    """One for each student who handed in these files."""

    def stored(self) -> Findings | None:
        """What an earlier run found, if its replays are still in place."""
        try:
            found = msgspec.json.decode(self._cache_file.read_bytes(), type=Findings)
        except (OSError, msgspec.DecodeError, UnicodeError):
            return None
        files = (folder / each.file for folder in self.replay_folders for each in found.replays)
        return found if all(map(Path.is_file, files)) else None

    def find(self) -> Findings:
        """Also writes the replays. A part that fails is left out, and is tried again next time."""
        found = Findings()
        with _noting_failure(found, "games"):
            tables = {
                table.folder: MarkedGames(self.course_folder, table)
                for table in self.subject.tables
            }
            with _noting_failure(found, "faults"):
                found.faults = explain_faults(tables.values(), self._submission, self._rerunner())
            focus = tables[self.subject.focus.folder]
            with _noting_failure(found, "habits"):
                found.habits = find_habits(focus)
            with _noting_failure(found, "replays"):
                rival = self.subject.rival
                theirs = MarkedGames(self.course_folder, rival) if rival else None
                found.worst = worst_games(focus, theirs, self.subject.measure, MOST_REPLAYS)
                self._add_replays(found, tables)
        if not found.failures:
            write_page(self._cache_file, msgspec.json.encode(found))
        return found

    def _add_replays(self, found: Findings, tables: dict[str, MarkedGames]) -> None:
        """The worst game, the commonest fault and the costliest habit, and then more bad games."""
        openings: dict[GameSeat, int] = {}
        for fault in found.faults.shown[:1] if found.faults else []:
            openings[fault.where] = fault.step
        for habit in found.habits.shown[:1] if found.habits else []:
            openings.setdefault(habit.where, habit.step)
        worst = [game.where for game in found.worst]
        chosen = list(dict.fromkeys([*worst[:1], *openings, *worst]))[:MOST_REPLAYS]
        rerunner = self._rerunner()
        for where in chosen:
            if sum(replay.moments for replay in found.replays) >= 2 * MOST_MOMENTS:
                return
            replay, html = make_replay(tables[where.folder], where, openings.get(where), rerunner)
            for folder in self.replay_folders:
                write_page(folder / replay.file, html)
            found.replays.append(replay)

    def _rerunner(self) -> Rerunner:
        own = [self._submission]
        if self.entry.program:
            own.append(Path(self.entry.program.folder))
        hider = PathHider(own, [self.course_folder, self.assignment_folder])
        return Rerunner(self.entry, self.sandbox, hider)

    @property
    def _submission(self) -> Path:
        return self.course_folder / "submissions" / self.subject.digest

    @property
    def _cache_file(self) -> Path:
        key = blake2b(msgspec.json.encode([version("playhall"), self.subject]), digest_size=16)
        return self.course_folder / "cache" / "feedback" / f"{key.hexdigest()}.json"


@contextlib.contextmanager
def _noting_failure(found: Findings, part: str) -> Iterator[None]:
    try:
        yield
    except Exception as error:  # a game's presenter or coach may be a plugin's, and fail anyhow
        found.failures.append(f"its {part} ({clean(str(error) or type(error).__name__, 300)})")
