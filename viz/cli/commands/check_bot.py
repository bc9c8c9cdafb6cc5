"""`play check-bot` tries a bot in varied games, and explains each distinct fault."""

import sys
from argparse import Namespace
from collections.abc import Iterator
from contextlib import closing, redirect_stdout
from itertools import filterfalse, groupby
from pathlib import Path
from typing import Any

from msgspec import Struct, structs

from playhall.engine.contract.game import AnyGame
from playhall.engine.contract.options import Setting
from playhall.engine.contract.registry import game_names, load_game, load_roster
from playhall.engine.match.match import Match
from playhall.engine.match.records import Fault, FaultKind
from playhall.engine.players.entries import Entry, main_files, names_of, read_entries, roles_for
from playhall.engine.players.remote.host import BotHost
from playhall.engine.support.errors import BadInput
from playhall.engine.support.launcher import play_command
from playhall.engine.support.quoting import path_argument
from playhall.engine.support.seeds import MAX_SEED, check_seed
from playhall.engine.support.text import clean, counted, quoted
from playhall.engine.table.seating import Table, make_table
from playhall.engine.table.trial_tables import load_trials
from playhall.viz.cli.bot_flags import add_bot_flags, host_for
from playhall.viz.cli.commands.new_bot import choose_role
from playhall.viz.cli.output import print_json
from playhall.viz.cli.parser import JSON, Parser
from playhall.viz.cli.progress import ProgressBar
from playhall.viz.model.presenter import load_presentation
from playhall.viz.report.faults import field_lines, fields_of, group_key
from playhall.viz.report.source_line import SourceLine, locate, locate_among

GAMES = 20
MOST_TIMEOUTS = 6  # each timeout costs a wait, and more of them would show nothing new
MOST_SHOWN = 10


class Finding(Struct):
    """A group of faults that look like one mistake, described by the first of them."""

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
    """The command that checks this one game again."""
    watch: str
    """The command that shows this game on a screen."""
    count: int = 1


class Report(Struct):
    """All that a check found, as `--json` prints it."""

    game: str
    bot: str
    name: str
    role: str
    seed: int
    games: int = 0
    moves: int = 0
    faults: list[Finding] = []
    warnings: list[str] = []
    """Mistakes that are no faults: the flaws of notes, and files that the bot will not find."""


