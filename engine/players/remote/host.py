"""Makes a player for each user's bot, under one time limit and with one pool of processes."""

from collections.abc import Callable
from functools import partial
from typing import Self

from playhall.engine.contract.registry import load, registered
from playhall.engine.players.player import LocalPlayer, Player, SeatSetup
from playhall.engine.players.remote.json_lines import JsonLines
from playhall.engine.players.remote.process_pool import ProcessPool
from playhall.engine.players.remote.program import PYTHON, Program
from playhall.engine.players.remote.python_file import make_bot
from playhall.engine.players.remote.timed_player import TimedPlayer
from playhall.engine.players.remote.wire_protocol import WireProtocol
from playhall.engine.support.errors import BadInput


class BotHost:
    """Runs users' bots for any number of games. Closing the host ends all their processes."""

    def __init__(
        self,
        time_limit: float | None = None,
        in_process: bool = False,
        echo: Callable[[str], None] | None = None,
    ) -> None:
        """`echo` is given whatever the bots print."""
        self.time_limit = time_limit
        """The seconds allowed for a move. With None, each protocol uses its own default."""
        self.in_process = in_process
        """Whether Python files run in this process, untimed, so that a debugger works."""
        self._processes = ProcessPool(echo)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def player(self, program: Program, setup: SeatSetup, deal: int) -> Player:
        """`deal` is the game's seed. It chooses the bot's process, and is never sent to it."""
        if program.kind == PYTHON and self.in_process:
            return LocalPlayer(partial(make_bot, program.words), setup)
        protocol: type[WireProtocol] = JsonLines
        if program.kind in registered("speakers"):  # a game's own protocol
            protocol = load("speakers", program.kind)
        if protocol.game not in (None, setup.game.name):
            raise BadInput(
                f"{program.kind}: bots play only {protocol.game}. Use cmd: for this game."
            )
        return TimedPlayer(self._processes, program, protocol, setup, self.time_limit, deal)

    def close(self) -> None:
        self._processes.close()
