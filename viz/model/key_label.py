"""How a key is shown in the row of keys, or on a button."""

from collections.abc import Callable, Sequence

from msgspec import Struct


class KeyLabel(Struct, frozen=True):
    key: str
    shown: str
    label: str

    @property
    def on_button(self) -> str:
        return f"{self.label[:1].upper()}{self.label[1:]} ({self.shown})"


def labels_that_fit(
    keys: Sequence[KeyLabel], width: Callable[[KeyLabel], float], room: float
) -> list[KeyLabel]:
    """As many hints as fit, and always the way to help and the way out."""
    keys = list(keys)
    optional = [hint for hint in keys if hint.key not in ("?", "q")]
    while optional and sum(map(width, keys)) > room:
        keys.remove(optional.pop())
    return keys
