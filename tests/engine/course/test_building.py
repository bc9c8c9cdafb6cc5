"""A submission in any of the four languages becomes a bot that plays, or a reason."""

import pickle
import shutil
from concurrent.futures import ThreadPoolExecutor

import pytest
from msgspec import structs

from playhall.engine.course import building_compiled, building_tools
from playhall.engine.course.building import CannotStart, NoBot, prepare_bot
from playhall.engine.course.downloads.reading import read_download
from playhall.engine.players.remote.host import BotHost
from playhall.engine.players.sandbox.caps import Sandbox
from playhall.engine.support.errors import BadInput
from playhall.engine.table.seating import make_table
from tests.engine.course import made_up
from tests.engine.course.made_up import c_bot, java_bot, python_bot, within, write_folder, write_zip
from tests.support import PATIENCE, needs, needs_posix, needs_sandbox, thorough_only

JAVA, C, NODE = needs("java", "javac"), needs("cc"), needs("node")
IN_A_FOLDER = within("src", made_up.python_bot_with_helpers(9)) | {"bar.json": "1.1"}


def beside_a_report(files):
    return within("a b", files) | made_up.pdf_only()


EACH_LANGUAGE = pytest.mark.parametrize(
    ("files", "language", "main_file"),
    [
        pytest.param(IN_A_FOLDER, "Python", "src/mine.py"),
        pytest.param(
            beside_a_report(made_up.javascript_bot_with_helpers()),
            "JavaScript",
            "a b/mine.js",
            marks=NODE,
        ),
        pytest.param(made_up.java_bot_with_helpers(), "Java", "mine.java", marks=JAVA),
        pytest.param(beside_a_report(made_up.c_bot_with_helpers()), "C", "a b/mine.c", marks=C),
    ],
    ids=["python", "javascript", "java", "c"],
)


@pytest.fixture
def prepare(tmp_path):
    def run(files, sandbox=None, resubmitted=False):
        download = made_up.canvas({"Ada": files}, resubmitted=["Ada"] * resubmitted)
        course = tmp_path / "the teacher's course"
        (ada,) = read_download(write_zip(tmp_path / "all.zip", download), course).submissions
        return prepare_bot(course, ada.digest, "fruit", "player", sandbox)

    return run


def played(entry, sandbox=None):
    table = make_table("fruit", {"players": 4}, "4xdumb")
    table = structs.replace(table, entries=(entry, *table.entries[1:]))
    with BotHost(PATIENCE, sandbox=sandbox) as host:
        return table.start(3, host=host).run()


@pytest.fixture(scope="module")
def expected_scores(tmp_path_factory):
    folder = write_folder(tmp_path_factory.mktemp("plain"), python_bot())
    return played(make_table("fruit", {}, [str(folder / "mine.py")]).entries[0]).scores


@EACH_LANGUAGE
def test_a_resubmitted_bot_plays_with_its_helpers_here_and_on_another_machine(
    files, language, main_file, prepare, expected_scores, tmp_path
):
    bot = prepare(files, resubmitted=True)
    assert (bot.language, bot.main_file, bot.remarks) == (language, main_file, ())
    assert bot.entry.name.startswith("bot-")
    match = played(pickle.loads(pickle.dumps(bot.entry)))
    assert (match.faults, match.scores) == ((), expected_scores)
    sent = bot.entry.program.files_to_send()
    shutil.rmtree(tmp_path / "the teacher's course")
    match = played(bot.entry.with_program(bot.entry.program.unpacked(sent, tmp_path / "worker")))
    assert (match.faults, match.scores) == ((), expected_scores)


@needs_sandbox
@thorough_only
@EACH_LANGUAGE
def test_it_is_built_and_plays_in_the_sandbox(files, language, main_file, prepare, expected_scores):
    match = played(prepare(files, Sandbox()).entry, Sandbox())
    assert (match.faults, match.scores) == ((), expected_scores)


@pytest.mark.parametrize(
    ("files", "where"),
    [
        (made_up.syntax_error(), "mine.py, line 5"),
        (python_bot("float(open(__file__ + '.txt').read())"), "mine.py.txt"),
        pytest.param(made_up.javascript_bot(")"), "mine.js:3", marks=NODE),
    ],
    ids=["syntax", "missing", "javascript"],
)
def test_a_broken_script_names_its_place_and_no_folder_of_the_teachers(files, where, prepare):
    try:
        message = played(prepare(files).entry).faults[0].message
    except BadInput as error:
        message = str(error)
    assert where in message
    assert "teacher" not in message


