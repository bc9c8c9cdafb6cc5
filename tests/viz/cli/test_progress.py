import io
import sys
from contextlib import closing

import pytest
from rich.text import Text

from playhall.viz.cli import progress
from playhall.viz.cli.progress import ProgressBar, show_progress

ERASE_LINE = "\x1b[2K"


class Terminal(io.StringIO):
    def isatty(self):
        return True


@pytest.fixture
def clock(monkeypatch):
    """A list whose one item is the time."""
    now = [0.0]
    monkeypatch.setattr(progress, "monotonic", lambda: now[0])
    monkeypatch.setenv("TERM", "xterm")
    monkeypatch.setenv("COLUMNS", "100")
    return now


def test_quick_work_logs_nothing(clock, capsys):
    for _ in show_progress(range(10), "Training"):
        clock[0] += 0.1
    assert capsys.readouterr() == ("", "")


def test_a_nights_log_is_short_and_counts_only_this_runs_games(clock, capsys):
    with closing(ProgressBar("Playing", 40_000, 4_000, "games")) as bar:
        for second in range(36_000):
            clock[0] = second
            bar.update(4_000 + second)
    out, err = capsys.readouterr()
    assert out == ""
    assert err.splitlines()[0] == "Playing: 4,002 of 40,000 games, 9:59:58 left"
    assert 20 < len(err.splitlines()) < 100


def test_bars_on_a_terminal_show_plain_text_and_are_erased(clock, monkeypatch, capsys):
    terminal = Terminal()
    monkeypatch.setattr(sys, "stderr", terminal)
    for _ in show_progress(range(2), "[/outer] :smile:"):
        for _ in show_progress(range(4), "Inner"):
            clock[0] += 1
        print("[/a warning]", file=sys.stderr)
        print("a result")
    shown = terminal.getvalue()
    plain = Text.from_ansi(shown.replace("\r", "")).plain
    for text in ("[/outer] :smile:", "50%, 0:00:04 left", "Inner", "75%", "[/a warning]"):
        assert text in plain
    assert shown.endswith(ERASE_LINE)
    assert sys.stderr is terminal
    assert capsys.readouterr().out == "a result\n" * 2


def test_bots_in_this_process_have_the_terminal_to_themselves(cli, monkeypatch):
    terminal = Terminal()
    monkeypatch.setattr(sys, "stderr", terminal)
    monkeypatch.setattr(progress, "REDRAW_SECONDS", 0)
    monkeypatch.setenv("TERM", "xterm")
    run = ["tournament", "fruit", "--bots", "dumb", "--games", 2]
    cli(*run, "--in-process")
    assert ERASE_LINE not in terminal.getvalue()
    cli(*run, "--jobs", 1)
    assert ERASE_LINE in terminal.getvalue()
