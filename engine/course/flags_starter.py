"""The starters that `new-bot` writes, so that flags can tell them from a student's own work."""

from collections.abc import Callable
from functools import cache
from importlib.resources import files
from typing import Any

from playhall.engine.contract.bot import AnyBot

SUFFIXES = (".py", ".js", ".java", ".c")


def starter_code(game: str, role: str, suffix: str) -> str:
    """The starter in one language, without the comments that `new-bot` adds to its templates."""
    strategies = (_template(stem, suffix) for stem in (f"{game}.{role}", game, "generic"))
    parts = [
        _template("top", suffix),
        next(filter(None, strategies)),
        _template("plumbing", suffix),
        _template(f"{game}.helpers", suffix),
    ]
    return "\n".join(parts)


@cache
def starter_class(game: str, role: str) -> Callable[[], AnyBot]:
    """The Python starter. It is Playhall's own code, and so may run in this process."""
    names: dict[str, Any] = {"__name__": "starter"}
    exec(starter_code(game, role, ".py"), names)
    make: Callable[[], AnyBot] = names["Mine"]
    return make


def _template(stem: str, suffix: str) -> str:
    file = files("playhall.assets") / "templates" / f"{stem}{suffix}.tmpl"
    return file.read_text("utf-8") if file.is_file() else ""
