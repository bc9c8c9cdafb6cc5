import gzip
import json
import os

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from playhall.engine import BadInput, load_replay, play, start
from playhall.engine.replay import file_format as format_
from playhall.engine.replay.recorder import Recorder
from playhall.engine.replay.saved_games import record_among_saved, saved_games


@pytest.fixture
def path(tmp_path):
    play("fruit", players=3, seed=1, record=tmp_path / "game.jsonl")
    return tmp_path / "game.jsonl"


def edit(path, number, change):
    lines = path.read_text().splitlines()
    line = json.loads(lines[number])
    change(line)
    lines[number] = json.dumps(line)
    path.write_text("\n".join(lines) + "\n")


@pytest.mark.parametrize("name", ["game.jsonl", "game.jsonl.gz"])
def test_a_file_cut_anywhere_opens_up_to_its_last_whole_step(tmp_path, name):
    match = play("fruit", "dumb", players=2, seed=1, record=tmp_path / name)
    whole, counts = (tmp_path / name).read_bytes(), []
    for size in range(len(whole) + 1):
        (tmp_path / name).write_bytes(whole[:size])
        try:
            replay = load_replay(tmp_path / name)
        except BadInput:
            assert not counts, "only a cut in the first line loses the game"
            continue
        assert replay.damage is None
        counts.append(len(replay.steps))
    assert counts == sorted(counts)
    assert set(counts) == set(range(len(match.steps) + 1))


@pytest.mark.parametrize("name", ["game.jsonl", "game.jsonl.gz"])
def test_each_step_and_undo_is_on_disk_at_once(tmp_path, name):
    driver = start("fruit", seed=1)
    recorder = Recorder(driver.match, tmp_path / name)
    for _ in range(5):
        driver.step()
        recorder.catch_up()
    assert len(load_replay(tmp_path / name).steps) == 5
    before = (tmp_path / name).read_bytes()
    driver.undo(2)
    recorder.undo(2)
    assert len(load_replay(tmp_path / name).steps) == 2
    driver.run()
    recorder.catch_up()
    recorder.close()
    assert (tmp_path / name).read_bytes().startswith(before)
    assert load_replay(tmp_path / name).result() == driver.match.result()


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"])
def test_a_replay_saved_again_by_an_editor_reads_the_same(path, encoding):
    result = load_replay(path).result()
    path.write_bytes(path.read_text().replace("\n", "\r\n\r\n").encode(encoding))
    assert load_replay(path).result() == result
    assert load_replay(path).complete


@pytest.mark.parametrize("pack", [bytes, gzip.compress])
@pytest.mark.parametrize(
    ("encoding", "ending", "damage"),
    [("utf-8", b'{"a":"\xc3', None), ("utf-16", b"{", None), ("utf-8", b"\xff\n", "line 3")],
)
def test_a_broken_character_does_not_change_how_earlier_lines_read(
    path, pack, encoding, ending, damage
):
    header, step = map(json.loads, path.read_text("utf-8").splitlines()[:2])
    header["seats"][0] = "Zoë 水"
    text = "".join(json.dumps(line, ensure_ascii=False) + "\n" for line in (header, step))
    path.write_bytes(pack(text.encode(encoding) + ending))
    replay = load_replay(path)
    assert (replay.seats[0], len(replay.steps)) == ("Zoë 水", 1)
    assert damage in replay.damage if damage else replay.damage is None


@pytest.mark.parametrize(
    ("number", "change", "damage"),
    [
        (2, lambda line: line.update(moves=dict.fromkeys(line["moves"], "eat")), "line 3: seat"),
        (2, lambda line: line.update(moves={"9": "take"}), "line 3: the seats to move"),
        (2, lambda line: line.update(step=7), "line 3: step 2 should come here"),
        (2, lambda line: line.update(type="undo", to=5), "line 3: it returns to step 5"),
        (2, lambda line: line.clear(), "line 3: this is no step"),
        (-1, lambda line: line.update(scores=[1, 2, 3]), "the moves give another result"),
    ],
)
def test_damage_is_named_and_the_game_opens_up_to_it(path, number, change, damage):
    steps = len(load_replay(path).steps)
    edit(path, number, change)
    replay = load_replay(path)
    assert damage in replay.damage
    assert not replay.complete
    assert len(replay.steps) == (1 if number == 2 else steps)


