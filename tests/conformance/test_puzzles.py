"""Every shipped game has puzzles that are clear and fair, and that can be solved on each screen."""

from functools import cache
from itertools import islice
from random import Random

import pytest
from msgspec import structs
from pygame import Surface

from playhall.engine import play_out
from playhall.engine.match.match import Match
from playhall.viz.drawing.layout import FrameLayout
from playhall.viz.session.decisions import TurnJudge
from playhall.viz.session.preferences import Preferences
from playhall.viz.session.puzzles.fresh import fresh_puzzles
from playhall.viz.session.puzzles.ledger import Ledger
from playhall.viz.session.puzzles.page import QuizPage
from playhall.viz.session.puzzles.puzzle import Puzzle
from playhall.viz.session.puzzles.quiz import Quiz
from playhall.viz.session.puzzles.supply import Supply
from playhall.viz.terminal.board import load_text_board
from playhall.viz.web.game_page import GameWebPage
from playhall.viz.window.surface_pen import pen_for
from tests.conformance.kits import KITS
from tests.conformance.strategies import GAMES
from tests.support import after_keys, thorough_only
from tests.viz.web.seats import Screen

SLOW = {"gunslinger": thorough_only}
"""Its prices come from play-outs."""
SHIPPED = [pytest.param(game, marks=SLOW.get(game, ())) for game in GAMES if not KITS[game].outside]
pytestmark = pytest.mark.parametrize("game", SHIPPED)


def puzzles_of(game, seed):
    return (found for found in fresh_puzzles(game, seed, ()) if isinstance(found, Puzzle))


@cache
def first_puzzle(game):
    return next(puzzles_of(game, 1))


def page_of(puzzle):
    return QuizPage(Quiz(Supply([], 0, iter([puzzle]), ()), Ledger(), Preferences(), 1))


def cut_short(match, steps):
    short = Match(match.game, match.options, match.deal, match.seats, match.seed, match.names)
    for step in range(steps):
        for seat, move in match.played(step + 1).items():
            short.submit(seat, move)
    return short


def test_the_answer_is_the_only_good_move_for_a_coach_that_is_not_shown_the_rest(game):
    puzzle = first_puzzle(game)
    position = TurnJudge(cut_short(puzzle.match, puzzle.step), puzzle.seat, puzzle.step)
    judgements = list(map(position.judge, position.moves))
    wrong = [each for each in judgements if not each.is_same]
    assert {each.advice.move for each in judgements} == {puzzle.best.played}
    assert len(wrong) == len(puzzle.others) > 0
    assert all(each.cost > each.margin for each in wrong)


def test_the_screen_tells_neither_what_came_next_nor_the_answer(game):
    puzzle = first_puzzle(game)
    frame = after_keys(page_of(puzzle))
    short = structs.replace(puzzle, match=cut_short(puzzle.match, puzzle.step))
    assert frame == after_keys(page_of(short))
    assert frame.notice.text == puzzle.challenge
    assert frame.aim is None
    assert puzzle.best.advice.note.text not in repr(frame)


def test_the_puzzle_is_the_same_whatever_the_secrets(game):
    puzzle = first_puzzle(game)
    match, seat = puzzle.match.copy(), puzzle.seat
    play_out(match, "medium", seed=1)
    twin = KITS[game].twin(match, seat, Random(1)) if KITS[game].twin else match

    def turns(match):
        return [number for number, step in enumerate(match.steps) if seat in step.moves]

    step = turns(twin)[turns(match).index(puzzle.step)]
    other = structs.replace(puzzle, match=twin, step=step)
    assert other.key == puzzle.key
    for keys in ("", "h"):
        assert after_keys(page_of(other), keys) == after_keys(page_of(puzzle), keys)


def test_it_is_solved_and_explained_on_every_screen(game):
    puzzle = first_puzzle(game)
    page = page_of(puzzle)
    frames = [after_keys(page)]
    assert puzzle.challenge in Screen(GameWebPage(page)).text
    for move, keys in ((puzzle.others[0].played, "enter"), (puzzle.best.played, "f")):
        page.on_show.draft.play(move)
        frames += [after_keys(page), after_keys(page, keys)]
    assert "would cost you" in frames[1].notice.text
    assert frames[3].prompt.text == "Well done!"
    assert puzzle.best.advice.note.text in repr(frames[3].panels)
    assert frames[4].imagined
    for frame in frames:
        FrameLayout().draw(pen_for(Surface((500, 360)), frame), frame)
        assert load_text_board(game).draw(frame, 46, 17)


@thorough_only
def test_a_run_of_puzzles_has_several_ideas_and_answers(game):
    puzzles = list(islice(puzzles_of(game, 2), 5))
    assert len({puzzle.key for puzzle in puzzles}) == 5
    assert len({puzzle.idea for puzzle in puzzles}) > 1
    assert len({puzzle.best.played for puzzle in puzzles}) > 1
