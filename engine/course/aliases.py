"""Gives each student the made-up name that the class knows their bot by."""

from collections.abc import Iterable, Iterator, Mapping
from random import Random

from playhall.engine.course.records import Submission
from playhall.engine.room.names import MADE_UP
from playhall.engine.support.seeds import derive
from playhall.engine.support.text import searchable


def with_aliases(
    known: Mapping[str, str], submissions: Iterable[Submission], seed: int
) -> dict[str, str]:
    """`known`, which is by key, and an alias for each newcomer. Only `seed` leads back to them."""
    submissions = sorted(submissions, key=lambda each: each.key)
    names = " ".join(searchable(each.student) for each in submissions)
    # Robin would be taken for Sunny Robin, rightly or wrongly.
    unlike_names = [
        alias for alias in MADE_UP if not any(word in names for word in alias.lower().split())
    ]
    aliases = dict(known)
    taken = set(known.values())
    for submission in submissions:
        if submission.key not in aliases:
            rng = Random(derive(seed, f"alias of {submission.key}"))
            alias = next(each for each in _draws(unlike_names, rng) if each not in taken)
            aliases[submission.key] = alias
            taken.add(alias)
    return aliases


def _draws(names: list[str], rng: Random) -> Iterator[str]:
    """Names at random. If they seem to have run out, then numbered ones."""
    if names:
        yield from rng.choices(names, k=100)
    while True:
        yield f"Bot {rng.randrange(10_000, 100_000)}"
