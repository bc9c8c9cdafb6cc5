"""All that one screen can do to a game. It imports no UI, so every screen behaves alike."""

from collections.abc import Callable, Mapping, Sequence
from pathlib import Path

from msgspec import structs

from playhall.engine.contract.notes import Note
from playhall.engine.match.match import Match
from playhall.engine.replay.reader import Replay
from playhall.engine.support.errors import IllegalMove
from playhall.engine.table.connection import Connection, Rights
from playhall.engine.table.live import Listener, LiveGame
from playhall.engine.table.series import Series
from playhall.engine.table.take_over import main_seat, people_in
from playhall.viz.model.card import Card
from playhall.viz.model.character import Character
from playhall.viz.model.presenter import load_presentation
from playhall.viz.model.theme import other_theme
from playhall.viz.session.cast import cast_of
from playhall.viz.session.coaching import Coaching
from playhall.viz.session.daily_words import daily_notice
from playhall.viz.session.draft_editor import DraftEditor
from playhall.viz.session.hot_seat import HotSeat
from playhall.viz.session.menu import Menu
from playhall.viz.session.note_scales import NoteScales
from playhall.viz.session.pacing import CardName, HostedPacing, Pacing, soonest
from playhall.viz.session.playback import POLL, Playback
from playhall.viz.session.preferences import Preferences as Preferences
from playhall.viz.session.result.scoreboard import Scoreboard
from playhall.viz.session.result.scored_game import ScoredGame
from playhall.viz.session.result.stats_lines import ResultStats
from playhall.viz.session.standing_orders import StandingOrders
from playhall.viz.session.step_editor import StepEditor
from playhall.viz.session.tips import Tips
from playhall.viz.session.turns import Turns
from playhall.viz.session.undo import undo_step

HOSTED_POLL = 0.2
"""Seconds between looks at a busy coach, where many screens share the processor."""


