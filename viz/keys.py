"""The keys, as data. Both screens send key names here, and a click on a hint is that key."""

from collections.abc import Callable, Sequence
from functools import partial

from msgspec import Struct

from playhall.viz.controller import Controller
from playhall.viz.scene import Ask
from playhall.viz.theme import THEMES

ARROWS = {"left": (-1, 0), "right": (1, 0), "up": (0, -1), "down": (0, 1)}


class Key(Struct, frozen=True):
    names: tuple[str, ...]
    """Characters, or names such as `enter`. A click on the hint presses the first."""
    shown: str
    label: str
    """For the row of hints. A key without one is only in the help."""
    action: Callable[[], object]


class Hint(Struct, frozen=True):
    key: str
    shown: str
    label: str


HELP = (
    ("Space", "play or pause"),
    ("← → or , .", "one step back or forward"),
    ("[ ]", "previous or next event"),
    ("Home End", "start, end"),
    ("- +", "slower, faster"),
    ("u", "undo your last move"),
    ("v", "next seat's view, then everything"),
    ("i", "bots' thoughts on or off"),
    ("Tab", "follow the next seat"),
    ("c", "dark or light colours"),
    ("z, Shift+arrows, F11", "in a window: zoom, pan, full screen"),
    ("q, Ctrl+C", "quit; the game is already saved"),
)


def press(controller: Controller, name: str) -> None:
    """Do what a key does now, if anything. Letters work in either case."""
    controller.refusal = ""
    if not controller.card and controller.my_turn and _edit_draft(controller, name):
        return
    steering = controller.presentation.arrows and controller.people and controller.playback.playing
    if steering and name in ARROWS:  # a key held down between two turns must not rewind the game
        return
    for key in live_keys(controller):
        if name.lower() in key.names:
            key.action()
            return


def hints(controller: Controller) -> list[Hint]:
    return [Hint(key.names[0], key.shown, key.label) for key in live_keys(controller) if key.label]


def fitting(keys: Sequence[Hint], width: Callable[[Hint], float], room: float) -> list[Hint]:
    """As many hints as fit, and always the way to help and the way out."""
    keys = list(keys)
    optional = [hint for hint in keys if hint.key not in ("?", "q")]
    while optional and sum(map(width, keys)) > room:
        keys.remove(optional.pop())
    return keys


def _edit_draft(c: Controller, name: str) -> bool:
    character = " " if name == "space" else name
    if name in ARROWS and not c.typing:
        draft = c.playback.presenter.steer(c.aim, *ARROWS[name])
        c.propose(draft)
        return draft is not None
    starts_a_move = c.presentation.typed and character in "0123456789"
    if len(character) == 1 and character.isprintable() and (c.typing or starts_a_move):
        c.type(character)
        return True
    return False


def live_keys(c: Controller) -> list[Key]:
    """The keys that work right now, the most useful first."""
    if c.card:
        return [*_card_keys(c), _key("q", "quit", c.close)]
    if c.typing and c.my_turn:
        return _draft_keys(c)
    return [
        *(_turn_keys(c, ask) if (ask := c.ask) else ()),
        *_time_keys(c),
        *_looking_keys(c),
        _key("?", "rules", lambda: setattr(c, "card", "help")),
        _key("q", "quit", c.close),
    ]


def _key(name: str, label: str, action: Callable[[], object]) -> Key:
    return Key((name,), name if len(name) == 1 else name.capitalize(), label, action)


def _card_keys(c: Controller) -> list[Key]:
    def close() -> None:
        c.card = None

    if c.card == "hand-over":
        # Not Enter: one press too many on a move would show the next person's secrets.
        return [_key("space", "show my turn", close)]
    if c.card != "result":
        label = "start" if c.card == "how-to" else "back to the game"
        return [Key(("enter", "escape", "space", "?"), "Enter", label, close)]
    return [
        *([_key("a", "again", c.play_again)] if c.deal_again else ()),
        _key("r", "replay", c.watch_again),
        *([_key("u", "undo", c.undo)] if c.undo_step is not None else ()),
        Key(("escape", "enter"), "Esc", "close", close),
    ]


def _draft_keys(c: Controller) -> list[Key]:
    return [
        _key("enter", "confirm", lambda: c.move(c.draft)),
        Key(("escape",), "Esc", "clear", c.clear_draft),
        _key("backspace", "", c.erase),
    ]


def _turn_keys(c: Controller, ask: Ask) -> list[Key]:
    keys = _draft_keys(c) if c.draft else []
    for choice in ask.choices:
        keys.append(_key(choice.key, choice.label.lower(), partial(c.choose, choice)))
    # `_edit_draft` handles these two; they are here to be hinted at.
    if c.presentation.arrows:
        keys.append(Key(("right",), "arrows", c.presentation.arrows, c.clear_draft))
    if c.presentation.typed and not c.draft:
        keys.append(Key(("",), "0-9", c.presentation.typed, c.clear_draft))
    return keys


def _step(c: Controller, by: int) -> None:
    c.playback.seek(c.playback.moment + by)


def _time_keys(c: Controller) -> list[Key]:
    playback = c.playback
    ahead, behind = not playback.at_head or playback.busy, playback.moment > 0
    # A person in the middle of a game needs few hints; every key still works.
    browsing = not c.sealed or not (playback.playing or c.my_turn)
    back, on = ",." if c.my_turn and c.presentation.arrows else "←→"
    keys = []
    if playback.at_end:
        keys.append(_key("enter", "result", c.show_result))
    if playback.playing and ahead:
        keys.append(_key("space", "pause", playback.pause))
    elif ahead or playback.at_end:
        keys.append(_key("space", "play", playback.play))
    if c.undo_step is not None:
        keys.append(_key("u", "undo", c.undo))
    if behind:
        keys.append(Key((",", "left"), back, "back" if browsing else "", lambda: _step(c, -1)))
        keys.append(_key("[", "", lambda: playback.seek_marker(-1)))
        keys.append(_key("home", "", lambda: playback.seek(0)))
    if ahead:
        keys.append(Key((".", "right"), on, "step" if browsing else "", lambda: _step(c, 1)))
        keys.append(_key("]", "", lambda: playback.seek_marker(1)))
        keys.append(_key("end", "skip ahead" if c.sealed else "", c.to_end))
    keys.append(Key(("-", "_"), "-", "", lambda: playback.change_speed(-1)))
    keys.append(Key(("+", "="), "+", "", lambda: playback.change_speed(1)))
    return keys


def _looking_keys(c: Controller) -> list[Key]:
    other_theme = next(name for name in THEMES if name != c.theme)
    keys = []
    if not c.sealed:
        keys.append(_key("i", "thoughts", lambda: setattr(c, "thoughts", not c.thoughts)))
        keys.append(_key("v", "view", c.next_view))
    if c.playback.eyes is None:
        label = "next bot" if len(c.notes()) > 1 else ""
        keys.append(_key("tab", label, lambda: c.follow_next(1)))
        keys.append(_key("shift+tab", "", lambda: c.follow_next(-1)))
    if switch := c.presentation.switch:
        label = switch[1] + ": on" * c.switched if c.playback.presenter.heeds_switch else ""
        keys.append(_key(switch[0], label, lambda: setattr(c, "switched", not c.switched)))
    return [*keys, _key("c", "", lambda: setattr(c, "theme", other_theme))]
