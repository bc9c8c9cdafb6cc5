"""The formulas in a lesson: what fills `{braces}`, and its cues and claims. They run no code."""

import re
import statistics
from collections.abc import Callable, Mapping
from typing import Any

from simpleeval import EvalWithCompoundTypes, FunctionNotDefined, NameNotDefined

from playhall.engine.errors import BadInput, unknown
from playhall.engine.text import clean, listed, quoted

Facts = Mapping[str, Any]
"""Plain data and functions, by name."""

_FIGURE = re.compile(r"\{([^{}]+?)(?::(\+?,?(?:\.[0-9])?[df%]?))?\}")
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
        return EvalWithCompoundTypes(functions=functions, names=names).eval(
            " ".join(formula.split())
        )
    except BadInput:
        raise
    except (NameNotDefined, FunctionNotDefined) as error:
        name = getattr(error, "func_name", None) or error.name
        raise unknown("name", name, [*facts, *_COMMON]) from None
    except Exception as error:
        raise BadInput(
            f"{quoted(formula)} cannot be worked out: {clean(repr(error), 160)}\n"
            "Mend the formula. docs/teaching.md lists what one can use."
        ) from None


def filled(text: str, facts: Facts) -> str:
    """One line, with a figure for each formula, and quotation marks for backticks."""
    if re.search("[{}]", _FIGURE.sub("", text)):
        raise BadInput(f"{quoted(text)} has a stray brace. Write a figure as {{formula}}.")
    text = re.sub("`([^`]*)`", r"“\1”", text)
    text = _FIGURE.sub(lambda found: in_words(value_of(found[1], facts), found[2]), text)
    return clean(" ".join(text.split()))


def in_words(value: Any, form: str | None = None) -> str:
    if isinstance(value, list | tuple):
        return listed(in_words(each, form) for each in value)
    if isinstance(value, str):
        return value
    if isinstance(value, bool) or not isinstance(value, int | float):
        keys = f" Pick one of its parts: {listed(value, 20)}." if isinstance(value, Mapping) else ""
        raise BadInput(f"a figure must be a number or text, not {quoted(str(value))}.{keys}")
    if form and form.endswith("d"):
        return format(round(value), form)
    return format(value, form or (",.0f" if abs(value) >= 100 or value % 1 == 0 else ".3g"))
