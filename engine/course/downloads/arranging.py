"""Gives each of a student's files a path that every system can hold, with no wrapping folder."""

from collections import defaultdict
from pathlib import PurePosixPath

from playhall.engine.course.downloads.gathering import File, Parts
from playhall.engine.course.downloads.names import as_code, file_name, folded, unused
from playhall.engine.support.text import clean, listed

MAX_PATH = 120
"""The most bytes in a file's path, which leaves room for the course's folder on Windows."""


def arrange(files: list[File]) -> tuple[dict[str, bytes], list[str]]:
    """The files by path, and remarks on those that were renamed or left out."""
    wrapping = _wrapping(files)
    inside = [File(parts[wrapping:], data) for parts, data in files]
    too_long = [parts for parts, _ in inside if len("/".join(_wanted(parts)).encode()) > MAX_PATH]
    placed = _Placed()
    renamed = []
    for parts, data in sorted(inside, key=_claim):
        if parts not in too_long and (path := placed.add(_wanted(parts), data)) != "/".join(parts):
            renamed.append(f"{_shown(parts)} to {path}")
    remarks = []
    if too_long:
        names = listed(sorted(map(_shown, too_long)), 4)
        remarks.append(f"Left out {names}: a path may have {MAX_PATH} characters.")
    if renamed:
        remarks.append(f"Renamed {listed(renamed, 4)}.")
    return placed.files, remarks


def _wrapping(files: list[File]) -> int:
    """How many folders hold all the files."""
    depth = 0
    for names in zip(*(parts[:-1] for parts, _ in files), strict=False):
        if len(set(names)) > 1:
            break
        depth += 1
    return depth


def _wanted(parts: Parts) -> Parts:
    return (*map(file_name, parts[:-1]), as_code(file_name(parts[-1])))


def _claim(file: File) -> tuple[bool, str, bytes]:
    """Of files that want one path, one that has it comes first, and then one in lower case."""
    return _wanted(file.parts) != file.parts, "/".join(file.parts).swapcase(), file.data


def _shown(parts: Parts) -> str:
    return clean("/".join(parts), 80)


class _Placed:
    def __init__(self) -> None:
        self.files: dict[str, bytes] = {}
        self._folders: dict[str, str] = {}
        """The path that was given to each folder, by the folded one that it wanted."""
        self._taken: dict[str, set[str]] = defaultdict(set)
        """By folder, the folded names in it."""

    def add(self, parts: Parts, data: bytes) -> str:
        """Place a file, and return its path."""
        folder = ""
        for name in parts[:-1]:
            wanted = folded(folder + name)
            if wanted not in self._folders:
                self._folders[wanted] = f"{self._take(folder, name, '')}/"
            folder = self._folders[wanted]
        path = folder + parts[-1]
        if self.files.get(path) != data:
            file = PurePosixPath(parts[-1])
            path = self._take(folder, file.stem, file.suffix)
            self.files[path] = data
        return path

    def _take(self, folder: str, stem: str, suffix: str) -> str:
        name = unused(stem, suffix, self._taken[folder])
        self._taken[folder].add(folded(name))
        return folder + name
