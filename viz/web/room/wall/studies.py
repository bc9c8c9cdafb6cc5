"""A room's studies: of each same deal, and of the par of whoever had a table to themselves."""

import threading
from collections.abc import Callable

from playhall.engine.room.layout import sandbox_of
from playhall.engine.room.room import Room
from playhall.engine.room.room_table import RoomTable
from playhall.engine.room.sitting import Sitting
from playhall.viz.web.room.wall.findings import Findings, Request
from playhall.viz.web.room.wall.study import Study

MOST_AT_ONCE = 2
"""Each is a process. The rest wait."""


class Studies:
    def __init__(self, room: Room, on_news: Callable[[], object]) -> None:
        """`on_news` is called on another thread."""
        self._room = room
        self._on_news = on_news
        self._places = threading.Semaphore(MOST_AT_ONCE)
        self._studies: dict[Sitting, Study] = {}

    def findings(self, sitting: Sitting) -> Findings:
        """What is known so far of a sitting that is over. The first call starts the work."""
        if sitting not in self._studies:
            tables = [table for table in sitting.tables if has_par(table)]
            if not tables:
                return Findings(done=True)
            replays = {table.number: table.path for table in tables}
            seats = {table.number: min(table.people) for table in tables}
            settings = self._room.settings
            sandbox = sandbox_of(settings, self._room.folder)
            request = Request(replays, seats, sitting.choice, settings.time_limit, sandbox)
            self._studies[sitting] = Study(request, self._on_news, self._places)
        return self._studies[sitting].findings

    def so_far(self, sitting: Sitting | None) -> Findings:
        """Starts nothing."""
        return self._studies[sitting].findings if sitting in self._studies else Findings()

    def drop_pars(self) -> None:
        """The result cards have gone, and only a same deal's findings are of use without them."""
        for sitting in [each for each in self._studies if not each.choice.same_deal]:
            self._studies.pop(sitting).stop()

    def close(self) -> None:
        for study in self._studies.values():
            study.stop()


def has_par(table: RoomTable) -> bool:
    """As at one keyboard, only a person who played alone has one."""
    return table.over and len(table.people) == 1
