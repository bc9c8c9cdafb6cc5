"""The base class of the bots from group 9's report of 2004, with the rules that they share.

The report gives few numbers. The timeout, the directions in which to step, the wait on a trail and
the switch at a fifth of the area come from it. The other constants are Playhall's.
"""

from abc import ABC, abstractmethod

from playhall.engine import Bot
from playhall.engine.games.together import HEADINGS, HERE, MOVES, STAY, Briefing, TogetherView

STEP_DIRECTIONS = ("n", "sw", "w", "nw")
"""A friend steps onto a neighbour that it sees in one of these directions, and waits for others.

No two of them are opposite, so only one of two neighbours moves, and they do not swap squares.
"""
TIMEOUT = 5
"""After this many rounds of failing to meet a neighbour, a bot takes a random step."""

ExplainedMove = tuple[str, str]
"""A move, and a sentence for the bot's note that says which rule chose it."""


class SharedRulesBot(Bot[Briefing, TogetherView], ABC):
    """A bot that follows the shared rules where they apply, and otherwise plays `own_move`.

    The rules are to meet a neighbour (`approach`), and to wait to be found (`be_found`).
    """

    def start(self) -> None:
        self.width = self.briefing.board.width
        self.height = self.briefing.board.height
        self.lap = self.width + self.height
        """The rounds that it takes to go round the board both ways. Timers count in laps."""
        self.pieces = 1
        """How many pieces the bot holds."""
        self.ignored: dict[int, set[int]] = {}
        """The friends met too lately to meet again, each with the others that were met since."""
        self.approaches = 0
        """How many rounds in a row the bot has tried to meet a neighbour."""
        self.run_heading = STAY
        self.run_left = 0

    @abstractmethod
    def own_move(self, view: TogetherView) -> ExplainedMove:
        """The strategy's move, when no shared rule applies."""

    def gained(self, view: TogetherView) -> None:
        """Called when the bot holds more pieces than it did at its last move."""

    def see(self, view: TogetherView) -> None:
        for meeting in view.news:
            self._ignore_for_now({*meeting.players} - {self.briefing.seat})
        if len(view.held) > self.pieces:
            self.pieces = len(view.held)
            self.approaches = 0
            self.gained(view)

    def _ignore_for_now(self, company: set[int]) -> None:
        """Ignore the friends just met, and stop ignoring those met enough meetings ago."""
        enough = max(1, self.briefing.players - 3)
        for since in self.ignored.values():
            since |= company
        self.ignored = {
            friend: since for friend, since in self.ignored.items() if len(since) < enough
        }
        self.ignored |= {friend: set() for friend in company}

    def act(self, view: TogetherView) -> str:
        move, rule = self.approach(view) or self.be_found(view) or self.own_move(view)
        self.note(rule)
        return move

    def wanted(self, view: TogetherView) -> dict[int, list[str]]:
        """The neighbours worth meeting, each with the directions in which it is seen."""
        wanted: dict[int, list[str]] = {}
        if view.players.count(()) < HERE:  # fewer than all eight neighbouring squares are empty
            for move, players in zip(MOVES, view.players, strict=True):
                for friend in players:
                    if friend not in self.ignored and friend not in view.players[HERE]:
                        wanted.setdefault(friend, []).append(move)
        return wanted

    def way_to_meet(self, wanted: dict[int, list[str]]) -> tuple[str, int]:
        """The move that should meet one of the `wanted` neighbours, and which neighbour that is."""
        for friend, directions in sorted(wanted.items()):
            steps = [direction for direction in STEP_DIRECTIONS if direction in directions]
            # On a thin board each may see the other on both sides. Then the lower seat steps.
            if steps and (len(steps) == len(directions) or self.briefing.seat < friend):
                return steps[0], friend
        return STAY, min(wanted)

    def approach(self, view: TogetherView) -> ExplainedMove | None:
        """A move to meet a neighbour, or None if nobody in view is worth meeting."""
        wanted = self.wanted(view)
        if not wanted:
            self.approaches = 0
            return None
        if self.approaches == TIMEOUT:
            self.approaches = 0
            return self.random_step("Timeout: five rounds without meeting, so a random step.")
        self.approaches += 1
        move, friend = self.way_to_meet(wanted)
        if move == STAY:
            return move, f"Swap prevention: I wait for friend {friend} to come to me."
        return move, f"Swap prevention: I step onto friend {friend}, who should wait."

    def be_found(self, view: TogetherView) -> ExplainedMove | None:
        """Rest if the bot has met nobody, since the others need its piece most. Else None."""
        # It rests for only one lap in three, or everybody could wait for ever.
        if self.pieces == 1 and self.briefing.players > 2 and (view.round // self.lap) % 3 == 2:
            return self.rest(view)
        return None

    def rest(self, view: TogetherView) -> ExplainedMove:
        """The move to play while waiting to be found."""
        return STAY, "Most valuable player: nobody has my piece, so I stay to be found."

    def random_step(self, rule: str) -> ExplainedMove:
        return self.rng.choice(HEADINGS), rule

    def run(self, rule: str) -> ExplainedMove:
        """Keep a random heading for a random time."""
        if not self.run_left:
            self.run_heading = self.rng.choice(HEADINGS)
            self.run_left = self.rng.randint(1, self.lap)
        self.run_left -= 1
        return self.run_heading, rule

    def late(self, view: TogetherView) -> bool:
        """Whether walkers in straight lines have had time to meet, if they ever will."""
        return view.round > self.width * self.height // 5
