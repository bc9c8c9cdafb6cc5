"""Writes standings as CSV, with a line for each bot at each table."""

import csv
import io
import re

from playhall.engine.tournament.standings import Standing, Standings

# Where a spreadsheet would see a formula: at the start of a cell, or after a semicolon, since some
# spreadsheets split cells there. An apostrophe makes it text.
_FORMULA = re.compile(r"(^|;)(?=[\s\"]*[-=+@＝＋－＠])")


def as_csv(standings: Standings) -> bytes:
    options = list(standings.tables[0].options)
    columns = list(_columns(standings.tables[0].rows[0]))
    sheet = io.StringIO()
    writer = csv.writer(sheet)
    writer.writerow(["table", *map(_cell, options), "deals", "planned_deals", *columns])
    for number, table in enumerate(standings.tables, start=1):
        shared = [number, *map(table.options.get, options), table.deals, table.planned_deals]
        for row in table.rows:
            writer.writerow(map(_cell, [*shared, *_columns(row).values()]))
    return sheet.getvalue().encode("utf-8-sig")  # without a byte order mark, Excel misreads accents


def _columns(row: Standing) -> dict[str, object]:
    """A row's fields. A range of ranks gets two columns, or a spreadsheet would see a date."""
    columns: dict[str, object] = {}
    for name in Standing.__struct_fields__:
        value = getattr(row, name)
        if name in ("rank", "win_rank"):
            columns[f"{name}_best"], columns[f"{name}_worst"] = value or (None, None)
        else:
            columns[name] = value
    return columns


def _cell(value: object) -> object:
    if isinstance(value, str):
        return _FORMULA.sub(r"\1'", value)
    return round(value, 6) if isinstance(value, float) else value
