"""Makes a replay of one game of a saved tournament. No user's bot is run or imported."""

import contextlib
import os
import zlib
from pathlib import Path

import msgspec

from playhall.engine.contract.registry import load_game, load_roster
from playhall.engine.match.match import Match
from playhall.engine.players.entries import Entry
from playhall.engine.replay.file_format import MAX_FILE
from playhall.engine.replay.recorder import Recorder
from playhall.engine.support.errors import BadInput
from playhall.engine.table.seating import Table, deal_of
from playhall.engine.tournament.folder import Folder
from playhall.engine.tournament.job import PlayedGame
from playhall.engine.tournament.schedule import Schedule
from playhall.engine.tournament.tally import Tally


def write_replay(folder: Folder, schedule: Schedule, number: int) -> Path:
    """Write a game's replay into the folder, and return its path."""
    if not 1 <= number <= schedule.total:
        raise BadInput(f"--replay must be from 1 to {schedule.total:,} for this run.")
    saved_games = folder.games(Tally(schedule))
    played = next((saved for saved in saved_games if saved.game == number), None)
    if played is None:
        raise BadInput(f"Game {number:,} has not been played. Carry the tournament on first.")
    try:
        match = _rebuild_match(schedule, played)
    except (msgspec.DecodeError, ValueError, KeyError, zlib.error, RecursionError):
        match = None
    if match is None or match.scores != played.scores:
        raise BadInput(
            f"Game {number:,} does not give its saved scores again.\n"
            f"{folder.path} is damaged, or needs the version of Playhall that wrote it."
        )
    path = folder.path / f"game-{number}.jsonl"
    temporary = path.with_name(f".{os.urandom(6).hex()}.part")
    try:
        with contextlib.closing(Recorder(match, temporary)) as recorder:
            recorder.catch_up()
        if recorder.failure:
            raise BadInput(recorder.failure)
        temporary.replace(path)
    except OSError as error:
        raise BadInput(f"{path} cannot be written: {error.strerror}. Move it away.") from None
    finally:
        temporary.unlink(missing_ok=True)
    return path


def _rebuild_match(schedule: Schedule, played: PlayedGame) -> Match | None:
    """Play a game's saved moves on its deal. Returns None if the table does not fit the game."""
    game = load_game(schedule.game)
    scheduled = schedule.game_at(played.game)
    table = schedule.tables[scheduled.table_index]
    seed, bot_seed = scheduled.seed, scheduled.bot_seed
    options = msgspec.json.decode(table.options_json, type=game.options_type)
    names = [schedule.members[member].name for member in scheduled.seating.members]
    deal = deal_of(game, options, seed)
    if len(names) != len(game.roles(options)) or not game.fits(options, deal):
        return None
    match = Match(game, options, deal, names, seed)
    faults = {(fault.step, fault.seat): fault for fault in played.faults}
    moves_json = zlib.decompressobj().decompress(played.moves, MAX_FILE)
    for move in msgspec.json.decode(moves_json, type=list[str]):
        seat = next(iter(match.waiting), 0)
        match.submit(seat, move, None, faults.get((len(match.steps) + 1, seat)))
    return match if played.faults else _with_notes(match, bot_seed)


def _with_notes(match: Match, bot_seed: int | None) -> Match:
    """The same game with the bots' notes, which a tournament does not save.

    The bots play the game again. If any is not a shipped bot, or now plays differently, `match`
    is returned as it is.
    """
    bots = load_roster(match.game.name).bots
    if not all(name in bots for name in match.seats):
        return match
    table = Table(match.game, match.options, tuple(Entry(name, bots[name]) for name in match.seats))
    again = table.start(match.seed, bot_seed=bot_seed, notes=True).run()
    same_moves = [step.moves for step in again.steps] == [step.moves for step in match.steps]
    return again if same_moves else match