class BotCheck:
    """Plays one bot through a game's trial tables, and collects its faults in `report`.

    Each game's seed also picks its table and the bot's seat, so the seed alone repeats the game.
    """

    def __init__(self, game: AnyGame, flags: Namespace) -> None:
        self.game = game
        self.flags = flags
        self.entry = _one_bot(game, flags.entry)
        self.role = choose_role(game, flags.role or self.entry.role)
        if self.entry.role not in (None, self.role):
            raise BadInput(f"{self.entry.name} plays {self.entry.role}. Leave out --role.")
        self.trials = load_trials(game.name).tables
        (name,) = names_of([self.entry])
        self.report = Report(
            game.name, self.entry.name, name, self.role, check_seed(flags.seed or 0)
        )
        self._typed_entry = path_argument(flags.entry)
        self._found: dict[object, Finding] = {}
        self.stray_places: dict[str, str] = {}
        """By part of a note, a warning of its first place that is not on the board."""

    def run(self, host: BotHost, bar: ProgressBar) -> None:
        # A bot that cannot start at the default table is bad input. At any other, it is a fault.
        driver = self._table(0).start(0, notes=True, host=host)
        driver.warm_up()
        driver.close()
        timeouts = 0
        report = self.report
        while report.games < (self.flags.games or GAMES) and timeouts < MOST_TIMEOUTS:
            seed = (report.seed + report.games) % (MAX_SEED + 1)
            table = self._table(seed)
            driver = table.start(seed, notes=True, host=host)
            driver.strict = bool(self.flags.strict)
            while driver.step():
                bar.update(report.games)
            match = driver.match
            own = {seat for seat, entry in enumerate(table.entries) if entry is self.entry}
            report.games += 1
            report.moves += sum(len(own & step.moves.keys()) for step in match.steps)
            for seat in sorted(own):
                self._check_places(match, seat)
            for fault in match.faults:
                if fault.seat in own:
                    self._record(fault, match, table)
                    if fault.kind == "timeout":
                        timeouts += 1
            if self.flags.strict and report.faults:
                return

    def _table(self, seed: int) -> Table:
        lap, number = divmod(seed, len(self.trials))
        trial = self.trials[number]
        table = make_table(self.game.name, trial.options, trial.bots)
        roles = self.game.roles(table.options)
        seats = [seat for seat, role in enumerate(roles) if role == self.role]
        if not trial.everywhere:
            # Work inward from both ends, since mistakes show most in the first and last seats.
            if lap % 2:
                seats.reverse()
            seats = [seats[lap // 2 % len(seats)]]
        entries = (
            self.entry if seat in seats else entry for seat, entry in enumerate(table.entries)
        )
        return structs.replace(table, entries=tuple(entries))

    def _check_places(self, match: Match, seat: int) -> None:
        notes = [step.notes[seat] for step in match.steps if seat in step.notes]
        for part in ("heat", "reasons", "path"):
            places = dict.fromkeys(place for note in notes for place in getattr(note, part))
            if not places or part in self.stray_places:
                continue
            presenter = load_presentation(self.game.name).seat(match.briefings[seat], match.names)
            if (stray := next(filterfalse(presenter.has_place, places), None)) is not None:
                self.stray_places[part] = (
                    f"In a note's {part}, {quoted(stray)} is not on the board. "
                    f"Places are {presenter.places_are}."
                )

    def _record(self, fault: Fault, match: Match, table: Table) -> None:
        source_line = self._source_line(fault.message)
        group = group_key(fault, source_line)
        if group in self._found:
            self._found[group].count += 1
            return
        repeat = ["check-bot", self.game.name, self._typed_entry, "--games", "1"]
        if self.flags.role:
            repeat += ["--role", self.role]
        if self.flags.in_process:
            repeat.append("--in-process")
        watch = [self.game.name, *self._flags_of(table, match.seed)]
        shared_flags = ["--seed", str(match.seed)]
        if self.flags.time_limit:
            shared_flags += ["--time-limit", str(self.flags.time_limit)]
        if self.flags.sandboxed:
            shared_flags.append("--sandbox")
        finding = self._found[group] = Finding(
            fault.kind,
            fault.message,
            source_line,
            match.seed,
            fault.seat,
            fault.step,
            match.result().options,
            fields_of(match.briefings[fault.seat]),
            fields_of(match.view(fault.seat, fault.step - 1)),
            play_command(*repeat, *shared_flags),
            play_command(*watch, *shared_flags),
        )
        self.report.faults.append(finding)

    def _source_line(self, message: str) -> SourceLine | None:
        program = self.entry.program
        if not (program and self.flags.sandboxed):
            return locate(message, self.entry)
        here = Path(program.folder)
        home = program.path.parent if program.path else here
        own = [home / name for name in program.files() if not name.startswith("../")]
        return locate_among(message, [*main_files([self.entry]), *own], here)

    def _flags_of(self, table: Table, seed: int) -> Iterator[str]:
        """The flags of `play GAME` that set up this table."""
        for name, value in self.trials[seed % len(self.trials)].options.items():
            yield from [f"--{name}"] if value is True else [f"--{name}", str(value)]
        for own, run in groupby(table.entries, lambda entry: entry is self.entry):
            names = [self._typed_entry if own else entry.name for entry in run]
            copies = [(len(list(same)), name) for name, same in groupby(names)]
            yield "--bot" if own else "--bots"  # only --bot takes an entry that holds commas
            yield ",".join(f"{n}x{name}" if n > 1 else name for n, name in copies)


def run(arguments: list[str]) -> int:
    first = game_names()[0]
    parser = Parser(
        "check-bot",
        "Play a bot through varied options, seats and opponents, and explain each fault.",
        [f"{first} ./mine.py", f'{first} "cmd:node mine.js" --games 100'],
    )
    parser.add_argument("game", metavar="GAME", help=", ".join(game_names()))
    parser.add_argument("entry", metavar="ENTRY", help="./mine.py, or cmd:COMMAND")
    parser.add_argument("--role", help="Which side it plays, in a game that has several")
    parser.add_setting(Setting("games", int, GAMES, "How many to play", 1, 1_000_000))
    parser.add_setting(Setting("seed", int, 0, "The first game's; each later one has the next", 0))
    parser.add_setting(JSON)
    add_bot_flags(parser)
    flags = parser.read(arguments)
    check = BotCheck(load_game(flags.game), flags)
    # Whoever asks for a single game is debugging, and wants to see what the bot prints.
    echo = flags.games == 1
    bar = ProgressBar(
        "Checking", flags.games or GAMES, unit="games", as_log=echo or flags.in_process
    )
    with host_for(flags, echo=echo) as host, redirect_stdout(sys.stderr), closing(bar):
        check.run(host, bar)
    program = check.entry.program
    check.report.warnings = [
        *(program.warnings() if program else ()),
        *host.note_flaws.found(),
        *check.stray_places.values(),
    ]
    if flags.json:
        print_json(check.report)
    else:
        _print_report(check.report, flags.games or GAMES)
    return 1 if check.report.faults else 0


def _one_bot(game: AnyGame, text: str) -> Entry:
    entry, *others = read_entries([text], load_roster(game.name), roles_for([text], game))
    if others or entry.is_person:
        raise BadInput(f"{quoted(text)} is not one bot. Name one, such as ./mine.py.")
    return entry


def _print_report(report: Report, wanted: int) -> None:
    for number, found in enumerate(report.faults[:MOST_SHOWN], start=1):
        print(f"Fault {number}: {found.kind}, {counted(found.count, 'time')}\n  {found.message}")
        if where := found.place:
            print(f"  {where.file}, line {where.line}:\n      {where.source}")
        if found.kind == "timeout":
            print("  If it is not stuck, search less, or allow it more with --time-limit SECONDS.")
        print(f"  First in seat {found.seat} at step {found.step}, with seed {found.seed}.")
        for title, fields in (("briefing", found.briefing), ("view", found.view)):
            print(f"  Its {title}:")
            for line in field_lines(fields):
                print(f"      {line}")
        print(f"  Repeat it:\n      {found.repeat}")
        print(f"  Watch it:\n      {found.watch}\n")
    for warning in report.warnings:
        if not any(warning in found.message for found in report.faults):
            print(f"Warning: {clean(warning)}\n")
    played = f"{counted(report.games, 'game')} and {counted(report.moves, 'move')}"
    if not report.faults:
        print(f"{report.name}: no faults in {played}.")
        return
    total = counted(sum(found.count for found in report.faults), "fault")
    print(f"{report.name}: {total}, {len(report.faults)} distinct, in {played}.")
    if len(report.faults) > MOST_SHOWN:
        print(f"The first {MOST_SHOWN} are shown. --json has them all.")
    if report.games < wanted:
        print(f"It was stopped short of {wanted:,} games. Mend these, and check again.")
