"""Compares every pair of bots in a run, so that all of the run's claims hold together."""

import math
from collections.abc import Iterator, Sequence
from itertools import combinations
from statistics import NormalDist
from typing import TypeAlias

from playhall.engine.tournament.intervals import Bar, Judgement
from playhall.engine.tournament.schedule import Schedule, ScheduledTable
from playhall.engine.tournament.table_sums import MeasureSums
from playhall.engine.tournament.tally import Tally

TIE_DEALS = 100
"""Two bots that tie on this many deals, and part on none, are taken to play alike."""
_ORDINARY_LUCK = 0.2
"""Bots look equal if equal ones would be as far apart in about this share of runs, or more."""

NameAndRole: TypeAlias = tuple[str, str]
"""Tells that rows at different tables are the same bot's."""


class Order:
    """What one measure shows of the order of some bots, at one table or over several.

    `rows` gives each bot's row at each of the `tables`. Only bots of one role are compared.
    """

    def __init__(
        self,
        roles: Sequence[str],
        rows: Sequence[Sequence[int]],
        tables: Sequence[MeasureSums],
        lower_is_better: bool,
        bar: Bar,
    ) -> None:
        sign = 1 if lower_is_better else -1
        totals = [
            math.fsum(sums.mean(row) or 0 for sums, row in zip(tables, own, strict=True))
            for own in rows
        ]
        best_first = sorted(range(len(roles)), key=lambda bot: sign * totals[bot])
        self.by_role = [
            [bot for bot in best_first if roles[bot] == role] for role in dict.fromkeys(roles)
        ]
        """For each role, its bots' indexes, best first."""
        self.leads: dict[tuple[int, int], Judgement] = {}
        """For each pair of bots, with the better first."""
        self._best = [1] * len(roles)
        self._worst = [roles.count(role) for role in roles]
        for bots in self.by_role:
            for one, other in combinations(bots, 2):
                pairs = zip(tables, rows[one], rows[other], strict=True)
                lead = bar.judge([sums.leads(row, others) for sums, row, others in pairs])
                self.leads[one, other] = lead
                if lead.is_claim:
                    self._worst[one] -= 1
                    self._best[other] += 1

    def rank(self, bot: int) -> tuple[int, int]:
        """The best and the worst rank that a bot may truly have in its role."""
        return self._best[bot], self._worst[bot]

    def ties(self) -> list[list[int]]:
        """The groups of bots that tied on every deal."""
        groups: dict[int, list[int]] = {}
        grouped = set()
        for (one, other), lead in self.leads.items():
            if lead.is_tie and one not in grouped:
                groups.setdefault(one, [one]).append(other)
                grouped.add(other)
        return list(groups.values())

    def in_doubt(self, for_first_place: bool = False) -> Iterator[Judgement]:
        """The leads that are neither established nor ties."""
        leaders = {bots[0] for bots in self.by_role}
        for (one, _), lead in self.leads.items():
            if not (lead.is_claim or lead.is_tie) and (one in leaders or not for_first_place):
                yield lead


class Comparisons:
    """The orders that a run shows: at each table and overall, by scores and by wins.

    Wins get an order of their own only where they do not follow from the scores.
    """

    def __init__(self, tally: Tally) -> None:
        schedule = tally.schedule
        lower = tally.lower_is_better
        wins = [
            None if sums.wins_follow_scores or is_self_play(table) else sums.wins
            for table, sums in zip(schedule.tables, tally.tables, strict=True)
        ]
        all_wins = [sums.wins for sums in tally.tables if sums.wins]
        has_overall_wins = any(wins) and len(all_wins) == len(wins)
        rows_of = _rows_at_every_table(schedule)
        self.overall_bots = rows_of
        """The bots of the overall orders, each with its row at every table."""
        overall_roles = [role for _, role in rows_of]
        overall_rows = list(rows_of.values())
        roles = [[row.role for row in table.rows] for table in schedule.tables]

        count = _pairs(overall_roles) * (2 if has_overall_wins else 1)
        count += sum(_pairs(own) * (2 if won else 1) for own, won in zip(roles, wins, strict=True))
        self.bar = bar = Bar(count, any_time=schedule.until_decided)

        self.by_score: list[Order] = []
        self.by_wins: list[Order | None] = []
        for own, sums, won in zip(roles, tally.tables, wins, strict=True):
            rows = [[row] for row in range(len(own))]
            self.by_score.append(Order(own, rows, [sums.scores], lower, bar))
            self.by_wins.append(Order(own, rows, [won], False, bar) if won else None)
        if not all(sums.deals for sums in tally.tables):
            self.overall_bots, overall_roles, overall_rows = {}, [], []
        all_scores = [sums.scores for sums in tally.tables]
        self.overall = Order(overall_roles, overall_rows, all_scores, lower, bar)
        self.overall_by_wins = (
            Order(overall_roles, overall_rows, all_wins, False, bar) if has_overall_wins else None
        )
        games = [
            sums.deals * table.counted_games
            for table, sums in zip(schedule.tables, tally.tables, strict=True)
        ]
        self._with_games = [*zip(self.by_score, games, strict=True), (self.overall, max(games))]
        """Each order by scores, with the games behind it as `--games` counts them."""

    @property
    def decided(self) -> bool:
        """Whether nothing is left to settle about the order by scores."""
        return all(
            lead.is_claim or (lead.is_tie and lead.deals >= TIE_DEALS)
            for order, _ in self._with_games
            for lead in order.leads.values()
        )

    def games_to_settle(self, first_place: bool = False) -> float | None:
        """The `--games` that should establish each lead in doubt, if they are as they seem.

        It is None if no lead is in doubt, and infinite if two bots in doubt have the same mean.
        """
        return max(
            (
                games * self.bar.deals_to_establish(lead) / lead.deals
                for order, games in self._with_games
                for lead in order.in_doubt(first_place)
                if lead.deals
            ),
            default=None,
        )

    @property
    def look_equal(self) -> bool:
        """Whether the leads in doubt are all as small as luck commonly makes them."""
        leads = [lead for order, _ in self._with_games for lead in order.in_doubt()]
        if not leads or any(lead.verdict == "too few deals" for lead in leads):
            return False
        common = -NormalDist().inv_cdf(_ORDINARY_LUCK / 2 / len(leads))
        return all(lead.strength < common for lead in leads)


def has_rivals(schedule: Schedule) -> bool:
    """Whether any table has two bots to compare."""
    return any(_pairs([row.role for row in table.rows]) for table in schedule.tables)


def is_self_play(table: ScheduledTable) -> bool:
    """Whether each of the table's bots plays only beside copies of itself."""
    return len(table.roles) > 1 and all(len(set(each.rows)) == 1 for each in table.line_ups)


def _pairs(roles: Sequence[str]) -> int:
    """How many pairs of bots share a role."""
    return sum(math.comb(roles.count(role), 2) for role in set(roles))


def _rows_at_every_table(schedule: Schedule) -> dict[NameAndRole, list[int]]:
    """For each bot that sits at every one of several tables, its row at each."""
    rows_of: dict[NameAndRole, list[int]] = {}
    for table_index, table in enumerate(schedule.tables):
        for row, name in enumerate(schedule.row_names(table_index)):
            rows_of.setdefault((name, table.rows[row].role), []).append(row)
    return {bot: rows for bot, rows in rows_of.items() if len(rows) == len(schedule.tables) > 1}
