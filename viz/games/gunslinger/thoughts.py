"""The move in mind and a bot's note, for both boards. A place is `3` or `seat 3`."""

from playhall.engine.contract.notes import Note
from playhall.engine.games.gunslinger import HOLD
from playhall.viz.model.frame import Frame


def aimed_at(frame: Frame) -> int | None:
    return frame.aim if isinstance(frame.aim, int) else None


def holding(frame: Frame) -> bool:
    """A hold is parsed as None, like no move at all, so as an aim it comes as its text."""
    return bool(frame.aim == HOLD)


def in_mind(frame: Frame) -> tuple[dict[int, float], list[int]]:
    """The note's heat and path, without the places that are not seats."""
    note, seats = frame.note or Note(), range(len(frame.picture.names))
    seat_at = {place: seat for seat in seats for place in (str(seat), f"seat {seat}")}
    heat = {seat_at[place]: weight for place, weight in note.heat.items() if place in seat_at}
    return heat, [seat_at[place] for place in note.path if place in seat_at]
