"""A lesson on a screen."""

from contextlib import suppress
from pathlib import Path

from msgspec import structs

from playhall.engine.players.driver import Driver
from playhall.engine.players.entries import HUMAN
from playhall.engine.support.errors import BadInput
from playhall.engine.support.text import clean
from playhall.engine.table.live import go_live
from playhall.engine.table.take_over import branch
from playhall.viz.lesson.lesson import Lesson
from playhall.viz.lesson.slide import Slide
from playhall.viz.model.card import Card
from playhall.viz.model.frame import Frame
from playhall.viz.model.key_label import KeyLabel
from playhall.viz.model.scene import Line
from playhall.viz.model.theme import other_theme
from playhall.viz.session.background import BackgroundTask
from playhall.viz.session.bindings import Binding, dispatch, key, labels_of
from playhall.viz.session.build_frame import frame_of
from playhall.viz.session.controller import Controller, Preferences
from playhall.viz.session.game_keys import press
from playhall.viz.session.page import Page

WHILE_PLAYING = 0.1
_FOR_LOOKING = {"space", ",", ".", "[", "]", "home", "end", "-", "_", "+", "=", "?"}
_FOR_LOOKING |= {"i", "v", "tab", "shift+tab"}


def controller_of(lesson: Lesson, slide: Slide, preferences: Preferences) -> Controller:
    """For a slide that shows a game. Raises BadInput if a volunteer's cannot be saved."""
    scene, shot = slide.scene, slide.shot
    assert shot is not None
    take = shot.take
    preferences = Preferences(preferences.theme, scene.speed * preferences.speed, shot.thoughts)
    if scene.volunteer is not None:
        entries = [HUMAN if seat == scene.volunteer else e for seat, e in enumerate(take.entries)]
        match = branch(take.match, Path(lesson.script.source), shot.start, entries)
        return Controller(go_live(Driver(match, entries, notes=True)), preferences)
    controller = Controller(take.match, preferences, until=shot.stop)
    controller.focus, playback = scene.follow, controller.playback
    playback.look_through(scene.viewpoint)
    playback.step, playback.playing = shot.start, shot.start < shot.stop
    return controller


def put_away(controller: Controller) -> None:
    """A volunteer's game in which they never moved is not worth a place among the saved ones."""
    controller.close()
    if controller.games and not controller.turns.has_moved and len(controller.games) == 1:
        with suppress(OSError):
            controller.path.unlink()


class LessonPage(Page):
    def __init__(self, lesson: Lesson, preferences: Preferences) -> None:
        self.lesson, self.preferences = lesson, preferences
        self.place = 0
        self._closed = False
        self._trouble = ""
        self._contests: BackgroundTask[None] | None = None
        self._volunteers: dict[int, Controller] = {}
        """Their games, by place. Each waits for them while other slides are shown."""
        self._go(0)

    @property
    def slide(self) -> Slide:
        return self.lesson.slides[self.place]

    @property
    def theme(self) -> str:
        return self.preferences.theme

    @property
    def finished(self) -> bool:
        return self._closed

    @property
    def _playing(self) -> bool:
        """Whether a volunteer has the keyboard."""
        return bool(self.controller and self.controller.turns.people)

    def _go(self, place: int, arrived: bool = False) -> None:
        self.place, self.controller, self._trouble = place, self._volunteers.get(place), ""
        try:
            if self.slide.shot and not self.controller:
                self.controller = controller_of(self.lesson, self.slide, self.preferences)
        except BadInput as error:
            self._trouble = " ".join(str(error).split())
        if self.controller and self._playing:
            self._volunteers[place], self.controller.theme = self.controller, self.theme
        if arrived:
            self._arrive()

    def _arrive(self) -> bool:
        """Skip to the end of the slide's run. False if it was there already."""
        playback = self.playback
        if playback is None or self._playing or playback.at_head:
            return False
        playback.seek(playback.track.last)
        return True

    def _forward(self) -> None:
        if not self._arrive() and self.place + 1 < len(self.lesson.slides):
            self._go(self.place + 1)

    def tick(self, now: float) -> float | None:
        self._contests = self._contests or BackgroundTask(self.lesson.play_contests)
        if self._contests.failure:
            self._trouble = clean(f"The tournament failed: {self._contests.failure}", 200)
        elif self.slide.waiting_for:
            return WHILE_PLAYING
        if self.controller and not self._playing:
            return None if self.controller.card else self.controller.playback.tick(now)
        return super().tick(now)

    def _keys(self) -> list[Binding]:
        # A clicker sends PageDown and PageUp, or the arrows. A volunteer needs the arrows.
        on, back = ((), ()) if self._playing else (("right", "enter"), ("left", "backspace"))
        more = self.place + 1 < len(self.lesson.slides)
        label = "answer" if self.slide.is_question else "next" if more else ""
        keys = [Binding(("pagedown", *on), "PgDn", label, self._forward)]
        if self.place:
            keys.append(
                Binding(("pageup", *back), "PgUp", "back", lambda: self._go(self.place - 1, True))
            )
        if not (self.controller and self.controller.turns.typing):
            keys += [key("c", "", self._change_theme), key("q", "quit", self.close)]
        return keys

    def _change_theme(self) -> None:
        self.preferences.theme = other_theme(self.theme)
        if self.controller:
            self.controller.theme = self.theme

    def press(self, name: str) -> None:
        controller = self.controller
        if controller and controller.card and name not in ("pagedown", "pageup", "q"):
            press(controller, name)
        elif dispatch(self._keys(), name):
            return
        elif controller and (self._playing or name.lower() in _FOR_LOOKING):
            press(controller, name)
        elif name == "space":
            self._forward()

    def frame(self) -> Frame:
        slide, title, own = self.slide, self.lesson.script.title, labels_of(self._keys())
        status = f"{slide.number + 1} of {self.lesson.slides[-1].number + 1}"
        if self._trouble or slide.waiting_for or not self.controller:
            return structs.replace(
                Frame.of_card(self.theme, title, self._card(), own), status=status
            )
        frame = frame_of(self.controller)
        arrived = self.controller.playback.at_head and not self._playing
        # The chart tells who is winning, so it is shown only where a scene asks.
        chart = frame.timeline.chart if slide.scene.chart and not slide.is_question else None
        return structs.replace(
            frame,
            title=title,
            status=f"{status} · {self.controller.playback.presenter.scene().clock}",
            caption=[slide.last_caption if arrived else slide.caption],
            keys=self._hints(frame, own),
            timeline=structs.replace(frame.timeline, chart=chart),
        )

    def _hints(self, frame: Frame, own: list[KeyLabel]) -> list[KeyLabel]:
        games = [hint for hint in frame.keys if hint.key != "q"]
        if not (self._playing or frame.card):  # here the arrows change scene
            games = [hint for hint in games if hint.key in _FOR_LOOKING - {",", "."}]
        turning = [hint for hint in own if hint.key != "q"]
        leaving = [hint for hint in own if hint.key == "q"]
        return [*turning[: 1 if frame.card else 2], *games, *leaving]

    def _card(self) -> Card:
        slide, title = self.slide, self.lesson.script.title
        if self._trouble:
            return Card(title, [Line(self._trouble, "red")], large=True)
        if contest := slide.waiting_for:
            return Card(title, [Line(contest.progress, "blue")], large=True)
        return slide.card(title)

    def close(self) -> None:
        self._closed = True
        while self._volunteers:
            put_away(self._volunteers.popitem()[1])
        if self._contests:
            self._contests.stop()
