"""Tells who has a name of their own, for presenters that otherwise call seats by number."""

from collections.abc import Sequence

from playhall.engine.contract.registry import load_roster, shipped_bots
from playhall.engine.players.entries import HUMAN
from playhall.viz.model.character import without_number
from playhall.viz.model.presenter import seat_name


def own_names(game: str, names: Sequence[str]) -> dict[int, str]:
    """By seat, the names that tell players apart: those of people, and of users' own bots."""
    common = {HUMAN.name, *shipped_bots(load_roster(game))}
    shown = [seat_name(names, seat) for seat in range(len(names))]
    return {
        seat: shown[seat]
        for seat, name in enumerate(names)
        if without_number(name).partition(":")[0] not in common and shown.count(shown[seat]) == 1
    }
