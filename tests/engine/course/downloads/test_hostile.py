"""Whatever one student hands in, it stays in the course's folder and the others are still read."""

import io
import os
import stat
import struct
import subprocess
import sys
import tracemalloc
import zipfile
import zlib
from random import Random

import pytest

from playhall.engine.course.downloads import gathering, layouts
from playhall.engine.course.downloads.reading import read_download
from playhall.engine.support.errors import BadInput
from tests.engine.course import made_up
from tests.engine.course.made_up import python_bot, within, zipped
from tests.support import WINDOWS, needs_linux, needs_posix, sample, thorough_only

MINE = python_bot()
BOT = MINE["mine.py"]


@pytest.fixture
def hand_in(read):
    """Reads a class in which Eve hands in this zip. Gives her files, and what she is told."""

    def run(archive):
        download = read({"ada_1_10_mine.py": BOT, "eve_2_11_work.zip": archive})
        ada, eve = download.submissions
        assert read.kept(ada) == MINE
        assert {path.suffix for path in read.folder.iterdir() if path != read.course} == {".zip"}
        assert [path.name for path in read.course.iterdir()] == ["submissions"]
        return read.kept(eve), " ".join([eve.problem, *eve.remarks]).strip()

    return run


def member(name, kind=stat.S_IFREG):
    info = zipfile.ZipInfo(name)
    info.external_attr = (kind | 0o644) << 16
    return info


def with_last_entry(archive, offset, layout, value):
    """The zip, with a field of the last entry in its list of files overwritten."""
    data = bytearray(archive)
    struct.pack_into(layout, data, data.rindex(b"PK\x01\x02") + offset, value)
    return bytes(data)


@pytest.mark.parametrize(
    "path",
    ["../x.py", "../../../../x.py", "a/../../x.py", "..\\..\\x.py", "C:\\x.py", "{}/x.py"],
)
def test_a_path_that_leads_out_is_left_out(path, hand_in, tmp_path):
    kept, said = hand_in(zipped(MINE | {path.format(tmp_path.as_posix()): "x"}))
    assert kept == MINE
    assert "leads out of the zip" in said
    assert not list(tmp_path.rglob("x.py"))


def test_a_path_that_leads_out_of_the_download_itself_is_nobodys(read):
    download = read(made_up.folder_each({"ada": MINE, "bo": MINE}) | {"../x.py": BOT, "/y.py": BOT})
    assert read.by_student(download) == {"ada": MINE, "bo": MINE}
    assert download.remarks == ("Passed over ../x.py and /y.py, as no student's.",)


@pytest.mark.parametrize(
    ("kind", "why"),
    [(stat.S_IFLNK, "a link"), (stat.S_IFIFO, "no ordinary file"), (stat.S_IFCHR, "no ordinary")],
)
def test_a_zips_links_and_devices_are_left_out(kind, why, hand_in):
    kept, said = hand_in(zipped(MINE | {member("odd", kind): "../.."}))
    assert kept == MINE
    assert f"Left out odd: it is {why}" in said


@needs_posix("it makes links and a FIFO")
def test_a_folders_links_and_pipes_are_not_followed(read):
    secret = made_up.write_folder(read.folder / "teacher", {"key.py": BOT})
    folder = read.write(made_up.folder_each({"ada": MINE, "eve": MINE}), "folder")
    (folder / "eve/key.py").symlink_to(secret / "key.py")
    (folder / "eve/circle").symlink_to(folder)
    (folder / "mal").symlink_to(secret)
    os.mkfifo(folder / "eve/pipe.py")
    download = read_download(folder, read.course)
    assert read.by_student(download) == {"ada": MINE, "eve": MINE, "mal": {}}
    assert "it is a link" in download.submissions[2].problem
    with pytest.raises(BadInput, match="no folder, zip or bot"):
        read_download(folder / "eve/pipe.py", read.course)


def zeros_zip(megabytes):
    """A zip whose last file unpacks to so much. One packed megabyte is repeated, to save time."""
    packer = zlib.compressobj(wbits=-15)
    block = packer.compress(bytes(1_000_000)) + packer.flush(zlib.Z_FULL_FLUSH)
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        archive.writestr("mine.py", BOT)
        archive.writestr("big.dat", block * megabytes + packer.flush())
    return with_last_entry(buffer.getvalue(), 10, "<H", zipfile.ZIP_DEFLATED)


def peak_bytes(work):
    tracemalloc.start()
    try:
        return work(), tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()


