"""The formulas in a lesson: what fills `{braces}`, and its cues and claims. They run no code."""

import ast
import re
import statistics
import warnings
from collections.abc import Callable, Mapping
from typing import Any

from simpleeval import (
    AttributeDoesNotExist,
    EvalWithCompoundTypes,
    FunctionNotDefined,
    NameNotDefined,
)

from playhall.engine.support.errors import BadInput, unknown
from playhall.engine.support.text import clean, listed, quoted

Facts = Mapping[str, Any]
"""Plain data and functions, by name."""

_FIGURE = re.compile(r"\{\{|\}\}|\{([^{}]+?)(?::(\+?,?(?:d|(?:\.[0-9])?[f%]?)))?\}")
_CURE = "docs/teaching.md lists what a formula can use."
_TOO_LARGE = 1e100
_COMMON: dict[str, Callable[..., Any]] = {
    function.__name__: function
    for function in (abs, all, any, int, len, list, listed, max, min, round, sorted, str, sum, zip)
} | {
    "average": statistics.fmean,
    "highest": lambda numbers: max(numbers, key=numbers.get),
    "lowest": lambda numbers: min(numbers, key=numbers.get),
}


def value_of(formula: str, facts: Facts) -> Any:
    named = set(re.findall(r"[^\W\d]\w*", formula))  # facts are worked out only when named
    used = _COMMON | {name: facts[name] for name in facts if name in named}
    functions = {name: thing for name, thing in used.items() if callable(thing)}
    names = {name: thing for name, thing in used.items() if not callable(thing)}
    try:
        return EvalWithCompoundTypes(functions=functions, names=names).eval(formula, _tree(formula))
    except BadInput:
        raise
    except (NameNotDefined, FunctionNotDefined) as error:
        name = getattr(error, "func_name", None) or error.name
        raise unknown("name", name, [*facts, *_COMMON]) from None
    except AttributeDoesNotExist as error:
        tables = [thing for thing in names.values() if isinstance(thing, Mapping)]
        parts = dict.fromkeys(str(part) for table in tables for part in table)
        why = str(unknown("part", error.attr, parts)) if parts else f"it has no part {error.attr}."
    except KeyError as error:
        why = f"nothing there is called {quoted(_told(error.args[0]))}.\n{_CURE}"
    except Exception as error:
        why = f"{clean(str(error), 160).rstrip('.')}.\n{_CURE}"
    raise BadInput(f"{quoted(formula)} cannot be worked out: {why}")


def _tree(formula: str) -> ast.AST:
    """simpleeval would take an assignment, and give its right side."""
    try:
        with warnings.catch_warnings(action="ignore"):  # Python's own would print over a screen
            return ast.parse(" ".join(formula.split()), mode="eval").body
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        raise BadInput(f"{quoted(formula)} is no formula. To compare, write ==. {_CURE}") from None


def filled(text: str, facts: Facts) -> str:
    """One line, with a figure for each formula, and quotation marks for backticks."""
    if re.search("[{}]", _FIGURE.sub("", text)):
        raise BadInput(
            f"{quoted(text)} has a stray brace. Write a figure as {{formula}}, and a brace twice."
        )

    def figure(found: re.Match[str]) -> str:
        return in_words(value_of(found[1], facts), found[2]) if found[1] else found[0][0]

    text = _FIGURE.sub(figure, re.sub("`([^`]*)`", r"“\1”", text))
    return clean(" ".join(text.split()))


def in_words(value: Any, form: str | None = None) -> str:
    if isinstance(value, list | tuple):
        return listed(in_words(each, form) for each in value)
    if isinstance(value, str):
        return value
    if isinstance(value, bool) or not isinstance(value, int | float):
        parts = [_told(part) for part in value] if isinstance(value, Mapping) else []
        keys = f" Pick one of its parts: {clean(listed(parts, 20))}." if parts else ""
        raise BadInput(f"a figure must be a number or text, not {quoted(_told(value))}.{keys}")
    if not abs(value) < _TOO_LARGE:
        raise BadInput(f"a figure must be a number below {_TOO_LARGE:g}. Mend the formula.")
    if form and form.endswith("d"):
        return format(round(value), form)
    return format(value, form or (",.0f" if abs(value) >= 100 or value % 1 == 0 else ".3g"))


def _told(value: object) -> str:
    try:
        return str(value)
    except ValueError:  # it holds a number of thousands of digits
        return type(value).__name__
