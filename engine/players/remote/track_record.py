"""Sets a bot's limits, and cuts them for one that hangs in game after game."""

from playhall.engine.players.remote.stopwatch import Limit, Task

EXTRA_SLEEP = 4
"""A bot may sleep or block for this many seconds beyond its limit, or twice its limit if more."""
HUNG_GAMES = 3
"""A bot's time is cut after this many games in a row with a timeout."""
HUNG_GAMES_IF_ONCE_SOUND = 20
"""The same for a bot that has ever played a game without one."""
FULL_TIME_EVERY = 10
"""One game in this many has the full time again, in case the bot now needs it and would answer."""
_LEAST_SHARE = 0.1  # of the limit, that a cut leaves
_HEADROOM = 3  # a cut leaves this many times the bot's slowest answer


def full_limit(seconds: float) -> Limit:
    return Limit(seconds, asleep=max(seconds + EXTRA_SLEEP, 2 * seconds))


class TrackRecord:
    """How one program has kept time, over the games that one pool has lent it to.

    A cut leaves room for every answer that the bot has ever given. So a bot that truly hangs has
    the same faults at the same turns, however the games are shared among workers.
    """

    def __init__(self) -> None:
        self.streak = 0
        """The number of games in a row that have had a timeout."""
        self.hangs_between_games = False
        """Whether a process has hung after a game, so that none is worth keeping."""
        self._was_sound = False
        self._slowest: dict[Task, float] = {}

    def limit(self, task: Task, seconds: float, streak: int) -> Limit:
        """The limit for a task that normally gets `seconds`, in a game that began at `streak`."""
        full = full_limit(seconds)
        enough = HUNG_GAMES_IF_ONCE_SOUND if self._was_sound else HUNG_GAMES
        if streak < enough or streak % FULL_TIME_EVERY == 0:
            return full
        cut = max(_LEAST_SHARE * seconds, _HEADROOM * self._slowest.get(task, 0))
        return Limit(min(full.seconds, cut), min(full.asleep, cut))

    def add_answer(self, task: Task, seconds: float) -> None:
        if seconds > self._slowest.get(task, 0):
            self._slowest[task] = seconds

    def add_game(self, streak: int, timed_out: bool) -> None:
        """Count a finished game that began at `streak`. Copies at one table count as one game."""
        if not timed_out:
            self._was_sound = True
            self.streak = 0
        elif streak == self.streak:
            self.streak += 1
