"""Finds puzzles among a person's own mistakes, in the newest saved game first."""

import os
from collections.abc import Sequence
from contextlib import suppress

from msgspec import structs

from playhall.engine.analysis.coach import Coach
from playhall.engine.analysis.judgement import MISTAKE
from playhall.engine.players.entries import HUMAN
from playhall.engine.replay.file_format import BrokenZipError
from playhall.engine.replay.reader import Replay, load_replay
from playhall.engine.replay.saved_games import end_lines, replay_files
from playhall.engine.support.errors import BadInput
from playhall.engine.support.files import file_time
from playhall.engine.table.take_over import people_in
from playhall.viz.session import coach_work
from playhall.viz.session.decisions import Position, seat_track
from playhall.viz.session.puzzles.ledger import Ledger, Turn
from playhall.viz.session.puzzles.puzzle import (
    Origin,
    Puzzle,
    Search,
    askable_steps,
    key_of,
    puzzle_at,
    setter_at,
)
from playhall.viz.session.track import Track

LAST_DECISIONS = 4
"""So many at a game's end are searched first, since that is where it was often lost."""
MOST_A_GAME = 4


def own_puzzles(games: Sequence[str], ledger: Ledger) -> Search:
    """A game is searched once. After that, the ledger says where to look."""
    files = sorted(replay_files(), key=lambda file: (file[1].st_mtime_ns, file[0].name))
    for entry, status in reversed(files):
        known = ledger.turns_in(entry.name, status.st_size)
        if known == ():
            continue
        with suppress(BadInput, BrokenZipError):  # `play replay` lists those that cannot be opened
            header, _ = end_lines(entry.path)
            if header.game in games and HUMAN.name in header.seats:
                search = _GameSearch(load_replay(entry.path), status, ledger)
                yield from search.anew(entry.name) if known is None else search.again(known)
        yield 0.0


class _GameSearch:
    def __init__(self, replay: Replay, status: os.stat_result, ledger: Ledger) -> None:
        self._replay = replay
        self._status = status
        self._ledger = ledger

    def anew(self, name: str) -> Search:
        turns: list[Turn] = []
        for found in self._in_all_seats():
            if isinstance(found, Puzzle):
                turns.append((found.seat, found.step))
            if not isinstance(found, Puzzle) or self._ledger.is_due(found.key):
                yield found
            if len(turns) == MOST_A_GAME:
                break
        self._ledger.add_search(name, self._status.st_size, tuple(turns))

    def again(self, turns: Sequence[Turn]) -> Search:
        replay = self._replay
        yield coach_work.following(replay)
        for seat, step in turns:
            is_turn = 0 <= step < len(replay.steps) and seat in replay.steps[step].moves
            if is_turn and self._ledger.is_due(key_of(replay, seat, step)):
                yield from self._at(seat_track(replay, seat, step), Coach(replay, seat), step)

    def _in_all_seats(self) -> Search:
        replay, people = self._replay, people_in(self._replay)
        if len(people) > 1 and not replay.over:
            return  # each still has secrets from the others
        # What came before a take-over is in the file that it came from.
        first = replay.parent.step if replay.parent else 0
        for seat in people:
            track = seat_track(replay, seat, len(replay.steps))
            steps = [step for step in askable_steps(replay, seat, track) if step >= first]
            yield coach_work.following(replay)
            for part in filter(None, (steps[-LAST_DECISIONS:], steps[:-LAST_DECISIONS])):
                coach = Coach(replay, seat)  # it can only go forwards
                for step in part:
                    yield from self._at(track, coach, step)

    def _at(self, track: Track, coach: Coach, step: int) -> Search:
        replay = self._replay
        position = Position(replay, coach.seat, step, track, coach)
        played = replay.played(step + 1)[coach.seat]
        setter = setter_at(replay, track, step)
        if played == position.hint or not setter.is_fair(position.hint):
            yield coach_work.hinting(replay)
            return
        mistake = position.judge(played)
        if mistake.severity >= MISTAKE and (puzzle := puzzle_at(replay, position, setter)):
            origin = Origin(replay.path, file_time(self._status.st_mtime), mistake)
            yield structs.replace(puzzle, origin=origin)
        yield coach_work.pricing(replay)
