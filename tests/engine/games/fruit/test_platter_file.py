import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from playhall.engine import BadInput
from playhall.engine.games.fruit import FRUITS
from playhall.engine.games.fruit.platter_file import read_platter

NUMBERS = [
    "0.25",
    "0.125",
    "0",
    "0.05",
    "0.075",
    "0.1",
    "0.1",
    "0.02",
    "0.03",
    "0.2",
    "0.01",
    "0.04",
]
WEIGHTS = tuple(map(float, NUMBERS))
COMMAS = [number.replace(".", ",") for number in NUMBERS]
PERCENTS = [f"{100 * weight:g}%" for weight in WEIGHTS]
LETTERS = "ABCDEFGHIJKL"
COLUMN = "\n".join(NUMBERS)


def rows(form, labels=FRUITS, numbers=NUMBERS, order=list):
    return "\n".join(order([form.format(*pair) for pair in zip(labels, numbers, strict=True)]))


@pytest.fixture
def read(tmp_path):
    def read(content):
        path = tmp_path / "platter.txt"
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return read_platter(str(path)).weights

    return read


SAME = {
    "column": COLUMN,
    "crlf": COLUMN.replace("\n", " \r\n"),
    "old mac": COLUMN.replace("\n", "\r"),
    "blank rows": "\n\n" + COLUMN.replace("\n", "\n,,\n"),
    **{name: COLUMN.encode(name) for name in ("utf-8-sig", "utf-16", "utf-16-le", "utf-16-be")},
    "windows title": f"Salade d'été\n{COLUMN}".encode("cp1252"),
    **{f"row {mark!r}": mark.join(NUMBERS) for mark in (" ", ",", ", ", ";", "\t", "\xa0", " | ")},
    "list": f"[{', '.join(NUMBERS)}]",
    "trailing commas": COLUMN.replace("\n", ",\n"),
    "leading commas": "," + COLUMN.replace("\n", "\n,"),
    "two rows": ",".join(NUMBERS[:6]) + "\n" + ",".join(NUMBERS[6:]),
    "no leading zero": COLUMN.replace("0.", "."),
    "no leading zero, commas": ",".join(NUMBERS).replace("0.", "."),
    "exponents": "\n".join(f"{weight:E}" for weight in WEIGHTS),
    "fractions": COLUMN.replace("0.25", "1/4").replace("0.125", "1/8"),
    **{f"decimal commas {mark!r}": mark.join(COMMAS) for mark in ("\n", ";", "\t", " ", ", ")},
    "quoted decimal commas": ",".join(f'"{number}"' for number in COMMAS),
    "quoted, some bare": ",".join(f'"{n}"' if "," in n else n for n in COMMAS),
    "percent": "\n".join(PERCENTS),
    "percent row": ",".join(PERCENTS),
    "spaced percent": ";".join(PERCENTS).replace(".", ",").replace("%", "\u202f%"),
    "comments": "# 3 ideas\n" + COLUMN.replace("\n", " # was 7\n") + "\n// end 1",
    "title": f"Class 4b platter, 2013\n{COLUMN}",
    "title with a fruit": f"A platter with 2 kiwi\n\nweight\n{COLUMN}",
    "headed row": "weights: " + " ".join(NUMBERS),
    "names": rows("{} {}"),
    "names, csv": "fruit,weight\n" + rows("{},{}") + "\nTotal,1\n",
    "names, decimal commas": rows("{},{}", numbers=COMMAS),
    "names, remarks": "fruit,weight,remark\n" + rows('{},{},"was 3 figs"'),
    "names after": rows("{1}\t{0}").upper(),
    "names reversed": rows("{}: {}", order=reversed),
    "names, dashes": rows("- {} - {}"),
    "singular": rows("{}={}").replace("ies", "y").replace("s=", "="),
    "letters": rows("{};{}", LETTERS, order=reversed),
    "letters, one line": rows("{}={}", LETTERS).replace("\n", ", "),
    "letters and names": rows("{} {}", [f"{name[0]}) {name}" for name in FRUITS]),
    "header row": ",".join(FRUITS[::-1]) + "\n" + ",".join(NUMBERS[::-1]),
    "headed header row": f"fruit,{','.join(LETTERS)}\nshare,{','.join(NUMBERS)}",
    **{
        f"header row, remarks {at}": "\n".join(
            ",".join([*cells[:at], other, *cells[at:]])
            for cells, other in ((FRUITS[::-1], "notes"), (NUMBERS[::-1], remark))
        )
        for at, remark in ((0, "7"), (5, '"was 3, then 4 figs"'), (12, ""))
    },
    "header row, units": "\t".join(f"{name} (kg)" for name in FRUITS[::-1])
    + "\n"
    + "\t".join(NUMBERS[::-1]),
    "code fence": f"```csv\n{COLUMN}\n```\n",
    "quoted, no leading zero": ",".join(f'"{n}"' for n in COMMAS).replace('"0,2', '",2'),
    "markdown": "| fruit | weight |\n|---|---|\n" + rows("| {} | {} |"),
}


