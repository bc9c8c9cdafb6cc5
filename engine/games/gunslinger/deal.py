"""The options, and the only random part of a game: who is whose friend and enemy."""

from collections.abc import Mapping
from random import Random
from typing import Annotated

from msgspec import Struct

from playhall.engine.contract.options import option
from playhall.engine.support.errors import BadInput
from playhall.engine.support.text import counted

DEFAULT_PLAYERS = 10
DEFAULT_RELATIONS = 2


class Options(Struct, frozen=True):
    players: Annotated[int, option("Seats in the ring", 2, 1_000)] = DEFAULT_PLAYERS
    friends: Annotated[int, option("Friends of each seat", 0, 999)] = DEFAULT_RELATIONS
    enemies: Annotated[int, option("Enemies of each seat", 0, 999)] = DEFAULT_RELATIONS

    def __post_init__(self) -> None:
        players = self.players
        friends = self.friends
        enemies = self.enemies
        if friends + enemies >= players:
            raise BadInput(
                f"--friends {friends} and --enemies {enemies} need at least "
                f"{friends + enemies + 1} players, and there are {players}. "
                "Lower them, or add players."
            )
        if players * friends % 2:
            raise BadInput(
                f"{players} players cannot have {counted(friends, 'friend')} each: "
                "friendship is mutual. Make --players or --friends even."
            )


def shrunk_to_fit(given: Mapping[str, int]) -> dict[str, int]:
    """The default numbers of enemies and friends, cut down to fit the table. Friends go first."""
    players = given.get("players", DEFAULT_PLAYERS)
    room_for_enemies = players - 1 - given.get("friends", 0)
    enemies = given.get("enemies", max(0, min(DEFAULT_RELATIONS, room_for_enemies)))
    friends = max(0, min(DEFAULT_RELATIONS, players - 1 - enemies))
    if players * friends % 2:  # friendship is mutual, so the product must be even
        friends -= 1
    return {"enemies": enemies, "friends": friends}


class Deal(Struct, frozen=True):
    """Each seat's friends and enemies, in ascending order."""

    friends: tuple[tuple[int, ...], ...]
    enemies: tuple[tuple[int, ...], ...]


def deal(options: Options, rng: Random) -> Deal:
    seats = range(options.players)
    friends: list[set[int]] = [set() for _ in seats]
    for seat in seats:
        lacking = options.friends - len(friends[seat])
        if lacking:
            # Choose the seats with the fewest friends, so that none ends up short. Ties are random.
            later = sorted(seats[seat + 1 :], key=lambda other: (len(friends[other]), rng.random()))
            for other in later[:lacking]:
                friends[seat].add(other)
                friends[other].add(seat)
    enemies = []
    for seat in seats:
        candidates = [other for other in seats if other != seat and other not in friends[seat]]
        enemies.append(tuple(sorted(rng.sample(candidates, options.enemies))))
    return Deal(tuple(tuple(sorted(group)) for group in friends), tuple(enemies))


def fits(options: Options, dealt: Deal) -> bool:
    """Whether these options could have produced this deal."""
    players = options.players
    if len(dealt.friends) != players or len(dealt.enemies) != players:
        return False
    for seat, (friends, enemies) in enumerate(zip(dealt.friends, dealt.enemies, strict=True)):
        if len(friends) != options.friends or len(enemies) != options.enemies:
            return False
        named = (seat, *friends, *enemies)
        if len(set(named)) < len(named) or not all(0 <= other < players for other in named):
            return False
    friendships = {(seat, other) for seat in range(players) for other in dealt.friends[seat]}
    return all((other, seat) in friendships for seat, other in friendships)
