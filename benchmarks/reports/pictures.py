"""The tournament report's chart, as a file of its own."""

from collections.abc import Sequence
from pathlib import Path

from playhall.viz.report.chart import AXIS, LINE, WIDTH, Estimate, chart

FOLDER = Path(__file__).resolve().parents[2] / "docs" / "pictures"
MARGIN = 12
TONES = {"blue": "#0b62a4", "orange": "#c25400"}
STYLE = (
    "text{font:14px sans-serif;fill:#1c2430}.name{text-anchor:end}"
    ".tick{text-anchor:middle;fill:#4a5463}.grid{stroke:#dde1e7}.zero{stroke:#667080}"
    ".reach{stroke-width:3;stroke-linecap:round}"
) + "".join(f".{k} circle{{fill:{v}}}.{k} .reach{{stroke:{v}}}" for k, v in TONES.items())


def draw(name: str, estimates: Sequence[Estimate], caption: str, zero: bool = False) -> None:
    """On a white card, since an image cannot tell whether its page is light or dark."""
    width, height = WIDTH + 2 * MARGIN, len(estimates) * LINE + AXIS + 2 * MARGIN
    picture = (
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {width} {height}">'
        f'<style>{STYLE}</style><rect width="{width}" height="{height}" rx="8" fill="#fff"/>'
        f'<svg x="{MARGIN}" y="{MARGIN}" width="{WIDTH}" height="{height - 2 * MARGIN}"'
        f"{chart(estimates, caption, zero).removeprefix('<svg')}</svg>\n"
    )
    (FOLDER / f"reports-{name}.svg").write_text(picture, "utf-8", newline="\n")
