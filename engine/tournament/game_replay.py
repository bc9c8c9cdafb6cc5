"""Makes a replay of one game of a saved tournament. No user's bot is run or imported."""

import contextlib
import os
import zlib
from pathlib import Path

import msgspec

from playhall.engine.contract.registry import load_game, load_roster, shipped_bots
from playhall.engine.match.match import Match
from playhall.engine.players.driver import Driver
from playhall.engine.players.entries import Entry
from playhall.engine.replay.file_format import MAX_FILE
from playhall.engine.replay.recorder import Recorder
from playhall.engine.support.errors import BadInput
from playhall.engine.table.seating import deal_of
from playhall.engine.tournament.job import PlayedGame
from playhall.engine.tournament.saved_run import SavedRun


def write_replay(run: SavedRun, number: int, focus: int) -> Path:
    """Write a game's replay into the folder, and return its path. `focus` is as in a Match."""
    played = run.played(number)
    match = stored_match(run, played)
    if not played.faults:
        match = _with_notes(match, run.schedule.game_at(number).bot_seed)
    match.focus = focus
    return save_replay(match, run.folder.path / f"game-{number}.jsonl")


def save_replay(match: Match, path: Path) -> Path:
    """Write a match's replay in place of any file at `path`, and return the path."""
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


def stored_match(run: SavedRun, played: PlayedGame) -> Match:
    """A game's saved moves, played on its deal. Raises BadInput."""
    try:
        match = _rebuild_match(run, played)
    except (msgspec.DecodeError, ValueError, KeyError, zlib.error, RecursionError):
        match = None
    if match is None or match.scores != played.scores:
        raise BadInput(
            f"Game {played.game:,} does not give its saved scores again.\n"
            f"{run.folder.path} is damaged, or needs the version of Playhall that wrote it."
        )
    return match


def _rebuild_match(run: SavedRun, played: PlayedGame) -> Match | None:
    """Returns None if the table does not fit the game."""
    schedule = run.schedule
    game = load_game(schedule.game)
    scheduled = schedule.game_at(played.game)
    table = schedule.tables[scheduled.table_index]
    options = msgspec.json.decode(table.options_json, type=game.options_type)
    members = scheduled.seating.members
    deal = deal_of(game, options, scheduled.seed)
    if len(members) != len(game.roles(options)) or not game.fits(options, deal):
        return None
    seats = [schedule.members[member].name for member in members]
    names = [schedule.member_names[member] for member in members]
    match = Match(game, options, deal, seats, scheduled.seed, names)
    faults = {(fault.step, fault.seat): fault for fault in played.faults}
    moves_json = zlib.decompressobj().decompress(played.moves, MAX_FILE)
    for move in msgspec.json.decode(moves_json, type=list[str]):
        seat = next(iter(match.waiting), 0)
        match.submit(seat, move, None, faults.get((len(match.steps) + 1, seat)))
    return match


def _with_notes(match: Match, bot_seed: int | None) -> Match:
    """The same game with the bots' notes, which a tournament does not save.

    The bots play the game again. If any is not a shipped bot, or now plays differently, `match`
    is returned as it is.
    """
    bots = shipped_bots(load_roster(match.game.name))
    if not all(name in bots for name in match.seats):
        return match
    entries = [Entry(name, bots[name]) for name in match.seats]
    again = Match(match.game, match.options, match.deal, match.seats, match.seed, match.names)
    Driver(again, entries, notes=True, bot_seed=bot_seed).run()
    same_moves = [step.moves for step in again.steps] == [step.moves for step in match.steps]
    return again if same_moves else match
