"""A key bound to an action. Games, menus and lessons all list their keys this way."""

from collections.abc import Callable, Iterable

from msgspec import Struct

from playhall.viz.model.key_label import KeyLabel


class Binding(Struct, frozen=True):
    names: tuple[str, ...]
    """Characters, or names such as `enter`. A click on the hint presses the first."""
    shown: str
    label: str
    """For the row of hints. A key without one is only in the help."""
    action: Callable[[], object]


def key(name: str, label: str, action: Callable[[], object]) -> Binding:
    shown = name if len(name) == 1 else "Esc" if name == "escape" else name.capitalize()
    return Binding((name,), shown, label, action)


def dispatch(keys: Iterable[Binding], name: str) -> bool:
    """Do what the first key of that name does. Letters work in either case."""
    found = next((each for each in keys if name.lower() in each.names), None)
    if found:
        found.action()
    return found is not None


def labels_of(keys: Iterable[Binding]) -> list[KeyLabel]:
    return [KeyLabel(each.names[0], each.shown, each.label) for each in keys if each.label]


def character_of(name: str) -> str:
    """What a key types, if anything."""
    return " " if name == "space" else name if len(name) == 1 and name.isprintable() else ""
