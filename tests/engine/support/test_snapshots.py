from random import Random

from playhall.engine.support.snapshots import MOST_KEPT, SPACING, Copyable, Snapshots


class Total(Copyable):
    def __init__(self):
        self.sum = [0]


def test_seeking_is_right_and_short_and_memory_is_bounded():
    advanced = []

    def advance(total, step):
        advanced.append(step)
        total.sum[0] += step

    snapshots, length = Snapshots(Total(), advance), 3 * MOST_KEPT * SPACING
    snapshots.at(length)
    assert len(snapshots._kept) <= MOST_KEPT
    for step in Random(0).sample(range(length), 100):
        advanced.clear()
        assert snapshots.at(step).sum == [step * (step - 1) // 2]
        assert len(advanced) < 4 * SPACING
