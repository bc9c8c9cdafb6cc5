"""Splits a run into stages. With --until-decided, it stops after the first that decides the order.

The stages are fixed by the schedule, and each is played whole before it is judged. So where a run
stops does not depend on the number of workers, or on whether it was interrupted.
"""

import math
from collections.abc import Iterator

from playhall.engine.tournament.comparisons import Comparisons
from playhall.engine.tournament.order import unplayed_in_order
from playhall.engine.tournament.schedule import Schedule
from playhall.engine.tournament.tally import Tally

_FIRST_STAGE = 16  # deals
_LONGEST_CYCLE = 100


def stages_left(tally: Tally) -> Iterator[int]:
    """How many deals each table has by the end of each stage, from the one under way."""
    schedule = tally.schedule
    last = max(table.deals for table in schedule.tables)
    if schedule.until_decided:
        cycle = _seat_cycle(schedule)
        deals = math.ceil(_FIRST_STAGE / cycle) * cycle
        begun = tally.deals_begun
        while deals < last:
            if deals >= begun:
                yield deals
            deals *= 2
    yield last


def is_complete(tally: Tally, comparisons: Comparisons | None = None) -> bool:
    """Whether the run is over. Give the tally's `comparisons` if they are at hand."""
    if tally.played == tally.schedule.total:
        return True
    if any(unplayed_in_order(tally, next(stages_left(tally)))):
        return False
    return (comparisons or Comparisons(tally)).decided


def _seat_cycle(schedule: Schedule) -> int:
    """After how many deals every candidate has had each seat equally often, if that is soon."""
    cycled = [table for table in schedule.tables if table.seat_order == "cycled"]
    cycle = math.lcm(*(line_up.rotations for table in cycled for line_up in table.line_ups))
    return cycle if cycle <= _LONGEST_CYCLE else 1
