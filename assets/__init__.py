"""Files that ship with Playhall, such as the rules pages."""

from importlib.resources import files


def read_asset(name: str) -> str:
    """The text of a file in this folder, such as `rules/NAME.md`."""
    return files(__name__).joinpath(name).read_text(encoding="utf-8")
