"""The tournaments of a lesson, which are played on the spot while its first scenes are shown."""

from collections.abc import Iterator, Mapping
from typing import Any

from playhall.engine.documents import Document, by_name
from playhall.engine.errors import BadInput
from playhall.engine.tournament.job import Kit, Workshop
from playhall.engine.tournament.plan import read_plan
from playhall.engine.tournament.pool import Pool, cores
from playhall.engine.tournament.runner import play_all
from playhall.engine.tournament.scheduling import make_schedule
from playhall.engine.tournament.standings import standings_of
from playhall.engine.tournament.tally import Tally
from playhall.viz.lesson.facts import tournament_facts
from playhall.viz.lesson.script import Script
from playhall.viz.lesson.seats import SeatTally
from playhall.viz.lesson.takes import SEED

MOST_GAMES = 100_000


class Contest:
    def __init__(self, script: Script, keys: Mapping[str, Any], labels: list[str]) -> None:
        keys = {"game": script.game, "seed": SEED.default, **by_name(keys)}
        plan = read_plan(Document(keys, "tournament", script.folder))
        assert plan.seed is not None
        self._kit = Kit(*make_schedule(plan, plan.seed))
        if self._kit.schedule.total > MOST_GAMES:
            raise BadInput(f"a lesson's tournament may have {MOST_GAMES:,} games. Lower games.")
        if any(entry.program for entry in self._kit.cast):
            with Workshop(self._kit) as workshop:
                workshop.warm_up()
        self._labels, self._tally = labels, Tally(self._kit.schedule)
        self._seats = SeatTally(self._kit.schedule)
        self.facts = self._facts()
        self.done = False

    def _facts(self) -> dict[str, Any]:
        by_bot = tournament_facts(standings_of(self._tally), self._labels)
        return {**by_bot, "by_seat": self._seats.by_seat()}

    @property
    def progress(self) -> str:
        return f"Playing the games: {self._tally.played:,} of {self._kit.schedule.total:,}…"

    def play(self) -> Iterator[None]:
        """In other processes, so that the screen stays smooth. It yields now and then."""
        with Pool(self._kit, cores()) as pool:
            for games in play_all(pool, self._tally.left()):
                for played in games:
                    self._tally.add(played)
                    self._seats.add(played)
                yield
        self.facts.update(self._facts())
        self.done = True
