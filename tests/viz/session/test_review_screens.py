"""The review beside the board, what follows a move, and trying again, all through keys."""

import asyncio
import threading
from functools import cache
from itertools import count

import pygame
import pytest
from msgspec import structs

from playhall.engine import load_replay, play, start
from playhall.engine.analysis.judge import Judge
from playhall.engine.contract.registry import game_names
from playhall.engine.replay.saved_games import replay_folder
from playhall.viz.drawing.layout import FrameLayout
from playhall.viz.model.target import Target
from playhall.viz.session.build_frame import frame_of, mark_of
from playhall.viz.session.controller import Controller, Preferences
from playhall.viz.session.decisions import TurnJudge, review_seat
from playhall.viz.session.game_page import GamePage
from playhall.viz.session.outlook import drawn_chart
from playhall.viz.session.pointer import Pointer
from playhall.viz.session.sequels import NO_GAIN, sequels_of
from playhall.viz.terminal.board import load_text_board
from playhall.viz.terminal.shell import TerminalShell
from playhall.viz.web.controls import controls_of
from playhall.viz.web.frame_view import FrameView
from playhall.viz.web.game_page import GameWebPage
from playhall.viz.window.shell import WindowShell
from playhall.viz.window.surface_pen import pen_for
from tests.conformance.kits import KITS
from tests.past_games import save_game
from tests.support import PATIENCE, after_keys, controller_for, eventually, screen_text, settle
from tests.viz.web.seats import Screen, do


@cache
def coins():
    """A game of Coin Triangle in which the person always takes the first legal move, and loses."""
    driver = start("coins", "human,champion", rows=5, seed=1)
    while not driver.run().over:
        driver.match.submit(0, driver.match.moves(0)[0])
    return driver.match


@pytest.fixture
def page():
    page = GamePage(Controller(coins(), Preferences()))
    after_keys(page, "e")
    assert len(page.review.review.mistakes) >= 2
    return page


def typed(move):
    return " ".join("space" if each == " " else each for each in move) + " enter"


def words(frame):
    return repr([frame.panels, frame.prompt, frame.notice, frame.imagined, frame.keys])


def test_the_board_follows_the_chosen_mistake_and_each_is_flagged(page):
    mistakes, parse = page.review.review.mistakes, coins().game.parse
    for mistake in mistakes:
        frame = after_keys(page, "down")
        assert frame.card is None
        assert page.playback.shown_step == mistake.advice.step
        assert (frame.regret, frame.aim) == (parse(mistake.played), parse(mistake.advice.move))
        assert frame.prompt.text.lower().startswith(mistake.grade)
    signs = {"blunder": "??", "mistake": "?", "inaccuracy": "?!"}
    flags = frame.timeline.flags
    assert [flag.sign for flag in flags] == [signs[each.grade] for each in mistakes]
    Pointer(page).down(Target(key=flags[0].key))
    assert page.review.mistake == mistakes[0]
    after_keys(page, "escape")
    assert (page.review, page.playback.shown_step) == (None, mistakes[0].advice.step)


def test_what_follows_is_labelled_played_to_its_end_and_left_with_one_key(page):
    real = after_keys(page, "down")
    mistake = page.review.mistake
    for key, move in (("f", mistake.played), ("enter", mistake.advice.move)):
        frame = after_keys(page, key)
        assert frame.imagined == f"Imagined: what could follow “{move}”"
        assert frame.timeline.moment == frame.timeline.last > 1
        assert page.playback.match.played(mistake.advice.step + 1) == {0: move}
    first = after_keys(page, "home left left")
    assert (first.picture, first.aim) == (real.picture, real.aim)
    reply = page.playback.match.played(mistake.advice.step + 2)[1]
    replying = after_keys(page, "right")
    assert replying.aim == coins().game.parse(reply)
    assert replying.prompt.text == f"The reply is “{reply}”."
    assert after_keys(page, "escape") == real


def test_a_mistake_tells_what_follows_each_move_and_t_leads_on_from_watching_it(page):
    items = after_keys(page, "down").panels[0].items
    played, _, after_played, better, _, after_better, _ = items
    mistake = page.review.mistake
    assert mistake.played in played.rows[0].text
    assert mistake.advice.move in better.rows[0].text
    for key, told in (("1", after_played), ("2", after_better)):
        after_keys(page, key)
        reply = page.playback.match.played(mistake.advice.step + 2)[1]
        assert told.text.startswith(f"Imagined: The reply is “{reply}”.")
    assert after_keys(page, "t").my_turn
    assert page.playback.shown_step == mistake.advice.step


def test_a_story_owns_up_when_its_world_does_not_show_the_gain(page):
    worst = page.review.review.mistakes[0]
    advice = structs.replace(worst.advice, move=worst.played)
    swapped = structs.replace(worst, played=worst.advice.move, advice=advice)
    assert NO_GAIN not in sequels_of(coins(), worst)[1].words
    assert sequels_of(coins(), swapped)[1].words.endswith(NO_GAIN)


