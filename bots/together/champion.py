"""The `champion` bot, which has a plan for friends who all know it, and a way to find the rest.

In the plan, friend 0 leads by walking a known route, and the others head it off (`patrol.py`). If
what the bot sees does not fit the plan, it follows trails instead (`trail_tracker.py`).
"""

from collections.abc import Sequence
from typing import Annotated

from playhall.bots.together.beacon import THIN_SIDE
from playhall.bots.together.beacon_search import LEADER
from playhall.bots.together.patrol import PatrolSearch, patrol_of
from playhall.bots.together.prices import appraise
from playhall.bots.together.shared_rules import TIMEOUT, ExplainedMove, SharedRulesBot
from playhall.bots.together.trail_tracker import TrailTracker
from playhall.bots.together.worlds.sampler import TogetherSampler
from playhall.engine.contract.bot import Appraisal
from playhall.engine.contract.options import option
from playhall.engine.games.together import HERE, STAY, STEPS, TogetherView
from playhall.engine.support.text import counted

MAX_DETOURS = 1
"""The rounds that the plan can spare for meeting neighbours on the way to the leader."""


def _friends_in_reach(view: TogetherView, move: str) -> set[int]:
    """The friends in view who are at most one step from the square that `move` leads to."""
    x, y = STEPS[move]
    in_reach: set[int] = set()
    for (dx, dy), friends in zip(STEPS.values(), view.players, strict=True):
        if abs(dx - x) <= 1 and abs(dy - y) <= 1:
            in_reach.update(friends)
    return in_reach


class Champion(SharedRulesBot):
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
        self.out = out
        self.back = back
        self.patience = patience
        self.narrow = narrow
        self.westward = westward

    def start(self) -> None:
        super().start()
        board = self.briefing.board
        self.tracker = TrailTracker(board, self.patience, self.narrow, self.westward)
        thin = min(self.width, self.height) <= THIN_SIDE
        self.search = None if thin else PatrolSearch(patrol_of(board, self.out, self.back))
        self.on_plan = True
        self.due: set[int] = set()
        """Friends who will be on the leader's square next round, if they know the plan."""
        self.beside = 0
        """Rounds in a row spent next to somebody worth meeting, without gaining a piece."""
        self.detours = 0
        """Rounds spent next to somebody worth meeting, in the whole game."""
        self.views: list[TogetherView] = []
        self.sampler: TogetherSampler | None = None
        """It is shown the views only when a price is asked for, so play is no slower."""

    def gained(self, view: TogetherView) -> None:
        self.beside = 0

    def see(self, view: TogetherView) -> None:
        super().see(view)
        self.views.append(view)
        self.tracker.see(view)
        if self.wanted(view):
            self.beside += 1
            self.detours += 1
        else:
            self.beside = 0
        self.on_plan = self.on_plan and self._plan_holds(view)

    def _plan_holds(self, view: TogetherView) -> bool:
        """Update the search, and return whether the others still seem to follow the plan."""
        if self.search is None:
            return view.round <= self.lap
        patrol = self.search.patrol
        if view.round > patrol.last_round:
            return False
        self.search.see(self.tracker.at, view)
        if LEADER in view.held:
            expected_here = self.due | {LEADER}
            if not expected_here <= set(view.players[HERE]):
                return False
            self.due = _friends_in_reach(view, patrol.moves[view.round - 1])
        return not self.search.failed

    def act(self, view: TogetherView) -> str:
        if self.on_plan and self.search and self.search.starts:
            return self._join_the_patrol(self.search, view)
        move, why = self.approach(view) or self.own_move(view)
        self.note(why)
        return move

    def appraise(self, view: TogetherView, moves: Sequence[str]) -> Appraisal:
        sampler = self.sampler = self.sampler or TogetherSampler(self._game, self.briefing)
        for each in self.views[len(sampler.views) :]:
            sampler.see(each)
        return appraise(sampler, moves, self.wanted(view), self.rng)

    def approach(self, view: TogetherView) -> ExplainedMove | None:
        """Meet a neighbour by the report's rule, since that is what the other bots expect."""
        if not self.beside or (self.on_plan and self.search and self.detours > MAX_DETOURS):
            return None
        if self.beside % (TIMEOUT + 1) == 0:
            return self.random_step("This neighbour keeps slipping away, so break the pattern.")
        move, friend = self.way_to_meet(self.wanted(view))
        if move == STAY:
            return move, f"Wait for friend {friend} to step here: if both move, they only swap."
        return move, f"Step onto friend {friend}, since a neighbour on that side usually waits."

    def own_move(self, view: TogetherView) -> ExplainedMove:
        if not self.on_plan:
            return self.tracker.advise(view, self.rng)
        if self.search:
            why = "Cut across the diagonals, to find the trail of friend 0 or of anybody else."
            return self.search.patrol.crossing, why
        ways = ("s", "n") if self.height > self.width else ("e", "w")
        why = "Keep going round: with odd and even numbers walking opposite ways, all soon pass."
        return ways[self.briefing.seat % 2], why

    def _join_the_patrol(self, search: PatrolSearch, view: TogetherView) -> str:
        at = self.tracker.at
        move = search.intercept(at, view.round)
        if not self.noting:
            return move
        if LEADER in view.held:
            self.note(self._why_with_the_leader(move))
        else:
            squares = search.places(at, view.round - 1)
            self.note(
                f"Head off friend 0: if it is on patrol, its trail leaves "
                f"{counted(len(squares), 'square')} where it can be.",
                heat=dict.fromkeys(squares, 1 / len(squares)),
                heat_scale=1,
            )
        return move

    def _why_with_the_leader(self, move: str) -> str:
        if self.briefing.seat != LEADER:
            return "Stay with friend 0, so that all the pieces gather in one place."
        if self.beside:
            return "Friend 0 leads: keep to the route even past a neighbour, as others count on it."
        if move == "se":
            return "Friend 0 leads: lay a straight trail south-east for the others to find."
        return "Friend 0 leads: double back beside the trail, to meet those who have found it."
