"""Makes a player for each user's bot, under one time limit and with one pool of processes."""

from collections.abc import Callable
from functools import partial
from typing import Self

from msgspec import structs

from playhall.engine.contract.registry import load, registered
from playhall.engine.players.player import Player, SeatSetup
from playhall.engine.players.remote.command_copies import CommandCopies
from playhall.engine.players.remote.in_process import InProcessPlayer, LoadedFiles
from playhall.engine.players.remote.json_lines import JsonLines
from playhall.engine.players.remote.note_flaws import NoteFlaws
from playhall.engine.players.remote.own_folders import OwnFolders
from playhall.engine.players.remote.process_pool import ProcessPool
from playhall.engine.players.remote.program import PYTHON, Program
from playhall.engine.players.remote.timed_player import TimedPlayer
from playhall.engine.players.remote.wire_protocol import WireProtocol
from playhall.engine.players.sandbox.bubblewrap import require_sandbox
from playhall.engine.players.sandbox.caps import Sandbox
from playhall.engine.support.errors import BadInput


class BotHost:
    """Runs users' bots for any number of games. Closing the host ends all their processes."""

    def __init__(
        self,
        time_limit: float | None = None,
        in_process: bool = False,
        echo: Callable[[str], None] | None = None,
        *,
        sandbox: Sandbox | None = None,
    ) -> None:
        """`echo` is given whatever the bots print. Raises BadInput if `sandbox` cannot be had."""
        if sandbox:
            check_sandbox(in_process)
        self.time_limit = time_limit
        """The seconds allowed for a move. With None, each protocol uses its own default."""
        self.in_process = in_process
        """Whether Python files run in this process, untimed, so that a debugger works."""
        self.sandbox = sandbox
        self.note_flaws = NoteFlaws(echo)
        self._processes = ProcessPool(echo, sandbox)
        self._loaded_files = LoadedFiles()
        self._commands = CommandCopies()
        self._own_folders = OwnFolders(sandbox) if sandbox else None
        self._frozen: dict[Program, Program] = {}

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def __reduce__(self) -> tuple[Callable[..., Self], tuple[float | None, bool]]:
        """A copy starts with no processes."""
        return partial(type(self), sandbox=self.sandbox), (self.time_limit, self.in_process)

    def player(self, program: Program, setup: SeatSetup, deal: int) -> Player:
        """`deal` is the game's seed. It chooses the bot's process, and is never sent to it."""
        if setup.noting:
            setup = structs.replace(setup, on_flaw=partial(self.note_flaws.add, program))
        if self._own_folders:
            program = self._own_folders.owned(self._freeze(program))
        elif program.kind == PYTHON:
            program = self._freeze(program)
            if self.in_process:
                return InProcessPlayer(self._loaded_files, program, setup, deal)
        else:
            program = self._commands.runnable(program)
        protocol: type[WireProtocol] = JsonLines
        if program.kind in registered("speakers"):  # a game's own protocol
            protocol = load("speakers", program.kind)
        if protocol.game not in (None, setup.game.name):
            raise BadInput(
                f"{program.kind}: bots play only {protocol.game}. Use cmd: for this game."
            )
        protocol.check_table(setup.briefing)
        return TimedPlayer(self._processes, program, protocol, setup, self.time_limit, deal)

    def _freeze(self, program: Program) -> Program:
        """A Python bot runs from memory and a sandboxed one from a copy, so they are read now."""
        if program.frozen:
            return program
        if program not in self._frozen:
            self._frozen[program] = structs.replace(program, frozen=program.read_files())
        return self._frozen[program]

    def met_an_edit(self) -> bool:
        """Whether a frozen command that was seated since the last call may have run edited code.

        If so, play that game again: the command now runs from a copy of its frozen files.
        """
        return self._commands.met_an_edit()

    def close(self) -> None:
        self._processes.close()
        self._loaded_files.clear()
        self._commands.close()
        if self._own_folders:
            self._own_folders.close()


def check_sandbox(in_process: bool) -> None:
    """Raise BadInput unless bots can be run in a sandbox."""
    if in_process:
        raise BadInput("--in-process would run bots outside the sandbox. Drop it, or --sandbox.")
    require_sandbox()
