"""The options, and the game's only chance: who is whose friend and enemy."""

from collections.abc import Mapping
from random import Random
from typing import Annotated

from msgspec import Struct

from playhall.engine.contract.options import option
from playhall.engine.support.errors import BadInput
from playhall.engine.support.text import counted

USUAL_PLAYERS = 10
USUAL_RELATIONS = 2


class Options(Struct, frozen=True):
    players: Annotated[int, option("Seats in the ring", 2, 1_000)] = USUAL_PLAYERS
    friends: Annotated[int, option("Friends of each seat", 0, 999)] = USUAL_RELATIONS
    enemies: Annotated[int, option("Enemies of each seat", 0, 999)] = USUAL_RELATIONS

    def __post_init__(self) -> None:
        n, friends, enemies = self.players, self.friends, self.enemies
        if friends + enemies >= n:
            raise BadInput(
                f"--friends {friends} and --enemies {enemies} need at least "
                f"{friends + enemies + 1} players, and there are {n}. Lower them, or add players."
            )
        if n * friends % 2:
            raise BadInput(
                f"{n} players cannot have {counted(friends, 'friend')} each: friendship is mutual. "
                "Make --players or --friends even."
            )


def shrunk_to_fit(given: Mapping[str, int]) -> dict[str, int]:
    """The usual numbers of enemies and friends, or as many as the table allows, enemies first."""
    n = given.get("players", USUAL_PLAYERS)
    enemies = given.get("enemies", max(0, min(USUAL_RELATIONS, n - 1 - given.get("friends", 0))))
    friends = max(0, min(USUAL_RELATIONS, n - 1 - enemies))
    return {"enemies": enemies, "friends": friends - n * friends % 2}


class Deal(Struct, frozen=True):
    """Both by seat, each list ascending."""

    friends: tuple[tuple[int, ...], ...]
    enemies: tuple[tuple[int, ...], ...]


def deal(options: Options, rng: Random) -> Deal:
    seats = range(options.players)
    friends: list[set[int]] = [set() for _ in seats]
    for seat in seats:
        if lacking := options.friends - len(friends[seat]):
            # Loneliest first, ties at random: this never leaves a seat short.
            later = sorted(seats[seat + 1 :], key=lambda other: (len(friends[other]), rng.random()))
            for other in later[:lacking]:
                friends[seat].add(other)
                friends[other].add(seat)
    enemies = []
    for seat in seats:
        strangers = [other for other in seats if other != seat and other not in friends[seat]]
        enemies.append(tuple(sorted(rng.sample(strangers, options.enemies))))
    return Deal(tuple(tuple(sorted(its)) for its in friends), tuple(enemies))


def fits(options: Options, dealt: Deal) -> bool:
    n = options.players
    if len(dealt.friends) != n or len(dealt.enemies) != n:
        return False
    friendships = {(seat, other) for seat in range(n) for other in dealt.friends[seat]}
    return all((other, seat) in friendships for seat, other in friendships) and all(
        (len(friends), len(enemies)) == (options.friends, options.enemies)
        and len({seat, *friends, *enemies}) == 1 + len(friends) + len(enemies)
        and all(0 <= other < n for other in friends + enemies)
        for seat, (friends, enemies) in enumerate(zip(dealt.friends, dealt.enemies, strict=True))
    )
