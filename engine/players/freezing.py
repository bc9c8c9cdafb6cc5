"""Reads the files of users' bots once, so that later edits do not reach their games."""

from collections.abc import Iterable

from msgspec import structs

from playhall.engine.players.entries import Entry
from playhall.engine.players.remote.program import FrozenFiles


def freeze(entries: Iterable[Entry]) -> tuple[Entry, ...]:
    """The same entries, which from now on play their files as they are now. Raises BadInput.

    An entry that is already frozen stays as it is. There is nothing to close.
    """
    already_read: dict[tuple[str, ...], FrozenFiles] = {}
    frozen = []
    for entry in entries:
        program = entry.program
        if program is None or program.frozen:
            frozen.append(entry)
            continue
        # A Python file that is entered with several parameters is read only once.
        key = (str(program.path),) if program.path else (program.folder, *program.words)
        if key not in already_read:
            already_read[key] = program.read_files()
        frozen.append(entry.with_program(structs.replace(program, frozen=already_read[key])))
    return tuple(frozen)
