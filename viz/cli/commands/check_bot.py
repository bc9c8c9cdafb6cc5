"""`play check-bot`: try a bot in varied games, and explain each distinct fault."""

import json
import re
import sys
from argparse import Namespace
from collections.abc import Iterator
from contextlib import redirect_stdout
from itertools import groupby
from typing import Any

import msgspec
from msgspec import Struct, structs

from playhall.engine.contract.game import AnyGame
from playhall.engine.contract.options import Setting
from playhall.engine.contract.registry import game_names, load_game, load_roster
from playhall.engine.match.match import Match
from playhall.engine.match.records import Fault, FaultKind
from playhall.engine.players.entries import HUMAN, Entry, read_entries
from playhall.engine.players.remote.host import BotHost
from playhall.engine.support.errors import BadInput
from playhall.engine.support.seeds import MAX_SEED, check_seed
from playhall.engine.support.system import join_command
from playhall.engine.support.text import clean, counted, quoted
from playhall.engine.table.seating import Table, make_table
from playhall.engine.table.trial_tables import load_trials
from playhall.viz.cli.bot_flags import add_bot_flags, host_for
from playhall.viz.cli.commands.new_bot import choose_role
from playhall.viz.cli.output import print_json
from playhall.viz.cli.parser import JSON, Parser
from playhall.viz.cli.source_line import SourceLine, locate

GAMES = 20
MOST_TIMEOUTS = 6  # each one is a wait, and more would say nothing new
MOST_SHOWN = 10


class Finding(Struct):
    """The first of several faults that look alike."""

    kind: FaultKind
    message: str
    place: SourceLine | None
    seed: int
    seat: int
    step: int
    options: dict[str, object]
    briefing: dict[str, Any]
    view: dict[str, Any]
    repeat: str
    watch: str
    count: int = 1


class Report(Struct):
    game: str
    bot: str
    role: str
    seed: int
    games: int = 0
    moves: int = 0
    faults: list[Finding] = []


