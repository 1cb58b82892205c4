"""Saves a command's one output file, whole or not at all.

The rule for every command: a file is replaced only if reportgen wrote it as such an output, and
it has not been changed since. To tell, each output gets a seal: a digest of its parts, kept as
the comment of its ZIP archive. The repro script does the same for its workbook.
"""

import filecmp
import hashlib
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from uuid import uuid4
from zipfile import BadZipFile, ZipFile

from reportgen.errors import Refusal, ReportgenError, reason
from reportgen.messages import Message
from reportgen.outputs.folder import move_patiently

PATIENCE_SECONDS = 1.5  # enough for a virus scanner; Word holds its file until it is closed


def check_output(output: Path, suffix: str, sources: Iterable[Path]) -> None:
    """Refuses an output that would replace one of its `sources`, or break the rule."""
    if output.suffix.lower() != suffix or output.is_dir():
        raise Refusal(Message("result.output.suffix", suffix=suffix, path=output))
    for source in sources:
        is_source = output.resolve() == source.resolve()
        if is_source or (output.exists() and source.exists() and output.samefile(source)):
            raise Refusal(Message("result.output.is_source", path=source))
    with _explaining_failure(output):
        _check_replaceable(output)


@contextmanager
def replacing(output: Path, source: Path | None = None) -> Iterator[Path]:
    """A path to write to, which becomes `output` once the block ends without an error.

    An output that is only a copy of `source` stays so, byte for byte, and gets no seal.
    """
    # Not in a temporary folder: on Windows, a file moved out of one stays its owner's alone.
    draft = output.with_name(f".reportgen-{uuid4().hex}{output.suffix}")
    with _explaining_failure(output):
        output.parent.mkdir(parents=True, exist_ok=True)
        try:
            yield draft
            if not (source and filecmp.cmp(source, draft, shallow=False)):
                with ZipFile(draft, "a") as archive:
                    archive.comment = _seal(archive)
            _check_replaceable(output)  # again, as the work may have taken minutes
            move_patiently(draft, output, PATIENCE_SECONDS)
        finally:
            draft.unlink(missing_ok=True)


def _seal(archive: ZipFile) -> bytes:
    parts = [(part.filename, part.CRC) for part in archive.infolist()]
    return hashlib.sha256(repr(parts).encode()).hexdigest().encode()


def _check_replaceable(output: Path) -> None:
    if not output.exists() or not output.stat().st_size:
        return
    with suppress(BadZipFile, ValueError, NotImplementedError), ZipFile(output) as archive:
        if archive.comment == _seal(archive):
            return
    raise Refusal(Message("result.output.not_ours", path=output))


@contextmanager
def _explaining_failure(output: Path) -> Iterator[None]:
    try:
        yield
    except PermissionError:
        raise Refusal(Message("result.output.in_use", path=output)) from None
    except (FileExistsError, NotADirectoryError) as error:
        raise Refusal(Message("result.output.failed", path=output, reason=reason(error))) from None
    except OSError as error:
        problem = Message("result.output.failed", path=output, reason=reason(error))
        raise ReportgenError(problem) from None
