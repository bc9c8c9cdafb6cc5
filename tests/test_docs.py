"""The docs' code and commands run, their links and paths lead somewhere, their tables are true."""

import re
import shlex
import shutil
from pathlib import Path

import pytest

from playhall import engine
from playhall.engine.contract.options import as_typed, settings_of
from playhall.engine.contract.registry import game_names, load_game, load_roster
from playhall.engine.players.sandbox.bubblewrap import why_no_sandbox
from playhall.engine.support.toml_files import shipped
from playhall.engine.tournament.line_ups import make_schedule
from playhall.engine.tournament.plan import find_plan
from playhall.viz.cli.router import parser_of
from tests.engine.course import made_up
from tests.shells import SHELLS, as_read_by, unportable
from tests.support import ROOT, thorough_only

PAGES = [ROOT / "README.md", ROOT / "benchmarks" / "README.md", *sorted(ROOT.glob("docs/**/*.md"))]
API = (ROOT / "docs" / "python-api.md").read_text("utf-8")


def test_the_api_page_runs_and_names_everything_public(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    names = {}
    for block in re.findall(r"```python\n(.*?)```", API, flags=re.DOTALL):
        exec(block, names)
    assert names["replay"].complete
    assert names["match"].faults == ()
    assert [name for name in engine.__all__ if not re.search(rf"\b{name}\b", API)] == []


def test_the_example_of_two_screens_runs():
    page = (ROOT / "docs" / "architecture.md").read_text("utf-8")
    (block,) = re.findall(r"```python\n(.*?)```", page, flags=re.DOTALL)
    names = {}
    exec(block, names)
    assert (len(names["game"].match.steps), names["game"].progress().closed) == (1, True)


def test_links_lead_somewhere():
    for page in PAGES:
        for target, anchor in re.findall(r"\]\(([^)#:]*)#?([^):]*)\)", page.read_text("utf-8")):
            linked = page.parent / target if target else page
            assert linked.exists(), f"{page} links to {target}"
            headings = re.findall("^#+ (.*)", linked.read_text("utf-8"), re.M) if anchor else []
            slugs = [re.sub(r"[^\w -]", "", each.lower()).replace(" ", "-") for each in headings]
            assert not anchor or anchor in slugs, f"{page} links to {target}#{anchor}"


def missing_paths(text):
    """The source paths and modules that a text names, and that do not exist."""
    folders = r"\.ci|assets|benchmarks|bots|docs|engine|examples|maps|tests|tools|viz"
    paths = re.findall(rf"(?<![\w./-])(?:{folders})/[\w./*-]*", text)
    patterns = [path.rstrip("./").replace("GAME", "*") for path in paths]
    missing = [pattern for pattern in patterns if not any(ROOT.glob(pattern))]
    for name in re.findall(r"\bplayhall\.((?:bots|engine|maps|viz)(?:\.[a-z_]\w*)+)", text):
        module = ROOT.joinpath(*name.split("."))
        is_public_name = name.removeprefix("engine.") in engine.__all__
        if not (module.is_dir() or module.with_suffix(".py").exists() or is_public_name):
            missing.append(name)
    return missing


def test_a_path_that_is_gone_is_noticed():
    text = "See engine/api.py, `bots/GAME/`, `viz/gone.py` and `playhall.engine.gone`."
    assert missing_paths(text) == ["viz/gone.py", "engine.gone"]


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.relative_to(ROOT).as_posix())
def test_every_source_path_that_a_page_names_exists(page):
    assert missing_paths(page.read_text("utf-8")) == []


@pytest.mark.parametrize(
    "page", ["benchmarks/README.md", "docs/champions.md", "docs/performance.md", "docs/reports.md"]
)
def test_every_benchmark_that_a_page_names_exists(page):
    named = re.findall(r"`([\w/-]+\.(?:py|toml))\b", (ROOT / page).read_text("utf-8"))
    assert named
    benchmarks = ROOT / "benchmarks"
    assert [name for name in named if not any(benchmarks.rglob(name.split("/")[-1]))] == []


def shell_lines(text):
    return "".join(re.findall(r"```sh\n(.*?)```", text, re.DOTALL)).splitlines()


# Readers on Windows put `py -3 ` for the `./`, so nothing else may depend on the system.
COMMAND = re.compile(r"(?:echo (?P<typed>\w+) \| )?\./(?P<script>play|check)(?P<arguments>| .*)")
# What a fresh clone lacks, or each system spells in its own way.
NOT_IN_A_CLONE = re.compile(r"(play|playhall|python3?|pip3?|pytest|dask|[A-Z_]+=\S*|\.venv/\S+) ")


def will_not_paste(text):
    """The commands in a page that would fail in a fresh clone, in one of the five shells."""
    found = {line: COMMAND.fullmatch(line) for line in shell_lines(text)}
    wrong = [line for line, parts in found.items() if not parts or unportable(parts["arguments"])]
    for kind, block in re.findall(r"```(\w*)\n(.*?)```", text, re.DOTALL):
        if kind in ("", "text", "bash", "console", "shell"):
            wrong += [line for line in block.splitlines() if NOT_IN_A_CLONE.match(line.strip())]
    for span in re.findall(r"`([^`]+)`", re.sub(r"```.*?```", "", text, flags=re.DOTALL)):
        span = " ".join(span.split())
        # Brackets and bars mark a form to fill in.
        arguments = re.sub(r"\[-*[\w -|]*?\]|\\\|", "", span)
        is_command = COMMAND.fullmatch(span) and unportable(arguments)
        if is_command or NOT_IN_A_CLONE.match(span) or re.match(r"(--\S+ )?'.* .*'", span):
            wrong.append(span)
    return wrong


