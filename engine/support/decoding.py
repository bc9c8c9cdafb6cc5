"""Turns the bytes of a user's file into text, whichever common encoding it was saved in."""

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from charset_normalizer import CharsetMatch

# The encodings to try. If several fit, the lowest rank wins. The library's own ranking would read
# some short files as UTF-16, which fits nearly any even number of bytes.
_RANKS = {
    "utf_8": 0,
    "utf_16": 0,
    "utf_32": 0,
    "cp1252": 1,
    "latin_1": 2,  # for a file with one of the five bytes that cp1252 leaves undefined
    "utf_16_be": 3,
    "utf_16_le": 3,
}
# The library rejects an encoding if the start of the text looks too messy. Rows of numbers and
# punctuation score under 2, and the zero bytes of UTF-16 read in another encoding about 4.
_MOST_MESS = 2.0
_SAMPLE_BYTES = 64


def decode(data: bytes) -> "CharsetMatch | None":
    """The best reading of `data`, whose text is `str(reading)`. None if it is not text."""
    from charset_normalizer import from_bytes

    readings = from_bytes(
        data,
        cp_isolation=list(_RANKS),
        threshold=_MOST_MESS,
        steps=1,
        chunk_size=_SAMPLE_BYTES,
        preemptive_behaviour=False,  # an XML declaration may name an encoding that is out of date
    )
    return min(readings, key=lambda reading: _RANKS[reading.encoding], default=None)
