"""A match under a screen: bots think on another thread, and every step is saved as it happens."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager

from playhall.engine.players.driver import Driver
from playhall.engine.players.entries import HUMAN
from playhall.engine.replay.recorder import Recorder
from playhall.engine.replay.saved_games import record_among_saved
from playhall.engine.support.files import user_path


class LiveGame:
    """Runs a driver as far as step `horizon`. Other threads may read `match.steps` freely."""

    def __init__(self, driver: Driver, recorder: Recorder) -> None:
        self.match = driver.match
        self.recorder = recorder
        self.people = [seat for seat, entry in enumerate(driver.entries) if entry is HUMAN]
        self._driver = driver
        self._horizon = 0.0
        self._closed = False
        self._failure: BaseException | None = None
        self._changed = threading.Condition()
        recorder.catch_up()  # a game that was taken over starts with steps
        # A daemon, so that a bot deep in thought cannot hold up quitting.
        threading.Thread(target=self._work, name="bots", daemon=True).start()

    def progress(self) -> tuple[int, tuple[int, ...], bool]:
        """At one instant: the steps taken, the seats awaited, and whether bots have work to do."""
        with self._changed:
            if self._failure:
                raise self._failure
            return len(self.match.steps), tuple(self.match.waiting), self._busy()

    @property
    def halted(self) -> bool:
        return self._driver.halted

    def run_to(self, horizon: float) -> None:
        with self._changing():
            self._horizon = horizon

    def submit(self, seat: int, move: str) -> None:
        """A person's move. Raises IllegalMove."""
        with self._changing():
            self.match.submit(seat, move)
            self._driver.deliver(())  # if that ended the game, the bots are shown the end

    def hint(self, seat: int, move: str) -> None:
        """Put it on record that a person who is to move was told the coach's move."""
        with self._changing():
            self.match.hints += 1
            self.recorder.hint(seat, move)

    def undo(self, step: int) -> None:
        with self._changing():
            self._driver.undo(step)
            self.recorder.undo(step)

    def wait(self, seconds: float) -> None:
        """Until the bots have no work, or the time is up."""
        with self._changed:
            self._changed.wait_for(lambda: self._failure or not self._busy(), seconds)

    def close(self) -> None:
        with self._changing():
            self._closed = True
            self._driver.close()
        self.recorder.close()

    def _busy(self) -> bool:
        return not self._closed and len(self.match.steps) < self._horizon and self._driver.due

    @contextmanager
    def _changing(self) -> Iterator[None]:
        with self._changed:
            yield
            self.recorder.catch_up()
            self._changed.notify_all()

    def _work(self) -> None:
        try:
            while True:
                with self._changed:
                    self._changed.wait_for(lambda: self._closed or self._busy())
                    if self._closed:
                        return
                    questions = self._driver.ask()
                self._driver.think(questions)
                with self._changing():
                    if not self._closed:
                        self._driver.deliver(questions)
        except BaseException as error:  # a bug in the rules: raise it on the screen's thread
            with self._changed:
                self._failure = error
                self._changed.notify_all()


def go_live(driver: Driver, record: str | None = None) -> LiveGame:
    """Start the bots, and save to a new file: `record`, or one among the saved games."""
    driver.warm_up()
    match = driver.match
    return LiveGame(
        driver, Recorder(match, user_path(record)) if record else record_among_saved(match)
    )
