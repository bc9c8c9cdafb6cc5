"""The page that shows a lesson's slides, in any shell."""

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
from playhall.viz.session.binding import Binding, bind, dispatch, labels_of
from playhall.viz.session.build_frame import frame_of
from playhall.viz.session.controller import Controller, Preferences
from playhall.viz.session.game_keys import press
from playhall.viz.session.game_page import GamePage
from playhall.viz.session.keyboard import latin_name
from playhall.viz.session.page import Page
from playhall.viz.session.review.review_page import ReviewPage

POLL_TOURNAMENT = 0.1
"""Seconds between looks at a tournament that a slide is waiting for."""
_FOR_LOOKING = {"space", ",", ".", "[", "]", "home", "end", "-", "_", "+", "=", "?"}
_FOR_LOOKING |= {"i", "v", "tab", "shift+tab"}
"""The game's keys that only look at it, and so work on any slide."""


def controller_of(lesson: Lesson, slide: Slide, preferences: Preferences) -> Controller:
    """The controller for a slide's game. Raises BadInput if a volunteer's game cannot be saved."""
    scene, excerpt = slide.scene, slide.shot
    assert excerpt is not None
    game = excerpt.take
    preferences = Preferences(preferences.theme, scene.speed * preferences.speed, excerpt.thoughts)
    if scene.volunteer is not None:
        entries = list(game.entries)
        entries[scene.volunteer] = HUMAN
        match = branch(game.match, Path(lesson.script.source), excerpt.start, entries)
        return Controller(go_live(Driver(match, entries, notes=True)), preferences)
    controller = Controller(game.match, preferences, until=excerpt.stop)
    controller.focus = scene.follow
    playback = controller.playback
    playback.look_through(scene.viewpoint)
    playback.step = excerpt.start
    playback.playing = excerpt.start < excerpt.stop
    return controller


def close_game(controller: Controller) -> None:
    """Close a slide's game. If a volunteer never moved in it, its file is not worth keeping."""
    controller.close()
    if len(controller.games) == 1 and not controller.turns.has_moved:
        with suppress(OSError):
            controller.path.unlink()


