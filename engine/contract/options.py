"""A game's options and a bot's parameters: declared once, then read, checked and described here."""

import inspect
import math
import os
import re
from collections.abc import Callable, Iterable, Mapping
from types import NoneType, UnionType
from typing import Annotated, Any, Literal, Union, get_args, get_origin

from msgspec import Meta, Struct, structs

from playhall.engine.support.errors import BadInput, unknown
from playhall.engine.support.text import canonical, clean, quoted

_TRUTH = {"true": True, "yes": True, "1": True, "false": False, "no": False, "0": False}
_KINDS = {int: "a whole number", float: "a number", bool: "true or false", str: "text"}


def option(
    about: str,
    least: float | None = None,
    most: float | None = None,
    *,
    read: Callable[[str], Any] | None = None,
    form: str | None = None,
    suggest: Iterable[str] = (),
) -> Meta:
    """Declares a setting, as in `bowl: Annotated[int, option("Pieces in a bowl", 1, 100)] = 12`.

    For a type of your own, `read` makes it from typed text of the `form` shown in the help, and
    its `str` is shown to people. A file that the text names is read there, once. The launcher's
    form steps through the texts in `suggest`.
    """
    extra = {"read": read, "form": form, "suggest": tuple(suggest)}
    return Meta(description=about, ge=least, le=most, extra=extra)


class Setting(Struct, frozen=True):
    name: str
    kind: Any
    default: Any
    about: str = ""
    least: Any = None
    most: Any = None
    choices: tuple[str, ...] = ()
    read: Callable[[str], Any] | None = None
    form: str | None = None
    suggest: tuple[str, ...] = ()

    @property
    def word(self) -> str:
        """The name as it is typed."""
        return canonical(self.name)

    @property
    def allowed(self) -> str:
        if self.choices:
            return " or ".join(self.choices)
        kind = self.form or _KINDS.get(self.kind, "text")
        if self.least is None:
            return kind
        if self.most is None:
            return f"{kind}, {self.least:,} or more"
        return f"{kind} from {self.least:,} to {self.most:,}"

    def accept(self, value: object, label: str) -> Any:
        """Typed text or a Python value as this setting's type. Errors call the setting `label`."""
        if self.read and isinstance(value, str | os.PathLike):
            return self.read(os.fspath(value))
        try:
            return self._checked(self._parsed(value) if isinstance(value, str) else value)
        except (ValueError, KeyError):
            raise BadInput(f"{label} must be {self.allowed}, not {quoted(str(value))}.") from None

    def _parsed(self, text: str) -> object:
        if self.kind is bool:
            return _TRUTH[canonical(text)]
        if self.kind in (int, float):
            return self.kind(text)
        return canonical(text) if self.choices else text

    def _checked(self, value: Any) -> Any:
        if self.kind is int and hasattr(value, "__index__") and not isinstance(value, bool):
            value = int(value)  # NumPy's integers too
        if self.kind is float and isinstance(value, int | float):
            value = float(value)
        if (
            type(value) is not self.kind
            or (self.kind is float and not math.isfinite(value))
            or (self.choices and value not in self.choices)
            or (self.least is not None and value < self.least)
            or (self.most is not None and value > self.most)
        ):
            raise ValueError(value)
        return value


def settings_of(owner: type) -> dict[str, Setting]:
    """The constructor arguments of an options struct or a bot, by the names that are typed."""
    settings = (
        _declared(parameter)
        for parameter in inspect.signature(owner, eval_str=True).parameters.values()
        if parameter.kind not in (parameter.VAR_POSITIONAL, parameter.VAR_KEYWORD)
    )
    return {setting.word: setting for setting in settings}


def _declared(parameter: inspect.Parameter) -> Setting:
    kind, meta = parameter.annotation, Meta()
    if get_origin(kind) is Annotated:
        kind, meta = get_args(kind)
    if get_origin(kind) in (Union, UnionType):
        kind = next(member for member in get_args(kind) if member is not NoneType)
    if kind is parameter.empty:
        kind = type(parameter.default)
    choices = get_args(kind) if get_origin(kind) is Literal else ()
    return Setting(
        parameter.name,
        str if choices else kind,
        # A default that has to be made, such as a map, is for the help text to name.
        None if repr(parameter.default) == "<factory>" else parameter.default,
        meta.description or "",
        meta.ge,
        meta.le,
        choices,
        **(meta.extra or {}),
    )


def split_assignments(text: str) -> list[str]:
    """The parts of `a=1:b=2`. A colon with no NAME= after it is in a value: `C:\\dog.json`."""
    return re.split(r":(?=\s*[\w-]+\s*=)", text) if text else []


def accept_all(owner: type, given: Mapping[str, object], what: str, prefix: str) -> dict[str, Any]:
    """Checked constructor arguments for `owner`. Errors write a name as `prefix` + name."""
    settings = settings_of(owner)
    accepted = {}
    for name, value in given.items():
        if (setting := settings.get(canonical(name))) is None:
            raise unknown(what, name, settings)
        accepted[setting.name] = setting.accept(value, prefix + setting.word)
    return accepted


def as_typed(value: object) -> object:
    """A setting's value as people type it, fit for JSON: a name in place of a file's contents."""
    return value if isinstance(value, int | float | None) else clean(str(value), 80)


def all_as_typed(options: Struct) -> dict[str, object]:
    return {name: as_typed(value) for name, value in structs.asdict(options).items()}