def test_the_summary_ticks_what_was_put_right_and_t_goes_on_with_the_rest(page):
    worst, second, *others = page.review.review.mistakes
    after_keys(page, f"t {typed(worst.advice.move)} enter h escape end")
    summary = page.frame()
    assert summary.prompt.text == f"You have put 1 of {2 + len(others)} mistakes right."
    assert [row.sign == "√" for row in summary.panels[0].items[0].rows[:2]] == [True, False]
    after_keys(page, "t")
    assert page.playback.shown_step == second.advice.step


@pytest.mark.parametrize("score", [0, 3, 176, -40])
def test_a_chart_of_scores_spreads_them_over_most_of_its_height(page, score):
    points = [(0, score + 24), (1, score + 12), (2, score)]
    chart = drawn_chart("Expected score", False, points, page.playback, 2, "")
    high, _, low = (values[0] / chart.top for _, values in chart.changes)
    assert high == 1
    assert 0 <= low < 0.3
    assert chart.scale[1] == str(score + 24)


def test_a_try_keeps_the_answer_back_until_it_is_found_or_asked_for(page):
    worst, second, *_ = page.review.review.mistakes
    asked = after_keys(page, "t")
    assert asked.my_turn
    assert (asked.aim, asked.regret, asked.note, asked.timeline.chart) == (None,) * 4
    assert asked.timeline.last == asked.timeline.moment == worst.advice.step
    assert after_keys(page, typed("99")).prompt.tone == "red"
    worse = after_keys(page, typed(worst.played))
    assert worst.cost_words in worse.notice.text
    assert (worse.aim, worse.note) == (None, None)
    assert "Imagined: The reply is" in words(worse)
    following = after_keys(page, "f 2")
    assert worst.played in following.imagined
    assert not any("Better" in words(each) or "Coach" in words(each) for each in (worse, following))
    assert after_keys(page, "escape enter").my_turn
    assert after_keys(page, "h").aim == coins().game.parse(worst.advice.move)
    assert after_keys(page, "enter").my_turn
    assert page.playback.shown_step == second.advice.step


def test_any_move_that_is_as_good_is_accepted(page):
    for mistake in page.review.review.mistakes:
        judged = TurnJudge(coins(), 0, mistake.advice.step).judge_all()
        if other := next((each for each in judged if each.agrees and not each.is_same), None):
            break
    page.review.try_again(mistake)
    frame = after_keys(page, typed(other.played))
    assert frame.prompt.text == "Well done!"
    assert "as good as the coach's move" in frame.notice.text


def test_trying_again_changes_no_file_and_returns_to_the_result():
    controller = settle(controller_for("coins", "champion", person=0, rows=5))
    while not controller.match.over:
        controller.turns.move(controller.match.moves(0)[0])
        settle(controller)
    page, result = GamePage(controller), frame_of(controller)

    def files():
        return {path: path.read_bytes() for path in replay_folder().parent.rglob("*.jsonl")}

    before = files()
    after_keys(page, "e t")
    after_keys(page, typed(page.review.mistake.advice.move) + " f escape enter h u")
    assert after_keys(page, "escape escape") == result
    assert files() == before != {}
    assert (controller.match.hints, controller.match.undos, len(controller.games)) == (0, 0, 1)


def test_results_come_one_by_one_and_keys_work_meanwhile(monkeypatch):
    turns, judge = threading.Semaphore(0), Judge.judge
    monkeypatch.setattr(Judge, "judge", lambda *it: turns.acquire(timeout=PATIENCE) and judge(*it))
    page = GamePage(Controller(coins(), Preferences()))
    page.press("e")
    assert page.frame().prompt.text == "The coach is going through the game…"
    assert controls_of(page.frame(), keyboard=False).moves == []  # no way out under a waiting thumb
    page.press("left")
    assert not page.playback.at_latest
    while not page.review.review.mistakes:
        judged = len(page.review.review.in_order)
        turns.release()
        eventually(lambda: len(page.review.review.in_order) > judged)  # noqa: B023
    page.press("down")
    chosen = page.review.mistake
    assert chosen
    assert page.review.reviewing.task.busy
    turns.release(100)
    after_keys(page)
    assert page.review.mistake == chosen


def test_a_game_with_no_mistakes_says_so():
    path = save_game("coins", like="champion", options={"rows": 4})
    frame = after_keys(GamePage(Controller(load_replay(path), Preferences())), "e t f")
    assert frame.prompt.text.startswith("No mistakes")
    assert (frame.my_turn, frame.timeline.flags) == (False, [])


def test_the_viewers_chart_is_the_coachs_and_says_whose_it_is():
    page = GamePage(Controller(coins(), Preferences(outlook=True)))
    assert after_keys(page).timeline.chart.until == 0
    chart = after_keys(page, "end left").timeline.chart
    assert (chart.caption, chart.remark, chart.scale) == (
        "Chance of winning 0%",
        "YOU",
        ("0%", "100%"),
    )


