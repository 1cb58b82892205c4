"""Draws figures in a child process, which loads matplotlib while the parent is still clustering."""

from __future__ import annotations

import os
import pickle
import subprocess
import sys
import tempfile
from concurrent.futures import Future, ThreadPoolExecutor, wait
from contextlib import suppress
from pathlib import Path
from typing import IO, TYPE_CHECKING, Self, cast

from reportgen.errors import ReportgenError
from reportgen.messages import Message, few
from reportgen.progress import notify, stop_if_cancelled

if TYPE_CHECKING:
    from reportgen.outputs.figures.specs import FigureSpec

_HERE = Path(__file__).resolve().parent
POLL_SECONDS = 0.1


class FigureWorker:
    """One job's drawing process, as a context manager. Each thread may have its own."""

    def __init__(self, lang: str) -> None:
        # Not the terminal: neither matplotlib's notices nor a Ctrl-C traceback should show there.
        self._stderr = tempfile.TemporaryFile()  # noqa: SIM115
        self._child = subprocess.Popen(
            [sys.executable, "-P", "-m", f"{__package__}.child", lang],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=self._stderr,
            cwd=_HERE,  # away from any matplotlibrc in the user's folder
            env=_child_environment(),
        )
        self._jobs = cast(IO[bytes], self._child.stdin)
        self._replies = cast(IO[bytes], self._child.stdout)
        # Pipes block, so a thread talks to the child.
        self._courier = ThreadPoolExecutor(max_workers=1)
        self._queued: list[Future[str]] = []

    def draw(self, spec: FigureSpec, path: Path) -> None:
        """Queues a figure, and returns at once."""
        job = pickle.dumps((spec, path.absolute()))
        self._queued.append(self._courier.submit(self._exchange, job))

    def wait(self) -> None:
        """Returns when every queued figure is written; raises the first failure, or `Cancelled`."""
        queued, self._queued = self._queued, []
        while wait(queued, timeout=POLL_SECONDS).not_done:
            stop_if_cancelled()
        lacking = sorted(set("".join(job.result() for job in queued)))
        if lacking:
            characters = few(lacking, lambda character: f"U+{ord(character):04X} {character}")
            notify(Message("figures.no_font", characters=characters))

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._child.kill()
        self._child.wait()
        self._courier.shutdown(cancel_futures=True)
        with suppress(OSError):  # what is left in the buffer has nowhere to go
            self._jobs.close()
        self._replies.close()
        self._stderr.close()

    def _exchange(self, job: bytes) -> str:
        """Has one figure drawn, and returns the characters that no font had."""
        try:
            self._jobs.write(job)
            self._jobs.flush()
            reply = pickle.load(self._replies)
        except (OSError, EOFError, pickle.UnpicklingError):
            raise ReportgenError(self._why_stopped()) from None
        if isinstance(reply, Message):
            raise ReportgenError(reply)
        if isinstance(reply, OSError):
            raise reply
        return reply

    def _why_stopped(self) -> Message:
        status = self._child.wait()
        self._stderr.seek(0)
        lines = self._stderr.read().decode("utf-8", "replace").strip().splitlines()
        if lines:
            return Message("figures.stopped", error=lines[-1])
        return Message("figures.stopped_silently", status=status)


def _child_environment() -> dict[str, str]:
    # The parent's import path, less the current directory, unless reportgen itself runs from it.
    unwanted = {Path.cwd().resolve()} - {_HERE.parents[2]}
    folders = [Path(entry).resolve() for entry in sys.path]
    return os.environ | {
        "PYTHONPATH": os.pathsep.join(str(folder) for folder in folders if folder not in unwanted),
        "PYTHONIOENCODING": "utf-8",
        "MATPLOTLIBRC": os.devnull,
        "MPLBACKEND": "agg",
        "OPENBLAS_NUM_THREADS": "1",
    }
