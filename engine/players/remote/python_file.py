"""Makes a bot from a user's Python file."""

import sys
from collections.abc import Sequence
from functools import cache
from hashlib import blake2b
from pathlib import Path
from types import ModuleType

from playhall.engine.contract.bot import AnyBot, Bot
from playhall.engine.contract.options import accept_all
from playhall.engine.support.errors import BadInput, unknown
from playhall.engine.support.text import listed


def make_bot(words: Sequence[str]) -> AnyBot:
    """Make a bot. `words` are the file's path, then any class name and NAME=VALUE parameters."""
    file, *extras = words
    class_name = None
    if extras and "=" not in extras[0]:
        class_name = extras.pop(0)
    bot_class = _bot_class(file, class_name)
    given = {}
    for assignment in extras:
        key, _, value = assignment.partition("=")
        given[key.strip()] = value.strip()
    if not given:
        return bot_class()
    return bot_class(**accept_all(bot_class, given, "parameter", ""))


@cache
def _bot_class(file: str, name: str | None) -> type[AnyBot]:
    """The file's class of that name, or with no name, the only bot that the file defines."""
    module = _import_file(Path(file))
    bots = {
        key: value
        for key, value in vars(module).items()
        if isinstance(value, type) and issubclass(value, Bot) and value is not Bot
    }
    if name is not None:
        if name not in bots:
            raise unknown("class", name, bots)
        return bots[name]
    own = {bot for bot in bots.values() if bot.__module__ == module.__name__}
    # A class that another of the file's bots extends is only a base, and is not chosen.
    leaves = [bot for bot in own if not any(bot in other.__mro__[1:] for other in own)]
    if len(leaves) > 1:
        names = sorted(bot.__name__ for bot in leaves)
        raise BadInput(f"it holds {listed(names)}. Name one, as in {Path(file).name}:{names[0]}")
    if not leaves:
        raise BadInput("it has no bot. Write a class that extends playhall.engine.Bot.")
    return leaves[0]


def _import_file(path: Path) -> ModuleType:
    # The module gets a made-up name, so that a file called random.py cannot replace Python's.
    module = ModuleType(f"bot_{blake2b(bytes(path), digest_size=4).hexdigest()}")
    module.__file__ = str(path)
    sys.modules[module.__name__] = module
    if str(path.parent) not in sys.path:
        sys.path.append(str(path.parent))
    exec(compile(path.read_bytes(), path, "exec"), vars(module))
    return module
