import pytest

from playhall.engine.support.errors import BadInput
from playhall.engine.support.files import read_text

NUMBERS = "3,1,4,1,5,9,2,6,5,3,5,8"
LATIN = [
    NUMBERS,
    ",".join(f'"{number}.5%"' for number in range(12)),
    f"#### -*- !!! ??? ~~~ ####\n|---|---|\n{NUMBERS}",
    f"Café\n{NUMBERS}",
    f"# Größe – “x” €5 …\r\n{NUMBERS}",
    '{"theme":"light"}',
    '<?xml version="1.0" encoding="windows-1252"?><osm><tag v="Rue de l\'Été"/></osm>',
    "<a>" * 5000 + "é",
]
OTHERS = [f"# 水果沙拉\n{NUMBERS}", f"# ▶ 🍎 → ±\n{NUMBERS}", f"{NUMBERS}\n# Фрукты"]
UNICODE = ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"]


@pytest.fixture
def read(tmp_path):
    def read(data):
        (tmp_path / "file").write_bytes(data)
        return read_text(tmp_path / "file", 100_000)

    return read


@pytest.mark.parametrize("encoding", [*UNICODE, "cp1252"])
def test_text_reads_the_same_in_every_encoding_at_odd_and_even_lengths(read, encoding):
    for text in LATIN if encoding == "cp1252" else LATIN + OTHERS:
        for ending in ("", "\n"):
            assert read((text + ending).encode(encoding)) == text + ending


@pytest.mark.parametrize("text", ["", "{}", "{}é\n", f"{NUMBERS}\xa0", "果物\n1,2", "▶hello"])
def test_even_the_shortest_utf_8_is_read_as_utf_8(read, text):
    assert read(text.encode()) == text


def test_a_title_in_another_code_page_does_not_spoil_the_rest(read):
    assert read(f"Crème\n{NUMBERS}\n".encode("mac_roman")).endswith(f"me\n{NUMBERS}\n")


@pytest.mark.parametrize(
    "data", [b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR" + bytes(range(256)), b"PK\3\4\x14\0\0\0", bytes(100)]
)
def test_a_binary_file_is_refused(read, data):
    with pytest.raises(BadInput, match="not a text file"):
        read(data)
