"""Turns NumPy's values into Python's own, without importing NumPy."""

from typing import Any


def plain(value: Any) -> Any:
    """A NumPy number, bool or array as an int, float, bool or list. Anything else is unchanged."""
    if type(value).__module__ == "numpy" and hasattr(value, "tolist"):
        return value.tolist()
    return value


def all_plain(value: Any) -> Any:
    """As `plain`, and also for everything inside a list, a tuple or a set."""
    if type(value) in (list, tuple, set):
        return type(value)(map(all_plain, value))
    return plain(value)
