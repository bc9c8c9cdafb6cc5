"""Makes up who has met whom, when and where, so that friends hold what they were seen to hold."""

from bisect import bisect_left
from collections.abc import Iterable
from random import Random

from playhall.bots.together.sightings import Clue, Fact, Sightings, pieces_in

Fix = tuple[int, int]
"""A time, and the square that a friend was on."""

TRIES = 400
"""How many meetings one story may try out. A crowd has too many to explain them all."""
TRIES_A_PAIR = 12
MOST_CHANCE_MEETINGS = 30
TOGETHER = 0.85
"""The chance that pieces which were found on one square came there in the same hands."""


class Story:
    """One account of the game so far. A meeting in it is unseen, and within both friends' reach."""

    def __init__(self, sightings: Sightings, rng: Random) -> None:
        self.sightings = sightings
        self.rng = rng
        self.others = [friend for friend in sightings.friends if friend != sightings.seat]
        self.everything = (1 << len(sightings.friends)) - 1
        self.held = [1 << friend for friend in sightings.friends]
        self.fixes: list[list[Fix]] = [[] for _ in sightings.friends]
        """Where the story puts each friend while it is out of sight."""
        self.last_met = [0] * len(self.held)
        self.tries = TRIES
        self.gaps = 0
        """How many facts it had to leave unexplained."""
        for fact in sightings.facts:
            self._account_for(fact)

    def add_guesses(self, pace: float | None) -> None:
        """Send friends along the trails seen. Let each pair meet by chance every `pace` rounds."""
        rng, now = self.rng, self.sightings.now
        events: list[tuple[int, int, Clue | None]] = [
            (rng.randint(clue.earliest, clue.latest), piece, clue)
            for piece, clue in self.sightings.clues.items()
        ]
        pairs = len(self.others) * (len(self.others) - 1) / 2
        if pace and pairs:
            time = float(now)
            for count in range(MOST_CHANCE_MEETINGS):
                time -= rng.expovariate(pairs / pace)
                if time < 1:
                    break
                events.append((round(time), -1 - count, None))
        for time, piece, clue in sorted(events, key=lambda event: event[:2]):
            if clue:
                self._follow(clue, piece, time)
            else:
                friend, other = rng.sample(self.others, 2)
                self._meet(friend, other, time, time)

    def last_fix(self, friend: int) -> Fix | None:
        return max(self._fixes_near(friend, self.sightings.now), default=None)

    def _account_for(self, fact: Fact) -> None:
        held = self.held
        carriers = [friend for friend in fact.friends if friend != self.sightings.seat]
        self.rng.shuffle(carriers)
        for friend in carriers:
            self._fetch(friend, fact.pieces & ~self.pool(fact.friends), fact.time)
        pool = self.pool(fact.friends)
        self.gaps += bool(fact.pieces & ~pool)
        for friend in fact.friends:
            held[friend] = (pool | fact.pieces) & self.sightings.most[friend].at(fact.time)
            self.gaps += bool(pool & ~held[friend])
            if len(fact.friends) > 1:
                self.last_met[friend] = fact.time

    def pool(self, friends: Iterable[int]) -> int:
        pool = 0
        for friend in friends:
            pool |= self.held[friend]
        return pool

    def _fetch(self, friend: int, pieces: int, time: int) -> None:
        """Let `friend` come by these pieces before `time`, at first or second hand."""
        held, rng = self.held, self.rng
        while pieces & ~held[friend] and self.tries > 0:
            self.tries -= 1
            sources = [other for other in self.others if held[other] & pieces & ~held[friend]]
            if not sources:
                return
            source, between = rng.choice(sources), rng.choice(self.others)
            if rng.random() < 0.25 and between not in (friend, source):
                if pieces >> between & 1:
                    self._meet(source, between, 1, time - 2, self.sightings.most[friend].at(time))
            elif not self._meet(friend, source, 1, time - 1):
                self.tries -= TRIES_A_PAIR

    def _follow(self, clue: Clue, piece: int, time: int) -> None:
        """Let one of those who hold the piece have laid this trail at this time."""
        sightings = self.sightings
        carriers = [friend for friend in self.others if self.held[friend] >> piece & 1]
        seen_there = [f for f in carriers if sightings.seen[f].get(clue.latest) == clue.square]
        if seen_there:
            friend, time = seen_there[0], clue.latest
        elif carriers:
            friend = self.rng.choice(carriers)
            if time <= self.last_met[friend] > 0:
                return
            if not self._can_be(friend, time, clue.square, self.held[friend]):
                return
            self.fixes[friend].append((time, clue.square))
        else:
            return
        if self.rng.random() < TOGETHER:
            for other in pieces_in(clue.pieces & ~self.held[friend])[:3]:
                if other != sightings.seat and not self.held[friend] >> other & 1:
                    self._meet(friend, other, 1, time - 1, sightings.most[friend].at(time))

    def _meet(self, friend: int, other: int, earliest: int, latest: int, most: int = -1) -> bool:
        """Try to have two friends meet between two times, and hold no more than `most` after it."""
        pool = self.held[friend] | self.held[other]
        earliest = max(earliest, self.last_met[friend] + 1, self.last_met[other] + 1)
        if pool == self.everything or pool & ~most or earliest > latest:
            return False
        ceilings = self.sightings.most[friend], self.sightings.most[other]
        for ceiling in ceilings:
            for time, mask in zip(ceiling.times, ceiling.masks, strict=True):
                if pool & ~mask:
                    earliest = max(earliest, time + 1)
        for _ in range(min(TRIES_A_PAIR, 3 * (latest - earliest + 1))):
            time = self.rng.randint(earliest, latest)
            square = self._somewhere_for((friend, other), time)
            if self._can_be(friend, time, square, pool) and self._can_be(other, time, square, pool):
                for each in (friend, other):
                    self.held[each] = pool
                    self.last_met[each] = time
                    self.fixes[each].append((time, square))
                return True
        return False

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
        return not pieces & ~sightings.permits(square, time) and all(
            sightings.distance(square, there) <= abs(when - time)
            for when, there in self._fixes_near(friend, time)
        )

    def _fixes_near(self, friend: int, time: int) -> list[Fix]:
        """The friend's sightings just before and after a time, and all of its made-up fixes."""
        times, seen = self.sightings.seen_times[friend], self.sightings.seen[friend]
        index = bisect_left(times, time)
        return [(t, seen[t]) for t in times[max(0, index - 1) : index + 1]] + self.fixes[friend]
