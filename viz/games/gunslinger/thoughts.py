"""Reads a person's aim and a bot's note for both boards. A note's place is `3` or `seat 3`."""

from playhall.engine.contract.notes import Note
from playhall.engine.games.gunslinger import HOLD
from playhall.viz.model.frame import Frame


def aimed_at(frame: Frame) -> int | None:
    """The seat that is being aimed at, if any."""
    return frame.aim if isinstance(frame.aim, int) else None


def holding(frame: Frame) -> bool:
    """Whether the aim is to hold fire. A hold parses as None, so the frame has it as text."""
    return bool(frame.aim == HOLD)


def in_mind(frame: Frame) -> tuple[dict[int, float], list[int]]:
    """The note's heat and path, without the places that are not seats."""
    note = frame.note or Note()
    seats = range(len(frame.picture.names))
    seat_at = {place: seat for seat in seats for place in (str(seat), f"seat {seat}")}
    return note.on_board(seat_at.get)
