"""What stays in sight, and in its place, on screens of each shape."""

import pytest
from playwright.sync_api import expect

from playhall.viz.session.game_page import GamePage
from playhall.viz.web.game_page import GameWebPage
from tests.browser import PHONE, SMALL_PHONE
from tests.support import controller_for, eventually, settle, thorough_only
from tests.viz.web.seats import SHORT_GAMES, controller_of, do, hosted, rest

pytestmark = thorough_only

ON_ITS_SIDE, SHORT_LAPTOP = (740, 360), (1280, 720)
HIDDEN = """(selector) => [...document.querySelectorAll(selector)].filter((each) => {
  const { left, right, top, bottom } = each.getBoundingClientRect();
  const isSeen = (y) => each.contains(document.elementFromPoint((left + right) / 2, y));
  return !(isSeen(top + 2) && isSeen(bottom - 2));
}).map((each) => each.textContent)"""


def assert_whole(tab, selector):
    expect(tab.locator(selector).first).to_be_visible()
    eventually(lambda: not tab.evaluate(HIDDEN, selector))


@pytest.mark.parametrize("size", [SMALL_PHONE, PHONE, ON_ITS_SIDE], ids=str)
@pytest.mark.parametrize("game", SHORT_GAMES)
def test_the_tip_the_news_and_the_moves_are_all_whole(show, game, size):
    options = {"cops": {"seat": 1, "twist": True}, "fruit": {"players": 12}}.get(game, {})
    [page] = hosted(game, **options)
    controller = controller_of(page)
    if game != "fruit":  # where one move may end the game
        do(page, "type", move=controller.turns.legal_moves()[0])
        rest(page)
    controller.repeat_tips()
    tab = show(page, size)
    expect(tab.locator("#tip")).to_be_visible()
    assert_whole(tab, "#tip, #news p, .asked, #prompt, #moves button")
    squeezed = tab.locator("#board").bounding_box()["height"]
    tab.get_by_label("Dismiss the tip").tap()
    expect(tab.locator("#tip")).to_have_count(0)
    assert tab.locator("#board").bounding_box()["height"] >= squeezed


def test_on_its_side_a_phone_shows_every_coin_beside_the_timeline(show):
    controller = settle(controller_for("coins", rows=6))
    controller.watch_again()
    tab = show(GameWebPage(GamePage(controller)), ON_ITS_SIDE)
    assert_whole(tab, "#timeline button")
    board, canvas = (tab.locator(part).bounding_box() for part in ("#board", "#canvas"))
    assert canvas == pytest.approx(board, abs=1)


def test_quit_never_takes_the_place_of_undo(show):
    controller = settle(controller_for("cops", person=0, level="easy"))
    controller.turns.move(controller.turns.legal_moves()[0])
    tab = show(GameWebPage(GamePage(settle(controller))), SHORT_LAPTOP)
    undo, leave = (tab.get_by_role("button", name=name) for name in ("Undo", "Quit"))
    corner = leave.bounding_box()
    undo.click()
    expect(undo).to_have_count(0)
    assert leave.bounding_box() == corner
    tab.get_by_label("Rules").click()
    expect(tab.get_by_role("dialog")).to_be_visible()
    assert leave.bounding_box() == corner


def test_a_result_breaks_no_word(show):
    controller = controller_for("coins")
    controller.to_end()
    tab = show(GameWebPage(GamePage(settle(controller))), SMALL_PHONE)
    won, lost = (tab.get_by_role("cell", name=word, exact=True) for word in ("won", "lost"))
    assert won.bounding_box()["height"] == lost.bounding_box()["height"]
