"""Finds puzzles among a person's own mistakes, in the newest saved game first."""

import os
from collections.abc import Iterator, Sequence
from contextlib import suppress

from msgspec import Struct

from playhall.engine.analysis.coach import Coach
from playhall.engine.analysis.judgement import MISTAKE
from playhall.engine.players.entries import HUMAN
from playhall.engine.replay.file_format import BrokenZipError
from playhall.engine.replay.reader import Replay, load_replay
from playhall.engine.replay.saved_games import end_lines, replay_files
from playhall.engine.support.errors import BadInput
from playhall.engine.support.files import file_time
from playhall.engine.support.text import counted
from playhall.engine.table.take_over import people_in
from playhall.viz.session import coach_work
from playhall.viz.session.decisions import TurnJudge, seat_track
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

UNREADABLE = (BadInput, BrokenZipError)
"""Such files are passed over. `play replay` lists them."""
LAST_DECISIONS = 4
"""So many at a game's end are searched first, since that is where it was often lost."""
MOST_A_GAME = 4
GAMES_AT_ONCE = 5
"""Among so many saved games, puzzles with one answer come before those with several."""


class Tally(Struct):
    """What a search of the saved games has come upon."""

    games: int = 0
    mistakes: int = 0
    puzzles: int = 0

    def why_none(self) -> str:
        """For a search that has ended without a puzzle to set."""
        games = "your saved game" if self.games == 1 else f"your {self.games:,} saved games"
        if not self.games:
            return "Play a game, and your own mistakes will come first."
        if self.puzzles:
            return f"You have tried every puzzle from {games}."
        if not self.mistakes:
            return f"No puzzle from {games}: the coach found no big mistake."
        return (
            f"No puzzle from {games}: {counted(self.mistakes, 'mistake')}, "
            "but no clear answer that you could work out."
        )


def own_puzzles(games: Sequence[str], ledger: Ledger, tally: Tally) -> Search:
    put_off: list[Puzzle] = []
    for number, search in enumerate(_searches(games, ledger, tally), 1):
        for found in search:
            if isinstance(found, Puzzle) and found.as_good:
                put_off.append(found)
            else:
                yield found
        if number % GAMES_AT_ONCE == 0:
            yield from put_off
            put_off = []
    yield from put_off


def _searches(games: Sequence[str], ledger: Ledger, tally: Tally) -> Iterator[Search]:
    """One for each saved game that a person played, the newest first."""
    files = sorted(replay_files(), key=lambda file: (file[1].st_mtime_ns, file[0].name))
    for entry, status in reversed(files):
        with suppress(*UNREADABLE):
            header, _ = end_lines(entry.path)
            if header.game in games and HUMAN.name in header.seats:
                yield _search(entry, status, ledger, tally)


def _search(
    entry: os.DirEntry[str], status: os.stat_result, ledger: Ledger, tally: Tally
) -> Search:
    """A game is searched once. After that, the ledger says where to look."""
    known = ledger.search_of(entry.name, status.st_size)
    with suppress(*UNREADABLE):
        if known is None or known.mistakes is None:
            yield from _GameSearch(load_replay(entry.path), status, ledger).anew(entry.name)
        elif known.turns:
            yield from _GameSearch(load_replay(entry.path), status, ledger).again(known.turns)
    if known := ledger.search_of(entry.name, status.st_size):
        tally.games += 1
        tally.mistakes += known.mistakes or 0
        tally.puzzles += len(known.turns)
    yield 0.0


class _GameSearch:
    def __init__(self, replay: Replay, status: os.stat_result, ledger: Ledger) -> None:
        self._replay = replay
        self._status = status
        self._ledger = ledger
        self._mistakes = 0

    def anew(self, name: str) -> Search:
        chosen: list[Puzzle] = []
        loose: list[Puzzle] = []
        for found in self._in_all_seats():
            if not isinstance(found, Puzzle):
                yield found
            elif found.as_good:
                loose.append(found)
            else:
                chosen.append(found)
                yield from self._due([found])
                if len(chosen) == MOST_A_GAME:
                    break
        loose = _worst_of_each_answer(loose)[: MOST_A_GAME - len(chosen)]
        turns = tuple((puzzle.seat, puzzle.step) for puzzle in (*chosen, *loose))
        self._ledger.add_search(name, self._status.st_size, turns, self._mistakes)
        yield from self._due(loose)

    def _due(self, puzzles: Sequence[Puzzle]) -> list[Puzzle]:
        return [puzzle for puzzle in puzzles if self._ledger.is_due(puzzle.key)]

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
        judge = TurnJudge(replay, coach.seat, step, track, coach)
        played = replay.played(step + 1)[coach.seat]
        if played == judge.hint:
            yield coach_work.hinting(replay)
            return
        mistake, setter = judge.judge(played), setter_at(replay, track, step)
        if mistake.severity >= MISTAKE:
            self._mistakes += 1
            origin = Origin(replay.path, file_time(self._status.st_mtime), mistake)
            if setter.is_fair(judge.hint) and (puzzle := puzzle_at(replay, judge, setter, origin)):
                yield puzzle
        yield coach_work.pricing(replay)


def _worst_of_each_answer(puzzles: Sequence[Puzzle]) -> list[Puzzle]:
    """The worst mistake first. One that was made again and again is set once."""
    worst: dict[str, Puzzle] = {}
    for puzzle in sorted(puzzles, key=lambda p: -p.origin.mistake.severity if p.origin else 0):
        worst.setdefault(puzzle.best.played, puzzle)
    return list(worst.values())
