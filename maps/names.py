"""Names for corners: labels for people, and tokens for the wire."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterable, Sequence

from playhall.maps.city import TOKEN

_KIND = re.compile(
    r" (Street|St|Avenue|Ave|Road|Rd|Drive|Dr|Boulevard|Blvd|Lane|Ln|Place|Pl|Court|Ct)\.?$"
)
_SIDES = ("North", "South", "East", "West")
_SIDE = re.compile(rf"^({'|'.join(_SIDES)}) (?=\S+ \S)")


def label_of(streets: Iterable[str]) -> str:
    """`Elm & 9th`, where East 9th Street crosses Elm Avenue. Empty if no street has a name."""
    names = list(dict.fromkeys(_SIDE.sub("", street) for street in streets if street))
    names.sort(key=lambda name: (name[0].isdigit(), name))
    short = [_KIND.sub("", name) for name in names[:2]]
    return " & ".join(short if len(set(short)) == 2 else names[:2])


def numbered(labels: Iterable[str]) -> list[str]:
    """The same labels, with `(2)` and so on after repeats."""
    seen: Counter[str] = Counter()
    result = []
    for label in labels:
        seen[label] += 1
        result.append(label if seen[label] == 1 else f"{label} ({seen[label]})")
    return result


def tokens(names: Sequence[str]) -> list[str]:
    """A different legal token for each name. A name that is one already stays as it is."""
    reserved = {name for name in names if TOKEN.fullmatch(name)}
    tries: Counter[str] = Counter()
    result: dict[str, None] = {}
    for name in names:
        token = stem = name if name in reserved else slug(name)
        while token in result or (token != name and token in reserved):
            tries[stem] += 1
            token = f"{stem[:90]}-{tries[stem] + 1}"
        result[token] = None
    return list(result)


def slug(label: str) -> str:
    """`elm-and-9th`."""
    plain = unicodedata.normalize("NFKD", label.casefold()).encode("ascii", "ignore").decode()
    sides = ["-".join(re.findall(r"[a-z0-9]+", side)) for side in plain.replace("'", "").split("&")]
    return "-and-".join(filter(None, sides))[:90] or "corner"


def ordinal(count: int) -> str:
    ending = {1: "st", 2: "nd", 3: "rd"}.get(count % 10, "th")
    return f"{count}{'th' if count % 100 in (11, 12, 13) else ending}"
