"""The handout's ideas for Coin Triangle, as a student might write them. Each adds to the last."""

from playhall.engine import Bot


def bits(move):
    return sum(1 << (int(coin) - 1) for coin in move.split())


def within(position, runs):
    return [run for run in runs if run & position == run]


class Greedy(Bot):
    def act(self, view):
        moves = {bits(move): move for move in self.moves(view)}
        runs = list(moves)
        self.rng.shuffle(runs)
        runs.sort(key=int.bit_count, reverse=True)
        return moves[self.choose(view.position, runs)]

    def choose(self, position, runs):
        return runs[0]


class LookAhead(Greedy):
    sight = 8

    def choose(self, position, runs):
        if position.bit_count() > self.sight:
            return runs[0]
        return next((run for run in runs if not self.wins(position ^ run, runs)), runs[-1])

    def wins(self, position, runs):
        if not position:
            return self.briefing.last == "loses"
        runs = within(position, runs)
        return any(not self.wins(position ^ run, runs) for run in runs)


class Remember(LookAhead):
    sight = 15

    def start(self):
        self.known = {}

    def wins(self, position, runs):
        if position not in self.known:
            self.known[position] = super().wins(position, runs)
        return self.known[position]


class CountPoints(Remember):
    def choose(self, position, runs):
        if position.bit_count() > self.sight:
            return runs[0]
        if not self.briefing.coin_points:
            return super().choose(position, runs)
        return max(runs, key=lambda run: self.lead_by(run, position, runs))

    def lead_by(self, run, position, runs):
        return run.bit_count() * self.briefing.coin_points - self.lead(position ^ run, runs)

    def lead(self, position, runs):
        if not position:
            return self.briefing.win_points * (1 if self.briefing.last == "loses" else -1)
        if position not in self.known:
            runs = within(position, runs)
            self.known[position] = max(self.lead_by(run, position, runs) for run in runs)
        return self.known[position]


def groups_of(position, runs):
    groups = []
    for run in within(position, runs):
        if run.bit_count() <= 2:
            touching = [group for group in groups if group & run]
            groups = [group for group in groups if not group & run] + [run | sum(touching)]
    return groups


class Nim(CountPoints):
    largest_group = 12

    def choose(self, position, runs):
        if self.briefing.last == "loses":
            return super().choose(position, runs)
        if max(map(int.bit_count, groups_of(position, runs))) > self.largest_group:
            return runs[-1]
        return next((run for run in runs if not self.value(position ^ run, runs)), runs[-1])

    def value(self, position, runs):
        total = 0
        for group in groups_of(position, runs):
            if group not in self.known:
                own = within(group, runs)
                reached = {self.value(group ^ run, own) for run in own}
                self.known[group] = min(set(range(len(reached) + 1)) - reached)
            total ^= self.known[group]
        return total
