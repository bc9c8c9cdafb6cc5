"""Shows any page of a session in a browser: a game, a replay, a lesson or a menu."""

import math

from playhall.engine.support.errors import IllegalMove
from playhall.viz.drawing.display_list import Pair
from playhall.viz.model.target import Target
from playhall.viz.session.build_frame import frame_key
from playhall.viz.session.controller import Controller
from playhall.viz.session.draft_editor import MAX_DRAFT
from playhall.viz.session.keyboard import TypedKey
from playhall.viz.session.late_input import (
    NOT_IN_A_ROOM,
    NOT_YOUR_TURN,
    AlreadyPlayed,
    check_key,
    check_turn,
    turn_name,
)
from playhall.viz.session.page import Page
from playhall.viz.web.frame_view import FrameView, Surround
from playhall.viz.web.site import Action, Refused, WebPage, whole_number

CARD_IN_THE_WAY = "A card is covering the board."


class GameWebPage(WebPage):
    def __init__(self, page: Page, name: str = "game") -> None:
        """`name` tells this game's turns from any other's, and must outlast a restart."""
        super().__init__()
        self.page = page
        self.surround = Surround()
        self.view = FrameView()
        self._name = name
        self._lines: list[str] = []
        self._made_from: object = None
        page.listen(lambda: self.wake())

    def tick(self, now: float) -> float | None:
        return self.page.tick(now)

    def html(self) -> list[str]:
        controller = self.page.on_show
        if controller is None:
            return self.view.lines(self.page.frame(), self.surround)
        controller.has_keyboard = self.view.board.keyboard
        key = frame_key(controller)
        has_changed = (key, self.surround) != self._made_from and not controller.pacing.is_passing
        if key is None or self._made_from is None or has_changed:
            turn = turn_name(controller, self._name)
            self._lines = self.view.lines(self.page.frame(), self.surround, turn)
            self._made_from = (key, self.surround)
        return list(self._lines)

    def set_connected(self, connected: bool) -> None:
        if connected and self.page.controller:
            self.page.controller.pacing.come_back()

    def act(self, action: Action) -> None:
        controller = self.page.on_show
        self._made_from = None
        if action.do == "size":
            self.view.resize(action.value)
        elif controller:
            try:
                self._act_in_game(controller, action)
            except AlreadyPlayed:
                pass
            except IllegalMove as refusal:
                raise Refused(str(refusal)) from None
        elif action.do == "key":
            self.page.press(TypedKey(action.fields.get("typed", action.value), action.value))
        else:
            raise Refused("There is no game on show.")

    def _act_in_game(self, controller: Controller, action: Action) -> None:
        controller.sync()
        if action.turn and controller.playback.keeps_up:
            controller.playback.show_latest()  # the sender may have seen it before a restart
        controller.turns.refusal = ""
        match action.do:
            case "key":
                self._press(controller, action.turn, action.value)
            case "place":
                self._click(controller, action.turn, action.value)
            case "tap" | "drag":
                self._touch(controller, action)
            case "type":
                self._check_asked(controller, action.turn)
                controller.draft.play(action.fields.get("move", "").strip()[:MAX_DRAFT])
            case "seek":
                self._seek(controller, action.value)
            case "dismiss-tip":
                controller.dismiss_tip()
            case "dismiss-alerts":
                controller.dismiss_alerts()
            case _:
                raise Refused("A game has no such action.")
        refusal, controller.turns.refusal = controller.turns.refusal, ""
        if refusal:
            raise Refused(refusal)

    def _press(self, controller: Controller, turn: str, key: str) -> None:
        if not self.page.owns(key):
            check_key(controller, self._name, turn, key)
        elif turn:
            check_turn(controller, self._name, turn)
        self.page.press(key)

    def _check_asked(self, controller: Controller, turn: str) -> None:
        check_turn(controller, self._name, turn)
        if not controller.turns.my_turn:
            raise Refused(NOT_YOUR_TURN)
        if controller.card:
            raise Refused(CARD_IN_THE_WAY)

    def _click(self, controller: Controller, turn: str, place: str, is_drawn: bool = False) -> None:
        """`is_drawn` says that the place was found on the board, and need not be looked for."""
        if turn or (controller.playback.in_play and not controller.orders.doing):
            self._check_asked(controller, turn)
        is_taken = (is_drawn or self._has_place(place)) and controller.click(place)
        if not is_taken and controller.turns.my_turn:
            raise Refused("That cannot be chosen now.")

    def _has_place(self, place: str) -> bool:
        """A presenter expects only the places that it or its board has named."""
        frame = self.page.frame()
        return place in frame.place_names or any(
            target.place == place for _, target in self.view.board.drawing(frame).targets
        )

    def _touch(self, controller: Controller, action: Action) -> None:
        """The value is the board's size, a finger's reach, and one point or a drag's two."""
        numbers = _numbers(action.value, 5 if action.do == "tap" else 7)
        width, height, reach, *rest = numbers
        if action.turn:  # first, since the board of a later turn says nothing of this tap
            check_turn(controller, self._name, action.turn)
        frame = self.page.frame()
        if frame.card:
            raise Refused(CARD_IN_THE_WAY)
        drawing = self.view.board.drawing(frame)
        if drawing.size != (width, height):
            raise Refused("The board has just changed its size. Try again.")
        points: list[Pair] = list(zip(rest[::2], rest[1::2], strict=True))
        first, *others = (drawing.target_near(point, reach) or Target() for point in points)
        if first.place and others and others[0].place and others[0] != first:
            self._check_asked(controller, action.turn)
            if not controller.drag(first.place, others[0].place):
                raise Refused("Dragging does nothing here.")
        elif first.place:
            self._click(controller, action.turn, first.place, is_drawn=True)
        elif first.key:
            self._press(controller, action.turn, first.key)
        elif action.turn:
            raise Refused("There is nothing to choose there.")

    def _seek(self, controller: Controller, value: str) -> None:
        if controller.playback.keeps_up:
            raise Refused(NOT_IN_A_ROOM)
        self.page.seek(whole_number(value, "A moment is a whole number."))


def _numbers(value: str, count: int) -> list[float]:
    try:
        numbers = [float(word) for word in value.split()]
    except ValueError:
        numbers = []
    if len(numbers) != count or not all(map(math.isfinite, numbers)):
        raise Refused("That is not a point on the board.")
    return numbers
