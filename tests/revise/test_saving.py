import errno
from pathlib import Path
from zipfile import ZipFile

import pytest

from reportgen.errors import Refusal, ReportgenError
from reportgen.revise import saving
from reportgen.revise.saving import check_output, replacing


def save(path, text):
    with replacing(path) as draft, ZipFile(draft, "w") as archive:
        archive.writestr("part", text)


def contents(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir()}


def refusal(action, *arguments):
    with pytest.raises(Refusal) as raised:
        action(*arguments)
    return raised.value.problems[0].key


@pytest.fixture
def output(tmp_path):
    save(tmp_path / "out.xlsx", "earlier")
    return tmp_path / "out.xlsx"


def test_an_untouched_output_is_replaced_and_only_at_the_end(output):
    earlier = output.read_bytes()
    with replacing(output) as draft, ZipFile(draft, "w") as archive:
        archive.writestr("part", "new")
        assert (output.read_bytes(), draft.parent) == (earlier, output.parent)
    assert list(contents(output.parent)) == ["out.xlsx"]
    with ZipFile(output) as archive:
        assert archive.read("part") == b"new"


def test_an_edit_that_keeps_the_seal_is_seen(output):
    with ZipFile(output, "a") as archive:
        archive.writestr("mine", "an edit")
    before = contents(output.parent)
    assert refusal(check_output, output, ".xlsx", []) == "result.output.not_ours"
    assert refusal(save, output, "new") == "result.output.not_ours"
    assert contents(output.parent) == before


def test_a_file_that_is_no_archive_is_not_replaced(output):
    output.write_bytes(b"id,x")
    assert refusal(check_output, output, ".xlsx", []) == "result.output.not_ours"


@pytest.mark.parametrize(
    ("failure", "raised"),
    [(OSError(errno.ENOSPC, "No space"), ReportgenError), (KeyboardInterrupt(), KeyboardInterrupt)],
)
def test_a_failure_leaves_the_earlier_file(output, failure, raised):
    before = contents(output.parent)
    with pytest.raises(raised), replacing(output) as draft:
        draft.write_bytes(b"half")
        raise failure
    assert contents(output.parent) == before


def test_an_output_that_is_open_elsewhere(output, monkeypatch):
    def locked(*_):
        raise PermissionError(errno.EACCES, "Access is denied")

    before = contents(output.parent)
    monkeypatch.setattr(Path, "replace", locked)
    monkeypatch.setattr(saving, "PATIENCE_SECONDS", 0)
    assert refusal(save, output, "new") == "result.output.in_use"
    assert contents(output.parent) == before


def test_a_file_in_place_of_the_outputs_folder(output):
    assert refusal(save, output / "inner.xlsx", "new") == "result.output.failed"


def test_a_source_is_known_by_another_spelling(output):
    (output.parent / "inner").mkdir()
    other = output.parent / "inner" / ".." / output.name
    assert refusal(check_output, other, ".xlsx", [output]) == "result.output.is_source"
    assert refusal(check_output, output.with_suffix(".csv"), ".xlsx", []) == "result.output.suffix"