@pytest.mark.parametrize(
    ("change", "message"),
    [
        (lambda header: header.update(version=2, deal=None), "format 2.*Upgrade"),
        (lambda header: header.update(format="other"), "not a Playhall replay"),
        (lambda header: header.update(game="os.system"), "not installed"),
        (lambda header: header["options"].update(players=10**9), "line 1 is damaged"),
        (lambda header: header["options"].update(platter="/etc/passwd"), "line 1 is damaged"),
        (lambda header: header["deal"]["bowls"].pop(), "do not fit"),
        (lambda header: header["seats"].pop(), "do not fit"),
    ],
)
def test_a_bad_first_line_is_refused(path, change, message):
    edit(path, 0, change)
    with pytest.raises(BadInput, match=message):
        load_replay(path)


@settings(max_examples=300)
@given(
    st.sampled_from(["fruit", "gunslinger"]),
    st.booleans(),
    st.floats(0, 0.999),
    st.binary(max_size=2),
)
def test_no_corruption_raises_anything_but_bad_input(tmp_path, game, zipped, where, noise):
    path = tmp_path / ("game.gz" if zipped else "game")
    path.unlink(missing_ok=True)
    match = play(game, players=4, seed=1, record=path)
    whole = path.read_bytes()
    at = int(where * len(whole))
    path.write_bytes(whole[:at] + noise + whole[at + 1 :])
    try:
        replay = load_replay(path)
    except BadInput:
        return
    assert not replay.complete or replay.scores == match.scores


def test_text_in_a_file_is_cleaned(path):
    edit(path, 0, lambda header: header.update(seats=["\x1b[31ma", "b\nc", "d"]))
    edit(path, 1, lambda line: line.update(notes={"0": {"text": "\x9b2J"}}))
    replay = load_replay(path)
    assert replay.seats == ("?[31ma", "b c", "d")
    assert replay.steps[0].notes[0].text == "?2J"


def test_a_file_that_unzips_past_the_limit_is_refused(path, monkeypatch):
    monkeypatch.setattr(format_, "MAX_LINE", 10_000)
    path.write_bytes(gzip.compress(b"x" * 1_000_000))
    with pytest.raises(BadInput, match="past the limit"):
        load_replay(path)


def test_nothing_is_overwritten(path):
    before = path.read_bytes()
    with pytest.raises(BadInput, match="already exists"):
        play("fruit", record=path)
    assert path.read_bytes() == before


def test_a_disk_that_fills_up_keeps_what_was_saved(tmp_path, monkeypatch):
    driver = start("fruit", seed=1)
    recorder = Recorder(driver.match, tmp_path / "game")
    driver.step()
    recorder.catch_up()

    def full(data):
        raise OSError(28, os.strerror(28))

    monkeypatch.setattr(recorder._file, "write", full)
    driver.run()
    recorder.catch_up()
    assert "stopped after step 1: No space" in recorder.failure
    assert len(load_replay(tmp_path / "game").steps) == 1


def test_the_library_lists_newest_first_and_a_bad_file_hides_no_other(home):
    finished, large = play("fruit", seed=1), play("gunslinger", players=90, seed=1, notes=True)
    for age, match in enumerate([start("fruit").match, finished, finished, large]):
        recorder = record_among_saved(match)
        recorder.catch_up()
        recorder.close()
        os.utime(recorder.path, (0, 1e9 - age))
    (home / "replays" / "junk.jsonl").write_bytes(b"\x00\xff")
    outcomes = [game.outcome for game in saved_games()]
    assert outcomes == ["cannot be opened", "unfinished", *[finished.headline] * 2, large.headline]
