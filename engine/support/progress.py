"""Lets slow work report its progress. The program that runs the work decides how to show it."""

from collections.abc import Callable, Iterable, Sequence
from contextvars import ContextVar
from typing import Any, TypeVar

T = TypeVar("T")
Reporter = Callable[[Sequence[Any], str], Iterable[Any]]
"""A function that takes the arguments of `tracked`, and shows progress as it yields the parts."""

reporter: ContextVar[Reporter | None] = ContextVar("reporter", default=None)
"""The reporter in use. Other threads have none, so a background bot never writes on a screen."""


def tracked(parts: Sequence[T], doing: str) -> Iterable[T]:
    """Iterate over `parts`, and report progress under the title `doing`, such as "Training"."""
    report = reporter.get()
    return report(parts, doing) if report else parts
