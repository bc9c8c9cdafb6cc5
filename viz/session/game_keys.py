"""What each key does in a game. Every shell sends key names here, and so does a click on one."""

from collections.abc import Callable
from functools import partial

from playhall.viz.model.card import Card
from playhall.viz.model.scene import Ask
from playhall.viz.model.theme import other_theme
from playhall.viz.session.binding import Binding, bind, character_of, dispatch, pinned
from playhall.viz.session.changing_games import can_resume, open_take_over, resume
from playhall.viz.session.controller import Controller
from playhall.viz.session.keyboard import latin_name
from playhall.viz.session.menu import Menu
from playhall.viz.session.result.keys import can_return_to_result, result_keys, return_to_result
from playhall.viz.session.studying import ask_coach, can_hint, open_review

ARROWS = {"left": (-1, 0), "right": (1, 0), "up": (0, -1), "down": (0, 1)}
DIGITS = tuple("0123456789")
KEYS_THAT_ALSO_ACT = ("q", "u", "?")
"""Every key ends a standing order. The others do no more, so that no move is made by accident."""

HELP = (
    ("Space", "play or pause"),
    ("← → or , .", "one step back or forward"),
    ("[ ]", "previous or next event"),
    ("Home End", "start, end"),
    ("- +", "slower, faster"),
    ("g", "go to a step, by its number"),
    ("h", "hint: the coach's move, and why"),
    ("u", "undo your last move or standing order"),
    ("e", "review: learn from a seat's mistakes"),
    ("b", "take over from here"),
    ("v", "next seat's view, then everything"),
    ("i", "bots' thoughts on or off"),
    ("Tab", "follow the next seat (not in a browser)"),
    ("c", "dark or light colours"),
    ("z, Shift+arrows, F11", "window or browser: zoom, pan, full screen"),
    ("q, Ctrl+C", "quit; the game is already saved"),
)
HOSTED_HELP = (
    ("h", "hint, if the host allows them"),
    ("c", "dark or light colours"),
    ("Space, ← →", "after the game: play, or step through it"),
    ("e", "after the game: learn from your mistakes"),
)


def press(
    controller: Controller, name: str, keys: Callable[[], list[Binding]] | None = None
) -> None:
    """Do what the key called `name` does now, if anything. A page may give `keys` of its own."""
    controller.turns.refusal = ""
    if not controller.draft.typing or latin_name(name) in DIGITS:
        name = latin_name(name)
    if controller.orders.doing and not controller.card:
        controller.orders.cancel()
        if name not in KEYS_THAT_ALSO_ACT:
            return
    if isinstance(controller.card, Menu):
        controller.card.press(name)
    elif controller.card or not _edit(controller, name):
        dispatch(keys() if keys else active_bindings(controller), name)


def _edit(controller: Controller, name: str) -> bool:
    """Offer the key to whatever is being typed or steered. Returns whether it was used up."""
    edit = partial(_edit_draft, controller) if controller.turns.my_turn else controller.go_to.edit
    if edit(name):
        return True
    # An arrow that is held down between two turns must not rewind the game.
    playback = controller.playback
    arrows_steer = bool(controller.presentation.arrows and playback.seats and playback.playing)
    return name in ARROWS and arrows_steer


def _edit_draft(controller: Controller, name: str) -> bool:
    draft = controller.draft
    if name in ARROWS and not draft.typing:
        steered = controller.playback.presenter.steer(draft.aim, *ARROWS[name])
        draft.propose(steered)
        return steered is not None
    character = character_of(name)
    starts_typing = controller.presentation.typed and character in DIGITS
    if character and (draft.typing or starts_typing):
        draft.type(character)
        return True
    return False


def active_bindings(controller: Controller) -> list[Binding]:
    """The keys that work right now, the most useful first."""
    if controller.is_withheld:
        return []
    leave = (
        [] if controller.hosted else [pinned(bind("q", controller.leave_label, controller.close))]
    )
    rules = pinned(bind("?", "rules", controller.show_help))
    if isinstance(controller.card, Menu):
        return controller.card.keys()
    if controller.card:
        return [*_card_keys(controller), *leave]
    if controller.orders.doing:
        stop = Binding(("escape",), "Any key", "take control back", controller.orders.cancel)
        return [stop, rules, *leave]
    if controller.draft.typing and controller.turns.my_turn:
        return _draft_keys(controller)
    if controller.go_to.typed is not None:
        return [
            bind("enter", "go", controller.go_to.go),
            bind("escape", "cancel", controller.go_to.cancel),
        ]
    keys = []
    if ask := controller.draft.ask:
        keys += move_keys(controller, ask)
    if can_resume(controller):
        keys.append(bind("r", "carry on playing", partial(resume, controller)))
    if not controller.playback.keeps_up:
        keys += _time_keys(controller)
    keys += _looking_keys(controller)
    return [*keys, rules, *leave]


