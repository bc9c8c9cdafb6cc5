"""Made-up downloads in each layout, and small Fruit Salad bots to put in them.

A class is a dict from a student's name to their files, which are a dict from a path to text or
bytes. Each layout turns a class into one such dict, for `write_zip` or `write_folder`:

    write_zip(tmp_path / "all.zip", canvas({"Ada Example": python_bot(), "Bo Example": c_bot()}))

A bot takes a bowl that is worth `bar` times the average. One that has no `bar` draws it from a
helper module and a data file.
"""

import io
import re
import zipfile
from pathlib import Path, PurePosixPath

import yaml

from playhall.assets import read_asset

# Bots


def python_bot(bar=1.1):
    return {"mine.py": _python("", bar)}


def python_bot_with_helpers(bar=1.1):
    """With a helper module, a package and a data file."""
    return {
        "mine.py": _python("import helper\n", "helper.BAR"),
        "helper.py": "from tables.reader import read\n\nBAR = read('bar.json')\n",
        "tables/__init__.py": "",
        "tables/reader.py": "import json\n\ndef read(name):\n    return json.load(open(name))\n",
        "bar.json": f"{bar}\n",
    }


def _python(imports, bar):
    return f"""from playhall.engine import Bot
{imports}

class Mine(Bot):
    def act(self, view):
        bar = self.briefing.average * {bar}
        self.note(f"Worth {{view.value}}, against {{bar:.0f}}")
        return "take" if view.must_take or view.value >= bar else "pass"
"""


def javascript_bot(bar=1.1):
    strategy = f"""class Bot {{
  act(view) {{
    return view.must_take || view.value >= 6.5 * this.briefing.bowl_size * {bar} ? "take" : "pass";
  }}
}}
"""
    return {"mine.js": _with_plumbing(strategy, ".js")}


def javascript_bot_with_helpers(bar=1.1):
    return javascript_bot('require("./helper").bar') | {
        "helper.js": 'exports.bar = Number(require("fs").readFileSync("bar.json", "utf8"));\n',
        "bar.json": f"{bar}\n",
    }


def java_bot(bar=1.1):
    strategy = f"""class Bot extends Plumbing {{
    String act(Json view, List<String> moves) throws Exception {{
        double bar = 6.5 * briefing.get("bowl_size").number() * {bar};
        int value = view.get("value").number();
        return view.get("must_take").isTrue() || value >= bar ? "take" : "pass";
    }}
}}
"""
    return {"mine.java": _with_plumbing(strategy, ".java")}


def java_bot_with_helpers(bar=1.1):
    helper = """import java.nio.file.*;

public class Helper {
    static double bar() throws Exception {
        return Double.parseDouble(Files.readString(Path.of("bar.json")));
    }
}
"""
    return java_bot("Helper.bar()") | {"Helper.java": helper, "bar.json": f"{bar}\n"}


def c_bot(bar=1.1, includes=""):
    strategy = f"""{includes}struct {{ int unused; }} memory;

void see(Json *view) {{}}

const char *act(Json *view) {{
    double bar = 6.5 * number(get(briefing, "bowl_size")) * {bar};
    return number(get(view, "must_take")) || number(get(view, "value")) >= bar ? "take" : "pass";
}}
"""
    return {"mine.c": _with_plumbing(strategy, ".c")}


def c_bot_with_helpers(bar=1.1):
    helper = """#include <stdio.h>

double read_bar(void) {
    double bar;
    FILE *file = fopen("bar.json", "r");
    fscanf(file, "%lf", &bar);
    fclose(file);
    return bar;
}
"""
    return c_bot("read_bar()", '#include "helper.h"\n') | {
        "helper.h": "double read_bar(void);\n",
        "helper.c": helper,
        "bar.json": f"{bar}\n",
    }


def _with_plumbing(strategy, suffix):
    top = "" if suffix == ".js" else read_asset(f"templates/top{suffix}.tmpl")
    return f"{top}{strategy}\n{read_asset(f'templates/plumbing{suffix}.tmpl')}"


