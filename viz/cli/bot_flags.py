"""The flags for running users' bots, which every command that plays games shares."""

from argparse import Namespace
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any

from playhall.engine.api import STRICT, TIME_LIMIT
from playhall.engine.contract.game import AnyGame
from playhall.engine.contract.options import Setting, settings_of
from playhall.engine.contract.registry import load_roster, shipped_bots
from playhall.engine.players.entries import Entry, left_out, main_files, warnings_of
from playhall.engine.players.sandbox.caps import Sandbox
from playhall.engine.support.files import user_path
from playhall.engine.support.text import listed
from playhall.viz.cli.output import warn
from playhall.viz.cli.parser import Parser

if TYPE_CHECKING:
    from playhall.engine.players.remote.host import BotHost

MOST_ECHOED = 200_000  # characters


def add_bot_flags(parser: Parser, game: AnyGame | None = None) -> None:
    group = parser.add_argument_group("your own bots")
    for setting in (
        TIME_LIMIT,
        STRICT,
        Setting("in_process", bool, False, "Run Python files in this process, untimed, to debug"),
    ):
        parser.add_setting(setting, group)
    add_sandbox_flag(parser, group, game)


def add_sandbox_flag(parser: Parser, group: Any, game: AnyGame | None) -> None:
    """It sets `sandboxed`. A game's own option of the same name keeps the flag."""
    parser.set_defaults(sandboxed=False)
    if game is None or "sandbox" not in settings_of(game.options_type):
        about = "Keep them from your files and the network (Linux); see docs/sandbox.md"
        group.add_argument("--sandbox", dest="sandboxed", action="store_true", help=about)


def sandbox_for(
    flags: Namespace, entries: Iterable[Entry], *secrets: Path | str | None
) -> Sandbox | None:
    """The sandbox, if the flags ask for one. It hides rivals and `secrets`. Raises BadInput."""
    if not flags.sandboxed:
        return None
    from playhall.engine.players.remote.host import check_sandbox

    check_sandbox(bool(flags.in_process))
    paths = (user_path(str(secret)) for secret in secrets if secret)
    return Sandbox().hiding(*main_files(entries), *paths)


def host_for(flags: Namespace, echo: bool = False, sandbox: Sandbox | None = None) -> "BotHost":
    """The host that runs users' bots as the flags ask. With `echo`, their prints go to stderr."""
    from playhall.engine.players.remote.host import BotHost

    sandbox = sandbox or sandbox_for(flags, ())
    echoing = _Echo() if echo else None
    return BotHost(flags.time_limit, bool(flags.in_process), echoing, sandbox=sandbox)


def warn_of_left_out(entries: Iterable[str], game: str) -> None:
    """Say what the folders among `entries` hold that is not entered."""
    if others := left_out(entries, shipped_bots(load_roster(game))):
        warn(f"Left out, as only .py files directly in a folder are entered: {listed(others)}")
        warn("Enter a bot in another language by its command, such as 'cmd:node class/ada.js'.")


def warn_of_pitfalls(entries: Sequence[Entry]) -> None:
    """Say which helpers and data files users' Python bots will not find."""
    for warning in warnings_of(entries):
        warn(warning)


class _Echo:
    """Copies what bots print to stderr, in whole lines, up to MOST_ECHOED characters."""

    def __init__(self) -> None:
        self._characters_left = MOST_ECHOED
        self._unfinished_line = ""

    def __call__(self, text: str) -> None:
        if self._characters_left <= 0:
            return
        pending = self._unfinished_line + text[: self._characters_left]
        lines, _, self._unfinished_line = pending.rpartition("\n")
        self._characters_left -= len(text)
        if lines:
            warn(lines.replace("\r", ""))
        if self._characters_left <= 0:
            warn("(The bots have printed a great deal. The rest is not shown.)")
