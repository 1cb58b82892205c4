"""Opens a result folder, which may come from someone else: it is read as data, and never left."""

import json
import math
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path, PureWindowsPath
from typing import Any

from reportgen.config import CONFIG_NAME, STORED_PATHS, Settings, read_config, settings_from
from reportgen.data import read_dataset
from reportgen.errors import Refusal
from reportgen.outputs.manifest import FORMAT, MANIFEST, sha256
from reportgen.progress import log, without_notices
from reportgen.results import Dataset
from reportgen.revise.diff import Snapshot
from reportgen.revise.recorded import RecordedWorkbook
from reportgen.revise.summary import printable

MAX_MANIFEST_BYTES = 16 * 2**20


@dataclass(frozen=True)
class StoredResult:
    folder: Path
    manifest: Mapping[str, Any]
    settings: Settings  # as the manifest records them

    @property
    def input_path(self) -> Path:
        return self.existing_file(self.manifest["input"])

    def current_settings(self) -> Settings:
        """The settings file, which the student may have edited since; without it, `settings`."""
        path = self.file(CONFIG_NAME)
        if not path.is_file():
            return self.settings
        return _confined_settings(self.folder, read_config(path), CONFIG_NAME)

    def file(self, relative: str) -> Path:
        """Where a stored path leads, whether or not anything is there."""
        return _inside(self.folder, relative)

    def existing_file(self, relative: str) -> Path:
        path = self.file(relative)
        if not path.is_file():
            raise Refusal(printable(f"{relative} is missing from {self.folder}."))
        return path

    def own_files(self) -> list[Path]:
        """Those that no command may write over."""
        named = (MANIFEST, self.manifest["input"], self.manifest["workbook"])
        return [self.file(relative) for relative in (*named, *self.manifest["files"])]

    def is_intact(self, relative: str) -> bool:
        """Whether the manifest lists the file, and it still has the recorded hash."""
        path = self.file(relative)
        return path.is_file() and sha256(path) == self.manifest["files"].get(relative)

    def dataset(self) -> Dataset:
        """The input, read as it was for the run, without giving that run's notices again."""
        with without_notices():
            return read_dataset(self.input_path, self.settings.reading, self.settings.writing.lang)

    def workbook(self) -> RecordedWorkbook:
        return RecordedWorkbook(self.existing_file(self.manifest["workbook"]))

    def snapshot(self) -> Snapshot:
        book = self.workbook()
        ids, labels = book.labels()
        feature_names, values = book.features(ids)
        return Snapshot(
            settings=self.manifest["settings"],
            parameters=book.keyed("Parameters"),
            metrics=self.manifest["metrics"],
            ids=ids,
            labels=labels,
            feature_names=feature_names,
            values=values,
            resaved=not self.is_intact(self.manifest["workbook"]),
            estimated=frozenset(self.manifest.get("estimates", ())),
        )


def open_result(path: Path) -> StoredResult:
    folder = Path(path).resolve()
    if not folder.is_dir() or not _inside(folder, MANIFEST).is_file():
        raise Refusal(_not_a_result(Path(path)))
    manifest = _read_manifest(folder / MANIFEST)
    for relative in (manifest["input"], manifest["workbook"], *manifest["files"]):
        _inside(folder, relative)
    return StoredResult(
        folder, manifest, _confined_settings(folder, manifest["settings"], MANIFEST)
    )


def _not_a_result(path: Path) -> str:
    if not path.is_dir():
        state = "is a file" if path.exists() else "does not exist"
        return f"{path} {state}. Give the result folder that `reportgen run` printed."
    inner = sorted(found.parent for found in path.glob(f"*/{MANIFEST}"))
    hint = f" Did you mean {inner[-1]}?" if inner else ""
    return f"{path} is not a result folder: it has no {MANIFEST}.{hint}"


def _read_manifest(path: Path) -> dict[str, Any]:
    try:
        if path.stat().st_size > MAX_MANIFEST_BYTES:
            raise ValueError("it is far too large")
        manifest = json.loads(path.read_text(encoding="utf-8-sig"))
        _check_manifest(manifest, path)
    except OSError as error:
        raise Refusal(f"Cannot read {path}: {error.strerror}.") from None
    except (ValueError, OverflowError, RecursionError) as error:
        raise Refusal(f"{path} is damaged, or is not reportgen's: {error}.") from None
    return manifest


def _check_manifest(manifest: Any, path: Path) -> None:
    number = manifest.get("format") if isinstance(manifest, dict) else None
    if type(number) is not int or number < 1:
        raise ValueError("it has no format number")
    if number > FORMAT:
        raise Refusal(
            f"{path.parent} is in format {number}, newer than the format {FORMAT} that this "
            "reportgen knows. Upgrade reportgen to open it."
        )

    def holds(key: str, *types: type) -> bool:
        table = manifest.get(key)
        return isinstance(table, dict) and all(isinstance(v, types) for v in table.values())

    sound = {
        "input": isinstance(manifest.get("input"), str),
        "workbook": isinstance(manifest.get("workbook"), str),
        "settings": holds("settings", object),
        "metrics": holds("metrics", int, float, type(None))
        and all(math.isfinite(value or 0) for value in manifest["metrics"].values()),
        "estimates": "estimates" not in manifest or holds("estimates", dict),
        "versions": holds("versions", str),
        "files": holds("files", str),
    }
    if faulty := [key for key, is_sound in sound.items() if not is_sound]:
        raise ValueError(f"missing or malformed: {', '.join(faulty)}")


def _inside(folder: Path, relative: str) -> Path:
    """Judged by the rules of Windows too, so that a folder is safe wherever it is sent next."""
    written = PureWindowsPath(relative)
    try:
        if written.parts and not written.anchor and ".." not in written.parts:
            path = folder / relative
            steps = [path, *path.parents][: len(Path(relative).parts)]
            if not any(map(Path.is_symlink, steps[::-1])) and path.resolve().is_relative_to(folder):
                return path
    except (OSError, ValueError):
        pass  # not a possible name, such as one with a NUL in it
    raise Refusal(
        printable(
            f"{folder} holds the path '{relative}', which is a link or leads outside the folder. "
            "reportgen does not follow it: put the file itself in the folder."
        )
    )


def _confined_settings(folder: Path, values: Mapping[str, Any], source: str) -> Settings:
    if "out" in values:
        log.warning("`out` in %s is not followed; use --out.", source)
    values = {key: value for key, value in values.items() if key != "out"}
    for key, value in values.items():
        if key.replace("-", "_") in STORED_PATHS and isinstance(value, str):
            _check_tree(folder, _inside(folder, value))
    return settings_from(values, folder, source)


def _check_tree(folder: Path, path: Path) -> None:
    if path.is_dir():
        for child in path.iterdir():
            _check_tree(folder, _inside(folder, child.relative_to(folder).as_posix()))
    elif path.exists() and not path.is_file():
        raise Refusal(printable(f"{path} is not an ordinary file."))
