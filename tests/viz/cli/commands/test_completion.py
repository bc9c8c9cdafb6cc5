import os
import subprocess

import pytest

from playhall.engine.replay.saved_games import replay_folder
from playhall.engine.support.quoting import quote_command
from tests.support import PLAY, eventually, needs, needs_posix

SAVED = "2026 $(touch x).jsonl"


@pytest.fixture(autouse=True)
def saved_games():
    replay_folder().mkdir(parents=True)
    for name in (SAVED, "2025-fruit.jsonl"):
        (replay_folder() / name).touch()


@pytest.mark.parametrize(
    ("words", "expected"),
    [
        (["gun"], ["gunslinger"]),
        (["map", "i"], ["import"]),
        (["map", "new", "--c"], ["--corners"]),
        (["fruit", "--pl"], ["--players", "--platter"]),
        (["fruit", "--level", ""], ["easy", "medium", "hard"]),
        (["fruit", "--human", "--ui", "p"], ["plain"]),
        (["tournament", "fruit-"], ["fruit-2013"]),
        (["tournament", "gunslinger", "--compare", "g5,dumb1"], ["g5,dumb1"]),
        (["tournament", "coins", "--ro"], ["--round-robin", "--rows"]),
        (["tournament", "my.toml", "--j"], ["--jobs", "--json"]),
        (["train", "coins", "--against", "gre"], ["greedy"]),
        (["export", "game.jsonl", "--th"], ["--theme", "--thoughts"]),
        (["fruit", "--bots", "fixed,3xdu"], ["fixed,3xdumb"]),
        (["cops", "--map", "t"], ["town"]),
        (["host", "g"], ["gunslinger"]),
        (["host", "coins", "--ro"], ["--rows"]),
        (["host", "fruit", "--lan", "--bots", "du"], ["dumb"]),
        (["host", "my-room", "--pu"], ["--public-url"]),
        (["puzzle", "g"], ["gunslinger"]),
        (["rules", "f"], ["fruit"]),
        (["check-bot", "t"], ["together"]),
        (["completion", "z"], ["zsh"]),
        (["replay", ""], []),
        (["review", "2"], ["2025-fruit.jsonl"]),
        (["nonsense", "--"], []),
    ],
)
def test_a_script_that_calls_words_gets_only_plain_words(cli, words, expected):
    assert cli("completion", "--words", *words)[:2] == (0, "".join(f"{w}\n" for w in expected))


def test_lessons_are_completed(cli):
    listed = [line.split()[0] for line in cli("demo", "--list")[1].splitlines()[:-1]]
    assert sorted(cli("completion", "--words", "demo", "")[1].split()) == sorted(listed)


SHELLS = {
    "bash": ("bash --norc", 'eval "$(play completion bash)"'),
    "zsh": ("zsh -f", 'autoload compinit; compinit -u -D; eval "$(play completion zsh)"'),
    "fish": ("fish --no-config", "play completion fish | source"),
}
# What is typed before Tab, and the last argument that the command then gets.
TYPED = {
    "play replay 2026": SAVED,
    "playhall gun": "gunslinger",
    "./play fruit --bots fixed,3xdu": "fixed,3xdumb",
    "play coins --la": "--last",
    "play fruit --platter my": "my $(touch x).csv",
    "play export 2025-fruit.jsonl my": "my $(touch x).csv",
}


@needs_posix("it drives a shell in tmux")
@needs("tmux")
@pytest.mark.parametrize("shell", [pytest.param(name, marks=needs(name)) for name in SHELLS])
def test_tab_and_enter_in_a_real_shell(tmp_path, shell):
    # This `play` completes as the real one does, and otherwise records its last argument.
    (tmp_path / "bin").mkdir()
    for name in ("bin/play", "bin/playhall", "play"):
        (tmp_path / name).write_text(
            f'#!/bin/sh\n[ "$1" = completion ] && exec {quote_command(PLAY)} "$@"\n'
            'for last; do :; done; printf "%s\\n" "$last" >> log\n'
        )
        (tmp_path / name).chmod(0o755)
    (tmp_path / "my $(touch x).csv").touch()
    (replay_folder() / "2026\n$(touch x).jsonl").touch()
    log = tmp_path / "log"
    log.touch()
    path = f"{tmp_path / 'bin'}:{os.environ['PATH']}"
    environment = os.environ | {"HOME": str(tmp_path), "PATH": path, "SHELL": "/bin/sh"}

    def tmux(*arguments):
        command = ["tmux", "-L", f"playhall-{os.getpid()}-{shell}", "-f", os.devnull, *arguments]
        subprocess.run(command, cwd=tmp_path, env=environment, check=True)

    def enter(*keys):
        count = len(log.read_text().splitlines())
        tmux("send-keys", *keys, "Enter")
        return eventually(lambda: log.read_text().splitlines()[count:])

    start, set_up = SHELLS[shell]
    tmux("new-session", "-d", "-x", "200", start)
    try:
        enter(f"{set_up}; play ready")
        for typed, argument in TYPED.items():
            assert enter(typed, "Tab") == [argument]
    finally:
        tmux("kill-server")
    assert not (tmp_path / "x").exists()
