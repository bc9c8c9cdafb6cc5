"""No command that Playhall shows is fixed text: launcher.py writes how each one starts."""

import ast
import re

import pytest

from playhall.engine.contract.registry import game_names, registered
from playhall.viz.cli.router import COMMANDS, first_words
from tests.shells import unportable
from tests.support import ROOT

FOLDERS = ("assets", "bots", "engine", "maps", "viz")
SHOWN_AS_THEY_ARE = (".html", ".js", ".tmpl", ".toml")
RUN_AND_NOT_SHOWN = ROOT / "assets" / "gradescope"
"""Gradescope runs these scripts on its own machine, and nobody is told to type them."""
WORDS = "|".join(word for word in first_words() if word != "together")  # people play together
FIXED = re.compile(
    rf"(?<![\w{{-])play(hall)? ({WORDS}|--\w+|[A-Z]{{3,}})\b"
    r"|(^|[`(>/]|: |[Ss]ee |[Rr]un )play(hall)? (\{\}|together)"
    r"|`(\./)?play`|(?<!\} )\bpip install|\bpython3? -\w",
    re.MULTILINE,
)


def fixed_commands(source):
    """The strings and lists in Python source that spell a command out. Docstrings may."""
    nodes = list(ast.walk(ast.parse(source)))
    docstrings = {node.value for node in nodes if isinstance(node, ast.Expr)}
    for node in nodes:
        match node:
            case ast.Constant(str(text)) if node not in docstrings and FIXED.search(text):
                yield text
            case ast.JoinedStr(parts):
                text = "".join(p.value if isinstance(p, ast.Constant) else "{}" for p in parts)
                if FIXED.search(text):
                    yield text
            case ast.List([ast.Constant("play" | "./play" | "playhall"), *_]):
                yield ast.unparse(node)


@pytest.mark.parametrize(
    "source",
    [
        'print("To show one: play demo NAME")',
        'print(f"Try it: play {game.name} --human")',
        'raise BadInput("See `./play --help`.")',
        'quote_command(["play", *words])',
        'print("Install it with: pip install dask")',
    ],
)
def test_a_fixed_command_is_noticed(source):
    assert list(fixed_commands(source))


def test_the_source_has_no_fixed_command():
    found = {}
    for path in (path for folder in FOLDERS for path in (ROOT / folder).rglob("*.*")):
        if path.suffix == ".py":
            source = path.read_text("utf-8")
            if re.search(r"play(hall)?[ `\"]|pip |python3? ", source):
                found[path] = list(fixed_commands(source))
        elif path.suffix in SHOWN_AS_THEY_ARE and path.parent != RUN_AND_NOT_SHOWN:
            found[path] = [each[0] for each in FIXED.finditer(path.read_text("utf-8"))]
    assert len(found) > 100
    assert {path: texts for path, texts in found.items() if texts} == {}


def test_every_example_in_the_help_suits_any_shell(cli, monkeypatch, capsys):
    monkeypatch.setenv("PLAYHALL_COMMAND", "py -3 50%/play")
    added = [name.split(".") for name in registered("commands")]
    for command in [*([name] for name in (*game_names(), *COMMANDS)), *added]:
        with pytest.raises(SystemExit):
            cli(*command, "--help")
        text = capsys.readouterr().out
        assert text.startswith(f"usage: py -3 50%/play {command[0]}")
        for line in text.partition("\nexamples:\n")[2].splitlines():
            assert unportable(line.removeprefix("  py -3 50%/play ")) == [], line


def test_every_command_in_a_lesson_suits_any_shell():
    text = "".join(path.read_text("utf-8") for path in (ROOT / "assets/lessons").glob("*.toml"))
    commands = re.findall(r"\{play\} ([^`\n]*)", text)
    assert len(commands) > 20
    assert [command for command in commands if unportable(command)] == []
