"""What the names that students give their files and folders say about them."""

import re
from pathlib import PurePosixPath

_USUAL = re.compile(r"mine|(my[-_ ]?)?(bot|player|agent|strategy)|main|solution|submission")
_VERSION = re.compile(
    r"[-_ .]+(v\d+|old|new|final|backup|bak|copy|draft|orig|original|\(\d+\))\d*$"
)
_TEST = re.compile(r"tests?([-_].*)?|conftest|.*[-_.](tests?|spec)")
_HANDED_OUT = re.compile(r"(starters?|handout|assignment|template)([-_ ]\w+)?")
_ASIDE = re.compile(
    r"examples?|samples?|rivals?|opponents?|experiments?|scratch|archive|attic|drafts?"
    r"|(old|backups?|bak)([-_ ]?(\d+|bots?|versions?))?"
)
_PART_OF_A_PROJECT = re.compile(
    r"final|src|source|code|libs?|include|bin|build|out|target|dist|classes|docs?|data|assets|resources"
    r"|bots?|strategies|utils?|helpers?|tools|scripts|models?|tables|logs?|results|replays|reports?"
    r"|images|img|figures|plots|screenshots|notebooks|.*-classes"
)


def is_usual(stem: str) -> bool:
    """Whether many students would call their bot so."""
    return bool(_USUAL.fullmatch(stem.lower()))


def without_version(stem: str) -> str:
    """`mine` for `Mine_v2 copy`."""
    stem = stem.lower()
    while found := _VERSION.search(stem):
        stem = stem[: found.start()]
    return stem


def is_test(path: PurePosixPath) -> bool:
    names = [*path.parent.parts, path.stem]
    is_in_java_style = re.fullmatch(r"Test[A-Z]\w*|\w+Tests?", path.stem)
    return bool(is_in_java_style) or any(_TEST.fullmatch(name.lower()) for name in names)


def is_handed_out(stem: str) -> bool:
    """Whether it is named like something that the teacher gave the class."""
    return bool(_HANDED_OUT.fullmatch(stem.lower()))


def is_aside(stem: str) -> bool:
    """Whether it is named like something that is kept beside the real work."""
    return is_handed_out(stem) or bool(_ASIDE.fullmatch(stem.lower()))


def is_spare(stem: str) -> bool:
    """Whether one project may well keep another bot under this name."""
    return is_aside(stem) or bool(re.fullmatch(r"v\d+|tests?", stem.lower()))


def is_part_of_a_project(stem: str) -> bool:
    """Whether a folder of this name belongs to one student's work, and is no student's name."""
    return is_spare(stem) or bool(_PART_OF_A_PROJECT.fullmatch(stem.lower()))
