from playhall.bots.together.baseline import Baseline, Decision
from playhall.bots.together.seeker import LEADER, Seeker
from playhall.engine.contract.notes import MAX_PLACES
from playhall.engine.games.together import MOVES, STAY, TogetherView
from playhall.engine.support.text import counted

THIN = 3


class Beacon(Baseline):
    """Friend 0 lays a trail on a known schedule; the others deduce where it is."""

    def start(self) -> None:
        super().start()
        thin = min(self.width, self.height) <= THIN
        self.seeker = None if thin else Seeker(self.briefing.board)
        self.met: set[int] = set()
        self.hunting = False

    def see(self, view: TogetherView) -> None:
        if self.hunting:
            super().see(view)
            return
        for meeting in view.news:
            self.met.update(meeting.players)
        if self.seeker and LEADER not in view.held:
            self.seeker.see(view)
        # Out of time, or no start fits what it has seen: the others are not beacons.
        self.hunting = view.round > self.lap or (self.seeker is not None and not self.seeker.starts)

    def own_move(self, view: TogetherView) -> Decision:
        return self.run("Hunting: the plan has failed, so I run straight for a while.")

    def act(self, view: TogetherView) -> str:
        if self.hunting:
            move, rule = self.approach(view) or self.own_move(view)
        elif self.seeker is None:
            move, rule = self._on_a_thin_board(view)
        elif LEADER in view.held:
            move, rule = "se", "Beacon: I hold piece 0, so I go south-east, as everybody expects."
        else:
            return self._seek(self.seeker, view)
        self.note(rule)
        return move

    def _seek(self, seeker: Seeker, view: TogetherView) -> str:
        if seeker.sighted:
            move, rule = seeker.intercept(view.round), "Intercepting: I head off the leader"
        else:
            move = "sw" if self.width >= self.height else "ne"
            rule = "Crossing: I cut the diagonals to find the leader's trail"
        if self.noting:
            few = len(seeker.starts) <= MAX_PLACES
            places = seeker.offsets(view.round - 1) if few else []
            self.note(
                f"{rule}. It can be on {counted(len(seeker.starts), 'square')}.",
                heat=dict.fromkeys(places, 1 / len(seeker.starts)),
            )
        return move

    def _on_a_thin_board(self, view: TogetherView) -> Decision:
        odd = self.briefing.seat % 2
        for move, players in zip(MOVES, view.players, strict=True):
            for friend in players:
                if friend % 2 != odd and friend not in self.met:
                    doing = "step onto" if odd else "wait for"
                    return move if odd else STAY, f"Passing: I {doing} friend {friend}."
        ways = "sn" if self.height > self.width else "ew"
        return ways[odd], "Thin board: even numbers go one way round, and odd ones the other."
