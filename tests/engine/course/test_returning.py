import pytest

from playhall.engine.course.records import Submission
from playhall.engine.course.returning import with_earlier_keys


def by(name, **ids):
    return Submission(name, " ".join(ids.values()) or name, "", ids)


@pytest.mark.parametrize(
    ("earlier", "now", "keys"),
    [
        ([by("exampleada", canvas="1")], [by("Ada Example")], ["1"]),
        ([by("Zoë Example")], [by("examplezoe", canvas="1")], ["Zoë Example"]),
        ([by("Ada", moodle="1")], [by("Ada", moodle="7")], ["1"]),
        ([by("Ada", sid="1", email="a")], [by("Ada Renamed", email="a")], ["1 a"]),
        # Namesakes are never guessed at.
        ([by("Li", canvas="1")], [by("Li", canvas="2")], ["2"]),
        ([by("Li", canvas="1"), by("Li", canvas="2")], [by("Li")], ["Li"]),
        ([by("Li")], [by("Li", canvas="1"), by("Li", canvas="2")], ["1", "2"]),
        (
            [by("Li", moodle="1"), by("Bo", moodle="2")],
            [by("Li", moodle="3"), by("Bo", moodle="2")],
            ["3", "2"],
        ),
    ],
)
def test_who_is_known_again(earlier, now, keys):
    assert [each.key for each in with_earlier_keys(now, earlier, keep_names=False)] == keys
