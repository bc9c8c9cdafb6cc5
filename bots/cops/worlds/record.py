"""All that one seat has seen and done, sorted by the world in which it happened."""

from collections import defaultdict

from playhall.engine.games.cops import ROBBER_SEAT, Action, Briefing, CopsView
from playhall.engine.games.cops.events import Accusation, Bribery, Election, Find, Robbery
from playhall.engine.games.cops.moves import Move, read_move


class Record:
    """Show it the seat's view at each of its turns, and the last view of the game."""

    def __init__(self, briefing: Briefing) -> None:
        self.briefing = briefing
        self.city = briefing.city
        self.seat = briefing.seat
        self.present: CopsView
        self.is_whole = False
        """Whether it has every turn since the opening. A made-up turn has no past."""
        self.registration: Move | None = None
        self.views: dict[int, CopsView] = {}
        """By world, the seat's last view of it, if it had any."""
        self.moves: dict[int, list[Move]] = defaultdict(list)
        """By world, the seat's own moves."""
        self.winners: dict[int, int | None] = {}
        """By world, who won each election that the seat voted in."""
        self.robberies: list[Robbery] = []
        self.finds: list[Find] = []
        self.briberies: list[Bribery] = []
        self.accusations: list[Accusation] = []

    def see(self, view: CopsView) -> None:
        if view.phase == "register":
            self.is_whole = True
        elif self.is_whole and view.last_move and self._comes_next(view):
            self._add(read_move(view.last_move), view)
        else:
            self.is_whole = False
        self.present = view

    def _comes_next(self, view: CopsView) -> bool:
        before = self.present
        if view.phase == "wait" or before.phase in ("out", "over"):
            return False
        if view.world == before.world and before.phase != "register":
            next_phase = {"inform": "plan", "plan": "vote"}.get(before.phase, "move")
            return view.phase in (next_phase, "out")
        has_finished = before.phase not in ("inform", "plan")
        is_first_turn = not view.talk.informs and view.intrigue.offers is None
        return has_finished and is_first_turn and 0 <= view.world - before.world <= 2

    def _add(self, move: Move, view: CopsView) -> None:
        if self.present.phase == "register":
            self.registration = move
        else:
            self.moves[self.present.world].append(move)
        self.views[view.world] = view
        for event in view.news:
            match event:
                case Election():
                    self.winners[event.world] = event.winner
                case Robbery():
                    self.robberies.append(event)
                case Find():
                    self.finds.append(event)
                case Bribery():
                    self.briberies.append(event)
                case Accusation():
                    self.accusations.append(event)

    @property
    def worlds_ended(self) -> int:
        """How many worlds have had their moves. A cop who is found out never sees the next."""
        return self.present.world + (self.present.phase == "out")

    def action(self, world: int) -> Action:
        """The seat's own move at the end of a world in which its side moved."""
        action = self.moves[world][-1]
        assert isinstance(action, Action)
        return action

    def controllers(self, world: int) -> tuple[int, ...]:
        """By body, the brain that moves it in an odd world."""
        return self.views[world - (self.seat == ROBBER_SEAT)].intrigue.controllers

    def robbed_by(self, world: int) -> int:
        """All that the robber had taken by a world, whatever it has spent since."""
        return sum(robbery.amount for robbery in self.robberies if robbery.world <= world)