class Controller:
    """One screen's state. It shows a finished match, or borrows a live game.

    Several controllers can borrow one live game, each for its own `seats` and with its own
    `rights`. By default it has every person's seat, as for people at one keyboard.
    """

    def __init__(
        self,
        source: Match | LiveGame,
        preferences: Preferences,
        deal_again: Callable[[], LiveGame] | None = None,
        until: int | None = None,
        *,
        seats: Sequence[int] | None = None,
        rights: Rights | None = None,
        series: Series | None = None,
        asked: int | None = None,
    ) -> None:
        self.theme = preferences.theme
        self.thoughts = preferences.thoughts
        self.switched = False
        """Whether the game's own switch is on. See `Presentation.switch`."""
        self.notice = preferences.notice
        """Something that the command wants said on the screen."""
        self.taught = preferences.taught
        self.leave_label = preferences.leave_label
        self.hosted = preferences.hosted
        self.sealed = False
        """Whether the end must reveal nothing yet, because others are playing the same deal."""
        self.tells_ending = True
        """A review's boards do not: they have words of their own."""
        self.has_keyboard = True
        """Without one, the screen speaks of no keys."""
        self.deal_again = deal_again
        self.games: list[LiveGame] = []
        """Every live game that this screen has shown."""
        self.finished = False
        """Whether the screen should close."""
        self.on_change: Listener = lambda: None
        """Called on any thread when the live game has changed. The shell should then `tick`."""
        self.scoreboard = Scoreboard(series, preferences.par, lambda: self.on_change())
        self.result_stats = ResultStats(preferences.stats)
        self._shares_thread = preferences.shares_thread or preferences.hosted
        self._has_outlook = preferences.outlook
        self._rights = rights or Rights()
        if isinstance(source, LiveGame):
            self._join(source, seats, preferences.speed)
        else:
            self.path = source.path if isinstance(source, Replay) else Path(source.game.name)
            self._open(source, source.game.name, preferences.speed, until, asked)
        self._score(dealt=deal_again is not None)

    def _join(self, live: LiveGame, seats: Sequence[int] | None, speed: float) -> None:
        seats = live.people if seats is None else seats
        connection = Connection(live, seats, self._rights, lambda: self.on_change())
        self.games.append(live)
        self.path = live.recorder.path
        self._open(connection, live.match.game.name, speed)
        if parent := self.match.parent:
            self.playback.step = min(parent.step, self.playback.last_step)
            self.pacing.alerts.pass_over(self.playback.step)
        if self.hosted:
            self.playback.show_latest()
            self.pacing.alerts.pass_over(self.playback.step)
        self.playback.playing = True

    def _open(
        self,
        source: Match | Connection,
        game: str,
        speed: float,
        until: int | None = None,
        asked: int | None = None,
    ) -> None:
        self.presentation = load_presentation(game)
        self.playback = Playback(source, self.presentation, speed, until, self.hosted, asked)
        live = self.playback.live
        self._cast: dict[Sequence[str], list[Character]] = {}
        self.daily_notice = daily_notice(self.match, self.path) if live else ""
        self.turns = Turns(self.playback)
        self.orders = StandingOrders(self.playback, self.turns)
        self.draft = DraftEditor(self.playback, self.turns, self.orders)
        self.tips = Tips(self.playback, self.turns, self.taught)
        self.note_scales = NoteScales(self.playback)
        self.hot_seat = HotSeat(self.playback)
        self.coaching = Coaching(self.playback, self.turns, self.draft)
        self.card: CardName | Menu | Card | None = None
        """What covers the board. A ready-made Card is an alert."""
        self.go_to = StepEditor(self.playback, self.turns)
        self.focus = main_seat(self.match)
        """The seat that a spectator has chosen to follow."""
        self._epoch = self.playback.progress.epoch
        pacing = HostedPacing if self.hosted else Pacing
        self.pacing = pacing(self, self.playback, self.turns, self.orders)

    def _score(self, dealt: bool) -> None:
        wake = (lambda: self.on_change()) if self._shares_thread else None
        self.scoreboard.show(ScoredGame(self.playback, self.path, wake), dealt)

    @property
    def match(self) -> Match:
        return self.playback.match

    @property
    def cast(self) -> list[Character]:
        """The bots at the table. A latecomer may take one's place."""
        names, live = tuple(self.playback.names), self.playback.live
        if names not in self._cast:
            self._cast = {names: cast_of(self.match, live.entries if live else ())}
        return self._cast[names]

    # Time

    def tick(self, now: float) -> float | None:
        """Returns the seconds until it should be called again, or None to sleep.

        A shell that sleeps calls it again after any input, and after `on_change`.
        """
        if self.finished:
            return None
        self.sync()
        if self.shows_outlook and not self.card:
            self.coaching.review(self.reviewed)
        coach_was_busy = self.coaching.busy
        self.coaching.collect()
        wait = self.pacing.tick(now)
        self._notice_undo()
        return soonest(wait, HOSTED_POLL if self.hosted else POLL) if coach_was_busy else wait

    def sync(self) -> None:
        """Take in what has happened in the live game."""
        self.playback.sync()
        self._notice_undo()

    def _notice_undo(self) -> None:
        """After an undo on any screen, drop whatever was about the moves that are gone."""
        if self._epoch == self.playback.progress.epoch:
            return
        self._epoch = self.playback.progress.epoch
        self.coaching.forget()
        self.scoreboard.result_seen = False
        self.orders.cancel()
        self.pacing.alerts.pass_over(self.playback.last_step)
        self.go_to.cancel()
        if self.card == "result" or isinstance(self.card, Menu | Card):
            self.card = None

    @property
    def is_withheld(self) -> bool:
        """Whether the game is over, but its end may not be shown yet."""
        return self.sealed and self.playback.at_end

    def hand_over(self) -> None:
        """Pass the keyboard if it is time to, behind a card if the game has secrets."""
        if self.hot_seat.pass_keyboard() and self.presentation.secrets:
            self.card = "hand-over"

    def to_end(self) -> None:
        self.playback.skip_ahead()
        self.playback.playing = self.playback.live is not None

    # The board

    def click(self, place: str) -> bool:
        """On a person's turn a click is part of a move. Otherwise it picks a seat to follow.

        Returns whether it meant anything.
        """
        if self.card:
            return False
        if self.orders.doing:
            self.orders.cancel()
        elif self.turns.my_turn:
            return self.draft.pick(place)
        elif (seat := self.playback.presenter.seat_at(place)) is not None:
            self.focus = seat
        else:
            return False
        return True

    def drag(self, start: str, place: str) -> bool:
        """The mouse was pressed on one place and is over another. False if that means nothing."""
        if self.card or not self.turns.my_turn:
            return False
        draft = self.playback.presenter.drag(start, place)
        self.draft.propose(draft)
        return draft is not None

    @property
    def can_undo(self) -> bool:
        return undo_step(self.playback) is not None

    def undo(self) -> None:
        """Take back the last move of the person on show, and all that followed it."""
        playback = self.playback
        step, seat = undo_step(playback), playback.viewpoint
        if step is None or seat is None or playback.connection is None:
            return
        try:
            playback.connection.undo(seat, step, playback.progress.epoch)
        except IllegalMove as refusal:
            self.turns.refusal = str(refusal)
        self.sync()

    def allow_hints(self, allowed: bool) -> None:
        connection = self.playback.connection
        if connection and connection.rights.hints != allowed:
            connection.rights = structs.replace(connection.rights, hints=allowed)

    # Looking

    def next_viewpoint(self) -> None:
        """Go through the seats in order, and then back to the spectator."""
        viewpoint = self.playback.viewpoint
        following = 0 if viewpoint is None else viewpoint + 1
        self.playback.look_through(following if following < len(self.match.seats) else None)

    def notes(self) -> Mapping[int, Note]:
        """What the bots on show are thinking about the position on show, by seat."""
        playback = self.playback
        step = playback.shown_step
        if not (self.thoughts and playback.may_see_all) or step >= len(self.match.steps):
            return {}
        notes = self.match.steps[step].notes
        return {seat: notes[seat] for seat in sorted(notes) if playback.viewpoint in (None, seat)}

    @property
    def followed(self) -> int:
        """The seat on show. For a spectator: the seat in focus, or else the first with a note."""
        if self.playback.viewpoint is not None:
            return self.playback.viewpoint
        notes = self.notes()
        if notes and self.focus not in notes:
            return min(notes)
        return self.focus

    @property
    def reviewed(self) -> int:
        """The seat on show. For a spectator, the main seat, or among bots the one in focus."""
        seat = main_seat(self.match)
        follows_another = self.focus != seat and not people_in(self.match)
        return self.followed if follows_another or self.playback.viewpoint is not None else seat

    @property
    def shows_outlook(self) -> bool:
        """Whether the chart is the coach's. A game that may still grow has its presenter's."""
        playback = self.playback
        is_settled = not (playback.live and playback.progress.waiting)
        return self._has_outlook and is_settled and not (playback.in_play or self.sealed)

    def follow_next(self, direction: int) -> None:
        seats = list(self.notes() or range(len(self.match.seats)))
        self.focus = seats[(seats.index(self.followed) + direction) % len(seats)]

    def toggle_thoughts(self) -> None:
        self.thoughts = not self.thoughts

    def toggle_switch(self) -> None:
        self.switched = not self.switched

    def toggle_theme(self) -> None:
        self.theme = other_theme(self.theme)

    def show_help(self) -> None:
        self.card = "help"

    def repeat_tips(self) -> None:
        self.tips.repeat()
        self.card = None

    def dismiss_tip(self) -> None:
        if self.tips.text:
            self.tips.dismiss()
        else:
            self.daily_notice = ""

    def dismiss_alerts(self) -> None:
        self.pacing.alerts.pass_over(self.playback.step)

    def open_menu(self, menu: Menu) -> None:
        self.playback.pause()
        menu.leave = self.close_card
        self.card = menu

    def close_card(self) -> None:
        self.card = None

    # The end

    @property
    def is_result_ready(self) -> bool:
        """Of a finished game. Where it is worked out on another thread, asking starts that."""
        game = self.scoreboard.shown
        return not self._shares_thread or game.endings.is_ready(game.seat)

    def show_result(self) -> None:
        self.playback.seek(self.playback.track.last)
        self.playback.in_play = False
        self.scoreboard.reveal_result()
        self.card = "result"

    def watch_again(self) -> None:
        self.card = None
        self.playback.look_through(None)
        self.playback.seek(0)

    def show_game(self, live: LiveGame, dealt: bool) -> None:
        """Leave the game on show for another. One that was `dealt` counts in the score."""
        self._leave_game()
        self.notice = ""
        self._join(live, None, self.playback.speed)
        self._score(dealt)

    def close(self) -> None:
        """Quit. A live game goes on for any other screen that has it."""
        self.finished = True
        self.scoreboard.close()
        self._leave_game()

    def _leave_game(self) -> None:
        self.coaching.forget()
        if self.playback.connection:
            self.playback.connection.leave()
