"""Controllers that share one live game, each run as a shell would run it."""

import threading
from itertools import count

from msgspec import structs

from playhall.engine.players.entries import HUMAN
from playhall.engine.table.live import go_live
from playhall.engine.table.seating import make_table
from playhall.viz.session.build_frame import frame_of
from playhall.viz.session.controller import Controller, Preferences
from playhall.viz.session.game_keys import press
from tests.support import PATIENCE


def live_game(game, people=(0, 1), bots=(), **options):
    table = make_table(game, options, bots, "easy")
    entries = [HUMAN if seat in people else entry for seat, entry in enumerate(table.entries)]
    return go_live(structs.replace(table, entries=tuple(entries)).start(1, notes=True))


class Screen:
    """It ticks only after its own input, or when the game wakes it."""

    def __init__(self, live, *seats, rights=None):
        self.live = live
        preferences = Preferences(speed=256, thoughts=True)
        self.controller = Controller(live, preferences, seats=seats, rights=rights)
        self.woken = threading.Event()
        self.controller.on_change = self.woken.set
        self._clock = count()
        self.rest()

    def rest(self):
        self.woken.clear()
        while self.controller.tick(next(self._clock)) is not None:
            self.live.wait(PATIENCE)

    @property
    def frame(self):
        return frame_of(self.controller)

    @property
    def my_turn(self):
        return self.controller.turns.my_turn

    def press(self, *keys):
        for key in keys:
            press(self.controller, key)
            self.rest()

    def move(self, which=0):
        """Send one of the legal moves of the turn on show, and return it."""
        move = self.controller.turns.legal_moves()[which]
        self.controller.draft.play(move)
        self.rest()
        return move


def rest(*screens):
    """Until no screen has been woken. A screen may wake another, by a routine move."""
    while True:
        screens[0].live.wait(PATIENCE)
        woken = [screen for screen in screens if screen.woken.is_set()]
        if not woken:
            return
        for screen in woken:
            screen.rest()


def play_until(condition, *screens):
    rest(*screens)
    while not condition():
        next(screen for screen in screens if screen.my_turn).move()
        rest(*screens)
