"""The findings of the diary on Cops & Robbers. They need Hyde Park, from PLAYHALL_DATA."""

from collections import Counter

from sample import DATA, PlanRunner, history, share

from playhall.engine import Match
from playhall.engine.games.cops.events import Robbery

DIARY = ((12, 20), (14, 20), (13, 30))
"""The robber's wins in its three trials, which are the plan's first tables."""
LAST, ROBBED = "last ", "robbed "


def run(runner: PlanRunner) -> None:
    if DATA is None:
        print("\nSkipped Cops & Robbers: set PLAYHALL_DATA to the folder of cops/hyde-park.wsk.")
        return
    tables = runner.play("cops-diary", ending, map=str(DATA / "cops" / "hyde-park.wsk"))
    for wins, games in DIARY:
        print(f"  the diary: escapes {rate([(1, 1)] * wins + [(0, 1)] * (games - wins))}")
    for table in tables:
        counts, games = table.counts(), len(table.games)
        print(f"  {table.seats[0]} against {table.seats[1]}")
        print(f"    escapes {rate(table.hits_by_deal('escaped', 'played'))}", end="; ")
        robberies = sum(n for name, n in counts.items() if name.startswith(ROBBED))
        print(f"{robberies / games:.1f} robberies a game", end="; ")
        print(f"robber's score {table.mean(table.seats[0]):.0f}", end="; ")
        print(f"leader outscored in {rate(table.hits_by_deal('outscored', 'caught'))}")

    counts = tables[1].counts()
    banks = Counter({k.removeprefix(LAST): n for k, n in counts.items() if k.startswith(LAST)})
    print("  The last bank before a capture, with every bank allowed")
    for bank, _ in banks.most_common():
        by_capture = rate(tables[1].hits_by_deal(LAST + bank, "caught"))
        by_robbery = rate(tables[1].hits_by_deal(LAST + bank, ROBBED + bank))
        print(f"    {bank}: {by_capture}; by robbery, {by_robbery}")


def rate(deals: list[tuple[int, int]]) -> str:
    hits, tries = map(sum, zip(*deals, strict=True))
    return "{} of {}, {:.0f}% ({:.0f} to {:.0f})".format(hits, tries, *share(deals))


def ending(match: Match) -> dict[str, int]:
    banks = [event.bank for event in history(match) if isinstance(event, Robbery)]
    counts = Counter((ROBBED + bank for bank in banks), played=1)
    if match.outcome.ending == "escaped":
        return {**counts, "escaped": 1}
    leader = next(seat for seat, bot in enumerate(match.seats) if seat and bot != "mcgruff")
    outscored = match.scores[leader] < max(match.scores[1:])
    last_bank = banks[-1] if banks else "none"
    return {**counts, "caught": 1, LAST + last_bank: 1, "outscored": int(outscored)}
