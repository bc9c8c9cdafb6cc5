"""Chooses the bot among a submission's files, without running any of them."""

import re
from collections.abc import Sequence
from functools import cache
from importlib.resources import files
from pathlib import Path, PurePosixPath

from msgspec import Struct

from playhall.engine.contract.game import DEFAULT_ROLE, AnyGame
from playhall.engine.course import finding_names as names
from playhall.engine.course.finding_python import PythonClass, classes_of, read_python, with_heirs
from playhall.engine.course.finding_sources import (
    MOST_READ,
    Likeness,
    Needs,
    Source,
    language_of,
    read_c,
    read_java,
    read_javascript,
    text_of,
)
from playhall.engine.support.errors import BadInput
from playhall.engine.support.text import listed

_READERS = {"Python": read_python, "JavaScript": read_javascript, "Java": read_java, "C": read_c}
MOST_READ_IN_ALL = 3_000_000
_MOST_COMPARED = 30
"""Of more files that look like bots, only the likeliest are searched for what they need."""
_CURES = {
    ".ipynb": "Save the notebook's bot as a .py file, and hand that in.",
    **dict.fromkeys(
        [".class", ".jar", ".exe", ".o"], "Hand in the source, not what it compiles to."
    ),
    **dict.fromkeys([".rar", ".7z", ".gz", ".tgz", ".tar", ".xz"], "Pack your files as a .zip."),
}


class NoBot(BadInput):
    """A submission holds nothing that could be a bot. The message is for the student."""


class FoundBot(Struct, frozen=True):
    sources: tuple[Source, ...]
    """The bot's own file, and then those that it needs."""
    class_name: str | None
    """Which class to play, if a Python file has several."""
    remarks: tuple[str, ...]
    home: PurePosixPath
    """Its working folder, from the top of the submission."""


def read_source(path: PurePosixPath, data: bytes) -> Source:
    """`path` must end as one of the languages' files do."""
    if len(data) > MOST_READ:
        data = data[:MOST_READ].rpartition(b"\n")[0]
    return _READERS[language_of(path.name) or ""](path, text_of(data))


def find_bot(folder: Path, game: AnyGame, role: str) -> FoundBot:
    """The likeliest bot in a folder of kept files. Raises NoBot."""
    paths = sorted(
        PurePosixPath(path.relative_to(folder).as_posix())
        for path in folder.rglob("*")
        if path.is_file()
    )
    sources = _read_sources(folder, paths)
    classes = {each: classes_of(each) for each in sources if each.language == "Python"}
    all_classes = [each for found in classes.values() for each in found]
    clear = [each.name for each in all_classes if each.likeness == Likeness.CLEAR]
    bot_names = with_heirs(clear, all_classes)
    bots = {
        source: [each for each in classes.get(source, ()) if each.name in bot_names]
        for source in sources
    }
    merits = {source: _merit(source, bots[source], game, role) for source in sources}
    sources.sort(key=lambda source: (merits[source], _merit_of_name(source, role)), reverse=True)
    candidates = [source for source in sources if source.likeness or bots[source]]
    if not candidates:
        raise NoBot(_why_none(paths))
    equals = [source for source in candidates if merits[source] == merits[candidates[0]]]
    needs = Needs(sources)
    needed = {source: needs.of(source) for source in equals[:_MOST_COMPARED]}
    main = next(source for source in needed if not _is_helper(source, needed))
    others = [
        source
        for source in candidates
        if source not in needed[main] and (source.likeness == Likeness.CLEAR or bots[source])
    ]
    class_name, class_remarks = _choose_class(main, bots[main], role)
    remarks = (*_remarks(main, others), *class_remarks)
    return FoundBot(tuple(needed[main]), class_name, remarks, _home(needed[main], paths))


def _read_sources(folder: Path, paths: Sequence[PurePosixPath]) -> list[Source]:
    """The shallow and the small come first. Past the limit, a file is known only by its name."""
    sizes = {path: (folder / path).stat().st_size for path in paths if language_of(path.name)}
    sources = []
    total = 0
    for path in sorted(sizes, key=lambda path: (len(path.parts), sizes[path])):
        total += min(sizes[path], MOST_READ)
        data = (folder / path).read_bytes() if total <= MOST_READ_IN_ALL else b""
        sources.append(read_source(path, data))
    return sources


