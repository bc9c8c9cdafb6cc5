"""Sums up how a student's bot played its rungs, so that two who played alike have equal sums."""

import zlib
from collections.abc import Iterator
from hashlib import blake2b
from pathlib import Path

from msgspec import Struct

from playhall.engine.course.records import Mark
from playhall.engine.replay.file_format import MAX_FILE
from playhall.engine.tournament.folder import Folder
from playhall.engine.tournament.job import PlayedGame
from playhall.engine.tournament.saved_run import SavedRun
from playhall.engine.tournament.schedule import FIELD


class Play(Struct, frozen=True):
    """The games on which a mark rests, but for those in which the bot had a fault."""

    fingerprint: str
    """A hash of the deals and the moves. Bots that play alike are given the same further games,
    so there is no need to compare them two by two over the games that both played."""
    games: int
    counts: dict[str, int]
    """By their folder, how many games were looked at."""


class OwnGame(Struct, frozen=True):
    run: SavedRun
    played: PlayedGame
    seats: tuple[int, ...]
    """The student's."""


def play_of(course_folder: Path, mark: Mark) -> Play | None:
    """None if most of the games had a fault: the moves are then the fallback's, and all alike."""
    counts: dict[str, int] = {}
    for rung in mark.rungs:
        if rung.folder:
            counts[rung.folder] = max(rung.games, counts.get(rung.folder, 0))
    if not counts:
        return None
    play = _play_in(course_folder, counts)
    return play if 2 * play.games > sum(counts.values()) else None


def _play_in(course_folder: Path, counts: dict[str, int]) -> Play:
    whole = blake2b(digest_size=16)
    games = 0
    for game in own_games(course_folder, counts):
        seed = game.run.schedule.game_at(game.played.game).seed
        whole.update(f"{seed} {game.seats}".encode())
        # Unzipped, since workers on two machines may zip the same moves differently.
        whole.update(zlib.decompressobj().decompress(game.played.moves, MAX_FILE))
        games += 1
    return Play(whole.hexdigest(), games, counts)


def own_games(course_folder: Path, counts: dict[str, int]) -> Iterator[OwnGame]:
    """The first so many games of each folder, but for those in which the student had a fault."""
    for name, count in counts.items():
        folder = Folder(course_folder / name)
        if (schedule := folder.stored()) is None:
            continue
        run = SavedRun(folder, schedule)
        for scheduled, played in run.games():
            rows = scheduled.seating.rows
            seats = tuple(seat for seat, row in enumerate(rows) if row != FIELD)
            if played.game <= count and not any(fault.seat in seats for fault in played.faults):
                yield OwnGame(run, played, seats)
