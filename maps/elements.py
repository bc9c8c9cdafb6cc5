"""Reads XML a piece at a time, with line numbers, and never expands or fetches an entity."""

from collections.abc import Collection, Iterator
from xml.parsers import expat

from msgspec import Struct

from playhall.maps.draft import LineError

_CHUNK = 1 << 18


class Element(Struct, gc=False):
    tag: str
    """Without any namespace prefix."""
    attributes: dict[str, str]
    line: int
    text: str = ""
    inner: list["Element"] = []
    """Everything inside it, at any depth."""

    def need(self, attribute: str) -> str:
        if attribute not in self.attributes:
            raise LineError(
                self.line, f'this <{self.tag}> has no {attribute}. Add {attribute}="…".'
            )
        return self.attributes[attribute]


def elements(text: str, records: Collection[str] = ()) -> Iterator[Element]:
    """Each of the `records` whole, and the start of every element outside them, root first."""
    ready: list[Element] = []
    inside: list[Element] = []
    parser = expat.ParserCreate()
    # Blank lines before the declaration are an error to expat, and harmless.
    begin = max(text.find("<"), 0)
    skipped = text.count("\n", 0, begin)

    def start(tag: str, attributes: dict[str, str]) -> None:
        element = Element(tag.rpartition(":")[2], attributes, parser.CurrentLineNumber + skipped)
        if inside:
            inside[0].inner.append(element)
        if inside or element.tag in records:
            inside.append(element)
        else:
            ready.append(element)

    def end(_: str) -> None:
        if inside:
            element = inside.pop()
            if not inside:
                ready.append(element)

    def words(piece: str) -> None:
        if inside and (inside[-1].text or not piece.isspace()):
            inside[-1].text += piece

    def refuse(*_: object) -> None:
        raise LineError(
            parser.CurrentLineNumber + skipped,
            "a map may not define XML entities or defaults. Write them out, with no DOCTYPE.",
        )

    parser.buffer_text, parser.buffer_size = True, _CHUNK
    parser.StartElementHandler, parser.EndElementHandler = start, end
    parser.CharacterDataHandler = words
    parser.EntityDeclHandler = parser.AttlistDeclHandler = parser.SkippedEntityHandler = refuse
    at = begin
    while at < len(text):
        # Chunks grow, as an older expat rescans an unfinished token with each one.
        stop = at + max(_CHUNK, at // 4)
        try:
            parser.Parse(text[at:stop], stop >= len(text))
        except expat.ExpatError as error:
            raise LineError(
                error.lineno + skipped,
                f"the XML is broken ({expat.ErrorString(error.code)}). "
                "Mend it, or export the whole file again.",
            ) from None
        yield from ready
        ready.clear()
        at = stop
