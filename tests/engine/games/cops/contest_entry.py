"""A scripted entry, written from the 2005 grammar alone. It keeps all that it hears in a file.

Arguments: that file, a name, a kind, and orders such as `0=CORNER`, `3=turncoat`, `4=bribe`,
`5=accuse:NAME` or `7=garbage`, each for one world.
"""

import sys
from pathlib import Path

log, name, kind, *script = sys.argv[1:]
heard = Path(log).open("wb")  # noqa: SIM115


def say(*lines):
    print(*lines, sep="\n", flush=True)


def hear():
    line = sys.stdin.buffer.readline()
    heard.write(line)
    heard.flush()
    if line.strip() in (b"", b"game-over", b"accused:"):
        sys.exit(9)  # what a program does after the end is no fault
    return line.decode().split()


def hear_until(end):
    lines = [hear()]
    while lines[-1] != [end]:
        lines.append(hear())
    return lines


def rows(lines, tag):
    return [line[1:] for line in lines if line[0] == tag]


def confer(world):
    say("inf\\", f"inf:\t{me} nowhere robber {world} -5", "inf/")
    voters = [row[0] for row in rows(hear_until("from/"), "from:")]
    say("plan\\", "plan/")
    hear_until("from/")
    say("vote\\", *(f"vote: {voter}" for voter in voters), "vote/")
    hear()


def robbers_twist(move, orders):
    say("bribe:" if "bribe" in orders else "nobribe:")
    if hear() == ["nottelling:"]:
        deal = ["nobribe:"]
    elif offers := rows(hear_until("ofc/"), "ofc:"):
        deal = ["chc\\", *(f"chc: {offer}" for (offer,) in offers), "chc/"]
    else:
        deal = [f"psh: {cops[0]} a"]
    say("rmov\\", move, *deal, "rmov/")


say(f"reg: {name} {kind}")
skeleton = hear_until("wsk/")
me, cops = rows(skeleton, "name:")[0][0], [row[0] for row in rows(skeleton, "cop:")]
while True:
    told = hear_until("wor/")
    world, twist = int(rows(told, "wor:")[0][0]), ["dc\\"] in told
    orders = [order.partition("=")[2] for order in script if order.startswith(f"{world}=")]
    at = {row[0]: row[1:] for row in rows(told, "pl:")}
    for order in orders:
        if order not in ("turncoat", "bribe", "garbage") and ":" not in order:
            at[me][0] = order
    if twist or kind != "robber":
        confer(world)
    bodies = [me, *(body for brain, body in rows(told, "sc:") if brain == me)]
    moves = ["mov\\", *(f"mov: {' '.join(at[body])} {body}" for body in bodies), "mov/"]
    if not twist:
        say(f"mov: {' '.join(at[me])}{' ' * ('garbage' in orders)}")
    elif kind == "robber":
        robbers_twist(moves[1], orders)
    elif [me] not in rows(told, "dc:"):
        accused = [f"acc: {order[7:]}" for order in orders if order.startswith("accuse:")]
        offer = "turncoat:" if "turncoat" in orders else "straight-arrow:"
        say("cmov\\", offer, *moves, "acc\\", *accused, "acc/", "cmov/")
    elif world % 2:
        say(*moves)
