"""Turns the paths to show and to hide into bubblewrap's arguments."""

import os
from collections.abc import Iterable
from functools import lru_cache
from pathlib import Path


def follow(path: Path) -> tuple[Path, dict[Path, Path]]:
    """Where a path really is, and each link on the way with its target. It must exist."""
    links: dict[Path, Path] = {}
    here = Path("/")
    parts = list(path.parts)
    while parts:
        part = parts.pop(0)
        step = here.parent if part == ".." else here / part
        if step.is_symlink():
            links[step] = step.readlink()
            parts[:0] = links[step].parts
        else:
            here = step
    return here, links


def mount_arguments(shown: tuple[Path, ...], hidden: Iterable[Path]) -> list[str]:
    """Show each path read-only where it is, but cover the hidden ones that lie inside those.

    `hidden` are real paths. What is shown inside a hidden folder is still shown.
    """
    real_paths, links = _followed(shown)
    links = dict(links)
    is_shown = dict.fromkeys(hidden, False) | dict.fromkeys(real_paths, True)

    def is_inside_shown(path: Path) -> bool:
        return next((is_shown[above] for above in path.parents if above in is_shown), False)

    # Only a folder that is there can be covered: a file may be replaced, or be made later.
    # For any other path, the folder above it is covered, and the rest of that is shown again.
    for path in [each for each, shows in is_shown.items() if not shows and is_inside_shown(each)]:
        if path.is_dir():
            continue
        folder = next(above for above in path.parents if above.is_dir())
        is_shown[folder] = False
        for neighbour in folder.iterdir():
            if neighbour.is_symlink():
                links[neighbour] = neighbour.readlink()
            else:
                is_shown.setdefault(neighbour, True)

    arguments: list[str] = []
    sealing: list[str] = []
    for path in sorted(is_shown):  # a folder comes before what is in it
        if is_shown[path] == is_inside_shown(path):
            continue
        if is_shown[path]:
            arguments += ["--ro-bind-try", str(path), str(path)]
        else:
            arguments += ["--tmpfs", str(path)]
            sealing += ["--remount-ro", str(path)]
    for link, target in links.items():
        if not is_inside_shown(link):
            arguments += ["--symlink", str(target), str(link)]
    return arguments + sealing


@lru_cache(maxsize=32)
def _followed(paths: tuple[Path, ...]) -> tuple[list[Path], dict[Path, Path]]:
    real_paths: list[Path] = []
    links: dict[Path, Path] = {}
    for path in filter(os.path.exists, paths):
        real, on_the_way = follow(path)
        real_paths.append(real)
        links |= on_the_way
    return real_paths, links
