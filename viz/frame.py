"""Everything on the screen at one instant, as plain data for a shell to draw."""

from collections.abc import Mapping, Sequence
from typing import Any

from msgspec import Struct

from playhall.engine.notes import Note
from playhall.engine.replay.reader import Replay
from playhall.viz.cards import Card, card_of
from playhall.viz.controller import Controller
from playhall.viz.keys import Hint, hints
from playhall.viz.scene import Ask, Gauge, Item, Line, Panel, Scene
from playhall.viz.theme import THEMES, Theme, Tone

LOG_LINES = 80


class Timeline(Struct, frozen=True):
    moment: int
    last: int
    markers: Sequence[tuple[int, Tone]]
    label: str
    playing: bool
    speed: float


class Frame(Struct, frozen=True, kw_only=True):
    theme: Theme
    title: str
    status: str
    eyes: str
    picture: Any
    switched: bool
    my_turn: bool
    aim: Any
    """The legal move that the person is putting together, for the board to show."""
    places: Mapping[str, str]
    """The places worth a click, each with the key that picks it, if it has one."""
    followed: int
    """The seat whose thoughts and secrets the board shows."""
    note: Note | None
    panels: Sequence[Panel]
    log: Sequence[Line]
    prompt: Line
    typed: str | None
    buttons: Sequence[Hint]
    timeline: Timeline
    keys: Sequence[Hint]
    card: Card | None
    veiled: bool
    """Whether nothing but the card may be drawn, as the rest is somebody else's secret."""


def frame_of(c: Controller) -> Frame:
    playback, track = c.playback, c.playback.track
    scene, moment = playback.presenter.scene(), playback.moment
    log = track.log(moment, LOG_LINES)
    note, ask = c.notes().get(c.followed), c.ask
    thoughts = [_thoughts(c, note)] if c.thoughts and not c.sealed else []
    # A step number would tell a seat how many moves it did not see.
    label = f"step {track.steps[moment]}/{playback.known}" if playback.eyes is None else scene.clock
    moving = playback.playing and not c.my_turn
    return Frame(
        theme=THEMES[c.theme],
        title=c.match.game.title,
        status=scene.status,
        eyes=_eyes(c),
        picture=scene.picture,
        switched=c.switched,
        my_turn=c.my_turn,
        aim=c.aim,
        followed=c.followed,
        note=note,
        places=_keyed_places(ask) if ask else {},
        panels=[*thoughts, *(ask.panels if ask else ()), *scene.panels],
        log=[Line(c.notice, "orange"), *log] if c.notice and moment < 3 else log,
        prompt=_prompt(c, ask, scene, log),
        typed=c.draft if c.typing and c.my_turn else None,
        buttons=_buttons(c, ask) if ask else (),
        timeline=Timeline(moment, track.last, tuple(track.markers), label, moving, playback.speed),
        keys=hints(c),
        card=card_of(c),
        veiled=c.card == "hand-over" or c.keyboard_is_free,
    )


def _eyes(c: Controller) -> str:
    seat = c.playback.eyes
    if seat is None:
        return "Everything visible"
    if list(c.people) == [seat]:
        return "Seen as you"
    return f"Seen as seat {seat}" + ("" if seat in c.people else f" ({c.match.seats[seat]})")


def _prompt(c: Controller, ask: Ask | None, scene: Scene, log: Sequence[Line]) -> Line:
    playback = c.playback
    if c.refusal:
        return Line(c.refusal, "red")
    if playback.live and playback.live.recorder.trouble and not c.draft:
        lost = "No longer saving: the file cannot be written."
        return Line(f"{lost} {ask.question if ask else ''}", "red")
    if ask:
        return Line("Your move:" if c.typing and c.aim is None else ask.question, "yellow")
    if playback.at_end:
        return Line(f"{c.match.headline}.", "green")
    if playback.at_head and playback.live and playback.live.halted:
        return Line(f"--strict stops here: {c.match.faults[0].message}", "red")
    if playback.at_head and isinstance(c.match, Replay):
        if c.match.damage:
            return Line("The file is damaged after this step.", "red")
        return Line("The game was left unfinished here.", "orange")
    if c.sealed and not playback.playing and not playback.at_head:
        return Line("You are looking back. Press End to return to the game.", "blue")
    return Line(scene.narration or (log[-1].text if log else ""))


def _keyed_places(ask: Ask) -> dict[str, str]:
    keys = {choice.move: choice.key for choice in ask.choices if choice.picks and not choice.label}
    return {place: keys.get(place, "") for place in ask.places}


def _buttons(c: Controller, ask: Ask) -> list[Hint]:
    # With a draft, only the choices that add to it are still on show.
    choices = [choice for choice in ask.choices if choice.label and (choice.picks or not c.draft)]
    buttons = [Hint(choice.key, choice.key, choice.label) for choice in choices]
    confirming = [Hint("enter", "Enter", "Confirm"), Hint("escape", "Esc", "Clear")]
    return [*confirming, *buttons] if c.draft else buttons


def _thoughts(c: Controller, note: Note | None) -> Panel:
    if note is None:
        return Panel("Thoughts", [Line("No bot on show is thinking now.", "dim")], 3)
    items: list[Item] = [Line(note.text)] if note.text else []
    full = max(note.gauges.values(), default=0)
    items += [Gauge(name, value, full, "pink") for name, value in note.gauges.items()]
    hottest = max(note.heat.values(), default=0)
    for place, why in note.reasons.items():
        name = c.playback.presenter.name_place(place)
        items += [Gauge(name, note.heat.get(place, 0), hottest, "red"), Line(why, "dim")]
    return Panel(f"Thoughts: {c.match.seats[c.followed]} ({c.followed})", items, 3)
