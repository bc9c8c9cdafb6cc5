"""Plays a lesson's tournaments. They run in the background while its first slides are shown."""

from collections.abc import Iterator, Mapping
from typing import Any

from playhall.engine.support.errors import BadInput
from playhall.engine.support.toml_files import Document, by_name
from playhall.engine.tournament.job import RunSpec
from playhall.engine.tournament.line_ups import make_schedule
from playhall.engine.tournament.local_pool import LocalPool, cores
from playhall.engine.tournament.plan import read_plan
from playhall.engine.tournament.runner import play_all
from playhall.engine.tournament.standings import standings_of
from playhall.engine.tournament.tally import Tally
from playhall.engine.tournament.worker import Worker
from playhall.viz.lesson.games import SEED
from playhall.viz.lesson.script import Script
from playhall.viz.lesson.tournament_facts import SeatTally, tournament_facts

MAX_GAMES = 100_000


class LessonTournament:
    """The tournament that a scene's `tournament` key describes, and the facts of its result."""

    def __init__(self, script: Script, keys: Mapping[str, Any], labels: list[str]) -> None:
        keys = {"game": script.game, "seed": SEED.default, **by_name(keys)}
        plan = read_plan(Document(keys, "tournament", script.folder))
        assert plan.seed is not None
        self._spec = RunSpec(*make_schedule(plan, plan.seed))
        if self._spec.schedule.total > MAX_GAMES:
            raise BadInput(f"a lesson's tournament may have {MAX_GAMES:,} games. Lower games.")
        if any(entry.program for entry in self._spec.entries):
            with Worker(self._spec) as worker:
                worker.warm_up()
        self._labels = labels
        self._tally = Tally(self._spec.schedule)
        self._seat_tally = SeatTally(self._spec.schedule)
        self.facts = self._current_facts()
        """Made up until `done`. Slides keep this very dict, so `play` updates it in place."""
        self.done = False

    def _current_facts(self) -> dict[str, Any]:
        by_bot = tournament_facts(standings_of(self._tally), self._labels)
        return {**by_bot, "by_seat": self._seat_tally.by_seat()}

    @property
    def progress(self) -> str:
        return f"Playing the games: {self._tally.played:,} of {self._spec.schedule.total:,}…"

    def play(self) -> Iterator[None]:
        """Play the games in other processes, so that the screen stays smooth. It yields often."""
        with LocalPool(self._spec, cores()) as pool:
            for games in play_all(pool, self._tally.unplayed()):
                for played in games:
                    self._tally.add(played)
                    self._seat_tally.add(played)
                yield
        self.facts.update(self._current_facts())
        self.done = True
