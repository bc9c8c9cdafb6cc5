"""Writes standings as one web page, with no script and nothing to fetch."""

from collections.abc import Iterable, Iterator, Sequence
from html import escape

from playhall.engine.tournament.standings import (
    Difference,
    Overall,
    Standing,
    Standings,
    TableStandings,
)
from playhall.viz.model.theme import THEMES
from playhall.viz.report import words
from playhall.viz.report.chart import Estimate, chart

_OPEN_TABLES = 4
"""With more tables than this, each is folded under its title."""
_STYLE = """
body{margin:0;background:var(--background);color:var(--text);font:16px/1.5 system-ui,sans-serif}
main{max-width:920px;margin:auto;padding:24px 16px;overflow-wrap:anywhere}
h1{margin:0;font-size:28px}h2{display:inline;font-size:18px}
section,details{background:var(--panel);border:1px solid var(--line);border-radius:10px;
padding:12px 20px;margin:12px 0}
summary{cursor:pointer}.dim{color:var(--dim)}.aside{color:var(--dim);margin-left:12px}
.partial{border-color:var(--orange);color:var(--orange);font-weight:600}
.wide{overflow-x:auto;margin:14px 0}svg{display:block;width:100%;min-width:640px}
table{border-collapse:collapse;width:100%;font-variant-numeric:tabular-nums;font-size:15px}
th,td{padding:4px 8px;text-align:right;white-space:nowrap;border-bottom:1px solid var(--line)}
th{color:var(--dim);font-weight:500}tr>:first-child{text-align:left}
td:first-child{white-space:normal;min-width:9em;font-weight:600}
ul{padding-left:20px}code{font-size:14px}
svg text{font-size:13px;fill:var(--text)}.name{text-anchor:end}
svg .tick{text-anchor:middle;fill:var(--dim)}.grid{stroke:var(--line)}.zero{stroke:var(--text)}
.reach{stroke:currentColor;stroke-width:4;stroke-linecap:round;opacity:.55}circle{fill:currentColor}
.blue{color:var(--blue)}.green{color:var(--green)}
"""
_METHOD = (
    "Each interval is Student's t over deals, at 95%, since the games of one deal are not "
    "independent. Differences are taken deal by deal. One is established when its interval leaves "
    "out zero; between equal bots, that still happens in one comparison in twenty."
)


def as_html(standings: Standings) -> str:
    light, dark = (
        ";".join(f"--{tone}:{colour}" for tone, colour in THEMES[name].items())
        for name in ("light", "dark")
    )
    return "\n".join(
        [
            '<!doctype html>\n<html lang="en"><head><meta charset="utf-8">',
            '<meta name="viewport" content="width=device-width, initial-scale=1">',
            '<meta http-equiv="Content-Security-Policy" '
            "content=\"default-src 'none'; style-src 'unsafe-inline'\">",
            f"<title>{escape(standings.title)}</title>",
            f"<style>:root{{color-scheme:light dark;{light}}}",
            f"@media(prefers-color-scheme:dark){{:root{{{dark}}}}}{_STYLE}</style>",
            "</head><body><main>",
            *_body(standings),
            "</main></body></html>\n",
        ]
    )


def _body(standings: Standings) -> Iterator[str]:
    yield f"<h1>{escape(standings.title)}</h1>{_note(words.summary(standings))}"
    if not standings.complete:
        yield f'<section class="partial">{escape(words.partial_warning(standings))}</section>'
    if overall := words.ranked_overall(standings):
        yield "<section><h2>Over all tables</h2>"
        yield from _mean_charts(overall)
        yield _html_table(words.overall_grid(overall))
        yield from _lead_chart(standings.overall_differences)
        yield _bullet_list(map(words.verdict, standings.overall_differences))
        yield f"{_note(words.overall_note(standings))}</section>"
    if standings.faults:
        faults = _bullet_list(map(words.fault_sentence, standings.faults))
        yield f"<section><h2>Faults</h2>{faults}</section>"
    for number, table in enumerate(standings.tables, start=1):
        if table.deals:
            yield from _table_section(standings, table, number)
    yield _note(_METHOD)
    yield (
        '<p class="dim">Best and worst are game numbers. To watch a game, run '
        "<code>play tournament FOLDER --replay NUMBER</code> on this report's folder.</p>"
    )


def _table_section(standings: Standings, table: TableStandings, number: int) -> Iterator[str]:
    rows = words.ranked_rows(standings, table)
    aside = words.table_size(table)
    folded = len(standings.tables) > _OPEN_TABLES
    if folded and table.differences:
        first = table.differences[0]
        aside += f" · {first.bot} leads" if first.verdict == "established" else " · no clear lead"
    yield f"<details{'' if folded else ' open'}><summary>"
    yield f"<h2>{escape(words.table_title(standings, table, number))}</h2>"
    yield f'<span class="aside">{escape(aside)}</span></summary>'
    yield from _mean_charts(rows)
    yield _html_table(words.table_grid(rows))
    yield from _lead_chart(table.differences)
    yield _bullet_list([*map(words.verdict, table.differences), *words.remarks(table)])
    options = ", ".join(f"{name} {value}" for name, value in table.options.items())
    yield f"{_note(f'Options: {options}.')}</details>"


def _lead_chart(differences: Sequence[Difference]) -> Iterator[str]:
    """A chart of each bot's lead over another, if there are any to compare."""
    gaps = []
    for lead in differences:
        tone = "green" if lead.verdict == "established" else "dim"
        gaps.append(Estimate(f"{lead.bot} over {lead.other}", lead.mean, lead.ci95, tone))
    if gaps:
        yield _scrollable(chart(gaps, "Lead on the same deals; green if established", zero=True))


def _mean_charts(rows: Sequence[Standing | Overall]) -> Iterator[str]:
    """A chart of mean scores for each role, since different roles' scores cannot be compared."""
    roles = dict.fromkeys(row.role for row in rows)
    for role in roles:
        own = [Estimate(row.bot, row.mean or 0, row.ci95) for row in rows if row.role == role]
        whose = f" as {role}" if len(roles) > 1 else ""
        yield _scrollable(chart(own, f"Mean score{whose}, with its 95% interval"))


def _html_table(grid: words.Grid) -> str:
    head = "".join(f"<th>{escape(cell)}</th>" for cell in grid[0])
    body = ("".join(f"<td>{escape(cell)}</td>" for cell in row) for row in grid[1:])
    return _scrollable(f"<table>{''.join(f'<tr>{row}</tr>' for row in [head, *body])}</table>")


def _scrollable(markup: str) -> str:
    return f'<div class="wide">{markup}</div>'


def _bullet_list(sentences: Iterable[str]) -> str:
    return f"<ul>{''.join(f'<li>{escape(sentence)}</li>' for sentence in sentences)}</ul>"


def _note(text: str) -> str:
    return f'<p class="dim">{escape(text)}</p>'
