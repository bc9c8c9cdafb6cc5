"""`play solve coins` says who wins with best play, and by which opening moves."""

from msgspec import structs

from playhall.bots.coins.tables import SOLVED_ROWS, verdicts
from playhall.engine.contract.options import settings_of
from playhall.engine.games.coins import Options, run_text, runs_in
from playhall.viz.cli.output import print_json
from playhall.viz.cli.parser import JSON, Command, Parser


def run(arguments: list[str]) -> int:
    parser = Parser("solve coins", f"{COMMAND.summary}.", ["", "--rows 7 --last wins --json"])
    declared = settings_of(Options)
    defaults = Options()
    for setting in (structs.replace(declared["rows"], most=SOLVED_ROWS), declared["last"], JSON):
        parser.add_setting(setting)
    flags = parser.read(arguments)
    rows = flags.rows or defaults.rows
    last = flags.last or defaults.last
    table = verdicts(rows, last)
    moves = len(runs_in(table.board))
    lost = table.count_lost()
    openings = list(map(run_text, table.winning_runs(table.board)))
    if flags.json:
        print_json(
            {
                "rows": rows,
                "moves": moves,
                "lost_positions": lost,
                "first_player_wins": bool(openings),
                "openings": openings,
            }
        )
        return 0
    print(f"Rows: {rows}. Whoever takes the last coin {last}. Moves on the full board: {moves}.")
    print(f"The player to move loses {lost:,} of the {table.board + 1:,} positions.")
    print(f"The first player {'wins, by any of:' if openings else 'loses against best play.'}")
    for opening in openings:
        print(f"  {opening}")
    return 0


COMMAND = Command("Work out who wins every position of a triangle", run)
