"""A robber's puzzle can be worked out by counting corners, and its reason does the counting."""

from itertools import islice

from playhall.engine.games.cops import ROBBER_SEAT
from playhall.engine.games.cops.views import reachable
from playhall.viz.games.cops.routes import room_to_run, within_reach
from tests.conformance.test_puzzles import puzzles_of
from tests.support import sample


def test_every_step_but_the_answer_is_caught_or_cramped():
    robbers = (puzzle for puzzle in puzzles_of("cops", 3) if puzzle.seat == ROBBER_SEAT)
    for puzzle in islice(robbers, sample(8)):
        city = puzzle.match.briefings[ROBBER_SEAT].city
        view = puzzle.match.view(ROBBER_SEAT, puzzle.step)
        steps = reachable(city, view.bodies(ROBBER_SEAT)[ROBBER_SEAT])
        safe = set(steps) - set(within_reach(city, view.cops.values()))
        *traps, (room, way_out) = sorted(
            (1 + room_to_run(city, corner, view.cops, 1), corner) for corner in safe
        )
        assert 0 < max(traps)[0] <= min(5, room / 3)
        assert way_out == (
            steps[0] if puzzle.best.played == "stay" else puzzle.best.played.split()[1]
        )
        assert f"you keep {room} corners" in puzzle.explanation
        assert puzzle.others[0].played_words.lower() in puzzle.explanation.lower()
