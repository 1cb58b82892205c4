"""The result folder: its names, and how it comes to exist whole or not at all."""

import shutil
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from datetime import timedelta
from pathlib import Path
from uuid import uuid4

from reportgen.clock import fixed_time, now
from reportgen.errors import Refusal, reason
from reportgen.messages import Message

STAMP = "%Y%m%d_%H%M%S"


@dataclass(frozen=True)
class Folder:
    path: Path  # where it is being written
    finished: Path
    method: str
    stamp: str

    @property
    def workbook(self) -> str:
        return f"{self.method}_results_{self.stamp}.xlsx"

    @property
    def diagnostics(self) -> str:
        return f"{self.method}_diagnostics_{self.stamp}.xlsx"

    @property
    def plots(self) -> str:
        return f"{self.method}_results_{self.stamp}_plots"

    def figure(self, name: str) -> str:
        return f"{self.plots}/{self.method}_{'cluster_scatter' if name == 'scatter' else name}.png"


def check_parent(parent: Path) -> None:
    """Refuses a place where no result folder can be made, before any work is done."""
    with _refusing_failure(parent):
        existing = next(path for path in (parent, *parent.parents) if path.exists())
        probe = existing / f".reportgen-{uuid4().hex}"
        probe.mkdir()
        probe.rmdir()


@contextmanager
def _refusing_failure(parent: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise Refusal(Message("options.cannot_write", path=parent, reason=reason(error))) from None


@contextmanager
def new_folder(parent: Path, title: str, method: str) -> Iterator[Folder]:
    """A hidden folder, which takes its real name only if the block ends well."""
    made = [path for path in (parent, *parent.parents) if not path.exists()]
    with _refusing_failure(parent):
        folder = _reserve(parent, title, method)
    try:
        yield folder
        folder.path.rename(folder.finished)
    except BaseException:
        shutil.rmtree(folder.path, ignore_errors=True)
        for path in made:
            with suppress(OSError):
                path.rmdir()
        raise


def _reserve(parent: Path, title: str, method: str) -> Folder:
    """Takes the first free second from now, so runs at the same time never share a name."""
    parent.mkdir(parents=True, exist_ok=True)
    time = now()
    while True:
        stamp = time.strftime(STAMP)
        path, finished = parent / f".incomplete_{stamp}", parent / f"{title}_{stamp}"
        with suppress(FileExistsError):
            path.mkdir()
            # Checked after the claim: another run gives up its claim by taking this name.
            if not finished.exists():
                return Folder(path, finished, method, (fixed_time() or time).strftime(STAMP))
            path.rmdir()
        time += timedelta(seconds=1)
