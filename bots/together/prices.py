"""Prices a friend's moves in rounds, by what each does to the next meeting.

Games are too long and too chancy to play out at every turn. So a move is charged for the meeting
with a neighbour that it lets slip, for upsetting the Planners' plan, and for showing nothing new.
Each is worked out for every kind of team, in the same imagined stories.
"""

from bisect import bisect_left
from collections.abc import Collection, Sequence
from itertools import accumulate
from math import fsum
from random import Random
from statistics import fmean

from playhall.bots.together.beacon_search import LEADER
from playhall.bots.together.patrol import PatrolSearch, rounds_to_catch
from playhall.bots.together.rounds_left import paces_left, pooled
from playhall.bots.together.worlds.sampler import TogetherSampler
from playhall.bots.together.worlds.story import Story, likely_story
from playhall.bots.together.worlds.teams import TEAMS, WANDERERS, Team, courteous_square
from playhall.engine.contract.bot import Appraisal
from playhall.engine.games.together import HERE, Briefing

MEASURE = "the wait for the next meeting"
CHASE_MEASURE = "the chance of catching a friend who walks at random and will not meet you halfway"
STORIES_ALONE = 40
STORIES_BESIDE = 120
"""How many to imagine with nobody in sight, and with somebody, divided by the number of friends."""
UNLIKELY = 0.01
"""A team with worse odds than these is left out."""
PLAUSIBLE = 0.1
"""A move is no mistake if it is sound among a team with at least these odds."""
MIDDLE = 0.45
"""Just under a half, so that of two equally likely prices the lower is charged."""
TRIFLE = 0.5
"""A move is sound among a team if it loses no more rounds than this."""
DOUBT = 0.4
"""The share of a price that this simple model may have wrong."""
LEAST_MARGIN = 2.0
"""The rounds that it takes to make a step and take it back. The last meeting needs only TRIFLE."""
LEAN = 0.01
"""The least gap. The coach leans to its own move, even where this model sees no difference."""
BLUNDER = 0.2
"""As a share of a whole game among such a team."""

# The chances of soon meeting a neighbour that ends the round a step away, and further off.
COURTEOUS = (1.0, 0.4)
WANDERING = (0.3, 0.15)
PASSING = (0.2, 0.1)

SEARCHING = 3.3
"""How many times sooner a friend who searches meets a Wanderer than another Wanderer does."""
CLOSED_IN = 0.6
"""The share of their usual pace that Planners need once their plan has drawn them together."""

Row = list[float]
"""The rounds that are left after each of MOVES, that move's own included."""
Chances = tuple[float, float]
"""That a neighbour is met in this round, and that it is met soon after."""


