"""Words text for a stream that cannot carry every character, such as a pipe on Windows."""

import codecs
import re
import sys

from playhall.engine.support.transliteration import transliterated
from playhall.viz.model.respelt import note_narrow_stream

_STAND_INS = {
    "─╸–—−": "-",
    "│": "|",
    "═": "=",
    "║": "H",
    "━┃█▀▌▅▆▇": "#",
    "▁▂▃▄": "_",
    "┏┓┗┛└┘├┤┬┴┼╭╮╯╰": "+",
    "•": "o",
    "●": "@",
    "○": "O",
    "°": ",",
    "◊": "%",
    "×": "x",
    "†": "X",
    "√": "v",
    "·…": ".",
    "►›→": ">",
    "◄‹←": "<",
    "▲↑": "^",
    "▼↓": "v",
}
IN_A_GRID = {ord(glyph): plain for glyphs, plain in _STAND_INS.items() for glyph in glyphs}
"""One character for each of the boards' glyphs. Marks that share a board stay different."""
IN_PROSE = IN_A_GRID | str.maketrans({"…": "...", "→": "->", "←": "<-", "·": "-", "±": "+-"})
IN_PROSE |= str.maketrans({"“": '"', "”": '"', "‘": "'", "’": "'"})
_GLYPHS = "".join(_STAND_INS)
_NOT_ASCII = re.compile("[^\0-\x7f]+")


def _in_ascii(error: UnicodeError) -> tuple[str, int]:
    if not isinstance(error, UnicodeEncodeError):
        raise error
    text = error.object[error.start : error.end].translate(IN_PROSE)
    if any(each.isalpha() and not each.isascii() for each in text):
        note_narrow_stream()
    return _NOT_ASCII.sub(lambda found: transliterated(found[0]), text), error.end


IN_ASCII = "playhall.ascii"
"""For a stream's `errors`: what it cannot carry is written in ASCII."""
codecs.register_error(IN_ASCII, _in_ascii)


def printable(text: str) -> str:
    """The text as it will come out of stdout, so that it can be measured."""
    return text.encode(_encoding(), IN_ASCII).decode(_encoding())


def prints_every_glyph() -> bool:
    return printable(_GLYPHS) == _GLYPHS


def _encoding() -> str:
    return getattr(sys.stdout, "encoding", None) or "utf-8"
