"""The docs' code runs, their links lead somewhere, and their option tables are true."""

import re

import pytest

from playhall import engine
from playhall.engine.registry import game_names, load_game, load_roster
from playhall.engine.settings import as_typed, settings_of
from tests.support import ROOT

API = (ROOT / "docs" / "python-api.md").read_text("utf-8")


def test_the_api_page_runs_and_names_everything_public(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    names = {}
    for block in re.findall(r"```python\n(.*?)```", API, flags=re.DOTALL):
        exec(block, names)
    assert names["replay"].complete
    assert names["match"].faults == ()
    assert [name for name in engine.__all__ if name not in API] == []


def test_links_lead_somewhere():
    for page in [ROOT / "README.md", *(ROOT / "docs").rglob("*.md")]:
        for target in re.findall(r"\]\(([^)#:]+)[)#]", page.read_text("utf-8")):
            assert (page.parent / target).exists(), f"{page} links to {target}"


@pytest.mark.parametrize("game", game_names())
def test_a_games_page_gives_its_declared_options_and_bots(game):
    page = (ROOT / "docs" / "games" / f"{game}.md").read_text("utf-8")
    for setting in settings_of(load_game(game).options_type).values():
        (row,) = re.findall(rf"^\| `--{setting.word}` .*", page.replace(",0", "0"), re.MULTILINE)
        default = as_typed(getattr(load_game(game).options_type(), setting.name))
        assert ("off" if default is False else str(default)) in row.split("|")[-2]
        assert setting.most is None or f"{setting.least} to {setting.most}" in row
    assert [bot for bot in load_roster(game).bots if f"`{bot}`" not in page] == []
