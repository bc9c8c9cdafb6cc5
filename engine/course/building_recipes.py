"""The commands that compile and run a submission in Java or in C."""

import re
import shutil
from abc import ABC, abstractmethod
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path, PurePosixPath
from typing import ClassVar

from playhall.engine.course.finding_sources import (
    Source,
    bare_code,
    includes_of,
    java_main_classes,
    outline,
    text_of,
)
from playhall.engine.support.system import IS_WINDOWS

PRODUCTS = ".playhall"
"""The folder, among the files, for what they compile to. No kept folder is hidden like it."""
_PUBLIC_TYPE = re.compile(
    r"\bpublic\s++(?:\w++\s++){0,3}?(?:class|interface|enum|record)\s++(\w{1,60})"
)


class Recipe(ABC):
    """How to build one bot. `sources` are its own file, and then those that it needs."""

    sample: ClassVar[tuple[str, str]]
    """The name and text of a program that any working compiler takes."""
    programs: list[str]
    """Those that must be installed."""
    command: list[str]
    """The compiler's, as for `run_tool`."""
    run: list[str]
    """The bot's. It is empty if the bot has no `main`."""

    @abstractmethod
    def __init__(self, sources: Sequence[Source]) -> None: ...

    @abstractmethod
    def prepare(self, files: Path) -> None:
        """Make a copy of the submission's files fit for the compiler."""


class JavaRecipe(Recipe):
    sample = ("Sample.java", "class Sample { public static void main(String[] words) {} }\n")

    def __init__(self, sources: Sequence[Source]) -> None:
        self._paths = {source.path: _java_path(source) for source in sources}
        self.programs = ["javac", "java"]
        self.command = [
            *("javac", "-J-Duser.language=en", "-J-XX:TieredStopAtLevel=1", "-encoding", "UTF-8"),
            *("-proc:none", "-nowarn", "-cp", "{output}", "-d", "{output}"),
            *(f"./{path}" for path in self._paths.values()),
        ]
        # A student may have added a `main` of their own, to try things out.
        speakers = sorted(sources, key=lambda source: '"act"' not in source.text)
        mains = [name for source in speakers for name in java_main_classes(source)]
        mains.sort(key=lambda name: not name.endswith("Plumbing"))
        self.run = ["java", "-cp", PRODUCTS, mains[0]] if mains else []

    def prepare(self, files: Path) -> None:
        texts = {new: text_of((files / old).read_bytes()) for old, new in self._paths.items()}
        for path, text in texts.items():  # javac refuses a BOM, and what is not UTF-8
            with suppress(IsADirectoryError, PermissionError):  # then javac says what is wrong
                (files / path).write_bytes(text.encode(errors="replace"))


def _java_path(source: Source) -> PurePosixPath:
    """A file must be named after its public class, whatever it was handed in as."""
    public = _PUBLIC_TYPE.search(outline(bare_code(source.text)))
    return source.path.with_stem(public[1]) if public else source.path


class CRecipe(Recipe):
    sample = ("sample.c", "#include <stdio.h>\nint main(void) { return 0; }\n")

    def __init__(self, sources: Sequence[Source]) -> None:
        self._paths = [source.path for source in sources]
        included = {PurePosixPath(name).name for each in sources for name in includes_of(each.text)}
        units = [path for path in self._paths if path.suffix == ".c" and path.name not in included]
        header_folders = sorted({path.parent for path in self._paths if path.suffix == ".h"})
        compiler = next(filter(shutil.which, ("cc", "gcc", "clang")), "cc")
        product = "bot.exe" if IS_WINDOWS else "bot"
        self.programs = [compiler]
        self.command = [
            *(compiler, "-O2", "-w", "-o", f"{{output}}/{product}"),
            *(f"-I./{folder}" for folder in header_folders),
            *(f"./{path}" for path in units or self._paths[:1]),
            "-lm",
        ]
        self.run = [f"./{PRODUCTS}/{product}"]

    def prepare(self, files: Path) -> None:
        for path in self._paths:
            data = (files / path).read_bytes()
            if data.startswith((b"\xff\xfe", b"\xfe\xff")):  # Notepad's "Unicode"
                (files / path).write_bytes(text_of(data).encode(errors="replace"))


RECIPES: dict[str, type[Recipe]] = {"Java": JavaRecipe, "C": CRecipe}
