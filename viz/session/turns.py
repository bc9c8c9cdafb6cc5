"""Whose turn it is on this screen, and sending that person's move to the live game."""

from collections.abc import Sequence
from contextlib import suppress
from typing import Any

from msgspec import Struct

from playhall.engine.support.errors import IllegalMove
from playhall.engine.table.live import StaleTurn, TurnId
from playhall.viz.session.playback import Playback


class Chosen(Struct, frozen=True):
    """A move that a person has made, and that their board does not show yet."""

    move: str
    words: str
    epoch: int
    moment: int


class Turns:
    def __init__(self, playback: Playback) -> None:
        self.has_moved = False
        self.refusal = ""
        """Why the last thing that the person tried could not be done. The prompt shows it."""
        self.answer = ""
        """The move that was given in a position that is only posed."""
        live = playback.live
        self.found_played = {s: len(live.made_by(s)) for s in playback.seats} if live else {}
        """By seat, how many moves had been made when this screen opened."""
        self._playback = playback
        self._told_of_epoch = playback.progress.epoch
        self._chosen: Chosen | None = None

    @property
    def open_turn(self) -> TurnId | None:
        """The turn that the game awaits from the seat on show, if this screen plays that seat."""
        playback = self._playback
        if playback.viewpoint is None or playback.viewpoint not in playback.seats:
            return None
        return playback.progress.turns.get(playback.viewpoint)

    @property
    def my_turn(self) -> bool:
        """Whether a person is being asked for a move now. They are not while they look back."""
        playback = self._playback
        stopped = playback.progress.closed or bool(playback.live and playback.live.halted)
        if stopped or playback.viewpoint in playback.ordered_seats:
            return False
        return self.open_turn is not None and playback.at_latest

    @property
    def waiting(self) -> bool:
        """Whether this screen has seen everything, in a game that others play on theirs.

        It does not depend on whether a person or a bot is to move, since that may be a secret.
        """
        playback = self._playback
        if not (playback.connection and playback.connection.shares_game):
            return False
        return playback.at_latest and not (playback.at_end or self.my_turn)

    @property
    def chosen(self) -> Chosen | None:
        """The person's move, while the next moment awaits people on other screens."""
        chosen, playback = self._chosen, self._playback
        if chosen is None or not self.waiting:
            return None
        is_current = (chosen.epoch, chosen.moment) == (playback.progress.epoch, playback.moment)
        return chosen if is_current else None

    @property
    def undone_by(self) -> int | None:
        """The seat that took a move back, until another seat has moved on this screen."""
        progress = self._playback.progress
        return None if progress.epoch == self._told_of_epoch else progress.undone_by

    def legal_moves(self) -> Sequence[str]:
        turn, playback = self.open_turn, self._playback
        if turn is None:
            return ()
        view = playback.progress.waiting[turn.seat]
        return playback.match.game.moves(playback.match.briefings[turn.seat], view)

    def check(self, text: str) -> Any:
        """The move that `text` spells, if it is legal in the open turn. Raises IllegalMove."""
        turn, playback = self.open_turn, self._playback
        assert turn is not None
        game = playback.match.game
        move = game.parse(text)
        game.check(playback.match.briefings[turn.seat], playback.progress.waiting[turn.seat], move)
        return move

    def move(self, text: str) -> None:
        """Answer the turn on show. A refusal goes in the prompt, and costs nothing."""
        turn, playback = self.open_turn, self._playback
        if turn is None:
            self.refusal = "It is not your turn."
            return
        try:
            if playback.connection is None:
                self.answer = playback.match.game.text(self.check(text))
                return
            playback.connection.submit(turn, text)
        except IllegalMove as refusal:
            self.refusal = str(refusal)
            return
        self.refusal = ""
        self.has_moved = True
        if playback.connection.shares_game:
            words = playback.presenter.name_move(text)
            self._chosen = Chosen(text, words, turn.epoch, playback.moment)
        if turn.seat != self.undone_by:
            self._told_of_epoch = turn.epoch
        playback.follow_move()

    def answer_routine(self, switched: bool, only_moves: bool = False) -> bool:
        """Make the moves that people need not be asked for. Returns whether there were any."""
        playback, answered = self._playback, False
        tried = None  # a paused game takes no answer, and goes on asking the same
        while playback.connection and (answers := self._routine_answers(switched, only_moves)):
            if answers == tried:
                return False
            tried = answers
            for turn, move in answers.items():
                self._submit_routine(turn, move)
            playback.sync()
            answered = True
        return answered

    def _submit_routine(self, turn: TurnId, move: str) -> None:
        assert self._playback.connection is not None
        with suppress(StaleTurn):  # another screen got there first
            self._playback.connection.submit(turn, move, asked=False, routine=True)

    def _routine_answers(self, switched: bool, only_moves: bool) -> dict[TurnId, str]:
        playback, answers = self._playback, {}
        if playback.progress.closed:
            return {}
        for seat, turn in playback.progress.turns.items():
            if seat in playback.seats:
                track = playback.track_of(seat)
                presenter = track.presenter(track.last)
                move = presenter.only_move() if only_moves else None
                if move is None:
                    move = presenter.routine(switched)
                if move is not None:
                    answers[turn] = move
        return answers