def test_with_no_coach_the_robbers_chart_ends_on_its_score_and_not_its_loot():
    match = play("cops", "diary-robber,champion-cop", seed=1, max_moves=30)
    assert match.overview().loot > match.scores[0]
    viewer = Controller(match, Preferences())
    viewer.to_end()
    chart = frame_of(viewer).timeline.chart
    assert chart.caption == f"Expected score {match.scores[0]}"
    assert chart.changes[0][1] > chart.changes[-1][1]
    viewer.playback.look_through(0)
    assert frame_of(viewer).timeline.chart is None


@pytest.mark.parametrize("game", game_names())
def test_every_board_marks_both_moves(game):
    match = play(game, seed=1, **KITS[game].stored)
    viewer = Controller(match, Preferences())
    step, moves = next(
        (step, moves)
        for step in range(1, len(match.steps))
        if 0 in match.steps[step].moves
        and len(moves := match.game.moves(match.briefings[0], match.view(0, step))) > 1
        and not moves[0].startswith("register")
    )
    viewer.playback.look_at(0, step)

    def pictures(regret, aim):
        marks = {"regret": mark_of(match, regret), "aim": mark_of(match, aim)}
        frame = structs.replace(frame_of(viewer), **marks)
        surface = pygame.Surface((500, 360))
        FrameLayout().draw(pen_for(surface, frame), frame)
        box = load_text_board(game).draw(frame, 46, 16)
        text = [*(line.plain for line in box.lines), box.caption]  # with no colour
        return pygame.image.tobytes(surface, "RGB"), FrameView().board.drawing(frame).svg, text

    worse, better = moves[0], moves[-1]
    both = pictures(worse, better)
    for other in (pictures("", better), pictures(worse, ""), pictures(better, worse)):
        assert all(one != two for one, two in zip(both, other, strict=True))


def test_a_small_terminal_has_the_board_the_mistake_the_chart_and_its_flags(page):
    async def look():
        async with TerminalShell(page).run_test(size=(80, 24)) as pilot:
            await pilot.press("enter")
            return screen_text(pilot.app)

    text = asyncio.run(look())
    for part in (
        "The coins",
        "× You played",
        "√ Better",
        "Chance of winning",
        "Try again (t)",
    ):
        assert part in text
    assert f"━{page.frame().timeline.flags[0].sign}─" in text


def test_a_window_reviews_by_real_keys_and_clicks(page, monkeypatch):
    monkeypatch.setenv("SDL_VIDEODRIVER", "dummy")
    shell, seconds = WindowShell(page), count()

    def post(kind, **details):
        pygame.event.post(pygame.Event(kind, details))
        eventually(lambda: shell.turn(next(seconds)) and page.tick(next(seconds)) is None)
        shell.turn(next(seconds))

    def click(**target):
        spot = next(r.center for r, t in shell.layout._pen.targets[::-1] if t == Target(**target))
        post(pygame.MOUSEBUTTONDOWN, pos=spot, button=1)
        post(pygame.MOUSEBUTTONUP, pos=spot, button=1)

    def press(code, text=""):
        post(pygame.KEYDOWN, key=code, mod=0, unicode=text)
        post(pygame.KEYUP, key=code)

    second = page.review.review.mistakes[1]
    shell.turn(0)
    click(key=page.frame().timeline.flags[1].key)
    assert page.review.mistake == second
    press(pygame.K_f, "f")
    assert second.played in shell.frame.imagined
    press(pygame.K_t, "t")
    for coin in second.advice.move.split():
        click(place=coin)
    press(pygame.K_RETURN)
    assert shell.frame.prompt.text == "Well done!"
    shell.window.destroy()


def test_a_phone_needs_only_its_buttons(page):
    phone = GameWebPage(page)

    def tap(name):
        do(phone, *Screen(phone).buttons[name])
        after_keys(page)
        return Screen(phone)

    assert "Imagined" in (tap("See the worst") and tap("What follows")).text
    do(phone, "seek", "0")
    assert page.frame().timeline.moment == 0
    tap("Back")
    assert tap("Try again").turn
    for coin in page.review.mistake.advice.move.split():
        do(phone, "place", coin)
    assert "Well done!" in tap("Confirm").text
    assert "Try again, 2 of" in tap("Next mistake").text


def test_plain_mode_explains_a_mistake_and_judges_a_try(cli):
    path = save_game("coins", "hard", seed=1, options={"rows": 5})
    worst = review_seat(load_replay(path), 0).mistakes[0]
    lines = ["review", "try 99", "try", worst.played, "follow", worst.advice.move, "quit", "why 1"]
    status, out, _ = cli("replay", path, "--ui", "plain", typed="\n".join(lines))
    tried, explained = out.split("Well done!")
    assert status == 0
    assert "Choose a mistake from 1 to" in tried
    assert f"would cost you {worst.cost_words}" in tried
    assert tried.count("Imagined: what could follow") == tried.count("Imagined: The reply is") == 1
    assert "Better" not in tried
    assert f"Imagined: what could follow “{worst.advice.move}”" in explained