@pytest.mark.parametrize(
    ("files", "message"),
    [
        pytest.param(
            java_bot("oops"),
            r"\nmine\.java:\d+: error: cannot find symbol",
            marks=[JAVA, thorough_only],
        ),
        pytest.param(c_bot("oops"), r"\nmine\.c:\d+:\d+: error: .*oops", marks=C),
        pytest.param(c_bot("oops()", "int oops(void);\n"), "oops", marks=C),
    ],
    ids=["java", "c", "linker"],
)
def test_the_compilers_message_is_the_reason_and_is_remembered(
    files, message, prepare, monkeypatch
):
    with pytest.raises(CannotStart, match=message) as first:
        prepare(files)
    assert "/" not in str(first.value)
    monkeypatch.delattr(building_tools, "run_tool")
    with pytest.raises(CannotStart) as second:
        prepare(files)
    assert str(second.value) == str(first.value)


@C
@needs_sandbox
def test_a_compiler_cannot_quote_the_teachers_files(prepare, tmp_path):
    (tmp_path / "seed.h").write_text("#error swordfish\n")
    files = c_bot(includes=f'#include "{tmp_path}/seed.h"\n')
    with pytest.raises(CannotStart, match="swordfish"):
        prepare(files)
    with pytest.raises(CannotStart, match="No such file") as refusal:
        prepare(files, Sandbox())
    assert "swordfish" not in str(refusal.value)


@C
def test_threads_compile_once_and_a_moved_course_does_not_compile_again(tmp_path, monkeypatch):
    (ada,) = read_download(write_zip(tmp_path / "a.zip", c_bot()), tmp_path / "old").submissions
    compiles, real = [], building_compiled.compile_in
    monkeypatch.setattr(
        building_compiled, "compile_in", lambda *words: compiles.append(words) or real(*words)
    )

    def digest_in(folder):
        bot = prepare_bot(tmp_path / folder, ada.digest, "fruit", "player", None)
        return bot.entry.program.frozen.digest

    with ThreadPoolExecutor(4) as threads:
        (digest,) = set(threads.map(digest_in, ["old"] * 4))
    (tmp_path / "old").rename(tmp_path / "new")
    assert (digest_in("new"), len(compiles)) == (digest, 1)
    (tmp_path / "new/built" / f"{ada.digest}.json").unlink()  # as if it had been killed
    digest_in("new")
    assert len(compiles) == 2


@C
def test_a_bot_that_compiles_to_too_much_cannot_start(prepare, monkeypatch):
    monkeypatch.setattr(building_compiled, "MAX_BYTES", 1_000)
    with pytest.raises(CannotStart, match="over 1,000 bytes"):
        prepare(c_bot())


@JAVA
@thorough_only
def test_java_in_a_package_under_the_wrong_name_and_in_windows_encoding(prepare, expected_scores):
    text = java_bot()["mine.java"].replace("class Bot", "// Zoë's\npublic class Bot")
    match = played(prepare({"@ada.java": f"package a.b;\n{text}".encode("cp1252")}).entry)
    assert (match.faults, match.scores) == ((), expected_scores)


@needs_sandbox
@thorough_only
@pytest.mark.parametrize(
    "files",
    [
        python_bot(),
        pytest.param(made_up.javascript_bot(), marks=NODE),
        pytest.param(java_bot(), marks=JAVA),
        pytest.param(c_bot(), marks=C),
    ],
)
def test_a_file_may_have_an_awkward_name(files, prepare, expected_scores):
    awkward = {f"-Zoë's, {name}": text for name, text in files.items()}
    match = played(prepare(awkward, Sandbox()).entry, Sandbox())
    assert (match.faults, match.scores) == ((), expected_scores)


@pytest.mark.parametrize("files", [made_up.javascript_bot(), java_bot(), c_bot()])
def test_a_missing_program_is_the_teachers_problem(files, prepare, monkeypatch, tmp_path):
    monkeypatch.setenv("PATH", str(tmp_path))
    with pytest.raises(BadInput, match=r"not on this machine's PATH\.\nInstall") as error:
        prepare(files)
    assert not isinstance(error.value, NoBot | CannotStart)


@needs_posix("its broken compiler is a shell script")
def test_a_compiler_that_refuses_everything_is_the_teachers_problem(prepare, monkeypatch, tmp_path):
    broken = write_folder(tmp_path / "bin", {"cc": "#!/bin/sh\necho no stdio.h; exit 1\n"})
    (broken / "cc").chmod(0o755)
    monkeypatch.setenv("PATH", str(broken))
    building_tools.check_compiler.cache_clear()
    with pytest.raises(BadInput, match=r"even a right program.*\nno stdio\.h\nInstall") as error:
        prepare(c_bot())
    assert not isinstance(error.value, NoBot | CannotStart)
