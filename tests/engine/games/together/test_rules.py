import pytest

from playhall.engine import Match, start
from playhall.engine.games.together import MOVES, Board, Deal, LetsGetTogether, Options


def game(board, starts, *rounds, cap=100):
    options = Options(len(starts), Board(*board), cap)
    match = Match(LetsGetTogether(), options, Deal(tuple(starts)), ["x"] * len(starts), 0)
    for moves in rounds:
        for seat, move in enumerate(moves.split()):
            match.submit(seat, move)
    return match


def test_the_worked_example():
    match = game((5, 1), [(0, 0), (1, 0), (3, 0)], "e w stay", "w stay e", "stay w stay")
    assert match.overview(1).held == ((0,), (1,), (2,))
    assert match.overview(1).trails[:2] == ((0, 1), (0, 1))
    assert match.overview(2).held[:2] == ((0, 1), (0, 1))
    assert match.scores == (3, 3, 3)
    assert match.overview().held == ((0, 1), (0, 1, 2), (0, 1, 2))


def test_a_trail_is_laid_after_pooling_and_gives_no_piece():
    match = game((9, 9), [(0, 0), (2, 0), (1, 2)], "e w stay", "n n n", "n n n")
    assert match.view(2).trails[MOVES.index("stay")] == (0, 1, 2)
    assert match.view(2).held == (2,)


def test_on_a_thin_board_one_square_has_several_names():
    seen = dict(zip(MOVES, game((92, 1), [(91, 0), (0, 0)]).view(0).players, strict=True))
    assert [move for move in MOVES if seen[move] == (0,)] == ["n", "s", "stay"]
    assert [move for move in MOVES if seen[move] == (1,)] == ["ne", "e", "se"]


def test_a_friend_out_of_sight_changes_nothing_in_a_view():
    one, other = (game((9, 9), [(0, 0), far], "e n") for far in [(4, 4), (5, 6)])
    assert one.view(0) == other.view(0)


def test_the_cap_ends_the_game_unless_they_meet_in_its_round():
    assert game((5, 1), [(0, 0), (2, 0)], "stay stay", cap=1).outcome.ending == "cap"
    assert game((5, 1), [(0, 0), (2, 0)], "e w", cap=1).outcome.ending == "met"


@pytest.mark.parametrize("text", ["35x20", "35X20", "35×20", " 35 x 20"])
def test_ways_to_write_a_board(text):
    assert start("together", board=text).match.options.board == Board(35, 20)


def test_a_person_gets_a_small_board_if_the_players_fit():
    def board(bots, **options):
        return str(start("together", bots, **options).match.options.board)

    assert [board("herd"), board("human"), board("human", players=150)] == [
        "35x35",
        "12x9",
        "35x35",
    ]
