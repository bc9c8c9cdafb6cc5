"""People play in a real chromium, by tapping, in a room that `play host` serves."""

import os
import time
import tomllib
from contextlib import contextmanager
from random import Random

import pytest
from playwright.sync_api import expect

from playhall.engine.room.folder import saved_settings
from tests.browser import (
    LAPTOP,
    NAME,
    PHONE,
    SMALL_PHONE,
    WALL,
    assert_accessible,
    assert_fits,
)
from tests.hosted import Hosted
from tests.support import PATIENCE, ROOT, thorough_only

WIDE_NAME = "<b>" + "W" * 17
# The middle of each thing that a finger can reach and that gets a game on.
TARGETS = """() => {
  const asked = document.querySelector("[data-turn]")?.dataset.turn;
  const find = (selector) => [...document.querySelectorAll(selector)].flatMap((button) => {
    const { x, y, width, height } = button.getBoundingClientRect();
    const spot = [x + width / 2, y + height / 2];
    return button.contains(document.elementFromPoint(...spot)) ? [spot] : [];
  });
  if (document.querySelector("#card.result")) return null;
  if (document.querySelector("#card")) return find("#card-keys button").slice(0, 1);
  if (!asked) return [];
  const confirm = find("#moves [data-value=enter]");
  return confirm.length ? confirm : find("#moves button, #places button");
}"""


@contextmanager
def hosted_room(tabs, folder, game, *flags):
    """Its `urls` are under a name that is not localhost."""
    with Hosted(folder, game, *flags, "--seed", 1, "--public-url", f"http://{NAME}") as room:
        port = saved_settings(folder).port
        room.urls = {name: url.replace(NAME, f"{NAME}:{port}") for name, url in room.urls.items()}
        yield room
        tabs.close()  # or they would complain that the server has gone


def button(tab, name):
    return tab.get_by_role("button", name=name, exact=True)


def join(tabs, room):
    phone = tabs.open(room.urls["join"])
    button(phone, "Join").tap()
    return phone


def tap_to_the_end(phones, choose=None):
    choose, playing = choose or Random(1).choice, list(phones)
    deadline = time.monotonic() + 5 * PATIENCE
    while playing:
        assert time.monotonic() < deadline, [phone.inner_text("body") for phone in playing]
        for phone in playing[:]:
            targets = phone.evaluate(TARGETS)
            if targets is None:
                playing.remove(phone)
            elif targets:
                phone.touchscreen.tap(*choose(targets))
        time.sleep(0.1)


def assert_fits_everywhere(tab):
    before = tab.viewport_size
    for width, height in (SMALL_PHONE, PHONE, LAPTOP, WALL):
        tab.set_viewport_size({"width": width, "height": height})
        tab.evaluate("new Promise(requestAnimationFrame)")
        assert_fits(tab)
    tab.set_viewport_size(before)
    assert_accessible(tab)


def assert_all_was_played_by_people(room, people):
    rows = room.results()
    assert [row["stand_in_moves"] for row in rows] == ["0"] * people
    assert sum(int(row["own_moves"]) for row in rows) >= people


def test_two_people_join_and_play_a_game_that_the_host_starts(tabs, tmp_path):
    with hosted_room(tabs, tmp_path / "room", "coins", "--rows", 3) as room:
        phones = [join(tabs, room) for _ in range(2)]
        host = tabs.open(room.urls["host"], LAPTOP)
        expect(host.get_by_text("2 people have joined")).to_be_visible()
        button(host, "Start").click()
        tap_to_the_end(phones)
        expect(phones[0].get_by_text("of 2 in the room")).to_be_visible()
        assert not phones[0].evaluate("isSecureContext")
        assert_fits(phones[0])
    assert_all_was_played_by_people(room, 2)


@thorough_only
def test_a_phone_reviews_its_game_beside_the_board_and_puts_a_mistake_right(tabs, tmp_path):
    with hosted_room(tabs, tmp_path / "room", "fruit", "--start-at", 1, "--clock", 0) as room:
        phone = join(tabs, room)
        tap_to_the_end([phone], choose=min)  # the left button, which passes every bowl
        button(phone, "Review").tap()
        button(phone, "See the worst").tap()
        expect(phone.get_by_text("Imagined: ").first).to_be_in_viewport()
        board, played = phone.locator("#board"), phone.get_by_role("button", name="You played")
        assert played.bounding_box()["y"] > sum(board.bounding_box()[n] for n in ("y", "height"))
        assert_fits(phone)
        played.tap()
        expect(phone.locator("#imagined")).to_be_visible()
        phone.keyboard.press("t")
        expect(phone.get_by_text("Find a better move")).to_be_visible()
        phone.locator("#moves").get_by_role("button", name="Take").tap()
        expect(phone.get_by_text("Well done!")).to_be_visible()


@pytest.fixture
def with_goofspiel(tmp_path, monkeypatch):
    """A new process will find the example plugin."""
    example = ROOT / "examples" / "goofspiel"
    groups = tomllib.loads((example / "pyproject.toml").read_text("utf-8"))["project"]
    info = tmp_path / "site" / "goofspiel-1.dist-info"
    info.mkdir(parents=True)
    (info / "METADATA").write_text("Name: goofspiel\nVersion: 1\n")
    with (info / "entry_points.txt").open("w") as file:
        for group, points in groups["entry-points"].items():
            print(f"[{group}]", *map(" = ".join, points.items()), sep="\n", file=file)
    monkeypatch.setenv("PYTHONPATH", os.pathsep.join([str(info.parent), str(example)]))


