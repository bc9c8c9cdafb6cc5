"""Goofspiel, a card game of sealed bids, with one bot."""

from collections.abc import Mapping, Sequence
from random import Random
from typing import Annotated

from playhall import engine
from playhall.engine import BySeat, Struct, option


class Options(Struct, frozen=True):
    players: Annotated[int, option("Seats at the table", 2, 4)] = 2
    cards: Annotated[int, option("Cards in a hand, and prizes", 2, 13)] = 7


class Deal(Struct, frozen=True):
    pile: tuple[int, ...]


class Briefing(Struct, frozen=True):
    seat: int
    cards: int


class Sale(engine.Event, frozen=True):
    prize: int
    bids: BySeat[int]
    buyer: int | None

    def __str__(self) -> str:
        if self.buyer is None:
            return f"A tie at {max(self.bids)}: nobody gets the {self.prize}."
        return f"Seat {self.buyer} wins the {self.prize} with a bid of {max(self.bids)}."


class View(engine.View, frozen=True):
    news: tuple[Sale, ...]
    round: int
    prize: int | None
    """What is on sale now. There is none at the end."""
    to_come: tuple[int, ...]
    """The other prizes, sorted: their order is the secret."""
    scores: BySeat[int]
    hands: BySeat[tuple[int, ...]]


class Overview(engine.Overview, frozen=True):
    news: tuple[Sale, ...]
    round: int
    prize: int | None
    pile: tuple[int, ...]
    scores: BySeat[int]
    hands: BySeat[tuple[int, ...]]


class Auction(engine.State[Briefing, View, str]):
    def __init__(self, options: Options, deal: Deal) -> None:
        self.cards = options.cards
        self.round = 1
        self.prize: int | None = deal.pile[0]
        self.pile = deal.pile[1:]
        self.scores = (0,) * options.players
        self.hands = (tuple(sorted(deal.pile)),) * options.players
        self.news: tuple[Sale, ...] = ()

    def movers(self) -> Sequence[int]:
        return range(len(self.hands)) if self.prize else ()

    def briefing(self, seat: int) -> Briefing:
        return Briefing(seat, self.cards)

    def view(self, seat: int) -> View:
        last_move = f"bid {self.news[0].bids[seat]}" if self.news else None
        to_come = tuple(sorted(self.pile))
        return View(last_move, self.news, self.round, self.prize, to_come, self.scores, self.hands)

    def overview(self) -> Overview:
        return Overview(self.news, self.round, self.prize, self.pile, self.scores, self.hands)

    def apply(self, moves: Mapping[int, str]) -> None:
        assert self.prize
        bids = tuple(int(moves[seat].removeprefix("bid ")) for seat in self.movers())
        buyer = bids.index(max(bids)) if bids.count(max(bids)) == 1 else None
        self.news = (Sale(self.prize, bids, buyer),)
        self.scores = tuple(old + self.prize * (s == buyer) for s, old in enumerate(self.scores))
        self.hands = tuple(
            tuple(card for card in hand if card != bid)
            for hand, bid in zip(self.hands, bids, strict=True)
        )
        self.round += bool(self.pile)
        self.prize, self.pile = self.pile[0] if self.pile else None, self.pile[1:]

    def outcome(self) -> engine.Outcome:
        return engine.Outcome(self.scores, engine.top_seats(self.scores), "sold")


class Goofspiel(engine.Game[Options, Deal, Briefing, View, str]):
    """Win the most points at an auction where everybody has the same money.

    - You each hold cards numbered from 1 up. A shuffled pile has the same numbers, as prizes.
    - Each round one prize is turned up, and everybody bids one card, in secret and all at once.
    - The highest bid wins the prize's points. If the highest bids tie, nobody does.
    - Every card that was bid is gone, win or lose.

    The highest score wins. Try to win by a little, and to lose by a lot.
    """

    name = "goofspiel"
    title = "Goofspiel"
    summary = "Bid your cards for prizes, in secret. Each card is spent only once."
    options_type = Options
    deal_type = Deal

    def deal(self, options: Options, rng: Random) -> Deal:
        return Deal(tuple(rng.sample(range(1, options.cards + 1), options.cards)))

    def fits(self, options: Options, deal: Deal) -> bool:
        return sorted(deal.pile) == list(range(1, options.cards + 1))

    def start(self, options: Options, deal: Deal) -> Auction:
        return Auction(options, deal)

    def moves(self, briefing: Briefing, view: View) -> Sequence[str]:
        return [f"bid {card}" for card in view.hands[briefing.seat]]


class Matcher(engine.Bot[Briefing, View]):
    """Bids its best card for the best prize, and so on down, give or take a card."""

    def __init__(self, spread: Annotated[float, option("How far it strays", 0, 9)] = 0.8) -> None:
        self.spread = spread

    def act(self, view: View) -> str:
        assert view.prize
        hand = view.hands[self.briefing.seat]
        rank = sum(other < view.prize for other in view.to_come)
        # More often up than down, since a bid just above the obvious one wins cheaply.
        strayed = rank + round(self.spread * self.rng.triangular(-2, 3, 0))
        bid, obvious = hand[min(max(strayed, 0), len(hand) - 1)], hand[rank]
        plan = "Bid it" if bid == obvious else "Top it" if bid > obvious else "Save it for later"
        self.note(f"The obvious card for the {view.prize} is {obvious}. {plan}.")
        return f"bid {bid}"


class Reshuffler(engine.Sampler[Briefing, View]):
    def sample(self, rng: Random) -> engine.World:
        now = self.views[-1]
        seen = [view.prize for view in self.views if view.prize]
        deal = Deal((*seen, *rng.sample(now.to_come, len(now.to_come))))
        sales = [sale for view in self.views for sale in view.news]
        steps = [{seat: f"bid {bid}" for seat, bid in enumerate(sale.bids)} for sale in sales]
        options = Options(len(now.hands), self.briefing.cards)
        return engine.World(self.briefing.seat, options, deal, steps)


ROSTER = engine.Roster({"matcher": Matcher}, sampler=Reshuffler)
