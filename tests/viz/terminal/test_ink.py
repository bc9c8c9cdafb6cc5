"""Wide and accented letters on a sheet of characters."""

import pytest
from rich.style import Style

from playhall.viz.terminal.ink import Sheet


@pytest.mark.parametrize(
    ("puts", "line"),
    [
        ([(1, "李龙")], " 李龙 "),
        ([(0, "Zoe\u0308!")], "Zoe\u0308!  "),
        ([(-1, "李小龙龙")], " 小龙 "),
        ([(0, "李小龙"), (1, "ab")], " ab 龙"),
        ([(0, "李小龙"), (1, "文")], " 文 龙"),
    ],
)
def test_a_row_keeps_its_width_in_any_script(puts, line):
    sheet = Sheet(6, 1)
    for x, text in puts:
        sheet.put(x, 0, text, Style.null())
    assert sheet.lines()[0].plain == line
