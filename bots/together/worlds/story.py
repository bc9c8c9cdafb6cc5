"""Makes up who has met whom, when and where, so that friends hold what they were seen to hold."""

from bisect import bisect_left
from collections.abc import Iterable, Iterator
from math import comb
from random import Random

from playhall.bots.together.worlds.sightings import (
    ANY_PIECES,
    Clue,
    Fact,
    Fix,
    Sightings,
    mask_of,
    pieces_in,
)
from playhall.engine.games.together import HERE
from playhall.engine.support.snapshots import Copyable

TRIES = 60
"""How many meetings one story may try out. A crowd has too many to explain them all."""
TRIES_A_FACT = 8
TRIES_A_PAIR = 12
RETELLINGS = 60
EXACT_RETELLINGS = 4
"""A story that leaves facts unexplained is told again: exactly at first, and then vaguely."""
CROWD = 7
"""Among more friends than this, a second story would do no better than the first."""
MOST_CHANCE_MEETINGS = 30
BY_CHANCE = -1
"""Marks a chance meeting, in a list of times at which pieces laid trails."""
CROSSING = 0.2
"""Trails that share only one square count for this much of a team's `overlap`."""


class Story(Copyable):
    """One account of the game so far. A meeting in it is unseen, and within both friends' reach."""

    def __init__(self, sightings: Sightings, rng: Random, is_vague: bool = False) -> None:
        self.sightings = sightings
        self.rng = rng
        self.is_vague = is_vague
        """Whether a meeting that the facts need may stand, though no square is found for it."""
        self.others = [friend for friend in sightings.friends if friend != sightings.seat]
        self.everything = (1 << len(sightings.friends)) - 1
        self.held = [1 << friend for friend in sightings.friends]
        self.fixes = sightings.tethers.copy()
        """Where the story puts each friend while it is out of sight."""
        self.last_met = [0] * len(self.held)
        self.tries = TRIES
        self.gaps = 0
        """How many facts it had to leave unexplained."""
        for fact in sightings.facts:
            if is_vague and rng.random() < 0.5:
                self._foreshadow(rng.choice(self.others), fact.time)
            self._account_for(fact)
        self.is_vague = False  # a guess always needs a square

    def add_guesses(self, overlap: float, pace: float | None) -> bool:
        """Send friends along the trails seen, and let each pair meet by chance every `pace` rounds.

        `overlap` is as in a Team.

        Returns whether the game would still be on. A meeting that would have ended it is left out.
        """
        goes_on = True
        rng, clues = self.rng, self.sightings.clues
        events = [
            (rng.randint(clue.earliest, max(clue.earliest, clue.latest - 1)), piece)
            for piece, clue in clues.items()
        ]
        if pace:
            events += [(time, BY_CHANCE) for time in self._chance_times(pace)]
        for time, piece in sorted(events):
            if piece != BY_CHANCE:
                self._follow(clues[piece], piece, time, overlap)
            else:
                friend, other = rng.sample(self.others, 2)
                goes_on &= self._pool((friend, other)) != self.everything
                self._meet(friend, other, time, earliest=time)
        return goes_on

    def _chance_times(self, pace: float) -> Iterator[int]:
        """When some two of the others met, the latest first."""
        pairs, time = comb(len(self.others), 2), float(self.sightings.now)
        for _ in range(MOST_CHANCE_MEETINGS if pairs else 0):
            time -= self.rng.expovariate(pairs / pace)
            if time < 1:
                return
            yield round(time)

    def last_fix(self, friend: int) -> Fix | None:
        return max(self._fixes_near(friend, self.sightings.now), default=None)

    def _foreshadow(self, friend: int, time: int) -> None:
        """Give a friend some of what it is later seen to hold, before the givers gain too much."""
        pieces = self.sightings.least[friend] & self.rng.getrandbits(len(self.held))
        self._fetch(friend, pieces, time)

    def _account_for(self, fact: Fact) -> None:
        """Make up the meetings that bring these friends the fact's pieces, and pool them."""
        held = self.held
        carriers = [friend for friend in fact.friends if friend != self.sightings.seat]
        self.rng.shuffle(carriers)
        for friend in carriers:
            pieces = fact.pieces
            if self.rng.random() < 0.5:  # what it is later seen to hold, it may hold already
                pieces |= self.sightings.least[friend] & self.sightings.most[friend].at(fact.time)
            self._fetch(friend, pieces & ~self._pool(fact.friends), fact.time)
        pool = self._pool(fact.friends)
        self.gaps += bool(fact.pieces & ~pool)
        after = pool | fact.pieces
        for friend in fact.friends:
            after &= self.sightings.most[friend].at(fact.time)
        if after == self.everything:
            after = fact.pieces  # only a fact may end the game
        self.gaps += bool(pool & ~after)
        for friend in fact.friends:
            held[friend] = after
            if len(fact.friends) > 1:
                self.last_met[friend] = fact.time

    def _pool(self, friends: Iterable[int]) -> int:
        pool = 0
        for friend in friends:
            pool |= self.held[friend]
        return pool

    def _fetch(self, friend: int, pieces: int, time: int) -> None:
        """Let `friend` come by these pieces before `time`, at first or second hand."""
        held, rng = self.held, self.rng
        most = self.sightings.most[friend].at(time)
        for _ in range(TRIES_A_FACT):
            if not pieces & ~held[friend] or not self.tries:
                return
            self.tries -= 1
            sources = [
                other
                for other in self.others
                if held[other] & pieces & ~held[friend] and not held[other] & ~most
            ]
            if not sources:
                return
            source, between = rng.choice(sources), rng.choice(sources)
            if source == between:
                self._meet(friend, source, time - 1)
            else:
                self._meet(source, between, time - 2, most)

    def _follow(self, clue: Clue, piece: int, time: int, overlap: float) -> None:
        """Let one of those who hold the piece have laid this trail at this time."""
        sightings = self.sightings
        carriers = [friend for friend in self.others if self.held[friend] >> piece & 1]
        seen_there = [f for f in carriers if sightings.seen[f].get(clue.latest) == clue.square]
        if seen_there:
            friend, time = seen_there[0], clue.latest
        elif carriers:
            friend = self.rng.choice(carriers)
            if self.last_met[friend] >= max(1, time):
                return
            if not self._can_be(friend, time, clue.square, self.held[friend]):
                return
            self.fixes[friend] += ((time, clue.square),)
        else:
            return
        around = (sightings.trails[each] for each in sightings.neighbours[clue.square][:HERE])
        runs_on = any(not clue.pieces & ~mask_of(trail) for trail in around)
        if self.rng.random() < overlap * (1 if runs_on else CROSSING):
            for other in pieces_in(clue.pieces & ~self.held[friend])[:3]:
                if other != sightings.seat and not self.held[friend] >> other & 1:
                    self._meet(friend, other, time - 1, sightings.most[friend].at(time))

    def _meet(
        self, friend: int, other: int, latest: int, most: int = ANY_PIECES, earliest: int = 1
    ) -> None:
        """Try to have two friends meet between two times, and hold no more than `most` after it."""
        pool = self.held[friend] | self.held[other]
        earliest = max(earliest, self.last_met[friend] + 1, self.last_met[other] + 1)
        if pool == self.everything or pool & ~most or earliest > latest:
            return
        ceilings = self.sightings.most[friend], self.sightings.most[other]
        for ceiling in ceilings:
            for time, mask in zip(ceiling.times, ceiling.masks, strict=True):
                if pool & ~mask:
                    earliest = max(earliest, time + 1)
        for _ in range(min(TRIES_A_PAIR, 3 * (latest - earliest + 1))):
            time = earliest if self.is_vague else self.rng.randint(earliest, latest)
            square = self._somewhere_for((friend, other), time)
            if self._can_be(friend, time, square, pool) and self._can_be(other, time, square, pool):
                for each in (friend, other):
                    self.held[each] = pool
                    self.last_met[each] = time
                    self.fixes[each] += ((time, square),)
                return
        if self.is_vague and earliest <= latest:
            self.held[friend] = self.held[other] = pool
            self.last_met[friend] = self.last_met[other] = earliest - 1

    def _somewhere_for(self, friends: tuple[int, int], time: int) -> int:
        """A square within reach of the fix that is nearest in time."""
        rng = self.rng
        fixes = [fix for friend in friends for fix in self._fixes_near(friend, time)]
        if not fixes:
            return rng.randrange(self.sightings.board.area)
        reach, square = min((abs(when - time), square) for when, square in fixes)
        east, south = rng.randint(-reach, reach), rng.randint(-reach, reach)
        return self.sightings.shifted(square, east, south)

    def _can_be(self, friend: int, time: int, square: int, pieces: int) -> bool:
        sightings = self.sightings
        return sightings.can_hide(pieces, square, time) and all(
            sightings.distance(square, there) <= abs(when - time)
            for when, there in self._fixes_near(friend, time)
        )

    def _fixes_near(self, friend: int, time: int) -> list[Fix]:
        """The friend's sightings just before and after a time, and all of its made-up fixes."""
        times, seen = self.sightings.seen_times[friend], self.sightings.seen[friend]
        index = bisect_left(times, time)
        return [*((t, seen[t]) for t in times[max(0, index - 1) : index + 1]), *self.fixes[friend]]


def likely_story(sightings: Sightings, rng: Random) -> Story:
    """Of a few stories, the first that explains every fact, or else the one that explains most."""
    story = Story(sightings, rng)
    for count in range(RETELLINGS if len(sightings.friends) <= CROWD else 0):
        if story.gaps:
            retold = Story(sightings, rng, is_vague=count >= EXACT_RETELLINGS)
            story = min(story, retold, key=lambda each: each.gaps)
    return story
