"""The rules that come before any strategy in group 9's report of 2004.

The report gives ideas and few numbers. The timeout, the go directions, the wait on a trail and the
switch at a fifth of the area are its own; the other constants are Playhall's.
"""

from abc import ABC, abstractmethod

from playhall.engine import Bot
from playhall.engine.games.together import HEADINGS, HERE, MOVES, STAY, Briefing, TogetherView

GO = ("n", "sw", "w", "nw")
"""Of two neighbours, one sees the other in one of these directions. The other waits."""
TIMEOUT = 5

Decision = tuple[str, str]
"""A move, and the rule that chose it."""


class Baseline(Bot[Briefing, TogetherView], ABC):
    def start(self) -> None:
        self.width, self.height = self.briefing.board.width, self.briefing.board.height
        self.lap = self.width + self.height
        self.pieces = 1
        self.ignored: dict[int, set[int]] = {}
        """Friends met lately, each with the others that have been met since."""
        self.approaches = 0
        self.run_heading, self.run_left = STAY, 0

    @abstractmethod
    def own_move(self, view: TogetherView) -> Decision:
        """The strategy's move, when no shared rule applies."""

    def gained(self, view: TogetherView) -> None:
        """Called on holding more than at the last move."""

    def see(self, view: TogetherView) -> None:
        for meeting in view.news:
            self._remember({*meeting.players} - {self.briefing.seat})
        if len(view.held) > self.pieces:
            self.pieces, self.approaches = len(view.held), 0
            self.gained(view)

    def _remember(self, company: set[int]) -> None:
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
        if view.players.count(()) < HERE:
            for move, players in zip(MOVES, view.players, strict=True):
                for friend in players:
                    if friend not in self.ignored and friend not in view.players[HERE]:
                        wanted.setdefault(friend, []).append(move)
        return wanted

    def way_to_meet(self, wanted: dict[int, list[str]]) -> tuple[str, int]:
        """A step onto one of them, or else staying; and whom that should meet."""
        for friend, ways in sorted(wanted.items()):
            goes = [way for way in GO if way in ways]
            # On a thin board each may see the other both ways. Then the lower number goes.
            if goes and (len(goes) == len(ways) or self.briefing.seat < friend):
                return goes[0], friend
        return STAY, min(wanted)

    def approach(self, view: TogetherView) -> Decision | None:
        """The timeout and swap prevention, if somebody in view is worth meeting."""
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

    def be_found(self, view: TogetherView) -> Decision | None:
        # Only one lap in three, or everybody could wait for ever.
        if self.pieces == 1 and self.briefing.players > 2 and view.round // self.lap % 3 == 2:
            return self.rest(view)
        return None

    def rest(self, view: TogetherView) -> Decision:
        return STAY, "Most valuable player: nobody has my piece, so I stay to be found."

    def random_step(self, rule: str) -> Decision:
        return self.rng.choice(HEADINGS), rule

    def run(self, rule: str) -> Decision:
        """Keep a random heading for a random time."""
        if not self.run_left:
            self.run_heading = self.rng.choice(HEADINGS)
            self.run_left = self.rng.randint(1, self.lap)
        self.run_left -= 1
        return self.run_heading, rule

    def late(self, view: TogetherView) -> bool:
        """Whether walkers in straight lines have had time to meet, if they ever will."""
        return view.round > self.width * self.height // 5
