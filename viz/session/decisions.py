"""Picks out the decisions that a review judges, and has the game's presenter name them."""

from collections.abc import Iterator

from playhall.engine.analysis.coach import Coach
from playhall.engine.analysis.judge import Decision, Judge
from playhall.engine.analysis.judgement import Judgement
from playhall.engine.analysis.par import par_of
from playhall.engine.analysis.review import Review
from playhall.engine.match.match import Match
from playhall.engine.support.errors import BadInput
from playhall.viz.model.presenter import Presenter, load_presentation
from playhall.viz.session.track import Track


class TurnJudge(Judge):
    """Judges any move of a seat at one step. It only reads the match."""

    def __init__(
        self,
        match: Match,
        seat: int,
        step: int,
        track: Track | None = None,
        coach: Coach | None = None,
    ) -> None:
        """`track` and `coach` are the seat's, if they have already followed it some of the way."""
        is_now = match.check_step(step) == len(match.steps)
        if seat not in (match.waiting if is_now else match.steps[step].moves):
            raise BadInput(f"Seat {seat} is not to move at step {step}.")
        track = track or seat_track(match, seat, step)
        presenter = track.presenter_at(step).copy()
        decision = Decision(step, presenter.scene().clock, presenter.name_move)
        super().__init__(coach or Coach(match, seat), decision)


def decision_steps(match: Match, seat: int, track: Track) -> Iterator[int]:
    """The steps at which the seat's own player chose a move. `track` is the seat's.

    Forced moves are left out, and so are routine ones.
    """
    for step, record in enumerate(match.steps):
        is_own = seat in record.moves and seat not in record.made_by
        if is_own and not _is_routine(match, seat, step, track.presenter_at(step)):
            moves = match.game.moves(match.briefings[seat], match.view(seat, step))
            if len(moves) > 1:
                yield step


def _is_routine(match: Match, seat: int, step: int, presenter: Presenter) -> bool:
    """Whether no screen ever asks for this move, or one would have played it unasked."""
    usual = presenter.routine(switched=False)
    if usual is None:
        return False
    is_never_asked = presenter.routine(switched=True) is not None
    return is_never_asked or match.game.parse(usual) == match.steps[step].moves[seat]


def turn_judges(match: Match, seat: int) -> Iterator[TurnJudge]:
    """One for each of the seat's decisions. Use each before taking the next."""
    track, coach = seat_track(match, seat, len(match.steps)), Coach(match, seat)
    for step in decision_steps(match, seat, track):
        yield TurnJudge(match, seat, step, track, coach)


def judge_seat(match: Match, seat: int) -> Iterator[Judgement]:
    for judge in turn_judges(match, seat):
        yield judge.judge(match.played(judge.step + 1)[seat])


def review_seat(match: Match, seat: int) -> Review:
    """A whole review. An unfinished game has no par, which would tell of its secrets."""
    par = par_of(match, seat) if match.over else None
    return Review(match, seat, judge_seat(match, seat), par)


def seat_track(match: Match, seat: int, steps: int) -> Track:
    track = Track(match, load_presentation(match.game.name), seat)
    track.catch_up(steps)
    return track
