import errno
import subprocess
import sys
from pathlib import Path

import pytest

from reportgen.errors import ReportgenError
from reportgen.outputs import folder as folders
from reportgen.outputs.folder import new_folder

WRITER = """
import sys, pathlib
from reportgen.outputs.folder import new_folder
with new_folder(pathlib.Path(sys.argv[1]), "other", "dbscan") as folder:
    (folder.path / "data.csv").touch()
    print(flush=True)
    input()
"""


def finish(parent):
    with new_folder(parent, "result", "dbscan") as folder:
        (folder.path / "manifest.json").touch()
    return folder.finished


def deny_renames(monkeypatch, times):
    replace, denials = Path.replace, iter(range(times))

    def held(source, target):
        if next(denials, None) is not None:
            raise PermissionError(errno.EACCES, "Access is denied")
        return replace(source, target)

    monkeypatch.setattr(Path, "replace", held)


def test_a_later_run_clears_a_killed_one_but_not_one_in_progress(tmp_path):
    command = [sys.executable, "-c", WRITER, tmp_path]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as other:
        other.stdout.readline()
        (draft,) = tmp_path.iterdir()
        first = finish(tmp_path)
        assert (draft / "data.csv").exists()
        other.kill()
    (tmp_path / ".incomplete_20260101_000000").mkdir()  # as 0.1.0 named it
    (tmp_path / ".incomplete_notes").mkdir()
    second = finish(tmp_path)
    assert set(tmp_path.iterdir()) == {first, second, tmp_path / ".incomplete_notes"}


def test_the_final_rename_is_tried_again(tmp_path, monkeypatch):
    deny_renames(monkeypatch, 2)
    assert (finish(tmp_path) / "manifest.json").exists()


def test_a_result_that_cannot_be_renamed_is_kept_even_by_later_runs(tmp_path, monkeypatch):
    deny_renames(monkeypatch, 1)
    monkeypatch.setattr(folders, "PATIENCE_SECONDS", 0)
    with pytest.raises(ReportgenError) as raised:
        finish(tmp_path)
    (problem,) = raised.value.problems
    monkeypatch.setattr(folders, "_may_be_running", lambda **_: False)
    finish(tmp_path)
    assert problem.key == "result.not_renamed"
    assert (problem.values["path"] / "manifest.json").exists()
