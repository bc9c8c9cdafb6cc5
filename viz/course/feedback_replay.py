"""Makes a browser replay of a marked game, with the student's own notes.

It holds only what the student's seat knew. So it has no seed, and no thought of another bot.
"""

from hashlib import blake2b

from msgspec import Struct, structs

from playhall.engine.match.match import Match
from playhall.engine.match.records import Fault
from playhall.engine.players.driver import SITS_OUT
from playhall.engine.support.text import capitalised, clean
from playhall.viz.course.feedback_games import GameSeat, MarkedGames
from playhall.viz.course.feedback_rerun import Rerun, Rerunner
from playhall.viz.course.page import with_way_back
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
    games: MarkedGames, where: GameSeat, opening: int | None, rerunner: Rerunner
) -> tuple[Replay, bytes]:
    """It has the moves that were marked, and opens after `opening` steps. Raises BadInput."""
    match = games.match(where.game)
    start, end = _part_to_show(match, where.seat, opening)
    said = rerunner.rerun(games, where, end + 1)
    for number, step in enumerate(match.steps, start=1):
        step.notes = {where.seat: said.notes[number]} if number in said.notes else {}
        own_faults = (fault for fault in step.faults if fault.seat == where.seat)
        step.faults = tuple(_reworded(fault, said) for fault in own_faults)
    has_notes = any(where.seat in step.notes for step in match.steps[start:end])
    page = replay_file(match, where.seat, start=start, end=end, at=opening, thoughts=has_notes)
    html = with_way_back(page.html, "../index.html", "Your feedback")
    outcome = clean(match.headline)
    replay = Replay(
        where=where,
        file=f"game-{where.game}-{blake2b(html, digest_size=5).hexdigest()}.html",
        outcome=outcome if outcome.startswith(match.names) else capitalised(outcome),
        moments=page.moments,
        start=start,
        end=end,
        is_part=(start, end) != (0, len(match.steps)),
        has_notes=has_notes,
        departs_at=said.departs_at,
    )
    return replay, html


def _reworded(fault: Fault, said: Rerun) -> Fault:
    message = said.message_of(fault) or "a fallback move was played for it"
    if fault.message.endswith(SITS_OUT):
        message += SITS_OUT
    return structs.replace(fault, message=message)


def _part_to_show(match: Match, seat: int, opening: int | None) -> tuple[int, int]:
    """The first and last steps: those around the opening, or else the end of the game."""
    track = seat_track(match, seat, len(match.steps))
    last = track.last
    if opening is not None:
        last = min(last, max(MOST_MOMENTS - 1, track.moment_at(opening) + MOST_MOMENTS // 2))
    first = max(0, last - MOST_MOMENTS + 1)
    end = len(match.steps) if last == track.last else track.steps[last]
    return track.steps[first], end
