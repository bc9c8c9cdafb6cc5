"""Prices a friend's moves in rounds, by what each does to the next meeting.

Games are too long and too chancy to play out at every turn. So a move is charged for the meeting
with a neighbour that it lets slip, for upsetting the Planners' plan, and for showing nothing new.
Each is worked out for every kind of team, in the same imagined stories.
"""

from collections.abc import Collection, Sequence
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
from playhall.engine.games.together import HERE, MOVES

MEASURE = "the wait for the next meeting"
STORIES_ALONE = 40
STORIES_BESIDE = 120
"""How many to imagine with nobody in sight, and with somebody, divided by the number of friends."""
UNLIKELY = 0.01
"""A team with worse odds than these is left out."""
PLAUSIBLE = 0.1
"""A move is no mistake if it is sound among a team with at least these odds."""
TRIFLE = 0.5
"""A move is sound among a team if it loses no more rounds than this."""
DOUBT = 0.3
"""The share of a price that this simple model may have wrong."""
LEAST_MARGIN = 2.0
"""The rounds that it takes to make a step and take it back."""
BLUNDER = 0.2
"""As a share of a whole game among such a team."""

Row = list[float]
"""The rounds that are left after each of MOVES, that move's own included."""


def appraise(
    sampler: TogetherSampler, moves: Sequence[str], wanted: Collection[int], rng: Random
) -> Appraisal:
    """`wanted` are the neighbours who have not been met lately, and so should want to meet."""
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
    means = {team: [fmean(column) for column in zip(*rows[team], strict=True)] for team in odds}
    chances = list(odds.values())
    left = [fmean(column, chances) for column in zip(*means.values(), strict=True)]
    indexes = {move: sampler.game.parse(move) for move in moves}
    best = min(indexes.values(), key=left.__getitem__)

    def margin(move: int) -> float:
        """The widest of the least margin, the doubt about the team, and that about the rest."""
        gap = left[move] - left[best]
        least = min(means[t][move] - means[t][best] for t in odds if odds[t] >= PLAUSIBLE)
        errors = (
            odds[team] ** 2 * _variance([row[move] - row[best] for row in rows[team]])
            for team in odds
        )
        by_chance = 2 * fsum(errors) ** 0.5
        return max(LEAST_MARGIN, gap - least + TRIFLE, by_chance + DOUBT * gap)

    opening = paces_left(tuple(1 << friend for friend in range(briefing.players)))
    usual = opening * fmean([team.pace(briefing.board) for team in odds], chances)
    return Appraisal(
        {move: -left[index] for move, index in indexes.items()},
        "rounds",
        "estimated",
        besides=-now,
        margins={move: margin(index) for move, index in indexes.items()},
        measure=MEASURE,
        blunder=max(3 * LEAST_MARGIN, BLUNDER * usual),
    )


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
        self.pace = team.pace(sightings.board)
        self.squares = sightings.neighbours[sightings.here]
        """Where each move leads."""
        self.idling = [self._idling(square) for square in self.squares]
        players = sampler.views[-1].players
        beside = sorted({friend for friends in players for friend in friends} - {*players[HERE]})
        self.meetings = {friend: self._chances(friend, friend in wanted) for friend in beside}

    def rows(self, stories: list[Story]) -> list[Row]:
        """One for each story."""
        sampler, sightings = self.sampler, self.sightings
        rows = [self._row(tuple(sampler.with_guesses(each, self.team).held)) for each in stories]
        search = sampler.guess.search
        if search and sampler.is_on_plan(self.team):
            rows = [self._on_plan(search, row) for row in rows]
        allowed = sampler.briefing.max_rounds - sightings.now
        return [[min(allowed, rounds) for rounds in row] for row in rows]

    def _row(self, held: tuple[int, ...]) -> Row:
        seat, left = self.sightings.seat, paces_left(held)
        savings = [
            (left - paces_left(pooled(held, seat, friend)), chances)
            for friend, chances in self.meetings.items()
        ]
        row = []
        for move, idling in enumerate(self.idling):
            saved = max((saving * chances[move] for saving, chances in savings), default=0)
            row.append(1 + self.pace * (left - max(0, saved)) + idling)
        return row

    def _idling(self, square: int) -> float:
        """The team's loss when a move shows fewer new squares than the five of a diagonal step."""
        sightings = self.sightings
        new = sum(
            sightings.looked[each] < sightings.now for each in {*sightings.neighbours[square]}
        )
        return (1 - new / 5) / len(sightings.friends)

    def _chances(self, friend: int, is_wanted: bool) -> list[float]:
        """For each move, the chance of meeting this neighbour, now or before it gets away.

        That is `if_beside` when the two end the round a step apart, and `if_lost` when further.
        """
        sightings, team = self.sightings, self.team
        there = sightings.seen[friend][sightings.now]
        if team is WANDERERS:
            courtesy, if_beside, if_lost = 0.0, 0.6, 0.45
        elif is_wanted:
            courtesy, if_beside, if_lost = team.courtesy, 0.9, 0.3
        else:
            courtesy, if_beside, if_lost = 0.0, 0.2, 0.1
        steps = [(square, (1 - courtesy) / len(MOVES)) for square in sightings.neighbours[there]]
        steps.append((courteous_square(sightings, there, sightings.here), courtesy))
        by_distance = (1.0, if_beside, if_lost)
        return [
            fsum(chance * by_distance[min(2, sightings.distance(to, its))] for its, chance in steps)
            for to in self.squares
        ]

    def _on_plan(self, search: PatrolSearch, off_plan: Row) -> Row:
        """The plan ends when the last seeker has caught the leader, unless this move upsets it."""
        sightings, patrol = self.sightings, search.patrol
        board, now, players = sightings.board, sightings.now, len(sightings.friends)
        others = max(1, (patrol.last_round - 3) * (1 - 1 / players) - now)
        if not search.starts:
            return [others + idling for idling in self.idling]
        row = []
        for square, otherwise in zip(self.squares, off_plan, strict=True):
            south, east = divmod(square, board.width)
            offsets = (board.moved(start, (-east, -south)) for start in sorted(search.starts))
            catch = fmean([rounds_to_catch(patrol, now + 1, offset) for offset in offsets])
            if catch and sightings.least[sightings.seat] >> LEADER & 1:
                row.append(max(others, otherwise))  # the others take it that there is no plan
            else:
                row.append(max(others, 1 + catch) + catch / players)
        return row
