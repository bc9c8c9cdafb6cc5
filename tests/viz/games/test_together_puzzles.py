"""The answers to Let's Get Together's puzzles hold in the real games."""

from itertools import islice

from playhall.engine import play_out
from tests.conformance.test_puzzles import cut_short, puzzles_of
from tests.support import sample


def test_any_other_move_makes_the_game_longer_and_a_price_of_one_round_is_exact():
    for puzzle in islice(puzzles_of("together", 5), sample(15)):
        bots = list(puzzle.match.seats)
        bots[puzzle.seat] = "champion"
        rounds = []
        for judgement in (puzzle.best, *puzzle.others):
            match = cut_short(puzzle.match, puzzle.step)
            match.submit(puzzle.seat, judgement.played)
            rounds.append(play_out(match, bots=bots, seed=1)[puzzle.seat])
        assert rounds[0] < min(rounds[1:])
        assert all(
            real - rounds[0] == 1
            for other, real in zip(puzzle.others, rounds[1:], strict=True)
            if other.cost == 1
        )
