"""Works out the standings from a tally: means, their intervals, ranks and differences.

These structs are what `play tournament --json` prints. A field named `ci95` is half the width of
a 95% confidence interval, or None if there is none. A row's interval is for that row alone.
Ranks and differences hold for the whole run at once.
"""

import math
from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import Any, TypeAlias

from msgspec import Struct

from playhall.engine.support.text import clean
from playhall.engine.tournament.comparisons import Comparisons, NameAndRole, Order, is_self_play
from playhall.engine.tournament.intervals import MIN_DEALS, Verdict, deviation, half_width
from playhall.engine.tournament.schedule import FIELD
from playhall.engine.tournament.stages import is_complete
from playhall.engine.tournament.table_sums import TableSums
from playhall.engine.tournament.tally import Tally

Rank: TypeAlias = tuple[int, int]
"""The best and the worst rank that a bot may truly have among those of its role, from 1."""


class Standing(Struct, frozen=True):
    """One bot's results at one table. `best_game` and `worst_game` are games' numbers."""

    bot: str
    role: str
    games: int
    mean: float | None
    sd: float | None
    ci95: float | None
    faults: int
    ms_per_move: float | None
    best_game: int | None
    worst_game: int | None
    name: str = ""
    """What `bot` is shown as."""
    rank: Rank | None = None
    wins: float | None = None
    """The share of its seats that won, alone or with others. None if winners were not saved."""
    win_rank: Rank | None = None
    """Its rank by wins. None where games are won by their best scorers."""
    faulty_games: int = 0
    """The games in which a fallback move was played for it."""


class Difference(Struct, frozen=True):
    """By how much `bot` did better than `other` on the same deals. It is never negative."""

    bot: str
    other: str
    mean: float
    ci95: float | None
    verdict: Verdict
    name: str = ""
    other_name: str = ""
    fallback: bool = False
    """Whether it rests on games in which fallback moves were played, for anyone."""


class CrossTable(Struct, frozen=True):
    """A round robin's results. `[a][b]` is row a's against row b, or None if they did not meet."""

    mean: list[list[float | None]]
    wins: list[list[float | None]] | None


class TableStandings(Struct, frozen=True):
    label: str
    options: dict[str, Any]
    games: int
    """The games of the complete deals, counted as `--games` counts them."""
    deals: int
    planned_deals: int
    rows: list[Standing]
    """The bots in the order in which they were entered, not by rank."""
    differences: list[Difference]
    """Each bot against the leader of its role, and against the bot above it."""
    win_differences: list[Difference] = []
    """The same for shares of wins, if the rows have a `win_rank`."""
    ties: list[list[str]] = []
    """The names in each group of bots that tied on every deal."""
    cross_table: CrossTable | None = None
    self_play: bool = False
    """Whether each bot played only beside copies of itself."""
    opponents_faulty_games: int = 0
    """The games in which a fallback move was played for a bot that has no row."""


class Overall(Struct, frozen=True):
    """The mean of a bot's means at the tables where it sat."""

    bot: str
    role: str
    tables: int
    mean: float
    ci95: float | None
    faults: int
    name: str = ""
    rank: Rank | None = None
    """Among the bots that sat at every table. The others have None."""
    wins: float | None = None
    win_rank: Rank | None = None


class BotFaults(Struct, frozen=True):
    """How many faults of each kind a bot had, and its first one."""

    bot: str
    kinds: dict[str, int]
    first_game: int
    first_step: int
    first_message: str
    name: str = ""


class Standings(Struct, frozen=True):
    """The results of a whole tournament, or of as much as has been played."""

    game: str
    title: str
    seed: int
    lower_is_better: bool
    complete: bool
    played: int
    planned: int
    tables: list[TableStandings]
    overall: list[Overall]
    """Each bot's results over all tables. It is empty if there is only one table."""
    overall_differences: list[Difference]
    """The differences between the bots that sat at every table."""
    faults: list[BotFaults]
    overall_win_differences: list[Difference] = []
    until_decided: bool = False
    decided: bool = False
    """Whether each pair of bots has an established order by scores, or tied on many deals."""
    games_to_settle: int | None = None
    """The `--games` that should settle the order, if the gaps are as they seem.

    None if no gap is in doubt, or if one that is in doubt is exactly zero.
    """
    games_to_settle_first: int | None = None
    """The same for first place alone."""
    look_equal: bool = False
    """Whether the gaps in doubt are as small as luck commonly makes them between equal bots."""


