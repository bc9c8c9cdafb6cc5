import subprocess
import sys
from importlib import import_module

import pytest

from playhall.engine import Match
from playhall.engine.old_paths import OLD_PATHS


def found(path):
    module, _, name = path.partition(":")
    module = import_module(f"playhall.{module}")
    return getattr(module, name) if name else module


def test_every_row_leads_to_the_very_same_thing():
    for old, new in OLD_PATHS.items():
        module, _, name = old.partition(":")
        owner, is_member, member = name.partition(".")
        if is_member:
            assert hasattr(found(f"{module}:{owner}"), member), old
        elif owner:
            whole = new if ":" in new else f"{OLD_PATHS.get(module, module)}:{new}"
            assert found(old) is found(whole), old
        else:
            names = [name for name in vars(found(new)) if name[0].isupper()]
            kept = [name for name in names if f"{old}:{name}" not in OLD_PATHS]
            assert all(found(f"{old}:{name}") is found(f"{new}:{name}") for name in kept), old


def test_a_file_that_became_a_folder_has_both_its_old_names_and_its_new_files():
    assert found("engine.match:Match") is found("engine.match.match:Match") is Match


def test_an_unknown_name_is_the_usual_error():
    with pytest.raises(ImportError, match="cannot import name 'nothing'"):
        exec("from playhall.engine.settings import nothing")


@pytest.mark.parametrize(
    "script",
    [
        "from playhall.viz.scene import *; Tally, Line",
        "from playhall.viz.page import GamePage, MenuPage, Page",
        "from playhall.maps.draft import Draft",
        "from playhall.bots.coins.taker import Taker",
        "from playhall.engine import text; text.counted",
        "from playhall.engine.remote import speaker; speaker.Speaker",
        "import playhall.viz.window.pen; playhall.viz.window.pen.Pen",
    ],
)
def test_any_form_of_import_works_as_a_programs_first(script):
    subprocess.run([sys.executable, "-c", script], check=True)
