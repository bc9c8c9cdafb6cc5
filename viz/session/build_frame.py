"""Reads a controller, and builds the Frame that a shell draws."""

from bisect import bisect_right
from collections.abc import Sequence
from operator import itemgetter
from typing import Any, TypeVar

from playhall.engine.contract.notes import Note
from playhall.engine.match.match import Match
from playhall.viz.model.frame import Chart, Frame, Timeline
from playhall.viz.model.key_label import KeyLabel
from playhall.viz.model.presenter import Presenter, seat_name
from playhall.viz.model.scene import Ask, Gauge, Line, Panel, PanelItem, Scene
from playhall.viz.model.theme import THEMES
from playhall.viz.session.binding import labels_of
from playhall.viz.session.build_card import card_of
from playhall.viz.session.build_prompt import prompt_of
from playhall.viz.session.controller import Controller
from playhall.viz.session.daily_words import title_of
from playhall.viz.session.game_keys import active_bindings
from playhall.viz.session.outlook import chart_of
from playhall.viz.session.result.keys import ending_at_key_moment

T = TypeVar("T")

LOG_LINES = 80
NOTICE_MOMENTS = 3
"""The command's notice stays for this many moments."""
THOUGHT_LINES = 3


def frame_of(controller: Controller) -> Frame:
    playback, advice = controller.playback, controller.coaching.advice
    if controller.is_withheld and (card := card_of(controller)):
        return Frame.of_card(controller.theme, title_of(controller.match), card, ())
    scene = playback.presenter.scene()
    ask = controller.draft.ask
    if ask and ask.by_touch and not controller.has_keyboard:
        ask = ask.by_touch
    log = playback.track.log(playback.moment, LOG_LINES)
    prompt = prompt_of(controller, ask, scene.narration or (log[-1].text if log else ""))
    note = advice.note if advice else controller.notes().get(controller.followed)
    if note is not None:
        note = controller.note_scales.scaled(note, controller.followed)
    note_panels, asked = _note_panels(controller, note), ask.panels if ask else ()
    alerts = controller.pacing.alerts.current()
    return Frame(
        theme=THEMES[controller.theme],
        game=controller.match.game.name,
        title=title_of(controller.match),
        status=scene.status,
        score=controller.scoreboard.title_words(),
        viewpoint=_viewpoint_label(controller),
        picture=_last_picture(controller) or scene.picture,
        description=playback.presenter.describe(),
        switched=controller.switched,
        in_play=playback.in_play,
        my_turn=controller.turns.my_turn,
        aim=_aim(controller),
        followed=controller.followed,
        note=note,
        places=_keyed_places(ask) if ask else {},
        place_names={p: playback.presenter.name_place(p) for p in ask.places} if ask else {},
        panels=[*note_panels, *asked, *scene.panels],
        question_panels=0 if note_panels else len(asked),
        log=log,
        cast=controller.cast if playback.live else (),
        notice=_notice(controller),
        alerts=alerts,
        tip=None if alerts else _tip(controller),
        prompt=prompt,
        typed=_typed(controller),
        buttons=_buttons(ask, drafting=bool(controller.draft.text)) if ask else (),
        other_moves=_other_moves(ask, playback.presenter) if ask else (),
        can_spell=controller.presentation.spelt and ask is not None,
        has_draft=bool(ask and controller.draft.text),
        has_order=bool(controller.orders.doing),
        timeline=_timeline(controller, scene),
        keys=labels_of(active_bindings(controller)),
        card=card_of(controller),
        veiled=controller.card == "hand-over" or controller.hot_seat.nobody_yet,
    )


def frame_key(controller: Controller) -> object:
    """Stays the same for as long as the frame does, if no input comes. None if that is unknown.

    A hosted seat is woken at each step of its table, and most of those change nothing for it.
    """
    playback, turns, coaching = controller.playback, controller.turns, controller.coaching
    if not playback.keeps_up:
        return None
    return (
        (playback.shown_step, playback.at_latest, playback.at_end, playback.progress.closed),
        (turns.open_turn, turns.my_turn, turns.refusal, controller.orders.doing),
        (controller.card, controller.tips.text, controller.sealed, controller.has_keyboard),
        (playback.names, playback.rights, coaching.pending_hint, coaching.advice),
        playback.live and playback.live.recorder.failure,
        playback.at_end and controller.is_result_ready,
    )


def _last_picture(controller: Controller) -> Any:
    """What a game's ending shows a seat on the last board, if anything."""
    playback = controller.playback
    if not (playback.at_end and controller.tells_ending) or playback.viewpoint is None:
        return None
    return controller.scoreboard.shown.ending(playback.viewpoint).picture


def _notice(controller: Controller) -> Line | None:
    if controller.notice and controller.playback.watched < NOTICE_MOMENTS:
        return Line(controller.notice, "orange")
    return None


def _tip(controller: Controller) -> Line | None:
    if controller.tips.text:
        return Line(controller.tips.text, "blue")
    if controller.daily_notice and _is_starting(controller):
        return Line(controller.daily_notice, "green")
    return None


def _is_starting(controller: Controller) -> bool:
    """Until a person's first move, which may come late, or for a spectator's first moments."""
    playback = controller.playback
    return not playback.progress.last_asked if playback.seats else playback.moment < NOTICE_MOMENTS