@pytest.mark.parametrize("form", SAME)
def test_every_ordinary_form_reads_the_same(read, form):
    assert read(SAME[form]) == WEIGHTS


def test_whole_numbers_between_commas(read):
    assert read("1,2,3,4,5,6,7,8,9,10,11,12") == tuple(range(1, 13))


@pytest.mark.parametrize("form", ["{} ,{}", "**{}**,{}", "({}),{}"])
def test_a_comma_after_a_name_is_no_decimal_mark(read, form):
    assert read(rows(form, numbers=range(5, 17))) == tuple(range(5, 17))


WIDE = ",".join(FRUITS[::-1]) + ",total\n"
REFUSED = {
    "leading commas": (",25\n" + ",5\n" * 11, "line 1: ',25' may be .* Write 25 or 0.25"),
    "misspelt header": (WIDE.replace("figs", "fgs") + "1," * 12, "line 1: 'fgs' is neither"),
    "a gap and a total": (WIDE + "," + "1," * 11 + "11", "found 11 numbers"),
    "spreadsheet error": (WIDE + "#DIV/0!," + "1," * 11, "line 2: '#DIV/0!' is neither"),
    "word for the first": (rows("{} {}").replace("0.25", "none"), "line 1: 'none' is neither"),
    "empty": ("", "found 0 numbers"),
    "eleven": ("\n".join(NUMBERS[1:]), "found 11 numbers"),
    "thirteen": (COLUMN + "\n1", "found 13 numbers"),
    "zeros": ("0 " * 12, "every weight is 0"),
    "negative": (COLUMN.replace("0.05", "-0.05"), "line 4: '-0.05' is negative"),
    "negative in a row": (",".join(NUMBERS).replace("0.05", "−0.05"), "is negative"),
    "nan": (COLUMN.replace("0.05", "NaN"), "line 4: 'NaN' is neither"),
    "inf first": ("inf " + " ".join(NUMBERS), "line 1: 'inf' is neither"),
    "other fruit": ("oranges 4\n" * 12, "line 1: 'oranges' is neither"),
    "huge": (COLUMN.replace("0.05", "1e999"), "line 4: '1e999' is too large"),
    "absurd": (COLUMN.replace("0.05", "1e" + "9" * 50), "line 4: .* is not a number"),
    "two points": (COLUMN.replace("0.05", "0.0.5"), "line 4: '0.0.5' is not a number"),
    "by zero": (COLUMN.replace("0.05", "1/0"), "line 4: '1/0' is not a number"),
    "letter o": (COLUMN.replace("0.05", "O.05"), "line 4: 'O' is neither"),
    "thousands": ("1,000\n" + "500\n" * 11, "line 1: '1,000' may be thousands"),
    "thousands, points": ("500;" * 11 + "2.500", "'2.500' may be thousands.* 2500 or 2.5000"),
    "row numbers": (rows("{},{}", range(1, 13), range(12)), "a row number and a weight"),
    "six decimals": ("0,5\n" * 6, "found 6 numbers. Commas were read as decimal"),
    "eleven, one comma": ("0,5 " + "1 " * 10, "found 11 numbers"),
    "some percent": ("\n".join(["25", *PERCENTS[1:]]), "line 1: '25' has no % sign"),
    "misspelt": (rows("{} {}").replace("figs", "fgs"), "line 6: 'fgs' .* Did you mean figs"),
    "misspelt first": (rows("{} {}").replace("apples", "aples"), "apples. Line 1 was read as a"),
    "twice": (rows("{} {}").replace("figs", "kiwi"), "line 11: a second weight for kiwi"),
    "missing": (rows("{} {}").replace("figs 0.1\n", ""), "no weight for figs"),
    "label alone": (rows("{} {}").replace("figs 0.1", "figs"), "line 6: no weight for figs"),
    "two columns": (rows("{} {} 7"), "line 1: 2 numbers for 1 fruit"),
    "binary": (b"\x89PNG\r\n\x1a\n\x00\x00\x00\rIHDR", "not a text file"),
    "too long": ("1 " * 60_000, "over the limit"),
}


@pytest.mark.parametrize("form", REFUSED)
def test_anything_unclear_is_refused_with_its_place(read, form):
    content, message = REFUSED[form]
    with pytest.raises(BadInput, match=message) as error:
        read(content)
    assert "platter.txt" in str(error.value)
    assert str(error.value).count("\n") <= 1


@settings(max_examples=300)
@given(st.lists(st.sampled_from([*"0159,.;%/-+eE \n#²٣", "apples", "x", " 1 1 1 1 1 1"])))
def test_any_text_is_a_platter_or_bad_input(read, parts):
    try:
        weights = read("".join(parts))
    except BadInput:
        return
    assert len(weights) == 12
    assert min(weights) >= 0 < max(weights)
