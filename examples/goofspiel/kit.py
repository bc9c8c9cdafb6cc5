"""What the conformance suite cannot work out for itself. It is no part of the package."""

from random import Random

from goofspiel import Deal

from playhall.engine import Match


def twin(match: Match, seat: int, rng: Random) -> Match:
    """The same bids, with the prizes that are still face down in another order."""
    played = rng.randrange(len(match.steps))
    seen, hidden = match.deal.pile[: played + 1], match.deal.pile[played + 1 :]
    deal = Deal((*seen, *rng.sample(hidden, len(hidden))))
    other = Match(match.game, match.options, deal, match.seats, match.seed)
    for step in range(1, played + 1):
        for mover, move in match.played(step).items():
            other.submit(mover, move)
    return other


KITS = {"goofspiel": {"twin": twin, "illegal": ["bid 1", "bid 0", "bid 14"]}}
