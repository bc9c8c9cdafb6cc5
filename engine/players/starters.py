"""The starters: naive bots in four languages, put together from the templates in assets/."""

from collections.abc import Callable
from functools import cache
from importlib.resources import files
from typing import Any

from playhall.assets import read_asset
from playhall.engine.contract.bot import AnyBot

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