@pytest.mark.parametrize(
    ("stated", "why"),
    [(3_000_000_000, "20,000,000 bytes"), (5_000_000, "damaged"), (10, "damaged")],
)
def test_a_file_that_unpacks_to_gigabytes_is_left_out_whatever_it_claims(stated, why, hand_in):
    archive = with_last_entry(zeros_zip(3_000), 24, "<I", stated)
    (kept, said), peak = peak_bytes(lambda: hand_in(archive))
    assert kept == MINE
    assert said.startswith("Left out big.dat")
    assert why in said
    assert peak < 30_000_000


def test_of_too_many_files_the_code_is_kept(hand_in):
    logs = {f"{number}.log": "" for number in range(gathering.MAX_FILES + 50)}
    kept, said = hand_in(zipped(logs | within("src", MINE)))
    assert (len(kept), kept["src/mine.py"]) == (gathering.MAX_FILES, BOT)
    assert "and 48 more: a submission may have 1,000 files" in said


def test_a_zip_that_lists_too_much_is_not_opened(hand_in, read, monkeypatch):
    archive = zipped(MINE | {f"{number}{'x' * 60_000}": "" for number in range(170)})
    assert hand_in(archive) == ({}, "Left out work.zip: it lists too many files.")
    monkeypatch.setattr(layouts, "MAX_INDEX", 1_000_000)
    (read.folder / "all.zip").write_bytes(archive)
    with pytest.raises(BadInput, match=r"lists too many files.*unpack it"):
        read_download(read.folder / "all.zip", read.course)


def test_zips_within_zips_are_opened_up_to_a_limit(hand_in):
    archive = zipped(within("project", MINE))
    for _ in range(gathering.MAX_ZIPS - 1):
        archive = zipped({"again.zip": archive})
    assert hand_in(archive) == (MINE, "")
    kept, said = hand_in(zipped({"again.zip": archive}))
    assert (kept, said) == ({}, "Left out again.zip: a submission may have 20 zips.")


def test_a_zip_beside_the_code_is_a_package_or_data(hand_in):
    inner = {"a.zip": zipped({"tools/__init__.py": ""}), "book.zip": zipped({"book.txt": ""})}
    kept, _ = hand_in(zipped(MINE | inner))
    assert set(kept) == {"mine.py", "tools/__init__.py", "book.zip"}


@pytest.mark.parametrize(
    ("offset", "layout", "value", "why"),
    [(8, "<H", 1, "a password"), (10, "<H", 12, "a rare method"), (16, "<I", 7, "damaged")],
)
def test_a_member_that_cannot_be_read_is_left_out(offset, layout, value, why, hand_in):
    kept, said = hand_in(with_last_entry(zipped(MINE | {"b.py": "b"}), offset, layout, value))
    assert kept == MINE
    assert said.startswith("Left out b.py")
    assert why in said


