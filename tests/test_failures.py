"""A run that cannot finish says why once, and leaves everything as it was."""

import errno
import signal
import subprocess
import sys
import time

import pytest

from tests.support import BLOBS, invoke, run


def interrupted_import():
    error = ImportError("initialization failed")
    error.__cause__ = KeyboardInterrupt()
    return error


def test_a_failed_check_exits_2_and_writes_nothing(tmp_path):
    (tmp_path / "t.csv").write_text("id,a,b\np,1,7\np,x,7\nq,,7\n", encoding="utf-8")
    done = invoke("run", tmp_path / "t.csv", "--out", tmp_path / "out")
    assert (done.exit_code, done.stdout) == (2, "")
    assert all(cell in done.stderr for cell in ("A3", "B3", "B4"))
    assert [path.name for path in tmp_path.iterdir()] == ["t.csv"]


def test_a_refusal_after_the_reading_leaves_no_folder(tmp_path):
    options = "--method", "hierarchical", "--metric", "manhattan"
    done = invoke("run", BLOBS, *options, "--out", tmp_path / "new" / "out")
    assert (done.exit_code, "Ward" in done.stderr) == (2, True)
    assert not list(tmp_path.iterdir())


def test_an_out_that_cannot_be_written_is_refused(tmp_path):
    (tmp_path / "file").write_bytes(b"kept")
    done = invoke("run", BLOBS, "--out", tmp_path / "file" / "out")
    assert (done.exit_code, "--out" in done.stderr) == (2, True)
    assert (tmp_path / "file").read_bytes() == b"kept"


@pytest.mark.parametrize(
    ("failure", "message"),
    [
        (OSError(errno.ENOSPC, "No space left on device"), "the disk is full"),
        (MemoryError(), "Out of memory"),
        (KeyboardInterrupt(), "Interrupted"),
        (interrupted_import(), "Interrupted"),
    ],
)
def test_a_late_failure_keeps_earlier_results(tmp_path, monkeypatch, failure, message):
    earlier = run(BLOBS, tmp_path, "--brief", "--to", "html")

    def fail(*_, **__):
        raise failure

    monkeypatch.setattr("reportgen.assembly.write_bundle", fail)
    done = invoke("run", BLOBS, "--out", tmp_path, "--brief", "--engine", "pandoc")
    assert (done.exit_code, done.stderr.count("Error:")) == (1, 1)
    assert message in done.stderr
    assert list(tmp_path.iterdir()) == [earlier]
    assert invoke("verify", earlier).exit_code == 0


@pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX signals")
def test_a_stopped_process_cleans_up(tmp_path):
    command = [sys.executable, "-m", "reportgen", "run", BLOBS, "--out", tmp_path / "out"]
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True) as process:
        while not list(tmp_path.glob("out/*/*_plots")) and process.poll() is None:
            time.sleep(0.005)
        process.send_signal(signal.SIGTERM)
        messages = process.communicate()[1]
    assert process.returncode != 0
    assert messages.endswith("Interrupted. Nothing was changed.\n")
    assert "Traceback" not in messages
    assert not list(tmp_path.iterdir())
