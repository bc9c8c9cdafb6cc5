"""Plays bots up an assignment's rungs. A bot's results depend on no other bot that is given."""

from collections.abc import Iterator, Mapping, Sequence

from msgspec import Struct, structs

from playhall.engine.contract.registry import load_game
from playhall.engine.course.assignment import Assignment, Rung, RungTable
from playhall.engine.course.blocks import BlockPlayer, Venue
from playhall.engine.course.records import RungResult
from playhall.engine.course.rung_games import RungGames, schedule_for
from playhall.engine.course.rung_verdicts import judge_faults, judge_mean
from playhall.engine.players.entries import Entry

_BOTS_AT_ONCE = 50
"""Every worker is sent the files of all the bots in a schedule, so a large class goes in parts."""


class Climb(Struct):
    """How one bot did on the rungs."""

    by_index: dict[int, RungResult] = {}
    faults: int = 0
    gave_up: bool = False

    @property
    def rungs(self) -> tuple[RungResult, ...]:
        return tuple(self.by_index[index] for index in sorted(self.by_index))


def climb(venue: Venue, assignment: Assignment, bots: Mapping[str, Entry]) -> dict[str, Climb]:
    """Judge each of `bots`, which are by digest. Games that are saved are not played again."""
    climbs = {digest: Climb() for digest in bots}
    digests = list(bots)
    tables = rungs_by_table(assignment)
    done = 0.0
    for table, rungs in tables:
        for start in range(0, len(digests), _BOTS_AT_ONCE):
            part = {digest: bots[digest] for digest in digests[start : start + _BOTS_AT_ONCE]}
            for share in _Judging(venue, assignment, table, rungs, part).run(climbs):
                done += share
                venue.progress(
                    "Playing the rungs", round(100 * done), 100 * len(tables) * len(bots)
                )
    return climbs


def rungs_by_table(assignment: Assignment) -> list[tuple[RungTable, dict[int, Rung]]]:
    """Each different table, and its rungs by their index in the assignment."""
    found: dict[tuple[str, int, int], tuple[RungTable, dict[int, Rung]]] = {}
    for index, rung in enumerate(assignment.rungs):
        table = rung.table
        found.setdefault((table.digest, table.games, table.most_games), (table, {}))[1][index] = (
            rung
        )
    return list(found.values())


class _Judging:
    """Some students' bots at one table, beside the rivals that its rungs name."""

    def __init__(
        self,
        venue: Venue,
        assignment: Assignment,
        table: RungTable,
        rungs: Mapping[int, Rung],
        bots: Mapping[str, Entry],
    ) -> None:
        self._game = load_game(assignment.game)
        self._rungs = rungs
        self._students = {
            digest: RungGames(venue, assignment, table, entry, digest)
            for digest, entry in bots.items()
        }
        self._rivals: dict[int, RungGames] = {}
        """By the index of the rung."""
        by_folder = {games.folder: games for games in self._students.values()}
        for index, rung in rungs.items():
            if rung.beat:
                games = RungGames(venue, assignment, table, rung.beat)
                self._rivals[index] = by_folder.setdefault(games.folder, games)
        self._all = list(by_folder.values())
        """In the order of the schedule's line-ups."""
        # A schedule deals afresh to an entry that is given twice, so each gets its own label.
        candidates = [_labelled(games) for games in self._all]
        self._player = BlockPlayer(venue, *schedule_for(assignment, table, candidates, venue.seed))

    def run(self, climbs: Mapping[str, Climb]) -> Iterator[float]:
        """Add to `climbs`, stage by stage. It yields shares of progress, 1 in all for each bot."""
        stages = self._all[0].stages
        judged = [index for index, rung in self._rungs.items() if not rung.no_faults]
        in_doubt = dict.fromkeys(self._students, judged)
        with self._player:
            for stage, (start, stop) in enumerate(zip([0, *stages], stages, strict=False)):
                rivals = {self._rivals.get(index) for left in in_doubt.values() for index in left}
                students = {self._students[digest] for digest in in_doubt}
                due = [each for each in self._all if each in students or each in rivals]
                for _ in self._play(due, start, stop):
                    yield len(students) / len(due) / len(stages)
                for digest in list(in_doubt):
                    own = self._students[digest]
                    in_doubt[digest] = self._judge(own, in_doubt[digest], stop, climbs[digest])
                    if not in_doubt[digest]:
                        del in_doubt[digest]
                        self._count_faults(own, stop, climbs[digest])
                        yield 1 - (stage + 1) / len(stages)

    def _play(self, due: Sequence[RungGames], start: int, stop: int) -> Iterator[None]:
        """See that each of `due` has played these deals, and yield once for each."""
        step = len(self._all)
        blocks = {}
        for games in due:
            if len(games.results) < stop:
                first = 1 + self._all.index(games)
                blocks[range(first + start * step, first + stop * step, step)] = games
            else:
                yield
        for block, played in self._player.play(list(blocks)):
            blocks[block].add(start, played)
            yield

    def _judge(self, own: RungGames, indexes: list[int], games: int, climb: Climb) -> list[int]:
        """Judge these rungs on so many games, and return those that are still in doubt."""
        for index in indexes:
            rival = self._rivals.get(index)
            if result := judge_mean(self._rungs[index], self._game, own, rival, games):
                climb.by_index[index] = result
        return [index for index in indexes if index not in climb.by_index]

    def _count_faults(self, own: RungGames, games: int, climb: Climb) -> None:
        climb.faults += sum(result.faults for result in own.results[:games])
        climb.gave_up |= any(result.gave_up for result in own.results[:games])
        for index, rung in self._rungs.items():
            if rung.no_faults:
                climb.by_index[index] = judge_faults(rung, self._game, own, games)


def _labelled(games: RungGames) -> Entry:
    return structs.replace(games.entry, label=games.folder)
