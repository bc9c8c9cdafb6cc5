"""Loading a city with all its distances. Hyde Park is found through PLAYHALL_DATA."""

import os
import sys
import tempfile
from pathlib import Path

from targets import median_seconds, missed, report, run, seconds

from playhall.engine.games.cops.city_file import read_city
from playhall.maps.generator import generate
from playhall.maps.graphml import write_graphml

LOAD = (
    "import sys; from playhall.engine.games.cops.city_file import read_city\n"
    "city = read_city(sys.argv[1]); city.foot.diameter(); city.car.diameter()"
)


def load(path):
    city = read_city(str(path))
    return city.foot.diameter(), city.car.diameter()


if "PLAYHALL_DATA" in os.environ:
    hyde_park = Path(os.environ["PLAYHALL_DATA"], "cops", "hyde-park.wsk")
    report("Hyde Park", seconds(lambda: load(hyde_park)), "s", 0.5)
    report("Hyde Park, again", median_seconds(lambda: load(hyde_park)), "s", 0.5)
else:
    print("Hyde Park needs the contest's files: set PLAYHALL_DATA.")

with tempfile.TemporaryDirectory() as folder:
    large = Path(folder, "large.graphml")
    large.write_text(write_graphml(generate(2000, seed=1)), "utf-8")
    time, memory = run(sys.executable, "-c", LOAD, large)
report("2,000 corners, a whole process", time, "s", 10)
report("2,000 corners, peak memory", memory, "MB", 500)
sys.exit(bool(missed))
