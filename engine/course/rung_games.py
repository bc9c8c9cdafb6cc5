"""One bot's games at a rung's table. They are kept as a tournament, in `games/` of the course."""

import math
from collections.abc import Sequence
from hashlib import blake2b
from importlib.metadata import version

import msgspec
from msgspec import Struct, structs

from playhall.engine.contract.registry import load_game
from playhall.engine.course.assignment import Assignment, RungTable
from playhall.engine.course.blocks import Venue
from playhall.engine.course.faults import charged
from playhall.engine.players.entries import Entry
from playhall.engine.tournament.folder import Folder
from playhall.engine.tournament.giving_up import GAVE_UP
from playhall.engine.tournament.job import PlayedGame
from playhall.engine.tournament.line_ups import make_schedule
from playhall.engine.tournament.plan import TournamentPlan
from playhall.engine.tournament.schedule import FIELD, Schedule
from playhall.engine.tournament.tally import Tally

_VERSION = version("playhall")


class GameResult(Struct, frozen=True, gc=False):
    """How a bot did in one game. Each number is a sum over the bot's seats."""

    score: int
    wins: int
    charged_score: int
    charged_wins: int
    """These two are after what its faults cost."""
    faults: int
    gave_up: bool


def schedule_for(
    assignment: Assignment, table: RungTable, candidates: Sequence[Entry], seed: int
) -> tuple[Schedule, tuple[Entry, ...]]:
    """The schedule in which each candidate plays all of the table's deals, and its entries."""
    in_role = tuple(structs.replace(each, role=assignment.role) for each in candidates)
    keys = table.keys | {"compare": in_role, "games": table.most_games}
    return make_schedule(TournamentPlan(assignment.game, "", (keys,)), seed, assignment.time_limit)


class RungGames:
    """The games that one bot has played at a table, from the first deal on."""

    def __init__(
        self, venue: Venue, assignment: Assignment, table: RungTable, entry: Entry, digest: str = ""
    ) -> None:
        """`digest` is that of a student's submission."""
        self.entry = entry
        self._game = load_game(assignment.game)
        self._fault_cost = assignment.fault_cost
        self._schedule, _ = schedule_for(assignment, table, [entry], venue.seed)
        scheduled = self._schedule.tables[0]
        (line_up,) = scheduled.line_ups
        self.seats = len(line_up.rows) - line_up.rows.count(FIELD)
        """How many the bot has in each game."""
        self.stages = stages_of(table.games, scheduled.deals, line_up.rotations)
        # All that could change a game names the folder, so that what is in it is never stale.
        causes = (self._schedule, digest, self.stages, venue.caps, _VERSION)
        self.folder = f"games/{blake2b(msgspec.json.encode(causes), digest_size=10).hexdigest()}"
        self._path = venue.folder / self.folder
        self.results: list[GameResult] = []
        saved = Folder(self._path).games(Tally(self._schedule))
        by_number = {played.game: self._result_of(played) for played in saved}
        while result := by_number.get(len(self.results) + 1):
            self.results.append(result)

    def add(self, first_deal: int, games: Sequence[PlayedGame]) -> None:
        """Save the games of the deals from `first_deal` on, except those that are here already."""
        numbered = [
            # In this folder the bot has the only row.
            structs.replace(played, game=number, timings=((0, *played.timings[0][1:]),))
            for number, played in enumerate(games, start=first_deal + 1)
            if number > len(self.results)
        ]
        with Folder(self._path) as folder:
            folder.open(Tally(self._schedule))
            folder.save(numbered)
        self.results += map(self._result_of, numbered)

    def _result_of(self, played: PlayedGame) -> GameResult:
        rows = self._schedule.game_at(played.game).seating.rows
        seats = [seat for seat, row in enumerate(rows) if row != FIELD]
        costed = [charged(self._game, played, seat, self._fault_cost) for seat in seats]
        faults = [fault for fault in played.faults if fault.seat in seats]
        return GameResult(
            score=sum(played.scores[seat] for seat in seats),
            wins=sum(seat in (played.winners or ()) for seat in seats),
            charged_score=sum(score for score, _ in costed),
            charged_wins=sum(won for _, won in costed),
            faults=len(faults),
            gave_up=any(fault.message.startswith(GAVE_UP) for fault in faults),
        )


def stages_of(first: int, last: int, cycle: int) -> list[int]:
    """After how many games a rung is judged. Each is whole `cycle`s, so that seats are even."""
    stages = []
    games = math.ceil(first / cycle) * cycle
    while games < last:
        stages.append(games)
        games *= 2
    return [*stages, last]
