"""Which phases a person is asked in. Most only move; one with deputies only plans.

Anyone is asked to vote when another person has proposed a plan.
"""

from collections.abc import Sequence

from playhall.bots.cops.auto_talk import AutoTalk
from playhall.bots.cops.signatures import signed_in
from playhall.engine.games.cops import Order, plan
from playhall.viz.games.cops.situation import Situation
from playhall.viz.games.cops.squad import Squad


class TalkInput(AutoTalk):
    def __init__(self, now: Situation, last_plan: Sequence[Order]) -> None:
        super().__init__(now.briefing, now.view, now.tracker)
        self.now = now
        self.last_plan = last_plan

    @property
    def is_leader(self) -> bool:
        return self.is_clean and self.now.has_own_deputies

    def routine(self, own_say: bool) -> str | None:
        """With `own_say` a leader too is asked for a vote and for their own piece's move."""
        phase = self.view.phase
        if phase == "vote" and self.now.has_plan_to_judge:
            return None
        if self.is_leader and not own_say:
            if phase == "plan":
                return None
            if phase == "move":
                return str(self.planned_move())
        if phase == "plan" and not own_say and (squad := self._signed_squad()):
            return plan(squad.orders())
        return super().routine(own_say)

    def _signed_squad(self) -> Squad | None:
        """The cops of the person's signed plan, until the last of them has got there."""
        if signed_in(self.view.names, self.last_plan) is None:
            return None
        squad = Squad(self.now, self.last_plan)
        return squad if squad.posts else None
