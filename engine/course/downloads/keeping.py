"""Keeps a submission's files in the course's folder, under their digest, whole or not at all."""

import shutil
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from hashlib import blake2b
from pathlib import Path

import msgspec

from playhall.engine.course.downloads.names import composed
from playhall.engine.support.windows_files import replace_patiently

KEPT = "submissions"
BUILT = "built"


def kept_folder(course_folder: Path, digest: str) -> Path:
    return course_folder / KEPT / digest


def keep(course_folder: Path, files: Mapping[str, bytes]) -> str:
    """Return the files' digest. Raises OSError."""
    digest = blake2b(msgspec.msgpack.encode(sorted(files.items())), digest_size=12).hexdigest()
    folder = kept_folder(course_folder, digest)
    # A power cut, or a bot with no sandbox, may have changed what was kept before.
    if not _holds(folder, files):
        with whole_folder(folder) as draft:
            for name, data in files.items():
                (draft / name).parent.mkdir(parents=True, exist_ok=True)
                (draft / name).write_bytes(data)
    return digest


@contextmanager
def whole_folder(folder: Path) -> Iterator[Path]:
    """Yield an empty folder, which replaces `folder` if the block succeeds. Raises OSError."""
    draft, old = (folder.with_name(f".{folder.name}.{end}") for end in ("part", "old"))
    for left_by_a_kill in (draft, old):
        shutil.rmtree(left_by_a_kill, ignore_errors=True)
    draft.mkdir(parents=True)
    try:
        yield draft
        if folder.exists():
            replace_patiently(folder, old)  # at one stroke, as deleting it could stop halfway
        replace_patiently(draft, folder)
    finally:
        for spare in (draft, old):
            shutil.rmtree(spare, ignore_errors=True)


def _holds(folder: Path, files: Mapping[str, bytes]) -> bool:
    paths = {
        composed(path.relative_to(folder).as_posix()): path
        for path in folder.rglob("*")
        if not path.is_dir()
    }
    if not folder.is_dir() or paths.keys() != files.keys():
        return False
    return all(_has(paths[name], data) for name, data in files.items())


def _has(path: Path, data: bytes) -> bool:
    return path.is_file() and path.lstat().st_size == len(data) and path.read_bytes() == data
