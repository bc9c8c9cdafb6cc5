"""The keys, as data. Both screens send key names here, and a click on a hint is that key."""

from functools import partial

from playhall.viz.model.scene import Ask
from playhall.viz.model.theme import other_theme
from playhall.viz.session.bindings import Binding, character_of, dispatch, key
from playhall.viz.session.controller import Controller
from playhall.viz.session.menu import Menu

ARROWS = {"left": (-1, 0), "right": (1, 0), "up": (0, -1), "down": (0, 1)}
DIGITS = tuple("0123456789")

HELP = (
    ("Space", "play or pause"),
    ("← → or , .", "one step back or forward"),
    ("[ ]", "previous or next event"),
    ("Home End", "start, end"),
    ("- +", "slower, faster"),
    ("g", "go to a step, by its number"),
    ("h", "hint: the coach's move, and why"),
    ("u", "undo your last move"),
    ("e", "review a seat's decisions"),
    ("b", "take over from here"),
    ("v", "next seat's view, then everything"),
    ("i", "bots' thoughts on or off"),
    ("Tab", "follow the next seat"),
    ("c", "dark or light colours"),
    ("z, Shift+arrows, F11", "in a window: zoom, pan, full screen"),
    ("q, Ctrl+C", "quit; the game is already saved"),
)


def press(c: Controller, name: str) -> None:
    """Do what a key does now, if anything."""
    c.turns.refusal = ""
    edit = _edit_draft if c.turns.my_turn else _edit_step
    # An arrow that is held down between two turns must not rewind the game.
    steering = name in ARROWS and c.presentation.arrows and c.turns.people and c.playback.playing
    if isinstance(c.card, Menu):
        c.card.press(name)
    elif c.card or not (edit(c, name) or steering):
        dispatch(active_bindings(c), name)


def _edit_step(c: Controller, name: str) -> bool:
    if name in DIGITS and not c.turns.sealed:
        c.going = ((c.going or "") + name)[:9]
    elif name == "backspace" and c.going:
        c.going = c.going[:-1]
    else:
        return False
    return True


def _edit_draft(c: Controller, name: str) -> bool:
    character = character_of(name)
    if name in ARROWS and not c.turns.typing:
        draft = c.playback.presenter.steer(c.turns.aim, *ARROWS[name])
        c.turns.propose(draft)
        return draft is not None
    if character and (c.turns.typing or (c.presentation.typed and character in DIGITS)):
        c.turns.type(character)
        return True
    return False


def active_bindings(c: Controller) -> list[Binding]:
    """The keys that work right now, the most useful first."""
    if isinstance(c.card, Menu):
        return c.card.keys()
    if c.card:
        return [*_card_keys(c), key("q", "quit", c.close)]
    if c.turns.typing and c.turns.my_turn:
        return _draft_keys(c)
    if c.going is not None:
        cancel = key("escape", "cancel", lambda: setattr(c, "going", None))
        return [key("enter", "go", c.go_to_typed_step), cancel]
    return [
        *(_turn_keys(c, ask) if (ask := c.turns.ask) else ()),
        *([key("r", "carry on playing", c.resume)] if c.can_resume else ()),
        *_time_keys(c),
        *_looking_keys(c),
        key("?", "rules", lambda: setattr(c, "card", "help")),
        key("q", "quit", c.close),
    ]


def _card_keys(c: Controller) -> list[Binding]:
    def close() -> None:
        c.card = None

    if c.card == "hand-over":
        # Not Enter: one press too many on a move would show the next person's secrets.
        return [key("space", "show my turn", close)]
    if c.card != "result":
        label = "start" if c.card == "how-to" else "back to the game"
        return [Binding(("enter", "escape", "space", "?"), "Enter", label, close)]
    return [
        *([key("a", "again", c.play_again)] if c.deal_again else ()),
        key("r", "replay", c.watch_again),
        key("e", "review", c.open_review),
        *([key("u", "undo", c.undo)] if c.turns.undo_step is not None else ()),
        Binding(("escape", "enter"), "Esc", "close", close),
    ]