@thorough_only
@pytest.mark.parametrize(
    "words",
    [
        "fruit --players 4",
        "gunslinger --players 5",
        "coins --rows 4",
        "together --players 4 --board 7x5 --max-rounds 20",
        "cops --cops 3 --max-moves 6",
        "goofspiel",
    ],
    ids=lambda words: words.split()[0],
)
def test_three_people_tap_their_way_to_the_end(tabs, tmp_path, with_goofspiel, words):
    flags = [*words.split(), "--start-at", 3, "--clock", 0]
    with hosted_room(tabs, tmp_path / "room", *flags) as room:
        phones = [join(tabs, room) for _ in range(3)]
        expect(phones[0].locator("#game")).to_be_visible()
        assert_fits_everywhere(phones[0])
        tap_to_the_end(phones)
        expect(phones[0].get_by_text("of 3 in the room")).to_be_visible()
        assert_fits_everywhere(phones[0])
    assert_all_was_played_by_people(room, 3)


@thorough_only
def test_a_lesson_from_the_door_to_closing_fits_every_screen(tabs, tmp_path):
    def check(tab, words):
        expect(tab.get_by_text(words).first).to_be_visible()
        assert_fits_everywhere(tab)

    with hosted_room(tabs, tmp_path / "room", "fruit", "--players", 2) as room:
        host, phone = tabs.open(room.urls["host"]), tabs.open(room.urls["join"])
        check(host, "Show the class the code")
        check(phone, "Another name")
        host.get_by_label("Let people type their names").tap()
        phone.get_by_label("Type your name").fill(WIDE_NAME)
        check(phone, "Another name")
        button(phone, "Join").tap()
        check(phone, WIDE_NAME)
        host.get_by_text("The game's options").tap()
        check(host, WIDE_NAME)
        button(host, "Start").tap()
        check(host, f"Waiting for {WIDE_NAME}")

        second = tabs.open(room.urls["join"])
        button(second, "I had a seat already").tap()
        check(second, "Show the host this number")
        host.locator("#person-1").tap()
        expect(button(host, "Done")).to_be_focused()
        check(host, "Give seat back")
        host.get_by_label("The number on").fill(second.locator(".code").inner_text())
        button(host, "Give seat back").tap()
        expect(button(phone, "Join")).to_be_visible()
        tap_to_the_end([second])
        check(host, "Everyone has finished")
        with host.expect_download() as download:
            host.get_by_text("Download results.csv").tap()
        assert WIDE_NAME in download.value.path().read_text("utf-8")

        host.locator("select[name=game]").select_option("coins")
        check(second, "Next is Coin Triangle")
        button(host, "Start the next game").tap()
        expect(second.get_by_role("heading", name="Coin Triangle")).to_be_visible()
        host.get_by_label("Lock the room").tap()
        check(phone, "This room is locked")
        button(host, "Close the room").tap()
        check(host, "Close the room?")
        host.keyboard.press("Escape")
        expect(button(host, "Close the room")).to_be_focused()
        host.keyboard.press("Enter")
        button(host, "Close it").tap()
        check(host, "The room is closed")
        check(second, "Thanks for playing")


IS_WHOLE = """(element) => {
  const { left, right, top, bottom } = element.getBoundingClientRect();
  const isOnTop = (y) => element.contains(document.elementFromPoint((left + right) / 2, y));
  return element.scrollWidth <= element.clientWidth && isOnTop(top + 2) && isOnTop(bottom - 2);
}"""


@thorough_only
def test_a_small_phone_cuts_nothing_short_and_leaves_no_toast_on_the_result(tabs, tmp_path):
    with hosted_room(tabs, tmp_path / "room", "coins", "--rows", 6, "--clock", 0) as room:
        phone, host = tabs.open(room.urls["join"], SMALL_PHONE), tabs.open(room.urls["host"])
        button(phone, "Join").tap()
        expect(host.get_by_text("1 person has joined")).to_be_visible()
        button(host, "Start").tap()
        expect(phone.locator("#your-turn")).to_be_visible()
        assert phone.locator(".about").evaluate(IS_WHOLE)
        expect(phone.locator("#zoom")).to_have_css("opacity", "0")
        scroller = phone.locator("#scroller")
        expect(scroller).to_have_class("more-below")
        scroller.evaluate("(element) => element.scrollTo(0, element.scrollHeight)")
        expect(scroller).not_to_have_class("more-below")
        scroller.evaluate("(element) => element.scrollTo(0, 0)")

        phone.evaluate("import('./static/toast.js').then((it) => it.toast('Late. '.repeat(99)))")
        tap_to_the_end([phone])
        assert phone.locator("#toast").inner_text() == ""
        name, remark = (phone.locator(f"tr.yellow td:nth-last-child({n})") for n in (3, 1))
        assert name.bounding_box()["x"] == remark.bounding_box()["x"]
        assert name.bounding_box()["y"] < remark.bounding_box()["y"]


@thorough_only
def test_the_way_back_to_a_seat_is_whole_on_a_small_phone(tabs, tmp_path):
    with hosted_room(tabs, tmp_path / "room", "gunslinger", "--clock", 0) as room:
        idle, keen = tabs.open(room.urls["join"], SMALL_PHONE), join(tabs, room)
        button(idle, "Join").tap()
        host = tabs.open(room.urls["host"])
        expect(host.get_by_text("2 people have joined")).to_be_visible()
        button(host, "Start").tap()
        for _ in range(2):
            expect(keen.locator("#your-turn")).to_be_visible()
            keen.keyboard.press("x")
            expect(keen.locator("#your-turn")).to_be_hidden()
            host.get_by_role("button", name="Move on").press("Enter")
        assert button(idle, "Take my seat back").evaluate(IS_WHOLE)
