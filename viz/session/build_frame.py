"""Reads a controller, and builds the Frame that a shell draws."""

from collections.abc import Sequence
from typing import Any

from playhall.engine.analysis.coach import Advice
from playhall.engine.contract.notes import Note
from playhall.engine.replay.reader import Replay
from playhall.viz.model.frame import Chart, Frame, Timeline
from playhall.viz.model.key_label import KeyLabel
from playhall.viz.model.scene import Ask, Gauge, Line, Panel, PanelItem, Scene
from playhall.viz.model.theme import THEMES
from playhall.viz.session.bindings import labels_of
from playhall.viz.session.build_card import card_of
from playhall.viz.session.controller import Controller
from playhall.viz.session.game_keys import active_bindings

LOG_LINES = 80


def frame_of(c: Controller) -> Frame:
    playback = c.playback
    scene, moment = playback.presenter.scene(), playback.moment
    log = playback.track.log(moment, LOG_LINES)
    note, ask, advice, aim = c.notes().get(c.followed), c.turns.ask, c.coaching.advice, c.turns.aim
    thoughts = [_thoughts(c, note)] if c.thoughts and not c.turns.sealed else []
    if advice:
        note, thoughts = advice.note, [_coach(c, advice)]
    if marked := c.turns.draft if c.turns.my_turn else advice and advice.move:
        aim = _parsed(c, marked) if aim is None else aim
    return Frame(
        theme=THEMES[c.theme],
        game=c.match.game.name,
        title=c.match.game.title,
        status=scene.status,
        viewpoint=_viewpoint_label(c),
        picture=scene.picture,
        switched=c.switched,
        my_turn=c.turns.my_turn,
        aim=aim,
        followed=c.followed,
        note=note,
        places=_keyed_places(ask) if ask else {},
        panels=[*thoughts, *(ask.panels if ask else ()), *scene.panels],
        log=[Line(c.notice, "orange"), *log] if c.notice and moment < 3 else log,
        prompt=_prompt(c, ask, scene, log),
        typed=c.turns.draft if c.turns.typing and c.turns.my_turn else c.going,
        buttons=_buttons(c, ask) if ask else (),
        timeline=_timeline(c, scene),
        keys=labels_of(active_bindings(c)),
        card=card_of(c),
        veiled=c.card == "hand-over" or c.turns.keyboard_is_free,
    )


def _parsed(c: Controller, move: str) -> Any:
    """Where the rules read a move as None, such as holding fire, a board gets its text."""
    if c.turns.my_turn and (c.turns.typing or c.turns.refusal):
        return None
    parsed = c.match.game.parse(move)
    return move if parsed is None else parsed


def _timeline(c: Controller, scene: Scene) -> Timeline:
    playback, track = c.playback, c.playback.track
    # A step number would tell a seat how many moves it did not see, and a chart who will win.
    label = f"step {playback.shown}/{playback.known}" if playback.viewpoint is None else scene.clock
    charted = not c.turns.sealed and all(values for _, values in track.standings)
    return Timeline(
        playback.moment,
        track.last,
        tuple(track.markers),
        label,
        playback.playing and not c.turns.my_turn,
        playback.speed,
        playback.interval,
        Chart(tuple(track.standings), scene.standing) if charted else None,
    )


def _viewpoint_label(c: Controller) -> str:
    seat = c.playback.viewpoint
    if seat is None:
        return "Everything visible"
    if list(c.turns.people) == [seat]:
        return "Seen as you"
    return f"Seen as seat {seat}" + ("" if seat in c.turns.people else f" ({c.match.seats[seat]})")


def _prompt(c: Controller, ask: Ask | None, scene: Scene, log: Sequence[Line]) -> Line:
    playback = c.playback
    if c.turns.refusal:
        return Line(c.turns.refusal, "red")
    if playback.live and playback.live.recorder.failure and not c.turns.draft:
        lost = "No longer saving: the file cannot be written."
        return Line(f"{lost} {ask.question if ask else ''}", "red")
    if c.going is not None:
        return Line(f"This is step {playback.shown} of {playback.known}. Go to:", "yellow")
    if c.coaching.asked:
        return Line("The coach is thinking…", "blue")
    if c.coaching.advice and (not ask or c.turns.draft == c.coaching.advice.move):
        return Line(f"The coach's move: {c.coaching.move_words}. {c.coaching.judgement}", "blue")
    if ask:
        return Line(
            "Your move:" if c.turns.typing and c.turns.aim is None else ask.question, "yellow"
        )
    if playback.moment in playback.track.faults and not playback.at_head:
        return playback.track.faults[playback.moment]
    if playback.at_end:
        return Line(f"{c.match.headline}.", "green")
    if playback.at_head and playback.live and playback.live.halted:
        return Line(f"--strict stops here: {c.match.faults[0].message}", "red")
    if playback.at_head and isinstance(c.match, Replay):
        if c.match.damage:
            where = c.match.damage.removeprefix(str(c.path)).lstrip(",: ")
            return Line(f"The file is damaged after this step: {where}", "red")
        return Line("The game was left unfinished here.", "orange")
    if c.turns.sealed and not playback.playing and not playback.at_head:
        return Line("You are looking back. Press End to return to the game.", "blue")
    return Line(scene.narration or (log[-1].text if log else ""))


def _keyed_places(ask: Ask) -> dict[str, str]:
    keys = {choice.move: choice.key for choice in ask.choices if choice.picks and not choice.label}
    return {place: keys.get(place, "") for place in ask.places}


def _buttons(c: Controller, ask: Ask) -> list[KeyLabel]:
    # With a draft, only the choices that add to it are still on show.
    choices = [
        choice for choice in ask.choices if choice.label and (choice.picks or not c.turns.draft)
    ]
    buttons = [KeyLabel(choice.key, choice.key, choice.label) for choice in choices]
    confirming = [KeyLabel("enter", "Enter", "Confirm"), KeyLabel("escape", "Esc", "Clear")]
    return [*confirming, *buttons] if c.turns.draft else buttons


def _coach(c: Controller, advice: Advice) -> Panel:
    return Panel(f"Coach: {c.coaching.move_words}", _note_items(c, advice.note))


def _thoughts(c: Controller, note: Note | None) -> Panel:
    if note is None:
        return Panel("Thoughts", [Line("No bot on show is thinking now.", "dim")], 3)
    return Panel(f"Thoughts: {c.match.seats[c.followed]} ({c.followed})", _note_items(c, note), 3)


def _note_items(c: Controller, note: Note) -> list[PanelItem]:
    items: list[PanelItem] = [Line(note.text)] if note.text else []
    full = max(note.gauges.values(), default=0)
    items += [Gauge(name, value, full, "pink") for name, value in note.gauges.items()]
    hottest = max(note.heat.values(), default=0)
    for place, why in note.reasons.items():
        name = c.playback.presenter.name_place(place)
        items += [Gauge(name, note.heat.get(place, 0), hottest, "red"), Line(why, "dim")]
    return items
