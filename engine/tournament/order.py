"""Orders a tournament's games so that users' bots seldom need a fresh process.

No process meets a deal twice. So if a deal's games fill N seats with users' bots, they need N
processes. When a worker can keep that many, games are played deal by deal. When it cannot, one
seating plays a long block of deals, and then the next seating does.
"""

from collections.abc import Iterator

from playhall.engine.players.remote.process_pool import MAX_IDLE
from playhall.engine.tournament.schedule import MAX_GAMES, Schedule, ScheduledTable
from playhall.engine.tournament.tally import Tally

_GAMES_IN_A_BLOCK = 200_000
"""The tally holds a block's results in memory until its deals are whole."""


def unplayed_in_order(tally: Tally, first_deals: int = MAX_GAMES) -> Iterator[range]:
    """The games that `tally` lacks among each table's `first_deals`, in the order to play them."""
    schedule = tally.schedule
    for table_index, table in enumerate(schedule.tables):
        size = table.games_a_deal
        games = schedule.games_at(table_index)[: first_deals * size]
        if _processes_a_deal(schedule, table) <= MAX_IDLE:
            yield from tally.unplayed(games)
            continue
        block_size = max(1, _GAMES_IN_A_BLOCK // size) * size
        for start in range(0, len(games), block_size):
            block = games[start : start + block_size]
            for game_in_deal in range(size):
                yield from tally.unplayed(block[game_in_deal::size])


def _processes_a_deal(schedule: Schedule, table: ScheduledTable) -> int:
    return sum(
        table.games_of(line_up)
        for line_up in table.line_ups
        for member in line_up.members
        if schedule.members[member].digest
    )
