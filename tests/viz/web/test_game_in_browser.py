"""The game screen in chromium: by touch, by keyboard, and as axe-core sees it."""

import time

import pytest

from playhall.viz.model.scene import Line
from playhall.viz.session.game_page import GamePage
from playhall.viz.web.frame_view import Clock, Surround
from playhall.viz.web.game_page import GameWebPage
from tests.browser import LAPTOP, SMALL_PHONE, assert_accessible, assert_fits
from tests.support import controller_for, eventually, settle, thorough_only
from tests.viz.web.seats import SHORT_GAMES, controller_of, hosted

expect = pytest.importorskip("playwright.sync_api").expect


def button(tab, name):
    return tab.get_by_role("button", name=name, exact=True)


def middle(locator):
    box = locator.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def test_a_phone_plays_by_tapping_the_board_and_the_buttons(show):
    [page] = hosted("coins")
    page.surround = Surround("Amber Otter", Clock(time.time() + 1000, 1000))
    tab = show(page)
    expect(tab.get_by_role("timer")).to_contain_text(" s")
    board = tab.locator("#board").bounding_box()
    page.surround = Surround(banner=Line("A stand-in moved for you."))
    tab.touchscreen.tap(*middle(tab.locator('#places [data-value="5"]')))
    assert button(tab, "Confirm").bounding_box()["height"] >= 44
    assert tab.locator("#board").bounding_box() == board
    button(tab, "Confirm").tap()
    expect(tab.get_by_role("log")).to_contain_text("You took 5")
    assert_fits(tab)


@thorough_only
def test_a_keyboard_plays_through_named_buttons_and_dialogs(show):
    [page] = hosted("coins")
    tab = show(page, LAPTOP)
    tab.keyboard.press("?")
    expect(tab.get_by_role("dialog").locator(":focus")).to_be_visible()
    tab.keyboard.press("Escape")
    expect(tab.locator("#prompt")).to_be_focused()
    tab.locator('#places [data-value="1"]').focus()
    tab.keyboard.press("Tab")
    tab.keyboard.press("Enter")
    expect(button(tab, "Confirm")).to_be_focused()
    tab.keyboard.press("Space")
    expect(tab.locator("#log")).to_contain_text("You took 2")
    expect(tab.locator("#prompt")).to_be_focused()
    expect(tab.locator("#your-turn")).to_be_visible()
    coin = controller_of(page).turns.legal_moves()[0].split()[0]
    tab.keyboard.type(coin)
    expect(tab.locator(".typed")).to_have_text(coin)
    tab.keyboard.press("Enter")
    expect(tab.locator("#log")).to_contain_text(f"You took {coin}")


@thorough_only
def test_confirm_is_one_key_from_a_place_and_the_board_one_key_back(show):
    [page] = hosted("coins")
    tab = show(page, LAPTOP)
    tab.locator('#places [data-value="4"]').focus()
    tab.keyboard.press("Enter")
    expect(button(tab, "Confirm")).to_be_focused()
    for key in ("Shift+Tab", "Tab", "Enter"):
        tab.keyboard.press(key)
    expect(button(tab, "Confirm")).to_be_focused()
    tab.keyboard.press("Enter")
    expect(tab.locator("#log")).to_contain_text("You took 4 and 5")


@thorough_only
def test_confirm_is_one_key_from_the_start_of_a_route(show):
    [page] = hosted("cops")
    tab = show(page, LAPTOP)
    button(tab, "To a bank").focus()
    tab.keyboard.press("Enter")
    expect(button(tab, "Confirm")).to_be_focused()


@thorough_only
def test_the_slider_seeks_and_follows(show):
    controller = settle(controller_for("coins"))
    controller.close_card()
    tab = show(GameWebPage(GamePage(controller)), LAPTOP)
    tab.get_by_role("slider").fill("2")
    expect(tab.locator("#board")).to_have_attribute("data-moment", "2")
    button(tab, "Step forward").click()
    expect(tab.get_by_role("slider")).to_have_value("3")


