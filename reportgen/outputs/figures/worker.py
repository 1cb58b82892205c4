"""Draws figures in child processes, which load matplotlib while the parent is still clustering."""

from __future__ import annotations

import os
import pickle
import subprocess
import sys
import tempfile
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import suppress
from pathlib import Path
from queue import SimpleQueue
from typing import IO, TYPE_CHECKING, Self, cast

from reportgen.errors import ReportgenError
from reportgen.messages import Message, few
from reportgen.progress import notify, wait_for

if TYPE_CHECKING:
    from reportgen.outputs.figures.specs import FigureSpec

_HERE = Path(__file__).resolve().parent


class FigureWorker:
    """One job's drawing processes, as a context manager. Each thread may have its own."""

    def __init__(self, lang: str, processes: int = 1) -> None:
        self._children = [_Child() for _ in range(processes)]
        self._idle: SimpleQueue[_Child] = SimpleQueue()
        # Pipes block, so threads talk to the children.
        self._couriers = ThreadPoolExecutor(processes + 1)
        self._couriers.submit(self._start, lang)
        self._queued: list[Future[str]] = []

    def draw(self, spec: FigureSpec, path: Path) -> None:
        """Queues a figure, and returns at once."""
        job = pickle.dumps((spec, path.absolute()))
        self._queued.append(self._couriers.submit(self._hand_over, job))

    def wait(self) -> None:
        """Returns when every queued figure is written; raises the first failure, or `Cancelled`."""
        queued, self._queued = self._queued, []
        wait_for(queued)
        lacking = sorted(set("".join(job.result() for job in queued)))
        if lacking:
            characters = few(lacking, lambda character: f"U+{ord(character):04X} {character}")
            notify(Message("figures.no_font", characters=characters))

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        """Ends the processes, whatever they are doing. It may be called again."""
        for child in self._children:
            child.kill()
        self._couriers.shutdown(cancel_futures=True)
        for child in self._children:
            child.close()

    def _start(self, lang: str) -> None:
        """They load matplotlib in turn, which leaves the parent a core for its own work."""
        for child in self._children:
            with suppress(ReportgenError):  # it is raised again for the child's first figure
                child.exchange(pickle.dumps(lang))
            self._idle.put(child)

    def _hand_over(self, job: bytes) -> str:
        child = self._idle.get()
        try:
            return child.exchange(job)
        finally:
            self._idle.put(child)


class _Child:
    """A drawing process and its pipes."""

    def __init__(self) -> None:
        # Not the terminal: neither matplotlib's notices nor a Ctrl-C traceback should show there.
        self._stderr = tempfile.TemporaryFile()  # noqa: SIM115
        self._process = subprocess.Popen(
            [sys.executable, "-P", "-m", f"{__package__}.child"],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=self._stderr,
            cwd=_HERE,  # away from any matplotlibrc in the user's folder
            env=_child_environment(),
        )
        self._jobs = cast(IO[bytes], self._process.stdin)
        self._replies = cast(IO[bytes], self._process.stdout)

    def exchange(self, job: bytes) -> str:
        """Has one job done, and returns the characters that no font had."""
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

    def kill(self) -> None:
        self._process.kill()

    def close(self) -> None:
        self._process.wait()
        with suppress(OSError):  # what is left in the buffer has nowhere to go
            self._jobs.close()
        self._replies.close()
        self._stderr.close()

    def _why_stopped(self) -> Message:
        status = self._process.wait()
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