@pytest.mark.parametrize(
    "command",
    [
        "play fruit",
        "python benchmarks/coins.py",
        ".venv/bin/python -m pytest",
        "pip install -e .",
        "PLAYHALL_THOROUGH=1 ./check",
        "./play stats  # your results",
        "./play fruit --bots dumb,champion",
        "./play fruit --bot 'cmd:node bot.js'",
        './play cops --map "$HOME/city.wsk"',
        "./play cops --map ~/city.wsk",
        "./play replay *.jsonl",
        "./play fruit --json | jq .scores",
        "./play fruit && ./play stats",
        "./play fruit \\\n  --json",
    ],
)
def test_a_command_that_will_not_paste_is_noticed(command):
    assert will_not_paste(f"```sh\n{command}\n```")
    assert will_not_paste(f"Run `{command}`.")


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.relative_to(ROOT).as_posix())
def test_a_pages_commands_suit_a_fresh_clone_on_any_system(page):
    assert will_not_paste(page.read_text("utf-8")) == []


@thorough_only
@pytest.mark.parametrize("shell", SHELLS)
def test_every_shell_reads_the_docs_commands_alike(shell, tmp_path):
    lines = [line for page in PAGES for line in shell_lines(page.read_text("utf-8"))]
    arguments = [COMMAND.fullmatch(line)["arguments"] for line in lines]
    assert len(arguments) > 50
    assert as_read_by(shell, arguments, tmp_path) == [shlex.split(each) for each in arguments]


def commands_on(page):
    """Each of Playhall's own commands in a page's shell blocks, and what is piped into it."""
    found = filter(None, map(COMMAND.fullmatch, shell_lines(page.read_text("utf-8"))))
    return [
        (shlex.split(parts["arguments"]), parts["typed"] or "")
        for parts in found
        if parts["script"] == "play" and not re.match(" (python|pip) ", parts["arguments"])
    ]


# These two need a package or programs from outside. test_plugin.py and test_icfp.py stand for them.
RUNNABLE = [p for p in PAGES if commands_on(p) and p.stem not in ("adding-a-game", "protocol")]
QUICKER = {"tournament": ["--games", "2", "--jobs", "1"], "solve": ["--rows", "5"]}


def prepare_to_grade(assignment, submissions, words):
    """Shorten the assignment, and make up the teacher's files that a command names."""
    assignment.mkdir(exist_ok=True)
    rung = "[[rungs]]\npoints = 1\nno-faults = true\n"
    table = 'game = "fruit"\ntime-limit = 60\nbots = "dumb"\ngames = 20\nmost-games = 20\n'
    (assignment / "assignment.toml").write_text(table + rung)
    if not submissions.exists():
        students = {"Ada Example": made_up.python_bot(), "Bo Example": made_up.pdf_only()}
        if submissions.suffix == ".py":
            submissions.write_text(students["Ada Example"]["mine.py"])
        else:
            made_up.write_zip(submissions, made_up.canvas(students))
    if "--gradebook" in words:
        sheet = Path(words[words.index("--gradebook") + 1])
        sheet.write_text('Student,ID,Section\n"Example, Ada",1001,A\n')
    if why_no_sandbox():
        words.append("--no-sandbox")


@pytest.mark.parametrize("page", RUNNABLE, ids=lambda page: page.stem)
def test_a_pages_commands_run_in_order(page, cli, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "examples").mkdir()
    shutil.copy(ROOT / "examples" / "tree_search.py", tmp_path / "examples")
    saved = re.findall(r"as `([\w.-]+)`:\n\n```\w*\n(.*?)```", page.read_text("utf-8"), re.DOTALL)
    for name, text in saved:
        (tmp_path / name).write_text(text, encoding="utf-8")
    for words, typed in commands_on(page):
        if {*words} & {*shipped("plans")} or "benchmarks/" in " ".join(words):
            continue  # too long to play; the next test reads these plans
        if "--scheduler" in words:  # it needs the cluster that the page starts
            continue
        if words[0] == "host":  # it would serve until stopped, and perhaps to the network
            assert parser_of(words[:2]).read(words[2:])
            continue
        if words[0] == "grade":
            prepare_to_grade(*map(Path, words[1:3]), words)
        quicker = () if (tmp_path / words[1 % len(words)]).is_dir() else QUICKER.get(words[0], ())
        status, _, err = cli(*words, *quicker, typed=typed)
        assert status == 0, (words, err)


def test_the_benchmarks_plans_can_be_read():
    plans = [
        plan
        for plan in (ROOT / "benchmarks").rglob("*.toml")
        if "cop" not in plan.read_text("utf-8")
    ]
    assert len(plans) > 15  # those for Cops & Robbers need cities that are made first
    for plan in plans:
        assert make_schedule(find_plan(str(plan)), 1)[0].total


@pytest.mark.parametrize("game", game_names())
def test_a_games_page_gives_its_declared_options_and_bots(game):
    page = (ROOT / "docs" / "games" / f"{game}.md").read_text("utf-8")
    for setting in settings_of(load_game(game).options_type).values():
        (row,) = re.findall(rf"^\| `--{setting.word}` .*", page.replace(",0", "0"), re.MULTILINE)
        default = as_typed(getattr(load_game(game).options_type(), setting.name))
        stated = row.split("|")[-2].split()[0].strip("`,")
        assert stated == ("off" if default is False else str(default))
        assert setting.most is None or re.search(rf" {setting.least} to {setting.most}\b", row)
    assert [bot for bot in load_roster(game).bots if f"`{bot}`" not in page] == []
