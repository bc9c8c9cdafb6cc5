"""Plays the same games of a plan as `play tournament` does, and gives each mean its interval."""

import hashlib
import math
import os
import statistics
import sys
import time
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from pathlib import Path
from typing import Any

import msgspec
from msgspec import Struct

from playhall.engine import Match
from playhall.engine.contract.registry import load_game
from playhall.engine.support.student import t_95
from playhall.engine.tournament.job import RunSpec
from playhall.engine.tournament.line_ups import make_schedule
from playhall.engine.tournament.plan import KeyReader, find_plan
from playhall.engine.tournament.schedule import FIELD
from playhall.engine.tournament.worker import Worker

DATA = Path(os.environ["PLAYHALL_DATA"]) if os.environ.get("PLAYHALL_DATA") else None
"""The original contests' files."""

Watcher = Callable[[Match], dict[str, int]]
"""Counts what the scores of a finished game do not tell."""


class Figure(Struct, frozen=True):
    mean: float
    ci95: float

    def __format__(self, form: str) -> str:
        return f"{self.mean:{form}} ± {self.ci95:{form.lstrip('+')}}"

    def over(self, scale: float) -> "Figure":
        return Figure(self.mean / scale, self.ci95 / scale)


def figure(values: Sequence[float]) -> Figure:
    error = statistics.stdev(values) / math.sqrt(len(values))
    return Figure(statistics.fmean(values), t_95(len(values) - 1) * error)


def overall(figures: Iterable[Figure]) -> Figure:
    """Tables have their own deals, so their errors are independent."""
    means, intervals = zip(*((one.mean, one.ci95) for one in figures), strict=True)
    return Figure(statistics.fmean(means), math.hypot(*intervals) / len(means))


def share(deals: Sequence[tuple[int, int]]) -> tuple[float, float, float]:
    """A percentage and the ends of Wilson's 95% interval, from each deal's hits and tries.

    The tries of one deal tend to go alike, so they count as fewer: as many independent tries as
    would give the spread that the deals show, and at least one a deal.
    """
    deals = [(hits, tries) for hits, tries in deals if tries]
    all_hits, all_tries = map(sum, zip(*deals, strict=True))
    rate = all_hits / all_tries
    variance = sum((hits - rate * tries) ** 2 for hits, tries in deals) / all_tries**2
    independent = rate * (1 - rate) / variance if variance else 0
    count = min(all_tries, max(len(deals), independent))
    z = statistics.NormalDist().inv_cdf(0.975)
    middle = (rate * count + z * z / 2) / (count + z * z)
    reach = z * math.sqrt(rate * (1 - rate) * count + z * z / 4) / (count + z * z)
    return 100 * rate, 100 * max(0, middle - reach), 100 * (middle + reach)


def history(match: Match) -> Iterator[Any]:
    """Every event of a finished game, in order."""
    for step in range(1, len(match.steps) + 1):
        yield from match.overview(step).news


class Game(Struct, array_like=True):
    deal: int
    bots: list[str]
    """Each seat's bot. The name is empty for an opponent that is not being measured."""
    scores: tuple[int, ...]
    counts: dict[str, int]


class Sample(Struct):
    """The games of one table."""

    options: dict[str, Any]
    seats: list[str]
    """Who sat at its first game, opponents included."""
    games: list[Game]

    @property
    def bots(self) -> list[str]:
        return list(dict.fromkeys(bot for game in self.games for bot in game.bots if bot))

    def by_deal(self, bot: str) -> list[float]:
        return _by_deal(
            (game.deal, score)
            for game in self.games
            for seated, score in zip(game.bots, game.scores, strict=True)
            if seated == bot
        )

    def counts_by_deal(self, name: str) -> list[float]:
        return _by_deal((game.deal, game.counts.get(name, 0)) for game in self.games)

    def mean(self, bot: str) -> Figure:
        return figure(self.by_deal(bot))

    def table_mean(self) -> Figure:
        return figure(_by_deal((game.deal, statistics.fmean(game.scores)) for game in self.games))

    def lead(self, bot: str, other: str) -> Figure:
        pairs = zip(self.by_deal(bot), self.by_deal(other), strict=True)
        return figure([own - others for own, others in pairs])

    def counts(self) -> Counter[str]:
        return sum((Counter(game.counts) for game in self.games), Counter())

    def hits_by_deal(self, hits: str, tries: str) -> list[tuple[int, int]]:
        """Each deal's totals of two counts, for `share`."""
        deals = defaultdict(Counter)
        for game in self.games:
            deals[game.deal].update(game.counts)
        return [(counts[hits], counts[tries]) for counts in deals.values()]


def _by_deal(values: Iterable[tuple[int, float]]) -> list[float]:
    """One mean a deal, since the games of a deal are not independent."""
    deals = defaultdict(list)
    for deal, value in values:
        deals[deal].append(value)
    return [statistics.fmean(own) for own in deals.values()]


class PlanRunner(Struct):
    """Plays the plans in this folder, in this process."""

    keep: Path | None
    """The folder where finished tables are saved and looked for."""

    def play(self, name: str, watcher: Watcher | None = None, **flags: str) -> list[Sample]:
        plan = find_plan(str(Path(__file__).with_name(f"{name}.toml")))
        reader = KeyReader(load_game(plan.game))
        plan = plan.overridden({key: reader.read(key, value) for key, value in flags.items()})
        assert plan.seed is not None
        run_spec = RunSpec(*make_schedule(plan, plan.seed))
        start = time.process_time()
        with Worker(run_spec, in_process=True) as worker:
            samples = [
                self._table(worker, index, watcher)
                for index in range(len(run_spec.schedule.tables))
            ]
        seconds = time.process_time() - start
        print(f"\n{name}.toml: {run_spec.schedule.total:,} games, {seconds:.0f} s", flush=True)
        return samples

    def _table(self, worker: Worker, index: int, watcher: Watcher | None) -> Sample:
        if self.keep is None:
            return _played(worker, index, watcher)
        schedule = worker.spec.schedule
        table_plan = schedule.tables[index]
        members = [
            schedule.members[one] for line_up in table_plan.line_ups for one in line_up.members
        ]
        digest = hashlib.sha256(
            msgspec.json.encode([schedule.seed, index, table_plan, members])
        ).hexdigest()
        path = self.keep / f"{schedule.game}-{digest[:16]}.json"
        if not path.exists():
            self.keep.mkdir(parents=True, exist_ok=True)
            partial = path.with_suffix(".part")
            partial.write_bytes(msgspec.json.encode(_played(worker, index, watcher)))
            partial.replace(path)
        return msgspec.json.decode(path.read_bytes(), type=Sample)


def _played(worker: Worker, index: int, watcher: Watcher | None) -> Sample:
    schedule = worker.spec.schedule
    table_plan = schedule.tables[index]
    games = []
    for scheduled in map(schedule.game_at, schedule.games_at(index)):
        match = worker.start(scheduled).run()
        if match.faults:  # a fallback move would pass for the bot's own
            sys.exit(f"{schedule.title}, table {index + 1}: {match.faults[0].message}")
        assert match.scores is not None
        bots = ["" if row == FIELD else table_plan.rows[row].bot for row in scheduled.seating.rows]
        games.append(Game(scheduled.deal, bots, match.scores, watcher(match) if watcher else {}))
    seats = [schedule.members[one].name for one in table_plan.line_ups[0].members]
    return Sample(table_plan.options, seats, games)
