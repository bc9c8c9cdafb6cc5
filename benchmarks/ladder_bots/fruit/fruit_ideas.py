"""The handout's ideas for Fruit Salad, as a student might write them. Each adds to the last."""

import math

from playhall.engine import Bot


class Choosy(Bot):
    def act(self, view):
        return "take" if view.must_take or view.value >= self.bar(view.passes_left) else "pass"

    def bar(self, passes):
        return 1.3 * self.briefing.average  # a good fixed bar for small bowls


class Counting(Choosy):
    def bar(self, passes):
        return self.briefing.average * (1 + 0.18 * math.log(passes))


class Measuring(Choosy):
    def start(self):
        self.counts = [4] * 12

    def bar(self, passes):
        worths = list(zip(self.briefing.preferences, self.counts, strict=True))
        mean = sum(worth * count for worth, count in worths) / sum(self.counts)
        variance = sum((worth - mean) ** 2 * count for worth, count in worths) / sum(self.counts)
        size = self.briefing.bowl_size
        deviation = math.sqrt(2 * size * variance)  # pieces come in clusters of about two
        return size * mean + 0.5 * math.log(passes) * deviation


class Learning(Measuring):
    def see(self, view):
        bowls = [sighting.bowl for sighting in view.news]
        if view.bowl:
            bowls.append(view.bowl)
        self.counts = [sum(column) for column in zip(self.counts, *bowls, strict=True)]
