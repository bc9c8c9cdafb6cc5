"""Reads what may stand before an entry: a count, a role and a name, as in `2xcop=ada=./a.py`."""

import re
from collections.abc import Collection
from typing import NamedTuple

from playhall.engine.support.errors import BadInput, unknown
from playhall.engine.support.text import UNPRINTABLE, canonical, quoted

MAX_SEATS = 10_000
MAX_LABEL = 40
"""The most characters in a name that a user gives."""
_WITH_COUNT = re.compile(r"([0-9]+)\s*[xX×*]\s*(.+)")
_WITH_WORD = re.compile(r"([^=:/\\]+)=(.+)", re.DOTALL)  # in a path or a parameter, = is just text


class Prefixes(NamedTuple):
    copies: int
    role: str | None
    label: str | None


def split_prefixes(text: str, roles: Collection[str]) -> tuple[Prefixes, str]:
    """The prefixes of an entry, and the rest of it. A word that is none of `roles` is a name."""
    copies, words, rest = _split(text)
    role = canonical(words.pop(0)) if words and canonical(words[0]) in roles else None
    if any(canonical(word) in roles for word in words):
        raise _out_of_order(text)
    if len(words) == 2:
        raise unknown("role", words[0], roles)
    return Prefixes(copies, role, _checked_label(words[0]) if words else None), rest


def without_prefixes(text: str) -> str:
    return _split(text)[2]


def _split(text: str) -> tuple[int, list[str], str]:
    """The count, the words that are followed by `=`, and the rest."""
    copies, rest = _split_count(text.strip())
    words = []
    while found := _WITH_WORD.fullmatch(rest):
        words.append(found[1].strip())
        more_copies, rest = _split_count(found[2].strip())
        if more_copies > 1 or len(words) > 2:
            raise _out_of_order(text)
    return copies, words, rest


def _split_count(text: str) -> tuple[int, str]:
    """Split `9xg5` into 9 and `g5`. With no number, the count is 1."""
    found = _WITH_COUNT.fullmatch(text)
    if not found:
        return 1, text
    if len(found[1]) > 9 or not 1 <= int(found[1]) <= MAX_SEATS:
        raise BadInput(f"{quoted(text)}: the number before the x must be 1 to {MAX_SEATS:,}.")
    return int(found[1]), found[2]


def _out_of_order(text: str) -> BadInput:
    return BadInput(
        f"{quoted(text)}: write any count, role and name once, in this order: 2xROLE=NAME=./my.py"
    )


def _checked_label(label: str) -> str:
    if len(label) > MAX_LABEL or UNPRINTABLE.search(label) or "," in label:
        raise BadInput(
            f"{quoted(label)} cannot be a name. Use up to {MAX_LABEL} printable characters, "
            "and no comma."
        )
    return label


def refuse_mistyped_role(label: str, roles: Collection[str]) -> None:
    """Refuse a name such as `cpo`, which would silently seat a bot on the wrong side."""
    if len(roles) < 2:
        return
    for role in roles:
        if _is_slip(canonical(label), role):
            raise BadInput(
                f"Unknown role {quoted(label)}. Did you mean {role}?\n"
                f"If it is a name, put the role before it: {role}={label}=./my.py"
            )


def _is_slip(word: str, role: str) -> bool:
    """Whether `word` is `role` with letters swapped, or with one added, lost or wrong."""
    if word.rstrip("0123456789") != word:
        return False  # cop1 and cop2 are names
    if sorted(word) == sorted(role) or role in _without_a_letter(word):
        return True
    if len(role) < 5:
        return False  # too many names are one letter from a short word
    wrong = sum(typed != meant for typed, meant in zip(word, role, strict=False))
    return word in _without_a_letter(role) or (len(word) == len(role) and wrong == 1)


def _without_a_letter(word: str) -> list[str]:
    return [word[:index] + word[index + 1 :] for index in range(len(word))]