def _aim(controller: Controller) -> Any:
    """The move for the board to mark: the person's legal draft, or else the coach's move."""
    draft, advice = controller.draft, controller.coaching.advice
    if controller.orders.doing:
        return controller.orders.aim
    if not controller.turns.my_turn:
        marked = advice or controller.turns.chosen
        ending = ending_at_key_moment(controller)
        text = marked.move if marked else ending.better_move if ending else ""
    elif (aim := draft.aim) is not None:
        return aim
    elif draft.typing or controller.turns.refusal:
        return None
    else:
        text = draft.text
    return mark_of(controller.match, text)


def mark_of(match: Match, text: str) -> Any:
    """A move as a board is given it, to mark."""
    if not text:
        return None
    # The rules may read a real move as None. The board then gets its text, to tell it from none.
    move = match.game.parse(text)
    return text if move is None else move


def _typed(controller: Controller) -> str | None:
    if controller.draft.typing and controller.turns.my_turn:
        return controller.draft.text
    return controller.go_to.typed


def _timeline(controller: Controller, scene: Scene) -> Timeline:
    playback, track = controller.playback, controller.playback.track
    # A step number would tell a seat how many moves it did not see, and a chart who will win.
    label = scene.clock
    watched = playback.watched
    # Bots play ahead of the screen, and how far they have got would tell when the game ends.
    last = watched if playback.live else track.last
    if playback.viewpoint is None:
        label = f"step {playback.shown_step}/{track.steps[last]}"
    return Timeline(
        playback.moment,
        last,
        _up_to(watched, track.markers),
        label,
        playback.playing and not controller.turns.my_turn,
        playback.speed,
        playback.interval,
        _chart(controller, scene),
        playback.keeps_up,
    )


def _chart(controller: Controller, scene: Scene) -> Chart | None:
    """The coach's if there is one, or else what the presenter counts, or an estimate."""
    if not controller.playback.may_see_all:
        return None
    playback, seat = controller.playback, controller.reviewed
    whose = seat_name(controller.match.names, seat) if playback.viewpoint is None else ""
    reviewing = controller.coaching.reviews.get(seat) if controller.shows_outlook else None
    if reviewing and (
        chart := chart_of(reviewing.so_far, playback, not reviewing.task.busy, whose)
    ):
        return chart
    standings, watched = playback.track.standings, playback.watched
    if all(values for _, values in standings):
        return Chart(_up_to(watched, standings), scene.standing, watched)
    return controller.coaching.estimates.chart(seat, whose)


def _up_to(moment: int, by_moment: Sequence[tuple[int, T]]) -> Sequence[tuple[int, T]]:
    return by_moment[: bisect_right(by_moment, moment, key=itemgetter(0))]


def _viewpoint_label(controller: Controller) -> str:
    seat, own_seats = controller.playback.viewpoint, controller.playback.seats
    if seat is None:
        return "Everything visible"
    if seat not in own_seats:
        return f"Seen as seat {seat} ({seat_name(controller.match.names, seat)})"
    return "Seen as you" if len(own_seats) == 1 else f"Seen as seat {seat}"


def _keyed_places(ask: Ask) -> dict[str, str]:
    keys = {choice.move: choice.key for choice in ask.choices if choice.picks and not choice.label}
    return {place: keys.get(place, "") for place in ask.places}


def _buttons(ask: Ask, drafting: bool) -> list[KeyLabel]:
    choices = [choice for choice in ask.choices if choice.label]
    if drafting:
        choices = [choice for choice in choices if choice.picks]  # only these add to a draft
    buttons = [KeyLabel(choice.key, choice.key, choice.label) for choice in choices]
    if not drafting:
        return buttons
    confirm, clear = KeyLabel("enter", "Enter", ask.confirm), KeyLabel("escape", "Esc", "Clear")
    return [confirm, clear, *buttons] if ask.confirm else [*buttons, clear]


def _other_moves(ask: Ask, presenter: Presenter) -> list[KeyLabel]:
    offered = {*ask.places, *(choice.move for choice in ask.choices if choice.label)}
    return [
        KeyLabel(c.key, c.key, (presenter.name_place if c.picks else presenter.name_move)(c.move))
        for c in ask.choices
        if not (c.label or c.order or c.move in offered)
    ]


def _note_panels(controller: Controller, note: Note | None) -> list[Panel]:
    """The coach's reasons, or else the followed bot's thoughts if they are switched on."""
    if controller.coaching.advice and note is not None:
        return [Panel(f"Coach: {controller.coaching.move_words}", _note_items(controller, note))]
    if not (controller.thoughts and controller.playback.may_see_all):
        return []
    if note is None:
        return [Panel("Thoughts", [Line("No bot on show is thinking now.", "dim")], THOUGHT_LINES)]
    seat = controller.followed
    title = f"Thoughts: {seat_name(controller.match.names, seat)} ({seat})"
    return [Panel(title, _note_items(controller, note), THOUGHT_LINES)]


def _note_items(controller: Controller, note: Note) -> Sequence[PanelItem]:
    items: list[PanelItem] = [Line(note.text)] if note.text else []
    items += [Gauge(name, value, note.scale or 1, "pink") for name, value in note.gauges.items()]
    for place, why in note.reasons.items():
        name = controller.playback.presenter.name_any_place(place)
        heat = Gauge(name, note.heat.get(place, 0), note.heat_scale or 1, "red")
        items += [heat, Line(why, "dim")]
    return items
