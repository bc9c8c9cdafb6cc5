"""Starts a bot's program, in a sandbox or not."""

import os
import re
from pathlib import Path

from msgspec import structs

from playhall.engine.players.player import BotFailure
from playhall.engine.players.remote.command_lookup import why_not_run
from playhall.engine.players.remote.program import Program
from playhall.engine.players.sandbox.arguments import OWN_FOLDER, REPEATABLE_PYTHON
from playhall.engine.players.sandbox.caps import Sandbox
from playhall.engine.players.sandbox.tree import SandboxedTree
from playhall.engine.support.process_tree import ProcessTree


def start_tree(program: Program, sandbox: Sandbox | None) -> ProcessTree:
    """Raises BotFailure. With a sandbox, `program` must own its folder."""
    try:
        if sandbox:
            inside = structs.replace(program, words=program.with_folder(OWN_FOLDER))
            words = inside.command if program.path else inside.words
            return SandboxedTree(words, Path(program.folder), sandbox)
        return ProcessTree(program.command, program.folder, os.environ | REPEATABLE_PYTHON)
    except (OSError, ValueError) as error:
        why = why_not_run(program.words, program.folder, error)
        why = why.replace(f" in {program.folder}", "") if program.owns_folder else why
        raise BotFailure("crash", f"{program.words[0]} cannot be run: {why}", fatal=True) from None


def own_folder_pattern(program: Program, sandbox: Sandbox | None) -> re.Pattern[str]:
    """Matches a submission's folder in its error messages. The student knows no such path."""
    if not program.owns_folder:
        return re.compile("(?!)")
    folder = Path(program.folder)
    paths = [OWN_FOLDER] if sandbox else [folder, folder.resolve()]
    # Python's messages double each backslash.
    spellings = (re.escape(str(path)).replace(r"\\", r"\\+") for path in paths)
    return re.compile(rf"(?:file://|(?<![\w.]))(?:{'|'.join(spellings)})[/\\]+")