def _draft_keys(c: Controller) -> list[Binding]:
    return [
        key("enter", "confirm", lambda: c.turns.move(c.turns.draft)),
        key("escape", "clear", c.turns.clear_draft),
        key("backspace", "", c.turns.erase),
    ]


def _turn_keys(c: Controller, ask: Ask) -> list[Binding]:
    keys = _draft_keys(c) if c.turns.draft else []
    for choice in ask.choices:
        keys.append(key(choice.key, choice.label.lower(), partial(c.turns.choose, choice)))
    keys.append(key("h", "" if c.coaching.advice and c.turns.draft else "hint", c.ask_coach))
    # `_edit_draft` handles these two; they are here to be hinted at.
    if c.presentation.arrows:
        keys.append(Binding(("right",), "arrows", c.presentation.arrows, c.turns.clear_draft))
    if c.presentation.typed and not c.turns.draft:
        keys.append(Binding(("",), "0-9", c.presentation.typed, c.turns.clear_draft))
    if c.presentation.spelt:
        keys.append(key("/", "type", partial(c.turns.type, "")))
    return keys


def _step(c: Controller, by: int) -> None:
    c.playback.seek(c.playback.moment + by)


def _time_keys(c: Controller) -> list[Binding]:
    playback = c.playback
    ahead, behind = not playback.at_head or playback.busy, playback.moment > 0
    # A person in the middle of a game needs few hints; every key still works.
    browsing = not c.turns.sealed or not (playback.playing or c.turns.my_turn)
    back, on = ",." if c.turns.my_turn and c.presentation.arrows else "←→"
    keys = []
    if playback.at_end:
        keys.append(key("enter", "result", c.show_result))
    if playback.playing and ahead:
        keys.append(key("space", "pause", playback.pause))
    elif ahead or playback.at_end:
        keys.append(key("space", "play", playback.play))
    if c.turns.undo_step is not None:
        keys.append(key("u", "undo", c.undo))
    if behind:
        keys.append(Binding((",", "left"), back, "back" if browsing else "", lambda: _step(c, -1)))
        keys.append(key("[", "", lambda: playback.seek_marker(-1)))
        keys.append(key("home", "", lambda: playback.seek(0)))
    if ahead:
        keys.append(Binding((".", "right"), on, "step" if browsing else "", lambda: _step(c, 1)))
        keys.append(key("]", "", lambda: playback.seek_marker(1)))
        keys.append(key("end", "skip ahead" if c.turns.sealed else "", c.to_end))
    keys.append(Binding(("-", "_"), "-", "", lambda: playback.change_speed(-1)))
    keys.append(Binding(("+", "="), "+", "", lambda: playback.change_speed(1)))
    return keys


def _looking_keys(c: Controller) -> list[Binding]:
    keys = []
    if not c.turns.sealed:
        keys.append(key("i", "thoughts", lambda: setattr(c, "thoughts", not c.thoughts)))
        keys.append(key("v", "view", c.next_view))
        keys += _study_keys(c)
    if c.playback.viewpoint is None:
        label = "next bot" if len(c.notes()) > 1 else ""
        keys.append(key("tab", label, lambda: c.follow_next(1)))
        keys.append(key("shift+tab", "", lambda: c.follow_next(-1)))
    if switch := c.presentation.switch:
        label = switch[1] + ": on" * c.switched if c.playback.presenter.heeds_switch else ""
        keys.append(key(switch[0], label, lambda: setattr(c, "switched", not c.switched)))
    return [*keys, key("c", "", lambda: setattr(c, "theme", other_theme(c.theme)))]


def _study_keys(c: Controller) -> list[Binding]:
    keys = [key("e", "review", c.open_review)] if not c.playback.live or c.match.over else []
    if not c.playback.at_end:
        keys.append(key("b", "take over", c.offer_seats))
    if c.mover is not None:
        keys.append(key("h", "hint", c.ask_coach))
    return [*keys, key("g", "go to", lambda: setattr(c, "going", ""))]
