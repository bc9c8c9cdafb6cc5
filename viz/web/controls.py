"""Sorts a frame's keys into the buttons of a web page."""

from collections.abc import Sequence

from msgspec import Struct, structs

from playhall.engine.support.text import capitalised
from playhall.viz.model.frame import Frame
from playhall.viz.model.key_label import KeyLabel

STOP = KeyLabel("escape", "Esc", "Stop")
_ON_THE_TIMELINE = {"space", ",", "."}
_WAYS_ON = {"enter", "escape", "end", "r", "pagedown", "pageup"}
"""With no move to make, these keys get the big buttons."""
_FOR_KEYBOARDS = {"", "/", "right", "down", "g"}
"""These label typing or steering, which a button cannot do."""


class Controls(Struct, frozen=True):
    """Each key has one button at most."""

    moves: Sequence[KeyLabel] = ()
    """The big buttons, with the usual choice first."""
    hint: KeyLabel | None = None
    rules: KeyLabel | None = None
    tools: Sequence[KeyLabel] = ()
    legend: Sequence[KeyLabel] = ()
    """Keys with no button."""
    leave: KeyLabel | None = None
    """It has a corner to itself, so that a click meant for another button never lands on it."""


def controls_of(frame: Frame, keyboard: bool) -> Controls:
    def as_button(key: KeyLabel) -> KeyLabel:
        return KeyLabel(key.key, key.shown if keyboard else "", capitalised(key.label))

    keys: dict[str, KeyLabel] = {}
    for key in frame.keys:
        keys.setdefault(key.key, as_button(key))  # the first is the one that a press runs
    if frame.card:
        if frame.card.headline and frame.game and "escape" in keys:
            keys["escape"] = structs.replace(keys["escape"], label="See the board")
        leave = None if frame.card.is_menu else keys.pop("q", None)
        return Controls(list(keys.values()), leave=leave)
    moves = list(map(as_button, [STOP] if frame.has_order else frame.buttons))
    if not (moves or frame.my_turn):
        ways_on = _WAYS_ON - {"escape"} if frame.is_study else _WAYS_ON  # there it leaves
        moves = [key for key in keys.values() if key.key in ways_on]
    for move in moves:
        keys.pop(move.key, None)
    hint, rules = keys.pop("h", None) if frame.my_turn else None, keys.pop("?", None)
    is_left_by_escape = frame.is_study and "escape" in keys
    leave = keys.pop("escape" if is_left_by_escape else "q", None)
    rest = [key for key in keys.values() if key.key not in _ON_THE_TIMELINE]
    tools = [key for key in rest if key.key not in _FOR_KEYBOARDS]
    legend = [key for key in rest if key not in tools] if keyboard else []
    return Controls(moves, hint, rules, tools, legend, leave)
