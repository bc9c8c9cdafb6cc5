"""A plan for friends who all know it, and trail tracking for when they turn out not to."""

from typing import Annotated

from playhall.bots.together.baseline import TIMEOUT, Baseline, Decision
from playhall.bots.together.beacon import THIN
from playhall.bots.together.patrol import LEADER, Search, patrol_of
from playhall.bots.together.tracker import Tracker
from playhall.engine.contract.options import option
from playhall.engine.games.together import HERE, STAY, STEPS, TogetherView
from playhall.engine.support.text import counted

DETOURS = 1
"""Rounds that a seeker gives to its neighbours. With more, it is often late for the leader."""


class Champion(Baseline):
    """Friend 0 lays a trail and comes back for its finders; among strangers, tracks trails."""

    def __init__(
        self,
        out: Annotated[int, option("Steps added to the leader's walk out", -50, 50)] = 0,
        back: Annotated[int, option("Steps added to the leader's walk back", -50, 50)] = 0,
        patience: Annotated[
            float, option("Laps to follow a trail before turning round", 0, 10)
        ] = 0.5,
        narrow: Annotated[
            int, option("Follows no trails if a side of the board is this short", 0, 100)
        ] = 10,
        westward: Annotated[float, option("Share of sweeps that go west", 0, 1)] = 0.75,
    ) -> None:
        self.out, self.back = out, back
        self.patience, self.narrow, self.westward = patience, narrow, westward

    def start(self) -> None:
        super().start()
        board = self.briefing.board
        self.tracker = Tracker(board, self.patience, self.narrow, self.westward)
        thin = min(self.width, self.height) <= THIN
        self.search = None if thin else Search(patrol_of(board, self.out, self.back))
        self.on_plan = True
        self.due: set[int] = set()
        """Friends who will be on the leader's square next round, if they know the plan."""
        self.beside = 0
        """Rounds spent next to somebody worth meeting, without a gain."""
        self.detours = 0
        """The same, in the whole game."""

    def gained(self, view: TogetherView) -> None:
        self.beside = 0

    def see(self, view: TogetherView) -> None:
        super().see(view)
        self.tracker.see(view)
        self.beside = self.beside + 1 if self.wanted(view) else 0
        self.detours += self.beside > 0
        self.on_plan = self.on_plan and self._plan_holds(view)

    def _plan_holds(self, view: TogetherView) -> bool:
        if self.search is None:
            return view.round <= self.lap
        patrol = self.search.patrol
        if view.round > patrol.last_round:
            return False
        self.search.see(self.tracker.at, view)
        if LEADER in view.held:
            if not self.due | {LEADER} <= set(view.players[HERE]):
                return False
            x, y = STEPS[patrol.moves[view.round - 1]]
            self.due = {
                friend
                for (dx, dy), friends in zip(STEPS.values(), view.players, strict=True)
                if abs(dx - x) <= 1 and abs(dy - y) <= 1
                for friend in friends
            }
        return not self.search.failed

    def act(self, view: TogetherView) -> str:
        if self.on_plan and self.search and self.search.starts:
            return self._join_the_patrol(self.search, view)
        move, why = self.approach(view) or self.own_move(view)
        self.note(why)
        return move

    def approach(self, view: TogetherView) -> Decision | None:
        """The report's swap prevention, since that is what the others expect."""
        if not self.beside or (self.on_plan and self.search and self.detours > DETOURS):
            return None
        if self.beside % (TIMEOUT + 1) == 0:
            return self.random_step("This neighbour keeps slipping away, so try a random step.")
        move, friend = self.way_to_meet(self.wanted(view))
        if move == STAY:
            return move, f"Wait for friend {friend} to step here: if both move, they only swap."
        return move, f"Step onto friend {friend}, since a neighbour on that side usually waits."

    def own_move(self, view: TogetherView) -> Decision:
        if not self.on_plan:
            return self.tracker.advise(view, self.rng)
        if self.search:
            why = "Cut across the diagonals, to find the trail of friend 0 or of anybody else."
            return self.search.patrol.crossing, why
        ways = "sn" if self.height > self.width else "ew"
        why = "Keep going round: with odd and even numbers walking opposite ways, all soon pass."
        return ways[self.briefing.seat % 2], why

    def _join_the_patrol(self, search: Search, view: TogetherView) -> str:
        at = self.tracker.at
        move = search.intercept(at, view.round)
        if not self.noting:
            return move
        if LEADER in view.held:
            self.note(self._with_the_leader(move))
        else:
            places = search.places(at, view.round - 1)
            self.note(
                f"Head off friend 0: if it is on patrol, its trail leaves "
                f"{counted(len(places), 'square')} where it can be.",
                heat=dict.fromkeys(places, 1 / len(places)),
            )
        return move

    def _with_the_leader(self, move: str) -> str:
        if self.briefing.seat != LEADER:
            return "Stay with friend 0, so that all the pieces gather in one place."
        if self.beside:
            return "Friend 0 leads: keep to the route even past a neighbour, as others count on it."
        if move == "se":
            return "Friend 0 leads: lay a straight trail south-east for the others to find."
        return "Friend 0 leads: double back beside the trail, to meet those who have found it."
