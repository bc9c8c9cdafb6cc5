"""One browser's page at the room's code: the way in, then the lobby, then seat after seat."""

from collections.abc import Sequence
from functools import cache

from markupsafe import Markup

from playhall.engine.contract.game import AnyGame
from playhall.engine.contract.registry import load_game
from playhall.engine.room.names import MAX_NAME
from playhall.engine.room.people import Person
from playhall.engine.room.peopled_room import REMOVED
from playhall.engine.room.points import awards
from playhall.engine.room.results import SeatResult
from playhall.engine.room.standings import standings
from playhall.engine.support.errors import BadInput
from playhall.engine.support.text import counted
from playhall.viz.model.presenter import load_presentation
from playhall.viz.session.controller import Preferences
from playhall.viz.session.result.places import place_words
from playhall.viz.web.markup import joined, render
from playhall.viz.web.room.award_words import why_points
from playhall.viz.web.room.reception import Reception, Ticket
from playhall.viz.web.room.seat_screen import SeatScreen
from playhall.viz.web.room.wall.studies import Studies
from playhall.viz.web.site import Action, Refused, WebPage


class PlayerPage(WebPage):
    def __init__(self, reception: Reception, studies: Studies, visitor: str) -> None:
        super().__init__()
        self.visitor = visitor
        self.is_connected = False
        self.seat: SeatScreen | None = None
        self._reception = reception
        self._studies = studies
        self._room = reception.room
        self._preferences = Preferences(hosted=True, taught=set(), outlook=True)
        self._names_refused = 0
        self._ticket: Ticket | None = None
        self._size: Action | None = None

    @property
    def person(self) -> Person | None:
        """Who is here, once they have joined and unless they were removed."""
        person = self._room.people.of(self.visitor)
        return None if person is None or person.removed else person

    def refresh(self) -> None:
        """Something has changed. An old game is let go at once, even if the phone is asleep."""
        self._leave_old_seat()
        self.wake()

    def close(self) -> None:
        if self.seat:
            self._preferences.theme = self.seat.controller.theme
            self.seat.close()
        self.seat = None

    def set_connected(self, connected: bool) -> None:
        self.is_connected = connected
        if person := self.person:
            self._room.set_here(person, connected)
        if self.seat:
            self.seat.game.set_connected(connected)

    def tick(self, now: float) -> float | None:
        seat = self._take_seat()
        return seat.tick(now) if seat else None

    def html(self) -> list[str]:
        if self._reception.is_closing:
            return render("room/closed", standing=self._standing())
        if seat := self._take_seat():
            return seat.html(self._afterword(seat))
        if person := self.person:
            return self._lobby(person)
        if self._ticket:
            return render("room/ticket", number=self._ticket.number)
        return self._door()

    def act(self, action: Action) -> None:
        try:
            self._act(action)
        except BadInput as refusal:
            raise Refused(str(refusal)) from None

    def _act(self, action: Action) -> None:
        seat = self._take_seat()
        match action.do:
            case "join":
                self._room.join(self.visitor, action.fields.get("name", "").strip() or action.value)
            case "name" if person := self.person:
                self._room.type_name(person, action.fields.get("name", ""))
            case "another-name":
                self._names_refused += 1
            case "ticket":
                self._ticket = self._ticket or self._reception.new_ticket(self.visitor)
            case "no-ticket":
                self._ticket = None
            case _ if action.do != "size" and (result := self._earlier_result(action.turn)):
                # If no stand-in moved for them, this move was played and only its answer was lost.
                if result.stand_in_moves or result.ended_moves:
                    raise Refused("That game is over.")
            case _ if seat:
                seat.act(action)
                self._size = action if action.do == "size" else self._size
            case "size":
                pass
            case _:
                raise Refused("You have no seat just now.")

    def _earlier_result(self, turn: str) -> SeatResult | None:
        """The person's result, if the turn was in a game that another has since replaced."""
        person, number = self.person, turn.partition("/")[0]
        for sitting in self._room.sittings[:-1]:
            if person and str(sitting.number) == number:
                return next((each for each in sitting.results if each.person == person.id), None)
        return None

    def _leave_old_seat(self) -> None:
        if self.seat and not self.seat.is_for(self.person):
            self.close()

    def _take_seat(self) -> SeatScreen | None:
        self._leave_old_seat()
        if self.seat or not (person := self.person):
            return self.seat
        self._ticket = None
        self._room.set_here(person, self.is_connected)  # they may just have joined
        place = self._room.place_of(person)
        if place and place[0].live and not self.seat:
            self.seat = SeatScreen(
                self._room, self._studies, person, self._preferences, lambda: self.wake()
            )
            if self._size:
                self.seat.game.act(self._size)
        return self.seat

    def _door(self) -> list[str]:
        room, sitting = self._room, self._room.sitting
        return render(
            "room/door",
            game=sitting.game if sitting and not sitting.over else self._next_game,
            code=room.code,
            count=len(room.people),
            why_closed=REMOVED if room.people.of(self.visitor) else room.why_closed,
            name=room.offer_name(self.visitor, self._names_refused),
            longest_name=MAX_NAME if room.settings.typed_names else 0,
        )

    def _lobby(self, person: Person) -> list[str]:
        room, game = self._room, self._next_game
        return render(
            "room/lobby",
            game=game,
            code=room.code,
            count=len(room.people),
            name=person.name,
            is_late=bool(room.sitting and not room.sitting.over),
            start_at=0 if room.sittings else room.settings.start_at,
            own_name=self._own_name(),
            standing=self._standing(),
            rules=_rules(game.name),
        )

    def _afterword(self, seat: SeatScreen) -> Sequence[str]:
        """What the room adds to the game's result."""
        if not seat.is_over:
            return ()
        sitting, game = self._room.sittings[-1], self._next_game
        return render(
            "room/afterword",
            result=seat.result,
            standing=self._standing() if sitting.over else "",
            own_name=self._own_name(),
            all_over=sitting.over,
            game=game,
            rules="" if game.name == sitting.game.name else _rules(game.name),
        )

    def _own_name(self) -> Markup:
        if self.person and self._room.may_type_name(self.person):
            return _fragment("room/own_name", longest_name=MAX_NAME)
        return Markup()

    def _standing(self) -> Markup:
        person, ranked = self.person, standings(self._room)
        latest = next((each for each in reversed(self._room.sittings) if each.over), None)
        if person is None or latest is None:
            return Markup()
        own = next((each for each in ranked if each.person is person), None)
        award = awards(latest).get(person.id)
        if not (own or award):
            return Markup()
        return _fragment(
            "room/standing",
            award=award if latest.counts else None,
            why=why_points(award) if award else "",
            left_out=0 if latest.counts else latest.number,
            own=own,
            place=place_words(own.place, [each.place for each in ranked]) if own else "",
            of=len(ranked),
            counted=counted,
        )

    @property
    def _next_game(self) -> AnyGame:
        return load_game(self._room.settings.choice.game)


def _fragment(template: str, **values: object) -> Markup:
    return joined(render(template, **values))


@cache
def _rules(game: str) -> Markup:
    return _fragment("room/rules", paragraphs=load_presentation(game).paragraphs)
