import pytest

from playhall.engine.course.downloads.reading import read_download
from tests.engine.course.made_up import write_folder, write_zip


class Reader:
    """Writes made-up downloads, and reads them into one course's folder."""

    def __init__(self, folder):
        self.folder = folder
        self.course = folder / "course"
        self.count = 0

    def write(self, files, form="zip"):
        self.count += 1
        if form == "zip":
            return write_zip(self.folder / f"download{self.count}.zip", files)
        return write_folder(self.folder / f"download{self.count}", files)

    def __call__(self, files, form="zip", **flags):
        return read_download(self.write(files, form), self.course, **flags)

    def kept(self, submission):
        folder = self.course / "submissions" / submission.digest
        assert folder.is_dir()
        return {
            path.relative_to(folder).as_posix(): path.read_bytes().decode(errors="replace")
            for path in folder.rglob("*")
            if not path.is_dir()
        }

    def by_student(self, download):
        return {each.student: self.kept(each) for each in download.submissions}


@pytest.fixture
def read(tmp_path):
    return Reader(tmp_path)


@pytest.fixture(params=["zip", "folder"])
def form(request):
    return request.param
