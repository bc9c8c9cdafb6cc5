"""The referee's arithmetic: names, elections, refills and bonuses."""

from collections import Counter
from collections.abc import Mapping, Sequence

BONUS = 60


def unique_names(wanted: Sequence[str]) -> tuple[str, ...]:
    """A shared name ends in the contest's seat number instead, which is ours plus one."""
    names = [name if wanted.count(name) == 1 else "" for name in wanted]
    for seat, name in enumerate(wanted):
        if not names[seat]:
            name = f"{name[:-1]}{seat + 1}"
            while name in names:
                name += "_"
            names[seat] = name
    return tuple(names)


def elect(candidates: Sequence[int], ballots: Sequence[Sequence[int]]) -> int | None:
    while candidates and any(ballots):
        if len(candidates) == 1:
            return candidates[0]
        heads = Counter([ballot[0] for ballot in ballots if ballot])
        most = max(heads.values())
        leaders = [candidate for candidate in candidates if heads[candidate] == most]
        cut = len(leaders) == len(candidates)
        ballots = [[seat for seat in ballot[cut:] if seat in leaders] for ballot in ballots]
        candidates = leaders
    return None


def refilled(balances: Sequence[int], bank: int) -> tuple[int, ...]:
    """Every bank hands over a sixth of the difference, rounded toward zero."""
    shares = [int((balance - balances[bank]) / len(balances)) for balance in balances]
    shares[bank] = -sum(shares)
    return tuple(balance - share for balance, share in zip(balances, shares, strict=True))


def bonus_for_most(counts: Mapping[int, int]) -> Counter[int]:
    """The bonus, shared by the seats with the highest count."""
    most = max(counts.values(), default=0)
    return shared_bonus([seat for seat, count in counts.items() if count == most])


def shared_bonus(seats: Sequence[int]) -> Counter[int]:
    return Counter({seat: BONUS // len(set(seats)) for seat in seats})