def syntax_error():
    """On line 5 of mine.py."""
    return {"mine.py": python_bot()["mine.py"].replace("view):", "view)")}


def endless_loop():
    return {
        "mine.py": _python("", 1).replace("view):", "view):\n        while True:\n            pass")
    }


def copy_of_the_champion():
    from playhall.bots.fruit import champion

    return {"mine.py": Path(champion.__file__).read_text("utf-8").replace("Champion", "Mine")}


def subclass_of_the_champion():
    return {"mine.py": "from playhall.bots.fruit import Champion\n\nclass Mine(Champion): ...\n"}


def pdf_only():
    return {"report.pdf": b"%PDF-1.4\n\x00\xff made up"}


# Layouts


def id_of(students, name):
    """A student's id in every layout: 1001 for the first of the class, and so on."""
    return str(1001 + list(students).index(name))


def canvas(students, late=(), resubmitted=(), anonymous=False):
    """`Ada Example` is `exampleada`. Files in folders go in a zip, as Canvas takes no folders."""
    download = {}
    for name, files in students.items():
        user, is_late = id_of(students, name), name in late
        if anonymous:
            start = f"{'LATE_' * is_late}anon_a{user}"
        else:
            start = f"{canvas_name(name)}{'_LATE' * is_late}_{user}"
        if any("/" in path for path in files):
            files = {"project.zip": zipped(files)}
        for path, data in files.items():
            file = PurePosixPath(path)
            shown = f"{file.stem}-1{file.suffix}" if name in resubmitted else path
            download[f"{start}_{70_000 + len(download)}_{shown}"] = data
    return download


def canvas_name(name):
    *first, last = name.lower().split()
    return re.sub(r"\W", "", "".join([last, *first]))


def moodle(students, flat=False):
    return {
        f"{name}_{id_of(students, name)}_assignsubmission_file_{'' if flat else '/'}{path}": data
        for name, files in students.items()
        for path, data in files.items()
    }


def gradescope(students, late=(), first_number=500):
    """A tuple of names is a group. A student's sid is as from `id_of`, counting each partner."""
    groups = {
        names if isinstance(names, tuple) else (names,): each for names, each in students.items()
    }
    everyone = [name for names in groups for name in names]
    download, metadata = {}, {}
    for number, (names, files) in enumerate(groups.items(), first_number):
        sids = {name: id_of(everyone, name) for name in names}
        metadata[f"submission_{number}"] = {
            ":submitters": [
                {":name": name, ":sid": sid, ":email": f"s{sid}@example.invalid"}
                for name, sid in sids.items()
            ],
            ":score": 0.0,
            ":lateness": "01:30:00" if set(names) & set(late) else "00:00:00",
        }
        download |= within(f"submission_{number}", files)
    download["submission_metadata.yml"] = yaml.safe_dump(metadata, allow_unicode=True)
    return within("assignment_42_export", download)


def folder_each(students):
    return {
        f"{name}/{path}": data for name, files in students.items() for path, data in files.items()
    }


def zip_each(students):
    return {f"{name}.zip": zipped(files) for name, files in students.items()}


def file_each(students):
    """Each student must have just one file."""
    download = {}
    for name, files in students.items():
        ((path, data),) = files.items()
        download[name + PurePosixPath(path).suffix] = data
    return download


# Writing


def within(folder, files):
    return {f"{folder}/{path}": data for path, data in files.items()}


def zipped(files):
    """A zip's bytes. A path may be a ZipInfo."""
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        for path, data in files.items():
            member = zipfile.ZipInfo(path) if isinstance(path, str) else path
            archive.writestr(member, data, zipfile.ZIP_DEFLATED)
    return buffer.getvalue()


def write_zip(path, files):
    path.write_bytes(zipped(files))
    return path


def write_folder(folder, files):
    folder.mkdir(parents=True, exist_ok=True)
    for path, data in files.items():
        (folder / path).parent.mkdir(parents=True, exist_ok=True)
        (folder / path).write_bytes(data.encode() if isinstance(data, str) else data)
    return folder
