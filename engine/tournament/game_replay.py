"""Any game of a saved run, as a replay. Nothing that the folder names is run or imported."""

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
    """Write a game's replay into the folder, and say where."""
    if not 1 <= number <= schedule.total:
        raise BadInput(f"--replay must be from 1 to {schedule.total:,} for this run.")
    played = next((one for one in folder.games(Tally(schedule)) if one.game == number), None)
    if played is None:
        raise BadInput(f"Game {number:,} has not been played. Carry the tournament on first.")
    try:
        match = _rebuilt(schedule, played)
    except (msgspec.DecodeError, ValueError, KeyError, zlib.error, RecursionError):
        match = None
    if match is None or match.scores != played.scores:
        raise BadInput(
            f"Game {number:,} does not give its saved scores again.\n"
            f"{folder.path} is damaged, or needs the version of Playhall that wrote it."
        )
    path = folder.path / f"game-{number}.jsonl"
    draft = path.with_name(f".{os.urandom(6).hex()}.part")
    try:
        with contextlib.closing(Recorder(match, draft)) as recorder:
            recorder.catch_up()
        if recorder.failure:
            raise BadInput(recorder.failure)
        draft.replace(path)
    except OSError as error:
        raise BadInput(f"{path} cannot be written: {error.strerror}. Move it away.") from None
    finally:
        draft.unlink(missing_ok=True)
    return path


def _rebuilt(schedule: Schedule, played: PlayedGame) -> Match | None:
    game = load_game(schedule.game)
    index, deal, place = schedule.locate(played.game)
    heat, (seed, bot_seed) = schedule.tables[index], schedule.seeds(index, deal, place)
    options = msgspec.json.decode(heat.contents, type=game.options_type)
    names = [schedule.members[member].name for member in heat.seating(place).members]
    dealt = deal_of(game, options, seed)
    if len(names) != len(game.roles(options)) or not game.fits(options, dealt):
        return None
    match = Match(game, options, dealt, names, seed)
    faults = {(fault.step, fault.seat): fault for fault in played.faults}
    text = zlib.decompressobj().decompress(played.moves, MAX_FILE)
    for move in msgspec.json.decode(text, type=list[str]):
        seat = next(iter(match.waiting), 0)
        match.submit(seat, move, None, faults.get((len(match.steps) + 1, seat)))
    bots = load_roster(schedule.game).bots
    if played.faults or not all(name in bots for name in names):
        return match
    # Shipped bots play it again, now with their notes, unless they have changed since.
    table = Table(game, options, tuple(Entry(name, bots[name]) for name in names))
    again = table.start(seed, bot_seed=bot_seed, notes=True).run()
    same = [step.moves for step in again.steps] == [step.moves for step in match.steps]
    return again if same else match
