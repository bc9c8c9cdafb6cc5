"""The ways in which one person's name may be written, by different systems and by hand."""

import re
import unicodedata

from playhall.engine.support.text import searchable
from playhall.engine.support.transliteration import transliterated

_MAX_NAME = 200
_ACCENTED_LATIN = re.compile("[\xc0-\u024f\u1e00-\u1eff]")
_UMLAUTS = str.maketrans({"ä": "ae", "ö": "oe", "ü": "ue"})


def words_of(name: str) -> set[str]:
    """A name's words, whatever their case and order."""
    words = _split(_lower_case(name))
    return {" ".join(sorted(words))} - {""}


def spellings_of(name: str) -> set[str]:
    """The ways in which a name may be written without accents, or run together as Canvas does."""
    name = _lower_case(name)
    plain_names = {
        # Only Latin letters: in Chinese, say, many different names have one spelling in ASCII.
        _ACCENTED_LATIN.sub(lambda letter: transliterated(letter[0]), name),
        _ACCENTED_LATIN.sub("", name),
        name.translate(_UMLAUTS),
    }
    spellings = set()
    for plain_name in plain_names:
        words = _split(searchable(plain_name))
        spellings.add(" ".join(sorted(words)))
        spellings.update("".join(words[start:] + words[:start]) for start in range(len(words)))
    return spellings - {""}


def _lower_case(name: str) -> str:
    return unicodedata.normalize("NFKC", name[:_MAX_NAME]).lower()


def _split(name: str) -> list[str]:
    """Marks count as letters, since in Hindi or Thai they tell names apart."""
    kept = (each if unicodedata.category(each)[0] in "LMN" else " " for each in name)
    return "".join(kept).split()
