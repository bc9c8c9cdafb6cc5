"""A live game in plain mode: tells what happens, and reads each person's move."""

import threading

from playhall.viz.plain.commands import SharedCommands
from playhall.viz.plain.typed_moves import MOVES_LISTED, TypedMoves
from playhall.viz.session.build_frame import frame_of
from playhall.viz.session.playback import POLL

USAGE = "Type a move, or: moves, board, hint, undo, rules, quit."
WAIT_SLICE = 0.2
"""Seconds. Windows ignores Ctrl+C during one long wait."""


class LiveLoop:
    def __init__(self, commands: SharedCommands) -> None:
        self._commands = commands
        self._controller = commands.controller
        self._playback = commands.controller.playback
        self._narrator = commands.narrator
        self._out = commands.out
        self._moves = TypedMoves(commands.controller)
        self._changed = threading.Event()
        self._controller.on_change = self._changed.set
        self._said_waiting_at: tuple[int, int] | None = None

    def run(self) -> None:
        controller, playback = self._controller, self._playback
        live = playback.live
        assert live is not None
        self._narrator.told = {playback.viewpoint: playback.moment}
        if controller.card:
            self._narrator.show_card()
        title = controller.match.game.title
        self._out.say(f"{title}. {USAGE}" if playback.seats else f"{title}.")
        self._narrator.introduce()
        while not controller.finished:
            live.wait(POLL)
            self._changed.clear()
            controller.sync()
            if controller.turns.answer_routine(controller.switched):
                continue
            if not controller.hot_seat.nobody_yet:
                self._narrator.tell_to(playback.track.last)
            if controller.orders.carry_out(controller.switched) is not None:
                continue
            controller.hand_over()
            if controller.card:
                self._hand_over()
            elif playback.at_end:
                self._narrator.show_result()
                return
            elif live.halted and not playback.busy:
                return
            elif playback.progress.closed:
                self._out.say(frame_of(controller).prompt.text)
                return
            elif controller.turns.my_turn:
                self._narrator.tell_to(playback.track.last)
                self._take_turn()
            elif controller.turns.waiting and not playback.busy:
                self._wait_for_others()

    def _wait_for_others(self) -> None:
        position = (self._playback.progress.epoch, self._playback.moment)
        if position != self._said_waiting_at:
            self._said_waiting_at = position
            self._out.say(frame_of(self._controller).prompt.text)
        while not self._changed.wait(WAIT_SLICE):
            pass

    def _hand_over(self) -> None:
        self._out.wipe()
        self._narrator.show_card()
        if self._out.read("Press Enter when ready. ") is None:
            self._controller.close()

    def _take_turn(self) -> None:
        """Read lines until the person has moved, undone a move or quit."""
        question = self._narrator.show_position().prompt.text
        while True:
            line = self._out.read(f"{question} {self._moves.options()} > ")
            if line is None or line.lower() in ("quit", "q"):
                self._controller.close()
                return
            if self._obey(line):
                return

    def _obey(self, line: str) -> bool:
        """Act on a typed line. Returns whether the turn is over."""
        controller, command = self._controller, line.lower()
        if command in ("undo", "u"):
            return self._undo()
        if command == "moves":
            self._out.say(self._moves.legal(MOVES_LISTED))
            return False
        if not (line or controller.draft.text) or self._commands.run(command, USAGE):
            return False
        turn = controller.turns.open_turn
        if doubt := self._moves.answer(line):
            self._out.say(doubt)
            return False
        if not controller.turns.refusal:
            return True
        self._narrator.say_refusal()
        controller.sync()
        return controller.turns.open_turn != turn or not controller.turns.my_turn

    def _undo(self) -> bool:
        controller = self._controller
        if not controller.can_undo:
            allowed = self._playback.rights.undo
            self._out.say("You have no move to undo." if allowed else "Undo is off in this game.")
            return False
        controller.undo()
        self._out.say(controller.turns.refusal or "Undone.")
        controller.turns.refusal = ""
        return True
