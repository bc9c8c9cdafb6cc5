"""Judges the moves of one turn, by what the seat knew at the time."""

from collections.abc import Callable
from functools import cached_property

from msgspec import Struct, structs

from playhall.engine.analysis.blunder_size import blunder_size
from playhall.engine.analysis.coach import Advice, Coach
from playhall.engine.analysis.imagined_prices import ImaginedPrices, price_off_chart
from playhall.engine.analysis.judgement import Judgement
from playhall.engine.analysis.price import AppraisedPrices, Price
from playhall.engine.contract.notes import Note
from playhall.engine.support.errors import BadInput

FINEST = 0.05
"""No estimate is trusted to less than this share of a blunder."""
LEAST_MARGIN = 0.01
"""In any unit, for a turn at which next to nothing is at stake."""
PLACES = 4


class Decision(Struct, frozen=True):
    """A turn to be judged, with the words for it, which only a presenter knows."""

    step: int
    clock: str
    name_move: Callable[[str], str]


class Judge:
    """It moves the coach on to the decision, and can judge until the coach moves again."""

    def __init__(self, coach: Coach, decision: Decision) -> None:
        self._coach = coach
        self._decision = decision
        self._hint = coach.advise(decision.step)
        self.seat = coach.seat
        self.step = decision.step
        self.moves = coach.game.moves(coach.briefing, coach.view)
        """The legal moves."""
        self._hint_first = list(dict.fromkeys([self._hint.move, *self.moves]))
        self._appraised = AppraisedPrices(coach, self._hint_first)

    @property
    def hint(self) -> str:
        """The coach's own move."""
        return self._hint.move

    def hint_may_stand_out(self) -> bool:
        """False if a glance says that another move is as good, which spares pricing them all."""
        if self._appraised.price(self.hint) is None and self._imagined:
            return self._imagined.first_seems_best()
        return True

    def judge(self, move: str) -> Judgement:
        """What a review says of this move. Raises IllegalMove.

        The coach's own move is never a mistake, so a review does not go back on a hint.
        """
        coach, hint = self._coach, self._hint
        parsed = coach.game.parse(move)
        coach.game.check(coach.briefing, coach.view, parsed)
        move = coach.game.text(parsed)
        price = self._price(hint.move if self._are_same(move, hint.move) else move)
        advice = hint if price is None else self._advice_for(price)
        is_same = self._are_same(move, advice.move)
        clock, name = self._decision.clock, self._decision.name_move
        words = name(move), name(advice.move)
        judgement = Judgement(clock, move, advice, is_same, *words, is_same=is_same)
        return judgement if price is None else self._priced(judgement, price)

    def judge_all(self) -> list[Judgement]:
        """Every legal move, the best first."""
        judgements = map(self.judge, self.moves)
        return sorted(judgements, key=lambda each: (each.gap or 0, not each.is_same))

    def _price(self, move: str) -> Price | None:
        price = self._appraised.price(move)
        if price is None and move == self.hint:
            price = price_off_chart(self._coach, move)
        if price is None and self._imagined:
            return self._imagined.price(move)
        return price

    @cached_property
    def _imagined(self) -> ImaginedPrices | None:
        try:
            return ImaginedPrices(self._coach, self._hint_first)
        except BadInput:  # the game has no sampler
            return None

    def _advice_for(self, price: Price) -> Advice:
        hint, best = self._hint, price.best
        if self._are_same(best, hint.move):
            return hint
        first_thought = self._decision.name_move(hint.move)
        basis = f"Judged by {price.measure}" if price.measure else "On a closer look"
        why = f"{basis}, this beats the coach's first choice, {first_thought}."
        return Advice(hint.seat, hint.step, best, Note(why))

    def _are_same(self, move: str, other: str) -> bool:
        """One move may have several spellings, so compare what they do."""
        return move == other or self._effect(move) == self._effect(other)

    def _effect(self, move: str) -> object:
        game, position = self._coach.game, self._coach.position.copy()
        texts = {
            seat: move
            if seat == self.seat
            else game.fallback(position.briefing(seat), position.view(seat))
            for seat in position.movers()
        }
        position.apply({seat: game.parse(text) for seat, text in texts.items()})
        return position.overview()

    def _priced(self, judgement: Judgement, price: Price) -> Judgement:
        gap, margin, severity = 0.0, 0.0, 0.0
        if not judgement.is_same:
            blunder = price.blunder or self._usual_blunder(price.unit)
            finest = max(LEAST_MARGIN, FINEST * blunder) if price.kind == "estimated" else 0
            gap, margin = round(price.gap, PLACES), round(max(price.margin, finest), PLACES)
            severity = gap / blunder
        is_mistake = gap > margin
        has_chance = is_mistake and price.chance is not None
        as_played = self._coach.appraise(judgement.played) if has_chance else None
        return structs.replace(
            judgement,
            agrees=not is_mistake,
            cost=gap if is_mistake else 0.0,
            gap=gap,
            margin=margin,
            severity=severity if is_mistake else 0.0,
            unit=price.unit,
            kind=price.kind,
            measure=price.measure,
            prospect=price.prospect,
            chance=price.chance,
            chance_as_played=as_played.chance if as_played else None,
        )

    def _usual_blunder(self, unit: str) -> float:
        coach = self._coach
        if unit not in coach.blunders:
            coach.blunders[unit] = blunder_size(coach.game, coach.options, coach.role, unit)
        return coach.blunders[unit]
