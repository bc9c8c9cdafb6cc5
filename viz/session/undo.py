"""Finds the step that an undo goes back to."""

from playhall.engine.players.entries import HUMAN
from playhall.viz.session.playback import Playback


def undo_step(playback: Playback) -> int | None:
    """The last step at which the person on show chose a move, or None if they cannot undo."""
    seat = playback.viewpoint
    if seat is None or seat not in playback.seats:
        return None
    if not playback.rights.undo or playback.progress.closed:
        return None
    if seat in playback.progress.last_asked:
        return playback.progress.last_asked[seat]
    return _last_asked_in_parent(playback, seat)


def _last_asked_in_parent(playback: Playback, seat: int) -> int | None:
    """In a game that was carried on, a person may also take back their moves from before."""
    match, track = playback.match, playback.track
    if match.parent is None or match.parent.seats[seat : seat + 1] != (HUMAN.name,):
        return None
    for step in reversed(range(min(match.parent.step, playback.last_step))):
        moment = track.moment_at(step)
        was_shown = seat in match.steps[step].moves and track.steps[moment] == step
        if was_shown and track.presenter(moment).routine(switched=False) is None:
            return step
    return None