@thorough_only
def test_pieces_glide_on_a_step_but_not_on_a_seek_or_with_reduced_motion(show):
    controller = settle(controller_for("cops", level="easy", max_moves=12))
    controller.watch_again()
    controller.playback.speed = 1
    tab = show(GameWebPage(GamePage(controller)), LAPTOP)
    tab.evaluate(
        """document.addEventListener("morphed", () => {
          const pieces = [...document.querySelectorAll("#drawing g[id]")];
          if (pieces.some((piece) => piece.getAnimations().length)) window.glided = true;
        })"""
    )

    def glides_to(moment):
        tab.evaluate("document.getAnimations().forEach((each) => each.finish()); glided = false")
        tab.get_by_role("slider").fill(str(moment))
        expect(tab.locator("#board")).to_have_attribute("data-moment", str(moment))
        return tab.evaluate("glided")

    assert not glides_to(6)
    assert glides_to(8)
    tab.emulate_media(reduced_motion="reduce")
    assert not glides_to(10)


@thorough_only
def test_a_pinch_zooms_and_a_finger_pans_without_making_a_move(show):
    [page] = hosted("coins")
    tab = show(page)
    touch = tab.context.new_cdp_session(tab)
    canvas = tab.locator("#canvas")

    def gesture(*stages):
        for kind, xs in zip(["Start", *["Move"] * (len(stages) - 2), "End"], stages, strict=True):
            points = [{"x": x, "y": 300, "id": n} for n, x in enumerate(xs)]
            touch.send("Input.dispatchTouchEvent", {"type": f"touch{kind}", "touchPoints": points})

    whole = canvas.bounding_box()
    gesture((170, 220), (140, 250), (120, 270), ())
    eventually(lambda: canvas.bounding_box()["width"] > 2 * whole["width"])
    left = canvas.bounding_box()["x"]
    gesture((150,), (190,), (230,), ())
    eventually(lambda: canvas.bounding_box()["x"] > left + 50)
    for _ in range(3):
        tab.get_by_label("Zoom out").dispatch_event("click")
    assert canvas.bounding_box() == pytest.approx(whole, abs=1)
    assert controller_of(page).draft.text == ""
    tab.touchscreen.tap(*middle(tab.locator('#places [data-value="5"]')))
    expect(button(tab, "Confirm")).to_be_visible()


@thorough_only
@pytest.mark.parametrize("size", [SMALL_PHONE, LAPTOP])
@pytest.mark.parametrize("game", SHORT_GAMES)
def test_every_game_and_card_fits_and_is_accessible(show, game, size):
    [page] = hosted(game)
    controller = controller_of(page)
    controller.theme = "light" if size == LAPTOP else "dark"
    page.surround = Surround("Amber Otter", Clock(time.time() + 1000, 1000))
    tab = show(page, size)

    def check(selector):
        expect(tab.locator(selector)).to_be_visible()
        assert_fits(tab)
        assert_accessible(tab)

    check("#your-turn")
    button(tab, "Rules").click()
    check("#card.words")

    watching = controller_for(game, level="easy", **SHORT_GAMES[game])
    watching.theme, watching.thoughts = controller.theme, True
    watching.to_end()
    tab = show(GameWebPage(GamePage(settle(watching))), size)
    check("#card.result")
    tab.keyboard.press("e")
    check(".study #moves button >> nth=0")
    tab.locator("#moves button").first.click()
    check("#moves button, #card-keys button >> nth=0")


@thorough_only
@pytest.mark.parametrize(
    ("key", "code", "number", "changes_colours"),
    [
        ("с", "KeyC", 67, True),
        ("แ", "KeyC", 67, True),
        ("c", "KeyI", 67, True),
        ("j", "KeyC", 74, False),
    ],
)
def test_letter_keys_work_on_other_layouts(show, key, code, number, changes_colours):
    [page] = hosted("coins")
    tab = show(page, LAPTOP)
    tab.dispatch_event("body", "keydown", {"key": key, "code": code, "keyCode": number})
    tab.dispatch_event("body", "keydown", {"key": "ๅ", "code": "Digit1", "keyCode": 49})
    expect(tab.locator(".typed")).to_have_text("1")
    assert (controller_of(page).theme == "light") == changes_colours
