"""Seeds the global generators of `random` and NumPy for one bot, apart from everyone else's."""

import random
import sys
from collections.abc import Sequence
from importlib.machinery import ModuleSpec, PathFinder
from types import ModuleType
from typing import Any

IMPORT_SEED = 0
"""The seed while a bot's module is imported. That happens once for many games, so it is fixed."""
_NUMPY_RANDOM = "numpy.random"

_NumpyState = tuple[Any, dict[str, Any]]
"""NumPy's global bit generator, and what `get_state` said."""


class GlobalRandom:
    """Inside `with`, the global generators are this bot's. Outside, they are as they were.

    Each `with` carries on where the last one stopped. NumPy is never imported here: if the bot
    imports it later, it is seeded then.
    """

    def __init__(self, seed: int) -> None:
        self._seed = seed
        self._python_state: tuple[Any, ...] | None = None
        self._numpy_state: _NumpyState | None = None
        self._outer_numpy_state: _NumpyState | None = None

    def __enter__(self) -> None:
        self._outer_python_state = random.getstate()
        if self._python_state is None:
            random.seed(self._seed)
        else:
            random.setstate(self._python_state)
        numpy_random = sys.modules.get(_NUMPY_RANDOM)
        if hasattr(numpy_random, "set_bit_generator"):  # not while it is half imported
            self._take_numpy()
        else:
            sys.meta_path.insert(0, self)

    def __exit__(self, *_: object) -> None:
        self._python_state = random.getstate()
        random.setstate(self._outer_python_state)
        if self in sys.meta_path:
            # A new list, since another thread's import may be walking through the old one.
            sys.meta_path = [finder for finder in sys.meta_path if finder is not self]
        if self._outer_numpy_state:
            self._numpy_state = _swap_numpy(self._outer_numpy_state)
            self._outer_numpy_state = None

    def _take_numpy(self) -> None:
        own = self._numpy_state or (sys.modules[_NUMPY_RANDOM].MT19937(self._seed), {})
        self._outer_numpy_state = _swap_numpy(own)

    def find_spec(
        self, name: str, path: Sequence[str] | None, target: ModuleType | None = None
    ) -> ModuleSpec | None:
        """Python calls this at each new import, which lets NumPy be seeded as soon as it loads."""
        spec = PathFinder.find_spec(name, path) if name == _NUMPY_RANDOM else None
        if spec is None:
            return None
        loader: Any = spec.loader
        execute = loader.exec_module

        def execute_and_seed(module: ModuleType) -> None:
            execute(module)
            for finder in reversed(sys.meta_path):  # if they are nested, the outermost first
                if isinstance(finder, GlobalRandom):
                    finder._take_numpy()

        loader.exec_module = execute_and_seed
        return spec


def _swap_numpy(new: _NumpyState) -> _NumpyState:
    """Put `new` in place of NumPy's global generator, and return the old one."""
    numpy_random = sys.modules[_NUMPY_RANDOM]
    old = numpy_random.get_bit_generator(), numpy_random.get_state(legacy=False)
    bit_generator, state = new
    numpy_random.set_bit_generator(bit_generator)
    if state.get("has_gauss"):  # normal draws come in pairs, and the swap drops a spare one
        numpy_random.set_state(state)
    return old
