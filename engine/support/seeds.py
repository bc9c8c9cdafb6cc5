"""Draws, checks and derives seeds. One seed decides a whole game."""

from hashlib import blake2b
from random import SystemRandom

from playhall.engine.support.errors import BadInput
from playhall.engine.support.plain_values import plain

MAX_SEED = 2**64 - 1
EXTRA_SEED_BITS = 64 - 53
"""Dropped from a seed that goes into JSON, as other languages keep only 53 bits exact."""


def draw_seed() -> int:
    """A random seed of 53 bits: too many to search, yet exact as a JSON floating-point number."""
    return SystemRandom().getrandbits(53)


def check_seed(seed: int) -> int:
    seed = plain(seed)
    if type(seed) is not int or not 0 <= seed <= MAX_SEED:
        raise BadInput(f"--seed must be a whole number from 0 to {MAX_SEED}.")
    return seed


def seed_or_drawn(seed: int | None) -> int:
    return draw_seed() if seed is None else check_seed(seed)


def derive(seed: int, purpose: str) -> int:
    """A separate seed for one purpose. The hash is one-way, so it does not reveal `seed`."""
    return int.from_bytes(blake2b(f"{seed} {purpose}".encode(), digest_size=8).digest())
