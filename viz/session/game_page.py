"""The page of a game or a replay, and of the review that is opened from it."""

from playhall.viz.model.frame import Frame
from playhall.viz.session.build_frame import frame_of
from playhall.viz.session.controller import Controller
from playhall.viz.session.game_keys import press
from playhall.viz.session.page import Page
from playhall.viz.session.review.review_page import ReviewPage


class GamePage(Page):
    controller: Controller

    def __init__(self, controller: Controller) -> None:
        self.controller = controller
        self._review: ReviewPage | None = None

    @property
    def finished(self) -> bool:
        return self.controller.finished

    @property
    def review(self) -> ReviewPage | None:
        """The review, for as long as the controller asks for one."""
        asked = self.controller.coaching.asked
        if self._review and (asked is None or self._review.finished):
            self._review.close()
            self._review = self.controller.coaching.asked = None
        elif asked and self._review is None:
            self._review = ReviewPage(self.controller, asked.seat, asked.step)
        return self._review

    @property
    def on_show(self) -> Controller:
        return self.review.on_show if self.review else self.controller

    def tick(self, now: float) -> float | None:
        self.controller.sync()  # an undo on another screen ends a review
        return (self.review or self.controller).tick(now)

    def seek(self, moment: int) -> None:
        (self.review or self.controller.playback).seek(moment)

    def owns(self, name: str) -> bool:
        return self.review is not None and self.review.owns(name)

    def frame(self) -> Frame:
        return self.review.frame() if self.review else frame_of(self.controller)

    def press(self, name: str) -> None:
        if review := self.review:
            review.press(name)
            self.controller.theme = review.theme
        else:
            press(self.controller, name)

    def close(self) -> None:
        self.controller.close()
