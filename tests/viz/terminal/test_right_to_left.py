"""In a terminal that reorders right-to-left text, a row's columns stay where they are."""

import asyncio
import re
import sys

import pytest
from bidi import get_display

from playhall.engine import play
from playhall.viz.model.direction import LEFT_TO_RIGHT
from playhall.viz.report.columns import aligned
from playhall.viz.session.controller import Controller, Preferences
from playhall.viz.session.game_page import GamePage
from playhall.viz.terminal.shell import TerminalShell
from tests.support import needs_posix, screen_text

pytestmark = needs_posix("Windows' consoles reorder nothing")


def as_shown(row):
    return get_display(row, base_dir="L").replace(LEFT_TO_RIGHT, "")


@pytest.mark.parametrize("is_terminal", [True, False])
def test_a_printed_table(monkeypatch, is_terminal):
    monkeypatch.setattr(sys.stdout, "isatty", lambda: is_terminal)
    (row,) = aligned([["אבי", "12", "5"]])
    if is_terminal:
        assert as_shown(row) == "  יבא  12  5"
    else:
        assert row == "  אבי  12  5"


def test_the_full_screen():
    match = play("fruit", "אבי=dumb,דני=dumb,王小明=dumb", seed=1)
    controller = Controller(match, Preferences("dark"))
    controller.playback.seek(3)

    async def rows():
        async with TerminalShell(GamePage(controller)).run_test(size=(100, 30)) as pilot:
            await pilot.pause()
            return screen_text(pilot.app).splitlines()

    named = [row for row in asyncio.run(rows()) if "אבי" in row]
    controller.close()
    assert any("דני" in row for row in named)
    for row in named:
        before, after = row.replace(LEFT_TO_RIGHT, ""), as_shown(row)
        assert re.sub("[^│━]", " ", after) == re.sub("[^│━]", " ", before)
        if "דני" in row:
            assert after.index("יבא") < after.index("ינד")
