"""Compares two steps for a review: the robber's by its room, and a cop's by its chance."""

from playhall.engine.games.cops import Action, CopsAndRobbers
from playhall.engine.support.text import capitalised, counted
from playhall.viz.games.cops.log import cops_named
from playhall.viz.games.cops.move_words import percent
from playhall.viz.games.cops.routes import room_to_run, steps_for
from playhall.viz.games.cops.seat_presenter import SeatPresenter
from playhall.viz.games.cops.situation import Situation
from playhall.viz.model.contrast import Contrast


def contrast(presenter: SeatPresenter, played: str, better: str) -> Contrast:
    now = presenter.situation()
    move, best = CopsAndRobbers().parse(played), CopsAndRobbers().parse(better)
    if not (isinstance(move, Action) and isinstance(best, Action)) or move.push or best.push:
        return Contrast()
    if now.seat not in now.bodies or now.is_bribed:
        return Contrast()
    went, should = _corner(now, move), _corner(now, best)
    if went == should:
        return Contrast()
    return _robbers(now, went, should) if now.is_robber else _cops(now, went, should)


def _corner(now: Situation, action: Action) -> str:
    stride = now.strides_of(action).get(now.seat)
    return stride.corner if stride else now.piece.corner


def _catchers(now: Situation, corner: str) -> list[int]:
    return [body for body, cop in now.view.cops.items() if steps_for(now.city, cop, corner) <= 1]


def _robbers(now: Situation, went: str, should: str) -> Contrast:
    if _catchers(now, should):
        return Contrast()
    room, best_room = (room_to_run(now.city, each, now.view.cops, 1) for each in (went, should))
    corners = counted(best_room, "corner")
    if catchers := _catchers(now, went):
        flaw = f"{capitalised(cops_named(catchers))} can reach that corner."
        onward = f", with {corners} to run to" if best_room else ""
        return Contrast(flaw, f"It is out of reach{onward}.")
    if best_room > room:
        return Contrast(merit=f"It leaves {corners} to run to, against {room}.")
    return Contrast()


def _cops(now: Situation, went: str, should: str) -> Contrast:
    chance, best_chance = now.odds.get(went, 0), now.odds.get(should, 0)
    if best_chance <= chance:
        return Contrast()
    return Contrast(merit=f"The chance that the robber is there is {percent(best_chance)}.")