def standings_of(tally: Tally) -> Standings:
    schedule = tally.schedule
    comparisons = Comparisons(tally)
    tables = [_table_standings(tally, comparisons, index) for index in range(len(tally.tables))]
    overall = _overall(tally, comparisons, tables) if len(tables) > 1 else {}
    compared = [overall[bot] for bot in comparisons.overall_bots]
    faulted = [
        any(sums.rows[row].saw_fallback for sums, row in zip(tally.tables, rows, strict=True))
        for rows in comparisons.overall_bots.values()
    ]
    faults = [
        BotFaults(
            bot=clean(schedule.members[member].name),
            kinds=dict(sorted(sums.kinds.items())),
            first_game=sums.game,
            first_step=sums.first.step,
            first_message=sums.first.message,
            name=clean(schedule.member_names[member]),
        )
        for member, sums in sorted(tally.faults.items())
    ]
    return Standings(
        game=schedule.game,
        title=clean(schedule.title),
        seed=schedule.seed,
        lower_is_better=tally.lower_is_better,
        complete=is_complete(tally, comparisons),
        played=tally.played,
        planned=schedule.total,
        tables=tables,
        overall=list(overall.values()),
        overall_differences=_differences(comparisons.overall, compared, faulted),
        faults=faults,
        overall_win_differences=_differences(comparisons.overall_by_wins, compared, faulted),
        until_decided=schedule.until_decided,
        decided=comparisons.decided,
        games_to_settle=_rounded_up(comparisons.games_to_settle()),
        games_to_settle_first=_rounded_up(comparisons.games_to_settle(first_place=True)),
        look_equal=comparisons.look_equal,
    )


def ranking(rows: Sequence[Standing | Overall], lower_is_better: bool) -> list[list[int]]:
    """For each role, the indexes of its rows in `rows`, best first."""
    sign = 1 if lower_is_better else -1
    order = sorted(range(len(rows)), key=lambda index: sign * (rows[index].mean or 0))
    roles = dict.fromkeys(row.role for row in rows)
    return [[index for index in order if rows[index].role == role] for role in roles]


def _rounded_up(games: float | None) -> int | None:
    """To two significant figures, since it is an estimate."""
    if games is None or math.isinf(games):
        return None
    step: int = 10 ** max(0, len(str(math.ceil(games))) - 2)
    return math.ceil(games / step) * step


def _table_standings(tally: Tally, comparisons: Comparisons, index: int) -> TableStandings:
    table = tally.schedule.tables[index]
    sums = tally.tables[index]
    by_score = comparisons.by_score[index]
    by_wins = comparisons.by_wins[index]
    rows = list(_rows(tally, comparisons, index))
    faulted = [own.saw_fallback for own in sums.rows]
    return TableStandings(
        label=clean(table.label),
        options=table.options,
        games=sums.deals * table.counted_games,
        deals=sums.deals,
        planned_deals=table.deals,
        rows=rows,
        differences=_differences(by_score, rows, faulted) if sums.deals else [],
        win_differences=_differences(by_wins, rows, faulted),
        ties=[[rows[row].name for row in group] for group in by_score.ties()],
        cross_table=_cross_table(sums),
        self_play=is_self_play(table),
        opponents_faulty_games=sums.faulty_games[FIELD],
    )


