"""The process that goes through finished games. It reads a Request, and writes Findings."""

import contextlib
import hashlib
import os
import pickle
from collections.abc import Iterator

from msgspec import structs

from playhall.engine.analysis.par import par_of
from playhall.engine.match.match import Match
from playhall.engine.replay.reader import load_replay
from playhall.engine.room.class_results import OwnMove, bot_scores, key_decision
from playhall.engine.room.layout import layout_of
from playhall.engine.support.errors import BadInput
from playhall.engine.support.system import give_way, leave_signals_to_parent, private_pipes
from playhall.engine.support.text import clean
from playhall.viz.model.presenter import load_presentation
from playhall.viz.session.decisions import judge_seat
from playhall.viz.session.track import Track
from playhall.viz.web.room.wall.findings import Findings, Request


def study(request: Request) -> Iterator[Findings]:
    """All that has been found so far, again and again until it is complete."""
    found = Findings()
    try:
        for found in _same_deal(request) if request.choice.same_deal else _pars(request):
            yield found
        yield structs.replace(found, done=True)
    except BadInput as error:  # a replay has gone, or a user's bot no longer starts
        yield structs.replace(found, problem=clean(str(error), 300), done=True)


def _pars(request: Request) -> Iterator[Findings]:
    pars = {}
    for table, path in request.replays.items():
        pars[table] = par_of(load_replay(path), request.seats[table])
        yield Findings(pars=dict(pars))


def _same_deal(request: Request) -> Iterator[Findings]:
    table = min(request.replays)
    first, seat = load_replay(request.replays[table]), request.seats[table]
    entries = layout_of(request.choice, first.options).entries([seat])
    found = Findings(tuple(bot_scores(first, seat, entries, request.time_limit, request.sandbox)))
    yield found
    found = structs.replace(found, pars=dict.fromkeys(request.replays, par_of(first, seat)))
    moves: list[OwnMove] = []
    for table, path in request.replays.items():
        yield found
        moves += own_moves(load_replay(path), seat, table)
        found = structs.replace(found, games_read=found.games_read + 1)
    yield structs.replace(found, decision=key_decision(moves), judged=len(moves))


def own_moves(match: Match, seat: int, table: int) -> Iterator[OwnMove]:
    track = Track(match, load_presentation(match.game.name), seat)
    track.catch_up(len(match.steps))
    for judgement in judge_seat(match, seat):
        step = judgement.advice.step
        presenter = track.presenter_at(step)
        position = presenter.position() or _digest(match, step)
        yield OwnMove(table, position, presenter.tell_move(judgement.played), judgement)


def _digest(match: Match, step: int) -> str:
    """Names the position at a step, however it was reached."""
    overview = structs.replace(match.overview(step), news=())
    return hashlib.sha256(repr(overview).encode()).hexdigest()


def main() -> None:
    requests, answers = private_pipes()
    leave_signals_to_parent()
    give_way()
    # If the room has gone, so have the pipes, and the next write ends this process.
    with contextlib.suppress(EOFError, OSError):
        for findings in study(pickle.load(requests)):
            pickle.dump(findings, answers)
            answers.flush()
    os._exit(0)


if __name__ == "__main__":
    main()
