"""Reads a source file for signs of a bot, and for the other files that it needs. Nothing is run."""

import re
from collections import defaultdict
from collections.abc import Iterable
from enum import IntEnum
from pathlib import PurePosixPath

from msgspec import Struct

from playhall.engine.support.files import as_text

LANGUAGES = {
    ".py": "Python",
    ".js": "JavaScript",
    ".mjs": "JavaScript",
    ".cjs": "JavaScript",
    ".java": "Java",
    ".c": "C",
    ".h": "C",
}
MOST_READ = 300_000
"""The bytes of a source file that are looked at. A longer one is mostly a table."""

# Every pattern here is bounded or never goes back, so that no file can make it slow.
_COMMENT_OR_TEXT = re.compile(
    r"""//[^\n]*|/\*.*?(?:\*/|\Z)|"(?:[^"\\\n]|\\.)*+"?|'(?:[^'\\\n]|\\.)*+'?""", re.DOTALL
)
_QUOTED_START = re.compile(r"""["'`](?:\./|/(?=[^/"'`]{1,100}["'`]))?([^"'`/\\\n]{1,100})""")
_JAVASCRIPT_MODULE = re.compile(r"""["'`]\.\.?/([^"'`\n]{1,200})""")
_JAVASCRIPT_INPUT = re.compile(r"\bstdin\b|readFileSync\(0")
_INCLUDE = re.compile(r'#\s{0,9}include\s{0,9}"([^"\n]{1,200})"')
_ACT = re.compile(r"\bact\b")
_ACT_BODY = re.compile(r"\bact\s{0,9}\([^(){};]{0,200}\)[\w\s,]{0,80}\{")
_JAVA_TYPE = re.compile(r"\b(?:class|interface|enum|record)\s++([\w$]++)")
_JAVA_MAIN = re.compile(r"\bvoid\s++main\s*+\(")
_C_NAME = re.compile(r"\b(\w++)\s*+(?:\([^{};]{0,500}\)\s*+\{|(?:\[\w*+\]\s*+){0,4}=)")


class Likeness(IntEnum):
    """How much a file looks like a bot."""

    NONE = 0
    SLIGHT = 1
    CLEAR = 2


class Source(Struct, frozen=True, eq=False):
    path: PurePosixPath
    language: str
    text: str
    likeness: Likeness
    imports: frozenset[str] = frozenset()
    """Each part, without its ending, of the modules and headers that it names."""
    defines: frozenset[str] = frozenset()
    """In Java and C, the names that it offers to other files."""
    mentions: frozenset[str] = frozenset()
    is_broken: bool = False
    """Whether it is known to have a syntax error."""

    @property
    def quoted_names(self) -> set[str]:
        """The files and folders beside it that it may open."""
        return set(_QUOTED_START.findall(self.text))


def language_of(name: str) -> str | None:
    return LANGUAGES.get(PurePosixPath(name).suffix)


def text_of(data: bytes) -> str:
    """Source code as text, whatever it was saved in."""
    try:
        return data.decode("utf-8-sig")
    except UnicodeDecodeError:
        return as_text(data) or data.decode(errors="replace")


def read_javascript(path: PurePosixPath, text: str) -> Source:
    likeness = _likeness(text, speaks=bool(_JAVASCRIPT_INPUT.search(text) and _ACT.search(text)))
    return Source(path, "JavaScript", text, likeness, _parts(_JAVASCRIPT_MODULE.findall(text)))


def read_java(path: PurePosixPath, text: str) -> Source:
    code = bare_code(text)
    likeness = _likeness(code, speaks=bool(_JAVA_MAIN.search(code)) and '"act"' in text)
    types = frozenset(_JAVA_TYPE.findall(outline(code)))
    return Source(path, "Java", text, likeness, defines=types, mentions=_words(code))


def read_c(path: PurePosixPath, text: str) -> Source:
    code = bare_code(text)
    top_level = re.sub(r"(?m)^[ \t]*+#.*", "", outline(code))
    statements = [each for each in re.split("[;}]", top_level) if "static" not in each.split()]
    names = frozenset(name for each in statements for name in _C_NAME.findall(each))
    likeness = _likeness(code, speaks="main" in _words(code) and '"act"' in text)
    if path.suffix == ".h":
        likeness, names = Likeness.NONE, frozenset()
    return Source(path, "C", text, likeness, _parts(includes_of(text)), names, _words(code))


def includes_of(text: str) -> list[str]:
    return _INCLUDE.findall(text)


def _likeness(code: str, speaks: bool) -> Likeness:
    """Any such file may be a bot with a syntax error, which only its compiler can tell."""
    if speaks or _ACT_BODY.search(code):
        return Likeness.CLEAR
    return Likeness.SLIGHT if code.strip() else Likeness.NONE


def java_main_classes(source: Source) -> list[str]:
    """The full names of the file's classes that have a `main`."""
    code = bare_code(source.text)
    package = re.search(r"\bpackage\s++([\w.]++)", code)
    prefix = f"{package[1]}." if package else ""
    types = list(_JAVA_TYPE.finditer(outline(code)))
    ends = [*(found.start() for found in types[1:]), len(code)]
    return [
        prefix + found[1]
        for found, end in zip(types, ends, strict=False)
        if _JAVA_MAIN.search(code, found.end(), end)
    ]


def bare_code(text: str) -> str:
    """Java or C without its comments and quoted text."""
    return _COMMENT_OR_TEXT.sub(" ", text)


def outline(code: str) -> str:
    """Bare code, with spaces in place of all that is between braces."""
    pieces = []
    depth = 0
    for piece in re.split("([{}])", code):
        if piece == "}":
            depth = max(depth - 1, 0)
        pieces.append(" " * len(piece) if depth else piece)
        if piece == "{":
            depth += 1
    return "".join(pieces)


def _words(code: str) -> frozenset[str]:
    return frozenset(re.findall(r"[^\W\d][\w$]*", code))


def _parts(paths: Iterable[str]) -> frozenset[str]:
    names = (part for path in paths for part in path.split("/"))
    return frozenset(PurePosixPath(name).stem if language_of(name) else name for name in names)


class Needs:
    """Says which of some sources each one needs. Of rival files, the earlier is preferred."""

    def __init__(self, sources: Iterable[Source]) -> None:
        self._named: dict[tuple[str, str], list[Source]] = defaultdict(list)
        self._defining: dict[tuple[str, str], list[Source]] = defaultdict(list)
        for source in sources:
            is_package = source.path.stem in ("__init__", "index")
            stem = source.path.parent.name if is_package else source.path.stem
            self._named[source.language, stem].append(source)
            for name in source.defines:
                self._defining[source.language, name].append(source)

    def of(self, start: Source) -> list[Source]:
        """`start`, and then all that it needs, even indirectly."""
        found, seen = [start], {start}
        defined = set(start.defines)
        for source in found:  # the list grows as files are found
            for other in self._offers(source, defined):
                # A file that defines a name again is another version, and would not compile.
                if other not in seen and defined.isdisjoint(other.defines):
                    found.append(other)
                    seen.add(other)
                    defined |= other.defines
        return found

    def _offers(self, source: Source, defined: set[str]) -> list[Source]:
        offers: list[Source] = []
        for name in sorted(source.imports):
            offers += self._named.get((source.language, name), ())
        for name in sorted(source.mentions - defined):
            offers += self._defining.get((source.language, name), ())
        return sorted(offers, key=lambda other: other.path.parent != source.path.parent)
