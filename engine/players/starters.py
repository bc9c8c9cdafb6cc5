"""The starters: naive bots in four languages, put together from the templates in assets/."""

import re
from collections.abc import Callable
from functools import cache
from importlib.resources import files
from pathlib import Path
from typing import Any

from playhall.assets import read_asset
from playhall.engine.contract.bot import AnyBot
from playhall.engine.support.system import IS_WINDOWS, join_command

SUFFIXES = (".py", ".js", ".java", ".c")


def starter_code(game: str, role: str, suffix: str, legend: str = "") -> str:
    """The starter in one language: its strategy, any comment on its view, then the plumbing."""
    strategies = (template(f"{stem}{suffix}") for stem in (f"{game}.{role}", game, "generic"))
    parts = [
        template(f"top{suffix}"),
        next(filter(None, strategies)),
        legend,
        template(f"plumbing{suffix}"),
        template(f"{game}.helpers{suffix}"),
    ]
    gap = "\n\n\n" if suffix == ".py" else "\n\n"
    return gap.join(filter(None, parts)) + "\n"


@cache
def starter_class(game: str, role: str) -> Callable[[], AnyBot]:
    """The Python starter. It is Playhall's own code, and so may run in this process."""
    names: dict[str, Any] = {"__name__": "starter"}
    exec(starter_code(game, role, ".py"), names)
    make: Callable[[], AnyBot] = names["Mine"]
    return make


def template(name: str) -> str:
    """The text of a template in assets/, or "" if there is no such template."""
    name = f"templates/{name}.tmpl"
    return read_asset(name).rstrip() if files("playhall.assets").joinpath(name).is_file() else ""


def build_and_entry(path: Path) -> tuple[list[str], str]:
    """The command that compiles the bot, if it needs one, and its entry for a list of bots."""
    # A name that starts with ./ cannot be taken for a flag, a shipped bot or a count such as 2x.
    file = path.as_posix() if path.is_absolute() else f"./{path.as_posix()}"
    stem = file.removesuffix(path.suffix)
    if path.suffix == ".py":
        return [], file
    classes = f"{stem}-classes"  # a folder each, since every Java bot's class is called Bot
    build, start = {
        ".js": ([], ["node", file]),
        ".java": (["javac", "-d", classes, file], ["java", "-cp", classes, "Bot"]),
        ".c": (["cc", "-O2", "-Wall", "-o", stem, file], [stem]),
    }[path.suffix]
    return build, "cmd:" + " ".join(map(_entry_word, start))


def _entry_word(word: str) -> str:
    """One word of a `cmd:` entry, quoted if it needs to be."""
    if re.fullmatch(r"[\w:./-]* [\w ./-]*", word):
        # Not the quotes that the shell needs round the entry: Windows PowerShell would lose them.
        return f"'{word}'" if IS_WINDOWS else f'"{word}"'
    return join_command([word])