def test_no_damage_to_a_students_zip_stops_the_class(hand_in):
    whole, rng = zipped(within("é", made_up.python_bot_with_helpers())), Random(0)
    assert hand_in(whole[:-30]) == ({}, "Left out work.zip: it is damaged, or is no zip.")
    for _ in range(sample(500)):
        damaged = bytearray(whole)
        for _ in range(3):
            damaged[rng.randrange(len(whole) // 2, len(whole))] = rng.choice([0, 255, 47, 1, 128])
        assert any(hand_in(bytes(damaged)))


@pytest.mark.parametrize("encoding", ["cp437", "cp850", "utf-8"])
def test_a_name_that_does_not_say_its_encoding_keeps_its_accents(encoding, read):
    name = "Zoë Müller".encode(encoding)
    archive = zipped(made_up.moodle({"X" * len(name): MINE})).replace(b"X" * len(name), name)
    (read.folder / "all.zip").write_bytes(archive)
    (zoe,) = read_download(read.folder / "all.zip", read.course).submissions
    assert zoe.student == "Zoë Müller"


def test_a_name_stored_twice_is_read_in_unicode(hand_in):
    info, name = member("___.txt"), "ход.txt".encode()
    info.extra = struct.pack("<HHBI", 0x7075, 5 + len(name), 1, zlib.crc32(b"___.txt")) + name
    assert set(hand_in(zipped(MINE | {info: ""}))[0]) == {"mine.py", "ход.txt"}


@needs_linux("other systems refuse a name that is not Unicode")
def test_a_folder_unpacked_from_an_old_zip_keeps_its_accents(read):
    students = {os.fsdecode("Zoë".encode("cp850")): MINE, "Ada": MINE}
    assert list(read.by_student(read(made_up.folder_each(students), "folder"))) == ["Ada", "Zoë"]


def test_names_that_some_system_cannot_hold_are_changed(hand_in):
    files = {"Mine.py": "other", "Data/a": "", "data/b": "", "x": "", "x/y": "", "12:30?.log ": ""}
    files |= {"cafe\u0301.txt": "", "aux.py": "", "helper.PY.txt": "", "a/" * 15 + "b": ""}
    kept, said = hand_in(zipped(files | MINE))
    assert set(kept) == {
        *("mine.py", "Mine (2).py", "data/a", "data/b", "x", "x (2)/y", "12_30_.log", "café.txt"),
        *("aux_.py" if WINDOWS else "aux.py", "helper.py", "a/" * 15 + "b"),
    }
    assert kept["mine.py"] == BOT
    assert said.startswith("Renamed ")
    assert hand_in(zipped(MINE | dict(reversed(files.items())))) == (kept, said)


def test_students_who_differ_only_in_case_stay_apart(read):
    download = read(made_up.folder_each({"Ada": MINE, "ada": python_bot(2)}))
    assert read.by_student(download) == {"Ada": MINE, "ada (2)": python_bot(2)}


def test_no_kept_name_is_hidden_or_endless(hand_in):
    kept, said = hand_in(zipped(MINE | {" .playhall/bot": "", "_" * 60_000: "", "\uffff.txt": ""}))
    assert set(kept) == {"mine.py", "playhall/bot", "_.txt"}
    assert "its name is too long" in said


def test_a_backup_zip_does_not_take_the_place_of_the_work(hand_in):
    kept, _ = hand_in(zipped(within("src", MINE) | {"old.zip": zipped(within("work", MINE))}))
    assert set(kept) == {"src/mine.py", "old/work/mine.py"}


def test_a_path_too_long_or_too_deep_is_left_out(hand_in):
    kept, said = hand_in(zipped(MINE | {"a/" * 5_000 + "b": "", f"{'c' * 90}/{'d' * 90}": ""}))
    assert kept == MINE
    assert "20 deep" in said
    assert "120 characters" in said


def test_what_tools_leave_behind_is_dropped_without_a_word(hand_in):
    clutter = [".git/HEAD", ".venv/a.py", "env/pyvenv.cfg", "env/lib/a.py", "node_modules/a/a.js"]
    clutter += ["__pycache__/mine.pyc", ".DS_Store", "Thumbs.db"]
    files = within("./work", MINE | dict.fromkeys(clutter, BOT)) | {"__MACOSX/work/._mine.py": ""}
    assert hand_in(zipped(files)) == (MINE, "")


def test_the_teachers_files_are_not_changed(read):
    folder = read.write(made_up.canvas({"A B": MINE, "C D": within("x", MINE)}), "folder")

    def state():
        return {path: (path.stat().st_mtime_ns, path.stat().st_size) for path in folder.rglob("*")}

    before = state()
    assert len(read_download(folder, read.course).submissions) == len(before)
    assert state() == before


def test_a_run_that_dies_while_keeping_leaves_nothing_that_is_trusted(read):
    files = made_up.python_bot_with_helpers()
    path = read.write(files)
    dies_at_a_file = """
import os, sys
from pathlib import Path
from playhall.engine.course.downloads.reading import read_download
sys.addaudithook(lambda event, at: event == "open" and "reader.py" in str(at[0]) and os._exit(9))
read_download(Path(sys.argv[1]), Path(sys.argv[2]))
"""
    assert subprocess.run([sys.executable, "-c", dies_at_a_file, path, read.course]).returncode == 9
    (half,) = (read.course / "submissions").iterdir()
    (submission,) = read_download(path, read.course).submissions
    assert half.name != submission.digest
    assert read.kept(submission) == files
    assert not half.exists()


def test_kept_files_that_were_tampered_with_are_put_right(read):
    (submission,) = read(MINE).submissions
    for change in ({"mine.py": BOT.upper()}, {"learned.json": ""}):
        made_up.write_folder(read.course / "submissions" / submission.digest, change)
        assert read.kept(read(MINE).submissions[0]) == MINE


@thorough_only
def test_memory_holds_one_student_at_a_time(read):
    students = {f"Student {n}": python_bot(n) | {"table": bytes(500_000)} for n in range(300)}
    path = read.write(made_up.moodle(students))
    download, peak = peak_bytes(lambda: read_download(path, read.course))
    assert len({each.digest for each in download.submissions}) == 300
    assert peak < 10_000_000
