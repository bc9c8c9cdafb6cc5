"""Makes bots from a user's Python file, and imports the modules beside it."""

import contextlib
import linecache
import sys
from collections.abc import Mapping, Sequence
from functools import cache, lru_cache
from hashlib import blake2b
from importlib.machinery import ModuleSpec, PathFinder, SourceFileLoader
from importlib.util import decode_source, spec_from_file_location
from pathlib import Path
from types import CodeType, ModuleType

from playhall.engine.contract.bot import AnyBot, Bot
from playhall.engine.contract.options import accept_all
from playhall.engine.players.global_random import IMPORT_SEED, GlobalRandom
from playhall.engine.support.errors import BadInput, unknown
from playhall.engine.support.text import listed


class PythonFile:
    """A user's Python file and its helpers, run from bytes in memory under their real paths.

    So `__file__` and tracebacks name the user's own files, whatever has become of those.
    """

    def __init__(self, words: Sequence[str], sources: Mapping[str, bytes]) -> None:
        """`words` are as in `Program.words`, and `sources` as from `Program.files`."""
        file, *self._assignments = words
        self.path = Path(file)
        self.module_name = f"bot_{blake2b(bytes(self.path), digest_size=4).hexdigest()}"
        """A made-up name, so that a file called random.py cannot replace Python's."""
        self._folder = str(self.path.parent)
        self._sources = sources
        self._class_name = None
        if self._assignments and "=" not in self._assignments[0]:
            self._class_name = self._assignments.pop(0)
        self._bot_class: type[AnyBot] | None = None

    def install(self) -> None:
        """Let `import` find the helpers. Installed modules of the same names come first."""
        if self._folder not in sys.path:
            sys.path.append(self._folder)
        sys.meta_path.insert(sys.meta_path.index(PathFinder), self)

    def uninstall(self) -> None:
        # A new list, since another thread's import may be walking through the old one.
        sys.meta_path = [finder for finder in sys.meta_path if finder is not self]

    def make_bot(self) -> AnyBot:
        """Make a bot. The first call runs the file."""
        if self._bot_class is None:
            self._bot_class = _choose_class(self._run_file(), self._class_name, self.path.name)
        given = {}
        for assignment in self._assignments:
            key, _, value = assignment.partition("=")
            given[key.strip()] = value.strip()
        if not given:
            return self._bot_class()
        return self._bot_class(**accept_all(self._bot_class, given, "parameter", ""))

    def _run_file(self) -> ModuleType:
        module = ModuleType(self.module_name)
        module.__file__ = str(self.path)
        sys.modules[module.__name__] = module
        _Loader(module.__name__, self.path, self._sources[self.path.name]).exec_module(module)
        return module

    def find_spec(
        self, name: str, path: Sequence[str] | None, target: ModuleType | None = None
    ) -> ModuleSpec | None:
        """Python calls this at each new import. None leaves the module to the usual search."""
        relative = name.replace(".", "/")
        files = [f"{relative}/__init__.py", f"{relative}.py"]
        file = next((file for file in files if file in self._sources), None)
        if file is None and not any(each.startswith(f"{relative}/") for each in self._sources):
            return None
        folder = self.path.parent
        if self._is_found_elsewhere(name, path):
            return None
        if file is None:  # a package with no __init__.py
            spec = ModuleSpec(name, None, is_package=True)
            spec.submodule_search_locations = [str(folder / relative)]
            return spec
        loader = _Loader(name, folder / file, self._sources[file])
        return spec_from_file_location(name, folder / file, loader=loader)

    def _is_found_elsewhere(self, name: str, path: Sequence[str] | None) -> bool:
        """Whether the usual search would meet a module of this name before it came to ours."""
        ours = self.path.parent.joinpath(*name.split(".")[:-1]).resolve()
        earlier: list[str] = []
        for folder in sys.path if path is None else path:
            if Path(folder).resolve() == ours:
                spec = PathFinder.find_spec(name, earlier)
                return spec is not None and spec.origin is not None
            earlier.append(folder)
        return True


def make_bot(words: Sequence[str]) -> AnyBot:
    """Make a bot in this process, with nothing kept apart. `words` are as in `Program.words`."""
    return _installed_file(tuple(words)).make_bot()


@cache
def _installed_file(words: tuple[str, ...]) -> PythonFile:
    # Imported late, as a bot's own process starts faster without it.
    from playhall.engine.players.remote.program import PYTHON, Program

    file = PythonFile(words, Program(PYTHON, words, ".").files())
    file.install()
    return file


class _Loader(SourceFileLoader):
    """Runs a module from the given bytes, and never from a cached .pyc."""

    def __init__(self, name: str, path: Path, source: bytes) -> None:
        super().__init__(name, str(path))
        self._source = source

    def exec_module(self, module: ModuleType) -> None:
        code = _compile(self._source, self.path)
        with contextlib.suppress(UnicodeError):
            # A debugger and a traceback quote these lines, and not those of an edited file.
            lines = [f"{line}\n" for line in decode_source(self._source).split("\n")]
            linecache.cache[self.path] = (len(self._source), None, lines, self.path)
        with GlobalRandom(IMPORT_SEED):
            exec(code, vars(module))


@lru_cache(maxsize=256)
def _compile(source: bytes, path: str) -> CodeType:
    return compile(source, path, "exec", dont_inherit=True)


def _choose_class(module: ModuleType, name: str | None, file_name: str) -> type[AnyBot]:
    """The file's class of that name, or with no name, the only bot that the file defines."""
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
        raise BadInput(f"it holds {listed(names)}. Name one, as in {file_name}:{names[0]}")
    if not leaves:
        raise BadInput("it has no bot. Write a class that extends playhall.engine.Bot.")
    return leaves[0]
