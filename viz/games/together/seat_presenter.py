"""Turns one friend's views into scenes, and a person's clicks and keys into moves and orders."""

from collections.abc import Iterator, Sequence
from itertools import accumulate

from playhall.engine.games.together import STAY, STEPS, Briefing, Meeting, TogetherView
from playhall.engine.players.entries import HUMAN
from playhall.engine.support.text import capitalised, counted, listed
from playhall.viz.games.together.base_presenter import TogetherPresenter, name_friends
from playhall.viz.games.together.choices import choices_for
from playhall.viz.games.together.compass import MOVE_OF, NAME_OF
from playhall.viz.games.together.memory import Memory
from playhall.viz.games.together.orders import WalkTo
from playhall.viz.games.together.panels import friends_panel, plan_panels
from playhall.viz.games.together.picture import Ghost, Mark, TogetherPicture, Trail, offset_of
from playhall.viz.games.together.team import Team
from playhall.viz.games.together.tips import tips_for
from playhall.viz.games.together.trails import trails_of
from playhall.viz.model.scene import Ask, Choice, Draft, Line, Scene, Tip

NUMBER_PAD = {str(5 + east - 3 * south): move for move, (east, south) in STEPS.items()}
MAX_GHOSTS = 8
ROUTE_SHOWN = 8


class SeatPresenter(TogetherPresenter):
    places_are = 'offsets from the bot, east and south, as in "2,-1"'

    def __init__(self, briefing: Briefing, names: Sequence[str]) -> None:
        super().__init__(briefing.board, names)
        self.me = briefing.seat
        self.memory = Memory(briefing)
        self.course = self.team.plan().heading
        """The move that "keep walking" repeats: the latest that was not made to meet somebody."""
        self._trails: Sequence[Trail] | None = None

    @property
    def team(self) -> Team:
        return Team(self.memory, self.names, self.own_names)

    def see(self, view: TogetherView, news: Sequence[Meeting]) -> Iterator[Line]:
        memory = self.memory
        if view.last_move and self.team.to_meet() is None:
            self.course = view.last_move
        seen_before = memory.in_view
        company_before = memory.company()
        memory.see(view)
        self.rounds = memory.round
        self._trails = None
        when = str(self.rounds)
        company = memory.company()
        newcomers = [seat for seat in memory.in_view if seat not in (*seen_before, *company)]
        if newcomers:
            friends = capitalised(name_friends(newcomers, self.own_names))
            yield Line(f"{friends} in sight.", "text", when)
        elif memory.found:
            yield Line(f"A trail of {listed(memory.found, 5)}.", "text", when)
        you_meet = f"You meet {name_friends(company, self.own_names)}"
        if self.update_most_held(len(view.held)):
            text = f"{you_meet}, and hold {len(view.held)} of {len(self.names)} pieces."
            # A marker stops an order, and on the leader's route there is nothing to decide.
            yield Line(text, "green", when, marker=not self.team.route_ahead())
        elif not set(company) <= set(company_before):
            yield Line(f"{you_meet}: nothing new for you.", "dim", when)

    def scene(self) -> Scene:
        team = self.team
        panels = [friends_panel(team)]
        if self.names[self.me] == HUMAN.name:  # a bot is never told who its team-mates are
            panels += plan_panels(team, self.advises)
        return Scene(
            status=self.status(),
            clock=f"round {self.rounds}",
            picture=self._picture(team),
            panels=panels,
            standing=f"{self.most_held} of {len(self.names)} pieces held",
        )

    def _picture(self, team: Team) -> TogetherPicture:
        memory = self.memory
        if self._trails is None:
            self._trails = trails_of(memory)
        marks = {square: Mark(look.round, None) for square, look in memory.looks.items()}
        marks |= {square: Mark(round_, self.me) for square, round_ in memory.visited.items()}
        steps = [STEPS[move] for move in team.route_ahead()[:ROUTE_SHOWN] if self.advises]
        just_gained = self.rounds > 0 and self.most_held_since == self.rounds
        return TogetherPicture(
            board=self.board,
            round=self.rounds,
            me=self.me,
            friends={self.me: memory.at, **memory.in_view},
            ghosts=self._ghosts(),
            marks=marks,
            meetings=[memory.at] if just_gained else [],
            trails=self._trails,
            route=list(accumulate(steps, self.board.moved, initial=memory.at))[1:],
            advised=team.advised_move() if self.advises else None,
            walked=memory.walked,
            held=memory.held,
            players=len(self.names),
        )

    def _ghosts(self) -> dict[int, Ghost]:
        memory = self.memory
        ghosts = {}
        for seat in memory.sightings.keys() - memory.in_view.keys():
            last = memory.last_word_of(seat)
            ghosts[seat] = Ghost(last.square, last.met, memory.round - last.round, last.heading)
        latest = sorted(ghosts, key=lambda seat: (ghosts[seat].age, seat))[:MAX_GHOSTS]
        return {seat: ghosts[seat] for seat in reversed(latest)}

    def ask(self, aim: int | None) -> Ask:
        steps = [
            Choice("Stay" if move == STAY else "", key, move) for key, move in NUMBER_PAD.items()
        ]
        asked = choices_for(self.team, self.course) if self.advises else Ask("Which way?")
        return Ask(asked.question, [*asked.choices, *steps], places=list(STEPS))

    def tips(self) -> Iterator[Tip]:
        return tips_for(self.team)

    def describe(self) -> str:
        memory = self.memory
        sights = []
        for move in STEPS:
            square = memory.beside(move)
            seen = []
            if others := [seat for seat, at in memory.in_view.items() if at == square]:
                seen.append(name_friends(others, self.own_names))
            if missing := memory.missing_on(square):
                seen.append(f"a trail of {listed(missing)}")
            if seen:
                where = NAME_OF.get(move, "here")
                sights.append(f"{where}: {', '.join(seen)}")
        return f"You see {'; '.join(sights) or 'nobody, and no new trail'}."

    def has_place(self, place: str) -> bool:
        return place in STEPS or offset_of(place) is not None

    def name_place(self, place: str) -> str:
        return self.name_move(place)

    def name_move(self, move: str) -> str:
        return NAME_OF.get(move, move)

    def tell_move(self, move: str) -> str:
        return f"went {NAME_OF[move]}" if move in NAME_OF else "waited"

    def tell_standing(self, is_over: bool) -> str:
        if is_over:
            return f"The game takes {counted(self.rounds, 'round')}."
        return f"At round {self.rounds} you hold {self.most_held} of {len(self.names)} pieces."

    def pick(self, aim: object, place: str) -> Draft | None:
        if place in STEPS:
            return Draft(place, final=True)
        if offset := offset_of(place):
            return Draft(order=WalkTo(self.board.moved(self.memory.at, offset)))
        return None

    def steer(self, aim: object, east: int, south: int) -> Draft:
        return Draft(MOVE_OF[east, south], final=True)
