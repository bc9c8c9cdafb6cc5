"""Long set-up work says how far it has got. Whoever runs it decides whether that is shown."""

from collections.abc import Callable, Iterable, Sequence
from contextvars import ContextVar
from typing import Any, TypeVar

T = TypeVar("T")
Reporter = Callable[[Sequence[Any], str], Iterable[Any]]

reporter: ContextVar[Reporter | None] = ContextVar("reporter", default=None)
"""Unset on other threads, so a bot under a screen never writes over it."""


def tracked(parts: Sequence[T], doing: str) -> Iterable[T]:
    """`parts`, reported as they are taken."""
    report = reporter.get()
    return report(parts, doing) if report else parts
