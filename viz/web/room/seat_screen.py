"""One person's seat in one game: the game's screen, with the room's clock and words round it."""

from collections.abc import Callable, Sequence

from msgspec import structs

from playhall.engine.analysis.par_words import figure
from playhall.engine.room.people import Person
from playhall.engine.room.points import Award, awards
from playhall.engine.room.results import SeatResult
from playhall.engine.room.room import Room
from playhall.engine.support.text import listed
from playhall.engine.table.connection import Rights
from playhall.viz.model.frame import Frame
from playhall.viz.model.scene import Line
from playhall.viz.session.controller import Controller, Preferences
from playhall.viz.session.game_page import GamePage
from playhall.viz.session.result.scored_game import GivenPar
from playhall.viz.web.frame_view import Clock, Surround
from playhall.viz.web.game_page import GameWebPage
from playhall.viz.web.markup import render
from playhall.viz.web.room.award_words import class_headline
from playhall.viz.web.room.wall.studies import Studies, has_par
from playhall.viz.web.site import Action

PAUSED = Line("The host has paused the game.", "orange")
NOT_SAVING = Line("The game waits, because the host's computer cannot save it.", "orange")
ENDING = Line("The host has ended the game. Stand-ins are finishing it.", "orange")
STANDING_IN = Line("A stand-in is playing for you.", "orange")
MISSED = Line("A stand-in made your last move, so that the game could go on.", "blue")
TOOK_OVER = Line("You have taken over this seat from a bot.", "blue")


class _SeatPage(GamePage):
    """After a same deal, its result leads with the place in the class."""

    award: Award | None = None

    def frame(self) -> Frame:
        frame, award = super().frame(), self.award
        if award and award.among == "class" and frame.card and frame.card.headline:
            card = structs.replace(frame.card, headline=class_headline(frame.card.headline, award))
            return structs.replace(frame, card=card)
        return frame


class SeatScreen:
    def __init__(
        self,
        room: Room,
        studies: Studies,
        person: Person,
        preferences: Preferences,
        wake: Callable[[], object],
    ) -> None:
        """The person must have a place, at a table that is live."""
        place = room.place_of(person)
        assert place is not None
        self.table, self._seat = place
        assert self.table.live is not None
        self._room, self._sitting, self._person = room, room.sittings[-1], person
        self._studies = studies
        self._live = self.table.live
        rights = Rights(undo=False, hints=room.settings.hints)
        self.controller = Controller(self._live, preferences, seats=[self._seat], rights=rights)
        self._page = _SeatPage(self.controller)
        self._last_names: tuple[str, ...] = ()
        self.game = GameWebPage(self._page, str(self._sitting.number))
        self.game.wake = wake
        self._follow_room()

    def is_for(self, person: Person | None) -> bool:
        """False once their game has been replaced, or its result has a name that has changed."""
        is_current = self.table.live is self._live and self._last_names in ((), self.table.names)
        return is_current and person is self._person

    @property
    def is_over(self) -> bool:
        """Whether the screen has come to the end, and may show it."""
        return not (self.controller.playback.in_play or self.controller.sealed)

    @property
    def result(self) -> SeatResult | None:
        return next((each for each in self.table.results if each.seat == self._seat), None)

    def tick(self, now: float) -> float | None:
        self._follow_room()
        return self.game.tick(now)

    def html(self, afterword: Sequence[str]) -> list[str]:
        who = self._person.name
        if len(self._sitting.tables) > 1 and not self._sitting.choice.same_deal:
            who += f" · table {self.table.number}"
        offer = render("room/come_back") if self.is_stood_in_for else ()
        self.game.surround = Surround(who, self._clock(), self._banner(), afterword, offer)
        return self.game.html()

    def act(self, action: Action) -> None:
        self._follow_room()
        is_return = self.is_stood_in_for and not action.turn
        if action.do != "size":
            self._room.saw_act(self._person)
        # The tap that takes the seat back is no move, and should not be scolded as one.
        if action.do != "come-back" and not (is_return and action.do in ("tap", "drag", "place")):
            self.game.act(action)

    @property
    def is_stood_in_for(self) -> bool:
        playback = self.controller.playback
        is_playing = playback.in_play and not playback.presenter.is_out()
        return is_playing and self.table.stands_in_for(self._seat) and not self._sitting.ending

    def close(self) -> None:
        self.controller.close()

    def _follow_room(self) -> None:
        self.controller.allow_hints(self._room.settings.hints)
        self.controller.sealed = self._sitting.choice.same_deal and not self._sitting.over
        self._last_names = self.table.names
        if self._sitting.choice.same_deal and self._sitting.over:
            self._page.award = awards(self._sitting).get(self._person.id)
        if self._sitting.over and has_par(self.table):
            self.controller.scoreboard.shown.given_par = self._par()

    def _par(self) -> GivenPar:
        findings = self._studies.findings(self._sitting)
        par, remark = findings.pars.get(self.table.number), ""
        if par and findings.bots and (best := findings.bots[0]).score != par.score:
            remark = (
                f"The wall's line for {best.name} is at {figure(best.score)} because it is one "
                "game, with the luck that your bots had, and not an average."
            )
        return GivenPar(par, not findings.done, remark)

    def _clock(self) -> Clock | None:
        until = self.table.deadline(self._seat) if self.controller.turns.my_turn else None
        return None if until is None else Clock(until, self._room.settings.clock)

    def _banner(self) -> Line | None:
        playback = self.controller.playback
        if playback.at_end or not playback.in_play:
            return None
        if self._sitting.ending:
            return ENDING
        if self._room.settings.paused:
            return PAUSED
        if self._live.stalled:
            return NOT_SAVING
        if playback.presenter.is_out():
            return None
        if self.is_stood_in_for:
            return STANDING_IN
        if self.table.missed_last(self._seat):
            return MISSED
        if self.table.took_over(self._seat) and not self.controller.turns.has_moved:
            return TOOK_OVER
        return None if self.controller.turns.my_turn else self._who_is_away()

    def _who_is_away(self) -> Line | None:
        """It must not depend on who is to move, nor on who has missed a turn."""
        away = [
            person.name
            for seat, person in sorted(self.table.people.items())
            if not (person.here or person.removed or seat == self._seat or self._live.is_out(seat))
        ]
        if not away:
            return None
        cure = "" if self._room.settings.clock else " If the game stalls, ask the host to move on."
        return Line(f"{listed(away, 3)} {'are' if away[1:] else 'is'} away.{cure}", "dim")
