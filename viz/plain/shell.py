"""Runs a controller in plain mode: a replay first if it is one, and then any live game."""

import sys

from playhall.viz.plain.commands import SharedCommands
from playhall.viz.plain.ending import go_on
from playhall.viz.plain.live_game import LiveLoop
from playhall.viz.plain.narrator import Narrator
from playhall.viz.plain.printer import Printer
from playhall.viz.plain.replay import ReplayLoop
from playhall.viz.plain.review import PlainReview
from playhall.viz.session.controller import Controller


class PlainShell:
    def __init__(self, controller: Controller) -> None:
        self._controller = controller
        self._out = Printer(controller.theme)
        if not (sys.stdin and sys.stdin.isatty()):  # the same pipe should print the same each time
            controller.result_stats.is_on = False

    def run(self) -> None:
        if asked := self._controller.coaching.asked:
            PlainReview(self._controller, asked.seat, self._out).run()
        elif not self._controller.playback.live:
            ReplayLoop(self._new_commands()).run()
        while self._controller.playback.live:  # taking over a replay makes it a live game
            commands = self._new_commands()
            LiveLoop(commands).run()
            if not go_on(commands.narrator):
                return

    def _new_commands(self) -> SharedCommands:
        return SharedCommands(Narrator(self._controller, self._out))
