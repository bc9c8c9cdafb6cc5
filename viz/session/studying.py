"""Studying the position on show, with the coach's hint or a review."""

from playhall.viz.session.coaching import ReviewAsked
from playhall.viz.session.controller import Controller


def mover_on_show(controller: Controller) -> int | None:
    """A seat on show that moves from here. The followed seat comes first."""
    viewpoint = controller.playback.viewpoint
    movers = [seat for seat in controller.playback.movers if viewpoint in (None, seat)]
    if controller.followed in movers:
        return controller.followed
    return movers[0] if movers else None


def can_hint(controller: Controller) -> bool:
    """During play, a hint is only for a person's own turn, where it goes on record."""
    playback = controller.playback
    if playback.in_play:
        return playback.rights.hints and controller.turns.my_turn and not playback.is_posed
    is_over = not playback.progress.waiting
    return mover_on_show(controller) is not None and (playback.rights.hints or is_over)


def ask_coach(controller: Controller) -> None:
    if can_hint(controller) and (mover := mover_on_show(controller)) is not None:
        controller.coaching.hint(mover)


def open_review(controller: Controller, seat: int | None = None, step: int | None = None) -> None:
    """Have the page review `seat`, or else the seat on show. It opens at `step`, if given."""
    controller.playback.pause()
    controller.coaching.asked = ReviewAsked(controller.reviewed if seat is None else seat, step)