def appraise(
    sampler: TogetherSampler, moves: Sequence[str], wanted: Collection[int], rng: Random
) -> Appraisal:
    """Measures the moves against the first, which is the hint, unless one is clearly better.

    `wanted` are the neighbours who have not been met lately, and so should want to meet.
    """
    briefing, now = sampler.briefing, sampler.sightings.now
    odds = {
        team: chance
        for team, chance in zip(TEAMS, sampler.guess.odds(), strict=True)
        if chance >= UNLIKELY
    }
    is_alone = not any(sampler.views[-1].players[:HERE])
    count = max(2, (STORIES_ALONE if is_alone else STORIES_BESIDE) // briefing.players)
    stories = [likely_story(sampler.sightings, rng) for _ in range(count)]
    rows = {}
    for team, chance in odds.items():
        # With nobody in sight the stories matter only to the chart, so a team needs only its share.
        share = max(2, round(count * chance)) if is_alone else count
        rows[team] = Outlook(sampler, team, wanted).rows(stories[:share])
    comparison = Comparison(odds, rows)
    indexes = {move: sampler.game.parse(move) for move in moves}
    hint = indexes[moves[0]]
    better = [move for move in indexes.values() if comparison.is_mistake(hint, move)]
    best = min(better, key=comparison.left, default=hint)
    opening = paces_left(tuple(1 << friend for friend in range(briefing.players)))
    usual = opening * fmean([_pace(team, briefing) for team in odds], list(odds.values()))
    is_chase = best != hint and not is_alone and odds.get(WANDERERS, 0) > 1 / 2
    return Appraisal(
        {move: -comparison.gap(index, best) for move, index in indexes.items()},
        "rounds",
        "estimated",
        besides=-now - comparison.left(best),
        margins={move: comparison.margin(index, best) for move, index in indexes.items()},
        measure=CHASE_MEASURE if is_chase else MEASURE,
        blunder=max(3 * LEAST_MARGIN, BLUNDER * usual),
    )


def _pace(team: Team, briefing: Briefing) -> float:
    """The team's pace when this seat plays well. The seat is in 2 of every `players` pairs."""
    speed = 1 + (SEARCHING - 1) * 2 / briefing.players if team is WANDERERS else 1
    return team.pace(briefing.board) / speed


class Comparison:
    """Compares two moves over the kinds of team."""

    def __init__(self, odds: dict[Team, float], rows: dict[Team, list[Row]]) -> None:
        self.odds = odds
        self.rows = rows
        self.means = {t: [fmean(column) for column in zip(*rows[t], strict=True)] for t in odds}
        self.plausible = [team for team in odds if odds[team] >= PLAUSIBLE]

    def left(self, move: int) -> float:
        return fmean([means[move] for means in self.means.values()], list(self.odds.values()))

    def gap(self, move: int, best: int) -> float:
        if move == best:
            return 0.0
        return max(LEAN, self._loss(self._middle_team(move, best), move, best))

    def margin(self, move: int, best: int) -> float:
        """The widest of the least margin, the doubt about the team, and that about the rest."""
        gap = self.gap(move, best)
        least = min(self._loss(team, move, best) for team in self.plausible)
        rows = self.rows[self._middle_team(move, best)]
        by_chance = 2 * _variance([row[move] - row[best] for row in rows]) ** 0.5
        ends_now = all(row[best] == 1 for row in rows)
        floor = TRIFLE if ends_now else LEAST_MARGIN
        return max(floor, gap - least + TRIFLE, by_chance + DOUBT * gap)

    def is_mistake(self, move: int, best: int) -> bool:
        return self.gap(move, best) > self.margin(move, best)

    def _loss(self, team: Team, move: int, best: int) -> float:
        return self.means[team][move] - self.means[team][best]

    def _middle_team(self, move: int, best: int) -> Team:
        """The one with the median loss. Small odds of the slow Wanderers would swamp a mean."""
        teams = sorted(self.odds, key=lambda team: self._loss(team, move, best))
        so_far = list(accumulate(self.odds[team] for team in teams))
        return teams[bisect_left(so_far, MIDDLE * so_far[-1])]


def _variance(draws: list[float]) -> float:
    """The variance of their mean."""
    mean = fmean(draws)
    return fsum((draw - mean) ** 2 for draw in draws) / (len(draws) * (len(draws) - 1))


class Outlook:
    """What each move leads to at this turn, if the others are one kind of team."""

    def __init__(self, sampler: TogetherSampler, team: Team, wanted: Collection[int]) -> None:
        self.sampler = sampler
        self.sightings = sightings = sampler.sightings
        self.team = team
        self.search = search = sampler.guess.search if sampler.is_on_plan(team) else None
        self.pace = _pace(team, sampler.briefing) * (CLOSED_IN if search else 1)
        self.squares = sightings.neighbours[sightings.here]
        """Where each move leads."""
        self.idling = [self._idling(square) for square in self.squares]
        players = sampler.views[-1].players
        beside = sorted({friend for friends in players for friend in friends} - {*players[HERE]})
        self.catches = self._catches(search) if search else []
        """After each move, the rounds to reach the Planners' leader. Empty if it is not found."""
        self.is_expected = 0 in self.catches and any(
            sightings.least[friend] >> LEADER & 1 for friend in (sightings.seat, *beside)
        )
        """Whether the plan counts on this friend being on the route's next square."""
        has_company = len(players[HERE]) > 1 and team is not WANDERERS
        self.joining = [f for f in beside if has_company and (self.is_expected or f in wanted)]
        """The neighbours that a companion on this square will meet, whatever the seat does."""
        self.meetings = {
            friend: self._chances(friend, self._courtesy(friend, wanted))
            for friend in beside
            if friend not in self.joining
        }

    def rows(self, stories: list[Story]) -> list[Row]:
        """One for each story."""
        allowed = self.sampler.briefing.max_rounds - self.sightings.now
        rows = []
        for story in stories:
            held = tuple(self.sampler.with_guesses(story, self.team).held)
            for friend in self.joining:
                held = pooled(held, self.sightings.seat, friend)
            row = self._row(held)
            if self.search:
                row = self._on_plan(self.search, held, row)
            rows.append([min(allowed, rounds) for rounds in row])
        return rows

    def _row(self, held: tuple[int, ...]) -> Row:
        seat, left = self.sightings.seat, self.pace * paces_left(held)
        after = {f: self.pace * paces_left(pooled(held, seat, f)) for f in self.meetings}
        row = []
        for move, idling in enumerate(self.idling):
            missed = left + idling if left else 0.0
            outcomes = [missed]
            for friend, chances in self.meetings.items():
                now, soon = chances[move]
                met = min(missed, after[friend])
                outcomes.append(now * met + soon * (met + 1) + (1 - now - soon) * missed)
            row.append(1 + min(outcomes))
        return row

    def _idling(self, square: int) -> float:
        """The team's loss when a move shows fewer new squares than the five of a diagonal step."""
        sightings = self.sightings
        new = sum(
            sightings.looked[each] < sightings.now for each in {*sightings.neighbours[square]}
        )
        return (1 - new / 5) / len(sightings.friends)

    def _courtesy(self, friend: int, wanted: Collection[int]) -> float:
        """The chance that this neighbour is trying to meet the seat, by the report's rule."""
        if self.team is WANDERERS or friend not in wanted:
            return 0.0
        # Otherwise it may be greeting another, or ignoring a friend that it has met.
        is_sure = len(wanted) == 1 and friend not in self.sampler.guess.met
        return 1.0 if is_sure else self.team.courtesy

    def _chances(self, friend: int, courtesy: float) -> list[Chances]:
        """For each move. A courteous neighbour that is still in sight is met in the next round."""
        sightings = self.sightings
        there = sightings.seen[friend][sightings.now]
        ways, aim = sightings.neighbours[there], courteous_square(sightings, there, sightings.here)
        if self.is_expected:  # it too makes for the route's next square
            on_route = self.squares[self.catches.index(0)]
            aim = min(ways, key=lambda square: sightings.distance(square, on_route))
        heedless = WANDERING if self.team is WANDERERS else PASSING
        steps = [(square, (1 - courtesy) / len(ways), heedless) for square in ways]
        steps.append((aim, courtesy, COURTEOUS))
        chances = []
        for to in self.squares:
            ends = [(sightings.distance(to, its), chance, later) for its, chance, later in steps]
            now = fsum(chance for apart, chance, _ in ends if not apart)
            soon = fsum(chance * later[apart > 1] for apart, chance, later in ends if apart)
            chances.append((now, soon))
        return chances

    def _catches(self, search: PatrolSearch) -> list[float]:
        if not search.starts:
            return []
        board, now = self.sightings.board, self.sightings.now
        catches = []
        for square in self.squares:
            south, east = divmod(square, board.width)
            offsets = (board.moved(start, (-east, -south)) for start in sorted(search.starts))
            catches.append(fmean(rounds_to_catch(search.patrol, now + 1, way) for way in offsets))
        return catches

    def _on_plan(self, search: PatrolSearch, held: tuple[int, ...], off_plan: Row) -> Row:
        """The plan ends when the last seeker has caught the leader, unless this move upsets it."""
        sightings, players = self.sightings, len(held)
        others = max(1, (search.patrol.last_round - 3) * (1 - 1 / players) - sightings.now)
        if not self.catches:
            return [others + idling for idling in self.idling]
        if self.is_expected:
            kept = min(others, off_plan[self.catches.index(0)])
            # After any other move, the others take it that there is no plan.
            return [
                max(kept, otherwise) if catch else kept
                for catch, otherwise in zip(self.catches, off_plan, strict=True)
            ]
        if not paces_left(pooled(held, sightings.seat, LEADER)):  # this is the last seeker
            return [1 + catch for catch in self.catches]
        return [max(others, 1 + catch) + catch / players for catch in self.catches]