def _home(sources: Sequence[Source], paths: Sequence[PurePosixPath]) -> PurePosixPath:
    """The top folder, unless all the data that the bot names lies beside it instead."""
    top, own = PurePosixPath(), sources[0].path.parent
    named = {name for source in sources for name in source.quoted_names}
    data = [path for path in paths if not language_of(path.name)]
    beside = {path.relative_to(own).parts[0] for path in data if path.is_relative_to(own)}
    is_self_contained = all(source.path.is_relative_to(own) for source in sources)
    names_the_top = any(path.parts[0] in named for path in paths)
    return own if is_self_contained and named & beside and not names_the_top else top


def _merit(source: Source, bots: list[PythonClass], game: AnyGame, role: str) -> tuple[bool, ...]:
    """The reasons to take a file for the bot, the weightiest first."""
    heading = re.match(r"\W*A bot for (.+?)\. The rules", source.text)
    roles = {bot.role for bot in bots}
    return (
        bool(bots) or source.likeness == Likeness.CLEAR,
        not names.is_test(source.path),
        not _is_starter(source),
        heading is None or heading[1] == game.title,
        not roles or role in roles or None in roles,
        not any(map(names.is_aside, source.path.parent.parts)),
    )


def _merit_of_name(source: Source, role: str) -> tuple[int, ...]:
    stem = source.path.stem
    return (
        role != DEFAULT_ROLE and role in re.split(r"[\W_]+", source.path.as_posix().lower()),
        not names.is_aside(stem),
        names.is_usual(stem),
        names.without_version(stem) == stem.lower(),
        -len(source.path.parts),
        len(source.text),
    )


def _is_helper(source: Source, needed: dict[Source, list[Source]]) -> bool:
    """Whether another bot needs it, and is not needed in return."""
    return any(
        source in its_files and len(its_files) > len(needed[source])
        for its_files in needed.values()
    )


def _is_starter(source: Source) -> bool:
    """Whether its code is nothing but whole templates, of those that `new-bot` writes."""
    code = _code_of(source.text)
    for template in _templates(source.path.suffix):
        code = code.replace(template, "", 1)
    return not code


@cache
def _templates(suffix: str) -> list[str]:
    folder = files("playhall.assets").joinpath("templates")
    templates = [each for each in folder.iterdir() if each.name.endswith(f"{suffix}.tmpl")]
    codes = sorted(_code_of(template.read_text("utf-8")) for template in templates)
    return sorted(codes, key=len, reverse=True)  # a short one may be part of a longer


def _code_of(text: str) -> str:
    """Without its indents, its blank lines and the lines that are only comments."""
    lines = (f"{line.strip()} " for line in text.splitlines() if line.strip())
    return "".join(line for line in lines if not line.startswith(("# ", "//")))


def _choose_class(main: Source, bots: list[PythonClass], role: str) -> tuple[str | None, list[str]]:
    bases = {base for bot in bots for base in bot.bases if base != bot.name}
    leaves = {bot.name: bot for bot in bots if bot.name not in bases}
    if len(leaves) < 2:
        return None, []
    chosen = max(
        reversed(leaves.values()),
        key=lambda bot: (bot.role in (role, None), bot.role == role, names.is_usual(bot.name)),
    )
    remark = f"{main.path} holds {listed(leaves)}, and {chosen.name} was played."
    return chosen.name, [f"{remark} To have another played, call it Mine."]


def _remarks(main: Source, others: Sequence[Source]) -> list[str]:
    rivals = [each.path for each in others if not (names.is_test(each.path) or _is_starter(each))]
    if rivals:
        return [
            f"{main.path} was taken for the bot, and not {listed(rivals, 4)}. "
            "If that is wrong, hand in only one bot."
        ]
    if _is_starter(main):
        return [f"{main.path} is the starter, with none of its code changed."]
    return []


def _why_none(paths: Sequence[PurePosixPath]) -> str:
    if not paths:
        return "No file could be kept. Hand in a .py, .js, .java or .c file."
    languages = {language_of(path.name) for path in paths}
    cures = [_CURES[path.suffix.lower()] for path in paths if path.suffix.lower() in _CURES]
    if "Python" in languages:
        cure = "A Python bot is a class that extends playhall.engine.Bot, as in the starter."
    elif any(languages):
        cure = "Keep the starter's `act`, and the plumbing below it."
    else:
        cure = cures[0] if cures else "Hand in a .py, .js, .java or .c file."
    return f"There is no bot in {listed(paths, 5)}. {cure}"