def _rows(tally: Tally, comparisons: Comparisons, index: int) -> Iterator[Standing]:
    table = tally.schedule.tables[index]
    sums = tally.tables[index]
    scores = sums.scores
    by_wins = comparisons.by_wins[index]
    for row, name in enumerate(tally.schedule.row_names(index)):
        own = sums.rows[row]
        total = scores.totals[row]
        highest_game = -own.highest[1] if own.highest else None
        lowest_game = own.lowest[1] if own.lowest else None
        yield Standing(
            bot=clean(table.rows[row].bot),
            role=clean(table.rows[row].role),
            games=sums.deals * sums.games[row],
            mean=scores.mean(row),
            sd=deviation(sums.deals * sums.seats[row], total, scores.squares[row]),
            ci95=half_width(sums.deals, total, scores.products[row][row], sums.seats[row]),
            faults=own.faults,
            ms_per_move=own.microseconds / own.moves / 1000 if own.moves else None,
            best_game=lowest_game if tally.lower_is_better else highest_game,
            worst_game=highest_game if tally.lower_is_better else lowest_game,
            name=clean(name),
            rank=comparisons.by_score[index].rank(row),
            wins=sums.wins.mean(row) if sums.wins else None,
            win_rank=by_wins.rank(row) if by_wins else None,
            faulty_games=sums.faulty_games[row],
        )


def _differences(
    order: Order | None, rows: Sequence[Standing | Overall], faulted: Sequence[bool]
) -> list[Difference]:
    """Each bot against the leader of its role, and then against the bot above it."""
    if order is None:
        return []
    differences = []
    for leader, *rest in order.by_role:
        for one, other in [*((leader, other) for other in rest), *pairwise(rest)]:
            lead = order.leads[one, other]
            differences.append(
                Difference(
                    bot=rows[one].bot,
                    other=rows[other].bot,
                    mean=abs(lead.mean),
                    ci95=lead.ci95,
                    verdict=lead.verdict,
                    name=rows[one].name,
                    other_name=rows[other].name,
                    fallback=faulted[one] or faulted[other],
                )
            )
    return differences


def _cross_table(sums: TableSums) -> CrossTable | None:
    if not sums.pairs:
        return None
    rows = range(len(sums.rows))
    grid = [[sums.pairs.get((one, other)) for other in rows] for one in rows]
    mean = [[pair.score / pair.seats if pair else None for pair in line] for line in grid]
    wins = [[pair.wins / pair.seats if pair else None for pair in line] for line in grid]
    return CrossTable(mean, wins if sums.wins else None)


def _overall(
    tally: Tally, comparisons: Comparisons, tables: Sequence[TableStandings]
) -> dict[NameAndRole, Overall]:
    # For each bot: its standing at each table, with that table's number of deals.
    results_of: dict[NameAndRole, list[tuple[Standing, int]]] = {}
    for index, table in enumerate(tables):
        if table.deals:
            names = tally.schedule.row_names(index)
            roles = [row.role for row in tally.schedule.tables[index].rows]
            for name, role, row in zip(names, roles, table.rows, strict=True):
                results_of.setdefault((name, role), []).append((row, table.deals))
    place_of = {bot: place for place, bot in enumerate(comparisons.overall_bots)}
    by_wins = comparisons.overall_by_wins
    overall = {}
    for bot, results in results_of.items():
        rows = [row for row, _ in results]
        place = place_of.get(bot)
        # Each table has its own deals, so their errors are independent.
        ci95 = math.hypot(*(row.ci95 or 0 for row in rows)) / len(rows)
        has_interval = ci95 > 0 and all(deals >= MIN_DEALS for _, deals in results)
        wins = [row.wins for row in rows if row.wins is not None]
        overall[bot] = Overall(
            bot=rows[0].bot,
            role=rows[0].role,
            tables=len(rows),
            mean=math.fsum(row.mean or 0 for row in rows) / len(rows),
            ci95=ci95 if has_interval else None,
            faults=sum(row.faults for row in rows),
            name=rows[0].name,
            rank=None if place is None else comparisons.overall.rank(place),
            wins=math.fsum(wins) / len(rows) if len(wins) == len(rows) else None,
            win_rank=by_wins.rank(place) if by_wins and place is not None else None,
        )
    return overall