def _card_keys(controller: Controller) -> list[Binding]:
    if controller.card == "hand-over":
        # Not Enter: one press too many on a move would show the next person's secrets.
        return [bind("space", "show my turn", controller.close_card)]
    if controller.card == "result":
        return result_keys(controller)
    if isinstance(controller.card, Card):
        # Not Enter, which may still be held down from the last move.
        return [Binding(("space", "escape"), "Space", "carry on", controller.close_card)]
    back = ("enter", "escape", "space", "?")
    keys = [Binding(back, "Enter", "back to the game", controller.close_card)]
    if not controller.has_keyboard:
        keys.append(bind("c", f"{other_theme(controller.theme)} colours", controller.toggle_theme))
    if controller.tips.can_repeat:
        keys.append(bind("t", "show the tips again", controller.repeat_tips))
    return keys


def _draft_keys(controller: Controller) -> list[Binding]:
    draft = controller.draft
    return [
        bind("enter", "confirm", draft.confirm),
        bind("escape", "clear", draft.clear),
        bind("backspace", "", draft.erase),
    ]


def move_keys(controller: Controller, ask: Ask) -> list[Binding]:
    draft, presentation = controller.draft, controller.presentation
    if draft.typing:
        return _draft_keys(controller)
    keys = _draft_keys(controller) if draft.text else []
    for choice in ask.choices:
        keys.append(bind(choice.key, choice.label.lower(), partial(draft.choose, choice)))
    if can_hint(controller):
        already_hinted = controller.coaching.advice and draft.text
        keys.append(bind("h", "" if already_hinted else "hint", partial(ask_coach, controller)))
    # `_edit_draft` handles the arrows and the digits. These two only give them labels.
    if presentation.arrows:
        keys.append(Binding(("right",), "arrows", presentation.arrows, draft.clear))
    if presentation.typed and not draft.text:
        keys.append(Binding(("",), "0-9", presentation.typed, draft.clear))
    if presentation.spelt:
        keys.append(bind("/", "type", partial(draft.type, "")))
    return keys


def _time_keys(controller: Controller) -> list[Binding]:
    playback = controller.playback
    more_to_come = not playback.at_latest or playback.busy or controller.turns.waiting
    keys = []
    if can_return_to_result(controller):
        keys.append(bind("enter", "result", partial(return_to_result, controller)))
    if playback.playing and more_to_come:
        keys.append(bind("space", "pause", playback.pause))
    elif more_to_come or playback.at_end:
        keys.append(bind("space", "play", playback.play))
    if controller.can_undo:
        keys.append(bind("u", "undo", controller.undo))
    keys += _seeking_keys(controller, more_to_come)
    keys.append(Binding(("-", "_"), "-", "", partial(playback.change_speed, -1)))
    keys.append(Binding(("+", "="), "+", "", partial(playback.change_speed, 1)))
    return keys


def _seeking_keys(controller: Controller, more_to_come: bool) -> list[Binding]:
    playback, my_turn = controller.playback, controller.turns.my_turn
    # A person in the middle of a game is shown few labels, but every key still works.
    is_playing = playback.in_play and (playback.playing or my_turn)
    back_label, on_label = ("", "") if is_playing else ("back", "step")
    back, on = (",", ".") if my_turn and controller.presentation.arrows else ("←", "→")
    keys = []
    if playback.moment > 0:
        keys.append(Binding((",", "left"), back, back_label, partial(playback.seek_by, -1)))
        keys.append(bind("[", "", partial(playback.seek_marker, -1)))
        keys.append(bind("home", "", partial(playback.seek, 0)))
    if more_to_come:
        keys.append(Binding((".", "right"), on, on_label, partial(playback.seek_by, 1)))
        keys.append(bind("]", "", partial(playback.seek_marker, 1)))
        keys.append(bind("end", "skip ahead" if playback.in_play else "", controller.to_end))
    return keys


def _looking_keys(controller: Controller) -> list[Binding]:
    playback, keys = controller.playback, []
    if playback.may_see_all:
        keys.append(bind("i", "thoughts", controller.toggle_thoughts))
        keys.append(bind("v", "view", controller.next_viewpoint))
    if not playback.in_play:
        keys += _study_keys(controller)
    if playback.viewpoint is None:
        label = "next bot" if len(controller.notes()) > 1 else ""
        keys.append(bind("tab", label, partial(controller.follow_next, 1)))
        keys.append(bind("shift+tab", "", partial(controller.follow_next, -1)))
    if controller.presentation.switch:
        name, label = controller.presentation.switch
        if not playback.presenter.heeds_switch:
            label = ""
        elif controller.switched:
            label += ": on"
        keys.append(pinned(bind(name, label, controller.toggle_switch)))
    return [*keys, bind("c", "", controller.toggle_theme)]


def _study_keys(controller: Controller) -> list[Binding]:
    keys = []
    if not controller.playback.live or controller.match.over:
        keys.append(bind("e", "review", partial(open_review, controller)))
    if not (controller.playback.at_end or controller.hosted):
        keys.append(bind("b", "take over", partial(open_take_over, controller)))
    if can_hint(controller):
        keys.append(bind("h", "hint", partial(ask_coach, controller)))
    return [*keys, bind("g", "go to", controller.go_to.ask)]
