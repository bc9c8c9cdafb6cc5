import pytest

from playhall.engine.games.cops.city_file import load_city
from playhall.engine.support.errors import BadInput


@pytest.fixture
def load(tmp_path):
    """Reads these contents as a file. Returns the city and what was repaired."""

    def read(contents, name="map"):
        path = tmp_path / name
        path.write_bytes(contents if isinstance(contents, bytes) else contents.encode())
        return load_city(str(path))

    return read


@pytest.fixture
def refusal(load, tmp_path):
    """What is said of these contents after the file's name."""

    def read(contents, name="map"):
        with pytest.raises(BadInput) as error:
            load(contents, name)
        message = str(error.value)
        assert message.startswith(str(tmp_path / name))
        assert message.count("\n") <= 1
        return message.removeprefix(str(tmp_path / name))

    return read
