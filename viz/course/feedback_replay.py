"""Makes a browser replay of a marked game, with the student's own notes.

It holds only what the student's seat knew. So it has no seed, and no thought of another bot.
"""

from collections.abc import Callable
from contextlib import closing
from hashlib import blake2b

from msgspec import Struct, structs

from playhall.engine.contract.notes import Note
from playhall.engine.match.match import Match
from playhall.engine.match.records import Step
from playhall.engine.players.driver import Driver
from playhall.engine.players.entries import HUMAN, Entry
from playhall.engine.players.remote.host import BotHost
from playhall.engine.support.text import capitalised, clean
from playhall.viz.course.feedback_games import GameSeat, MarkedGames
from playhall.viz.session.decisions import seat_track
from playhall.viz.web.replay_file import replay_file

MOST_MOMENTS = 60
"""Drawing them is most of the work, so only a part of a longer game is shown."""


class Replay(Struct, frozen=True):
    where: GameSeat
    file: str
    """It is named by its contents, so that a later round never replaces it."""
    outcome: str
    moments: int
    start: int
    end: int
    """The steps that it shows."""
    is_part: bool
    has_notes: bool
    departs_at: int | None
    """The step in which the bot played otherwise when it was run again, and its notes stop."""


def make_replay(
    games: MarkedGames,
    where: GameSeat,
    opening: int | None,
    entry: Entry,
    host: BotHost,
    hide_paths: Callable[[str], str],
) -> tuple[Replay, bytes]:
    """It opens after `opening` steps, or else at its start. Raises BadInput."""
    match = games.match(where.game)
    bot_seed = games.run.schedule.game_at(where.game).bot_seed
    departs_at = _add_notes(match, where.seat, entry, host, bot_seed)
    for step in match.steps:
        _hide_paths_in(step, hide_paths)
    start, end = _part_to_show(match, where.seat, opening)
    has_notes = any(where.seat in step.notes for step in match.steps[start:end])
    page = replay_file(match, where.seat, start=start, end=end, at=opening, thoughts=has_notes)
    outcome = clean(match.headline)
    replay = Replay(
        where=where,
        file=f"game-{where.game}-{blake2b(page.html, digest_size=5).hexdigest()}.html",
        outcome=outcome if outcome.startswith(match.names) else capitalised(outcome),
        moments=page.moments,
        start=start,
        end=end,
        is_part=(start, end) != (0, len(match.steps)),
        has_notes=has_notes,
        departs_at=departs_at,
    )
    return replay, page.html


def _add_notes(
    match: Match, seat: int, entry: Entry, host: BotHost, bot_seed: int | None
) -> int | None:
    """Run the bot again for its notes, which were not saved. The other seats repeat their moves.

    Returns the step in which it played otherwise, if it did. The match keeps its own moves.
    """
    again = Match(match.game, match.options, match.deal, match.seats, match.seed, match.names)
    entries = [entry if each == seat else HUMAN for each in range(len(match.seats))]
    with closing(Driver(again, entries, notes=True, host=host, bot_seed=bot_seed)) as driver:
        for number, step in enumerate(match.steps, start=1):
            if any(fault.kind == "timeout" and fault.seat == seat for fault in step.faults):
                return None  # waiting for it again would give no note
            moves = match.played(number)
            for other in moves.keys() - {seat}:
                again.submit(other, moves[other])
            if seat in moves:
                driver.step()
            if again.played(number) != moves:
                return number
            step.notes = again.steps[-1].notes
    return None


def _hide_paths_in(step: Step, hide: Callable[[str], str]) -> None:
    step.faults = tuple(structs.replace(each, message=hide(each.message)) for each in step.faults)
    step.notes = {seat: _note_without_paths(note, hide) for seat, note in step.notes.items()}


def _note_without_paths(note: Note, hide: Callable[[str], str]) -> Note:
    return structs.replace(
        note,
        text=hide(note.text),
        gauges={hide(name): value for name, value in note.gauges.items()},
        heat={hide(place): value for place, value in note.heat.items()},
        reasons={hide(place): hide(reason) for place, reason in note.reasons.items()},
        path=tuple(map(hide, note.path)),
    )


def _part_to_show(match: Match, seat: int, opening: int | None) -> tuple[int, int]:
    """The first and last steps: those around the opening, or else the end of the game."""
    track = seat_track(match, seat, len(match.steps))
    last = track.last
    if opening is not None:
        last = min(last, max(MOST_MOMENTS - 1, track.moment_at(opening) + MOST_MOMENTS // 2))
    first = max(0, last - MOST_MOMENTS + 1)
    end = len(match.steps) if last == track.last else track.steps[last]
    return track.steps[first], end