class Check:
    """A game's seed picks its table and seat too, so that one seed repeats the whole of it."""

    def __init__(self, game: AnyGame, flags: Namespace) -> None:
        self.game, self.flags = game, flags
        self.entry = _one_bot(game, flags.entry)
        self.role = choose_role(game, flags.role or self.entry.role)
        if self.entry.role not in (None, self.role):
            raise BadInput(f"{self.entry.name} plays {self.entry.role}. Leave out --role.")
        self.trials = load_trials(game.name).tables
        self.report = Report(game.name, self.entry.name, self.role, check_seed(flags.seed or 0))
        self._found: dict[object, Finding] = {}

    def run(self, host: BotHost) -> None:
        # Failing at the usual table is bad input. Failing to start at an odd one is a fault.
        driver = self._table(0).start(0, notes=True, host=host)
        driver.warm_up()
        driver.close()
        timeouts, report = 0, self.report
        while report.games < (self.flags.games or GAMES) and timeouts < MOST_TIMEOUTS:
            seed = (report.seed + report.games) % (MAX_SEED + 1)
            table = self._table(seed)
            driver = table.start(seed, notes=True, host=host)
            driver.strict = bool(self.flags.strict)
            match = driver.run()
            own = {seat for seat, entry in enumerate(table.entries) if entry is self.entry}
            report.games += 1
            report.moves += sum(len(own & step.moves.keys()) for step in match.steps)
            for fault in match.faults:
                if fault.seat in own:
                    self._record(fault, match, table)
                    timeouts += fault.kind == "timeout"
            if self.flags.strict and report.faults:
                return

    def _table(self, seed: int) -> Table:
        lap, number = divmod(seed, len(self.trials))
        trial = self.trials[number]
        table = make_table(self.game.name, trial.options, trial.bots)
        seats = [s for s, role in enumerate(self.game.roles(table.options)) if role == self.role]
        if not trial.everywhere:
            # From both ends inward, since the first and last seats are where slips show.
            seats = [seats[~(lap // 2 % len(seats)) if lap % 2 else lap // 2 % len(seats)]]
        entries = (self.entry if s in seats else entry for s, entry in enumerate(table.entries))
        return structs.replace(table, entries=tuple(entries))

    def _record(self, fault: Fault, match: Match, table: Table) -> None:
        place = locate(fault.message, self.entry)
        likeness = _likeness(fault, place)
        if likeness in self._found:
            self._found[likeness].count += 1
            return
        again = ["play", "check-bot", self.game.name, self.flags.entry, "--games", "1"]
        again += ["--role", self.role] if self.flags.role else []
        again += ["--in-process"] if self.flags.in_process else []
        both = ["--seed", str(match.seed)]
        both += ["--time-limit", str(self.flags.time_limit)] if self.flags.time_limit else []
        finding = self._found[likeness] = Finding(
            fault.kind,
            fault.message,
            place,
            match.seed,
            fault.seat,
            fault.step,
            match.result().options,
            _plain(match.briefings[fault.seat]),
            _plain(match.view(fault.seat, fault.step - 1)),
            join_command([*again, *both]),
            join_command(["play", self.game.name, *self._flags_of(table, match.seed), *both]),
        )
        self.report.faults.append(finding)

    def _flags_of(self, table: Table, seed: int) -> Iterator[str]:
        for name, value in self.trials[seed % len(self.trials)].options.items():
            yield from [f"--{name}"] if value is True else [f"--{name}", str(value)]
        for own, run in groupby(table.entries, lambda entry: entry is self.entry):
            names = [self.flags.entry if own else entry.name for entry in run]
            copies = [(len(list(same)), name) for name, same in groupby(names)]
            yield "--bot" if own else "--bots"  # only --bot takes an entry that holds commas
            yield ",".join(f"{n}x{name}" if n > 1 else name for n, name in copies)


def run(arguments: list[str]) -> int:
    first = game_names()[0]
    parser = Parser(
        "check-bot",
        "Play a bot through varied options, seats and opponents, and explain each fault.",
        [f"{first} ./mine.py", f"{first} 'cmd:node mine.js' --games 100"],
    )
    parser.add_argument("game", metavar="GAME", help=", ".join(game_names()))
    parser.add_argument("entry", metavar="ENTRY", help="./mine.py, or cmd:COMMAND")
    parser.add_argument("--role", help="Which side it plays, in a game that has several")
    parser.add_setting(Setting("games", int, GAMES, "How many to play", 1, 1_000_000))
    parser.add_setting(Setting("seed", int, 0, "The first game's; each later one has the next", 0))
    parser.add_setting(JSON)
    add_bot_flags(parser)
    flags = parser.read(arguments)
    check = Check(load_game(flags.game), flags)
    # One game is somebody chasing a fault, who wants to see what the bot prints.
    with host_for(flags, echo=flags.games == 1) as host, redirect_stdout(sys.stderr):
        check.run(host)
    if flags.json:
        print_json(check.report)
    else:
        _explain(check.report, flags.games or GAMES)
    return int(bool(check.report.faults))


def _one_bot(game: AnyGame, text: str) -> Entry:
    entry, *others = read_entries([text], load_roster(game.name))
    if others or entry is HUMAN:
        raise BadInput(f"{quoted(text)} is not one bot. Name one, such as ./mine.py.")
    return entry


def _plain(struct: Struct) -> dict[str, Any]:
    fields: dict[str, Any] = msgspec.to_builtins(struct)
    return fields


def _likeness(fault: Fault, place: SourceLine | None) -> object:
    """What stays the same when one mistake is made in different positions."""
    if fault.kind == "timeout":
        return fault.kind  # a loop is caught on a different line each time
    if place:
        return place, re.findall(r"^[\w.]*", fault.message)[0]
    words = re.sub(r" (\(it sits out|Its stderr ended).*", "", fault.message)
    return fault.kind, re.sub(r"'[^']*'|\d+|^[^']*(?= is not one step)", "", words)


def _explain(report: Report, wanted: int) -> None:
    for number, found in enumerate(report.faults[:MOST_SHOWN], start=1):
        print(f"Fault {number}: {found.kind}, {counted(found.count, 'time')}\n  {found.message}")
        if place := found.place:
            print(f"  {place.file}, line {place.line}:\n      {place.source}")
        print(f"  First in seat {found.seat} at step {found.step}, with seed {found.seed}.")
        for title, fields in (("briefing", found.briefing), ("view", found.view)):
            print(f"  Its {title}:")
            for name, value in fields.items():
                print(f"      {name}: {clean(json.dumps(value), 240)}")
        print(f"  Repeat it:\n      {clean(found.repeat, 10_000)}")
        print(f"  Watch it:\n      {clean(found.watch, 10_000)}\n")
    played = f"{counted(report.games, 'game')} and {counted(report.moves, 'move')}"
    if not report.faults:
        print(f"{report.bot}: no faults in {played}.")
        return
    total = counted(sum(found.count for found in report.faults), "fault")
    print(f"{report.bot}: {total}, {len(report.faults)} distinct, in {played}.")
    if len(report.faults) > MOST_SHOWN:
        print(f"The first {MOST_SHOWN} are shown. --json has them all.")
    if report.games < wanted:
        print(f"It was stopped short of {wanted:,} games. Mend these, and check again.")
