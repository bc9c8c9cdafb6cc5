"""A list to choose from, shown as a card on either screen."""

from collections.abc import Callable, Sequence
from functools import partial

from msgspec import Struct

from playhall.viz.model.card import BACK, Card, CardRow
from playhall.viz.model.scene import Line
from playhall.viz.model.theme import Tone
from playhall.viz.session.bindings import Binding, dispatch, key

PAGE = 12
"""Rows at a time. With two lines above and three below, that fills an 80 x 24 terminal."""


class MenuItem(Struct, frozen=True):
    cells: Sequence[str]
    choose: Callable[[], object] | None = None
    verb: str = "open"
    tone: Tone = "text"
    about: Sequence[Line] = ()
    """Shown below the list while the cursor is here."""
    turn: Callable[[int], object] | None = None
    """Steps through its values, for ← and → and for a click."""


class Menu:
    title = ""
    headings: Sequence[str] = ()
    cursor = 0
    leave: Callable[[], object]
    """Set by whoever shows it."""
    leaving = "back"

    def items(self) -> Sequence[MenuItem]:
        raise NotImplementedError

    def lines(self) -> Sequence[Line]:
        """Shown above the list."""
        return ()

    def refresh(self) -> None:
        """A command has run, so what it lists may have changed."""

    def own_keys(self) -> list[Binding]:
        return []

    def edit(self, name: str) -> bool:
        """Offered every key first, for menus that can be typed in. Returns whether it was used."""
        return False

    def press(self, name: str) -> None:
        if not self.edit(name):
            dispatch(self.keys(), name)

    def keys(self) -> list[Binding]:
        items = self.items()
        self.cursor = max(0, min(self.cursor, len(items) - 1))
        keys = self._item_keys(items[self.cursor]) if items else []
        moves = {"up": -1, "down": 1, "home": -len(items), "end": len(items)}
        keys += [key(name, "", partial(self._move, by)) for name, by in moves.items()]
        for n in self._shown_rows(len(items)):
            keys.append(key(f"row {n}", "", partial(self._click, n, 1)))
            keys.append(key(f"row {n}{BACK}", "", partial(self._click, n, -1)))
        for name, shown, by in (("pageup", "PgUp", -PAGE), ("pagedown", "PgDn", PAGE)):
            more = 0 <= self.cursor // PAGE * PAGE + by < len(items)
            label = ("next" if by > 0 else "earlier") * more
            keys.append(Binding((name,), shown, label, partial(self._move, by)))
        return [*keys, *self.own_keys(), Binding(("escape", "q"), "Esc", self.leaving, self.leave)]

    def _item_keys(self, item: MenuItem) -> list[Binding]:
        keys = [key("enter", item.verb, item.choose)] if item.choose else []
        if item.turn:
            keys.append(Binding(("right",), "← →", "change", partial(item.turn, 1)))
            keys.append(key("left", "", partial(item.turn, -1)))
        return keys

    def _move(self, by: int) -> None:
        self.cursor = max(0, min(self.cursor + by, len(self.items()) - 1))

    def _click(self, number: int, by: int) -> None:
        self.cursor, item = number, self.items()[number]
        if item.turn:
            item.turn(by)
        elif item.choose:
            item.choose()

    def _shown_rows(self, count: int) -> range:
        first = self.cursor // PAGE * PAGE
        return range(first, min(count, first + PAGE))

    def card(self) -> Card:
        items = self.items()
        self.cursor = max(0, min(self.cursor, len(items) - 1))
        page = self._shown_rows(len(items))
        rows = [CardRow(items[n].cells, items[n].tone, f"row {n}", n == self.cursor) for n in page]
        where = f"  {page.start + 1:,} to {page.stop:,} of {len(items):,}" * (len(items) > PAGE)
        table = [CardRow(self.headings or [""] * len(rows[0].cells)), *rows] if rows else []
        about = items[self.cursor].about if items else ()
        return Card(self.title + where, self.lines(), table, about, is_menu=True)
