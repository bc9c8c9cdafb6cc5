"""Makes a course's pages from templates/, in the layout and style that they all share.

Every value is escaped, so text from people and bots stays text. A page fetches nothing.
"""

import re
from collections.abc import Sequence
from functools import cache
from pathlib import Path

from jinja2 import Environment, PackageLoader, StrictUndefined
from markupsafe import Markup, escape

from playhall.engine.support.files import replace_file, unwritable
from playhall.engine.support.text import capitalised, counted, listed
from playhall.viz.model.face import face_from_name
from playhall.viz.model.theme import THEMES
from playhall.viz.report.figures import figure, percent
from playhall.viz.web.inlined import Script, stylesheet
from playhall.viz.web.sprites import definition, face_svg, symbols_of_face

_STATIC = Path(__file__).parent / "static"


def render_page(
    template: str, /, *, styles: Sequence[str] = (), script: str = "", **values: object
) -> str:
    """templates/TEMPLATE.html, which extends page.html. `styles` and `script` are in static/."""
    module = Script("module", Markup(_static(script))) if script else None
    css = Markup("\n".join([_shared_style(), *map(_static, styles)]))
    text = _TEMPLATES.get_template(f"{template}.html").render(values, css=css, script=module)
    return text + "\n"


def write_page(path: Path, html: str | bytes) -> None:
    """Write a page and its folder, unless it is there already. Raises BadInput."""
    data = html.encode(errors="replace") if isinstance(html, str) else html
    try:
        if not (path.is_file() and path.read_bytes() == data):
            path.parent.mkdir(parents=True, exist_ok=True)
            replace_file(path, data)
    except OSError as error:
        raise unwritable(path, error) from None


def with_way_back(replay: bytes, page: str, words: str) -> bytes:
    """A replay file with a link above it to the page that it was opened from."""
    link = Markup('<style>{}</style><nav class="way-back"><a href="{}">← {}</a></nav>')
    link = link.format(Markup(_static("way_back.css")), page, words)
    return replay.replace(b"<body>", b"<body>" + link.encode(), 1)


def points(number: float) -> str:
    """Points with no needless decimals: 20, or 12.5."""
    return f"{number:,.2f}".rstrip("0").rstrip(".")


def rank_range(rank: tuple[int, int]) -> str:
    best, worst = rank
    return str(best) if best == worst else f"{best}–{worst}"


def with_code(text: str) -> Markup:
    """Text in which `backticks` mark code, as in a rung's idea."""
    return Markup(re.sub(r"`([^`]+)`", r"<code>\1</code>", str(escape(text))))


def face(name: str) -> Markup:
    """The face that replays give this name. The page must also hold `face_parts` of it."""
    return Markup(face_svg(face_from_name(name)))


def face_parts(names: Sequence[str]) -> Markup:
    """The drawings that these names' faces are made of, each once."""
    symbols = {symbol for name in names for symbol in symbols_of_face(face_from_name(name))}
    drawings = "".join(map(definition, sorted(symbols)))
    return Markup(f'<svg class="unseen" aria-hidden="true">{drawings}</svg>')


@cache
def _static(name: str) -> str:
    return (_STATIC / name).read_text("utf-8")


@cache
def _shared_style() -> str:
    """The viewer's style, which is dark, and is made light for those who prefer it and on paper."""
    tones = ";".join(f"--{tone}:{colour}" for tone, colour in THEMES["light"].items())
    light = f"@media (prefers-color-scheme:light),print{{:root{{color-scheme:light;{tones}}}}}"
    return "\n".join([stylesheet(["base.css"]), light, _static("page.css")])


_TEMPLATES = Environment(
    loader=PackageLoader("playhall.viz.course"),
    autoescape=True,
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
    auto_reload=False,
)
_TEMPLATES.filters.update(
    capitalised=capitalised,
    counted=counted,
    face=face,
    face_parts=face_parts,
    figure=figure,
    listed=listed,
    percent=percent,
    points=points,
    rank_range=rank_range,
    with_code=with_code,
)