class LessonPage(Page):
    def __init__(self, lesson: Lesson, preferences: Preferences) -> None:
        self.lesson = lesson
        self.preferences = preferences
        self.index = 0
        self._closed = False
        self._error = ""
        self._tournaments: BackgroundTask[None] | None = None
        self._volunteers: dict[int, Controller] = {}
        """Volunteers' games, by the slide's index. Each waits while other slides are shown."""
        self._go(0)

    @property
    def slide(self) -> Slide:
        return self.lesson.slides[self.index]

    @property
    def theme(self) -> str:
        return self.preferences.theme

    @property
    def finished(self) -> bool:
        return self._closed

    @property
    def _volunteer_plays(self) -> bool:
        """Whether a volunteer has the keyboard."""
        return bool(self.controller and self.controller.playback.seats)

    @property
    def _review(self) -> ReviewPage | None:
        """A volunteer may review their game, which takes the screen until they leave it."""
        return self._game.review if self._game else None

    @property
    def on_show(self) -> Controller | None:
        return self._game.on_show if self._game else None

    def seek(self, moment: int) -> None:
        if self._game:
            self._game.seek(moment)

    def owns(self, name: str) -> bool:
        return self._review is not None and self._review.owns(name)

    def _go(self, index: int, at_its_end: bool = False) -> None:
        self.index = index
        self.controller = self._volunteers.get(index)
        self._error = ""
        try:
            if self.slide.shot and not self.controller:
                self.controller = controller_of(self.lesson, self.slide, self.preferences)
        except BadInput as error:
            self._error = " ".join(str(error).split())
        if self.controller and self._volunteer_plays:
            self._volunteers[index] = self.controller
            self.controller.theme = self.theme
        self._game = GamePage(self.controller) if self.controller else None
        if at_its_end:
            self._skip_to_end()

    def _skip_to_end(self) -> bool:
        """Skip to the end of the slide's run. False if it was there already."""
        playback = self.playback
        if playback is None or self._volunteer_plays or playback.at_latest:
            return False
        playback.seek(playback.track.last)
        return True

    def _forward(self) -> None:
        if not self._skip_to_end() and self.index + 1 < len(self.lesson.slides):
            self._go(self.index + 1)

    def tick(self, now: float) -> float | None:
        self._tournaments = self._tournaments or BackgroundTask(self.lesson.play_contests)
        if self._tournaments.failure:
            self._error = clean(f"The tournament failed: {self._tournaments.failure}", 200)
        elif self.slide.waiting_for:
            return POLL_TOURNAMENT
        if self.controller and not self._volunteer_plays:
            return None if self.controller.card else self.controller.playback.tick(now)
        return self._game.tick(now) if self._game else None

    def _keys(self) -> list[Binding]:
        # A clicker sends PageDown and PageUp, or the arrows. A volunteer needs the arrows.
        on, back = (
            ((), ()) if self._volunteer_plays else (("right", "enter"), ("left", "backspace"))
        )
        more = self.index + 1 < len(self.lesson.slides)
        label = "next" if more else ""
        if self.slide.is_question:
            label = "answer"
        keys = [Binding(("pagedown", *on), "PgDn", label, self._forward)]
        if self.index:
            keys.append(
                Binding(
                    ("pageup", *back),
                    "PgUp",
                    "back",
                    lambda: self._go(self.index - 1, at_its_end=True),
                )
            )
        if not (self.controller and self.controller.draft.typing):
            keys += [
                bind("c", "", self._change_theme),
                bind("q", self.preferences.leave_label, self.close),
            ]
        return keys

    def _change_theme(self) -> None:
        self.preferences.theme = other_theme(self.theme)
        if self.controller:
            self.controller.theme = self.theme

    def press(self, name: str) -> None:
        name = latin_name(name)
        controller = self.controller
        if self._review and name != "q":
            self._review.press(name)
        elif controller and controller.card and name not in ("pagedown", "pageup", "q"):
            press(controller, name)
        elif dispatch(self._keys(), name):
            return
        elif controller and (self._volunteer_plays or name.lower() in _FOR_LOOKING):
            press(controller, name)
        elif name == "space":
            self._forward()

    def frame(self) -> Frame:
        if self._review:
            return self._review.frame()
        slide, title, own = self.slide, self.lesson.script.title, labels_of(self._keys())
        status = f"{slide.number + 1} of {self.lesson.slides[-1].number + 1}"
        if self._error or slide.waiting_for or not self.controller:
            return structs.replace(
                Frame.of_card(self.theme, title, self._card(), own), status=status
            )
        frame = frame_of(self.controller)
        arrived = self.controller.playback.at_latest and not self._volunteer_plays
        # The chart tells who is winning, so it is shown only where a scene asks.
        chart = frame.timeline.chart if slide.scene.chart and not slide.is_question else None
        return structs.replace(
            frame,
            title=title,
            status=f"{status} · {self.controller.playback.presenter.scene().clock}",
            caption=[slide.last_caption if arrived else self._caption_on_the_way()],
            keys=self._key_labels(frame, own),
            timeline=structs.replace(frame.timeline, chart=chart),
        )

    def _caption_on_the_way(self) -> Line:
        """An answer speaks of the end of its run, so the question stays up until then."""
        is_answer = self.slide.scene.answer and not self.slide.is_question
        return self.lesson.slides[self.index - 1].caption if is_answer else self.slide.caption

    def _key_labels(self, frame: Frame, own: list[KeyLabel]) -> list[KeyLabel]:
        game_keys = [label for label in frame.keys if label.key != "q"]
        if not (self._volunteer_plays or frame.card):  # here the arrows change scene
            game_keys = [label for label in game_keys if label.key in _FOR_LOOKING - {",", "."}]
        turning = [label for label in own if label.key != "q"]
        leaving = [label for label in own if label.key == "q"]
        return [*turning[: 1 if frame.card else 2], *game_keys, *leaving]

    def _card(self) -> Card:
        slide, title = self.slide, self.lesson.script.title
        if self._error:
            return Card(title, [Line(self._error, "red")], large=True)
        if tournament := slide.waiting_for:
            return Card(title, [Line(tournament.progress, "blue")], large=True)
        return slide.card(title)

    def close(self) -> None:
        self._closed = True
        while self._volunteers:
            close_game(self._volunteers.popitem()[1])
        if self._tournaments:
            self._tournaments.stop()
