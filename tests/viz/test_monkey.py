"""Neither screen crashes, whatever is pressed, and however small it is made."""

import pytest

from tests.viz.monkey import KINDS, in_the_terminal, in_the_window

QUICK = [kind for kind in KINDS if kind != "lesson"]


@pytest.mark.parametrize("kind", QUICK)
def test_the_terminal(kind):
    in_the_terminal(kind, KINDS.index(kind), 15)


@pytest.mark.parametrize("kind", QUICK)
def test_the_window(kind, monkeypatch):
    monkeypatch.setenv("SDL_VIDEODRIVER", "dummy")
    in_the_window(kind, 10 + KINDS.index(kind), 50)
