"""The Textual shell, driven by real key presses and clicks."""

import asyncio
import time
from contextlib import closing

import pytest

from playhall.engine import Bot, load_replay
from playhall.viz.session.game_page import GamePage
from playhall.viz.terminal.shell import TerminalShell
from tests.support import PATIENCE, controller_for, screen_text


class Screen:
    def __init__(self, pilot):
        self.pilot, self.press = pilot, pilot.press

    @property
    def text(self):
        return screen_text(self.pilot.app)

    async def shows(self, *wanted):
        """Waits for one of these texts, and returns it."""
        deadline = time.monotonic() + PATIENCE
        while True:
            await self.pilot.pause(0.01)
            if found := next((text for text in wanted if text in self.text), None):
                return found
            assert time.monotonic() < deadline, self.text

    async def click(self, text):
        await self.shows(text)
        rows = enumerate(self.text.splitlines())
        await self.pilot.click(offset=next((r.index(text), y) for y, r in rows if text in r))


def drive(controller, script, size=(80, 24)):
    async def run():
        async with TerminalShell(GamePage(controller)).run_test(size=size) as pilot:
            await script(Screen(pilot))

    try:
        asyncio.run(run())
    finally:
        controller.close()


@pytest.mark.parametrize("players", [12, 26])
def test_fruit_salad_by_keyboard_from_the_how_to_card_to_the_result(players):
    controller = controller_for("fruit", person=2, players=players)
    controller.card = "how-to"

    async def script(screen):
        await screen.shows("How to play Fruit Salad")
        await screen.press("enter")
        await screen.shows("Take this bowl, or pass it on?")
        for part in ("to come", "YOU", f" {players - 1} ", "t take  p pass", "q quit"):
            assert part in screen.text
        await screen.press("p")
        await screen.shows("Take (t)")
        await screen.press("t")
        await screen.shows("round 2 of 2")
        await screen.shows("Take (t)")
        await screen.press("t")
        await screen.shows("Result")
        assert f"Your score: {controller.match.scores[2]}" in screen.text

    drive(controller, script)
    replay = load_replay(controller.path)
    assert replay.complete
    assert [step.moves[2] for step in replay.steps if 2 in step.moves] == ["pass", "take", "take"]


@pytest.mark.parametrize("players", [10, 90])
def test_gunslinger_by_keyboard_to_the_result(players):
    controller = controller_for("gunslinger", "g5", person=0, players=players)

    async def script(screen):
        await screen.shows(", or hold?")
        assert f"{players - 1} " in screen.text
        await screen.press("0", "enter")
        await screen.shows("Seat 0 is you")
        await screen.press("right", "right")
        await screen.shows("Shoot seat 2")
        await screen.press("enter")
        keys = {"Hold (x)": "x", "Carry on": "space"}
        while (shown := await screen.shows("Result", "Hold (x)", "Carry on")) != "Result":
            await screen.press(keys[shown])
        assert "friends" in screen.text
        await screen.press("q")

    drive(controller, script)
    replay = load_replay(controller.path)
    assert replay.complete
    assert replay.played(1)[0] == "shoot 2"


def test_coin_triangle_by_typing_and_clicking():
    controller = controller_for("coins", "greedy", person=0, rows=4)

    async def script(screen):
        await screen.shows("Your move")
        await screen.press("1", "space", "4", "enter")
        await screen.shows("gap at 2")
        await screen.click("10    ")
        await screen.shows("Take 10?")
        await screen.press("7", "minus", "9", "enter")
        while await screen.shows("Result", "Your move") != "Result":
            await screen.press(*controller.match.moves(0)[0], "enter")

    drive(controller, script)
    assert load_replay(controller.path).played(1) == {0: "7 8 9"}


def test_lets_get_together_by_arrows_number_pad_and_click():
    controller = controller_for("together", "hv", person=0, players=2, max_rounds=4)

    async def script(screen):
        for round_, key in enumerate(["left", "9", "5"]):
            await screen.shows(f"wrap · round {round_}")
            await screen.press(key)
        await screen.shows("wrap · round 3")
        await screen.click("+")
        await screen.shows("Result")

    drive(controller, script)
    replay = load_replay(controller.path)
    assert [replay.played(step)[0] for step in (1, 2, 3, 4)] == ["w", "ne", "stay", "nw"]


def test_a_game_by_mouse_alone():
    controller = controller_for("gunslinger", "3xg5", person=0)

    async def script(screen):
        await screen.shows(", or hold?")
        enemy = controller.match.briefings[0].enemies[0]
        await screen.click(f"!{enemy}")
        await screen.click("Confirm")
        await screen.shows("round 2")
        assert controller.match.played(1)[0] == f"shoot {enemy}"
        await screen.click("undo")
        await screen.shows("round 1")
        while await screen.shows("Result", "Hold (x)") != "Result":
            await screen.click("Hold (x)")
        await screen.click("Replay")
        await screen.shows("step 0/10")
        await screen.pilot.click(offset=(28, 22))
        await screen.shows("step 5/10")
        await screen.click("thoughts")
        await screen.shows("Thoughts: g5 (1)")
        await screen.click("quit")

    drive(controller, script)
    assert controller.finished


def test_the_hand_over_card_hides_the_board():
    async def script(screen):
        await screen.shows("person in seat 0")
        await screen.press("space")
        await screen.shows("to come")
        await screen.press("p")
        await screen.shows("person in seat 1")
        assert not any(word in screen.text for word in ("to come", "points", "score", "passed"))

    drive(controller_for("fruit", "human,human"), script)


def test_markup_in_names_and_notes_stays_text():
    def act(self, view):
        self.note("[red]x[/]", gauges={"[/b]": 1})
        return "take"

    async def script(screen):
        await screen.shows("Result")
        assert "[/b]界 (seat" in screen.text
        await screen.press("r", "i")
        await screen.shows("[red]x[/]")
        assert "Thoughts: [/b]界 (0)" in screen.text

    drive(controller_for("fruit", [type("[/b]界", (Bot,), {"act": act})]), script)


def test_a_small_terminal_asks_for_room_and_a_large_one_is_used():
    async def script(screen):
        await screen.shows("at least 80 x 24")
        await screen.pilot.resize_terminal(140, 45)
        await screen.shows("▀▀▀")
        await screen.press("c", "question_mark")
        await screen.shows("previous or next event")
        assert screen.pilot.app.theme == "light"

    drive(controller_for("fruit", person=0), script, size=(40, 10))


def test_a_tick_that_is_overdue_before_its_timer_starts_still_comes():
    waits = [1e-9] * 30  # more than the ticks that starting up brings

    class Hurried(GamePage):
        def tick(self, now):
            return waits.pop() if waits else None

    async def run(page):
        async with TerminalShell(page).run_test() as pilot:
            deadline = time.monotonic() + PATIENCE
            while waits and time.monotonic() < deadline:
                await pilot.pause(0.01)

    with closing(controller_for("coins", person=0)) as controller:
        asyncio.run(run(Hurried(controller)))
    assert waits == []
