"""The section skeletons: the built-in ones, and the user's that replace or join them."""

import shutil
import zlib
from collections.abc import Collection, Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any

from reportgen.errors import Refusal, closest
from reportgen.messages import LANGUAGES, Message
from reportgen.resources import TEMPLATES
from reportgen.wording import format_1, sandbox
from reportgen.wording.phrases import built_in
from reportgen.wording.values import Anchors, Markdown

EXTRA = "sections/extra"  # every file here is a section of the user's own


def wording_files(root: Path) -> dict[str, Path]:
    """The phrases and skeletons under `root`, by relative name."""
    found = [*root.glob("phrases/*/*.toml"), *root.glob("sections/**/*.qmd")]
    return {file.relative_to(root).as_posix(): file for file in sorted(found) if file.is_file()}


def copy_wording(source: Path, target: Path) -> None:
    target.mkdir(parents=True, exist_ok=True)
    for name, file in wording_files(source).items():
        (target / name).parent.mkdir(parents=True, exist_ok=True)
        shutil.copyfile(file, target / name)


def export_wording(target: Path) -> None:
    if any((target / name).exists() for name in wording_files(TEMPLATES)):
        raise Refusal(Message("wording.exists", path=target))
    copy_wording(TEMPLATES, target)
    (target / EXTRA).mkdir(exist_ok=True)


class Skeletons:
    """The skeletons for one method. `notices` names what has gone from the user's."""

    def __init__(
        self, folders: Sequence[str], parts: Mapping[str, Collection[str]], overrides: Path | None
    ) -> None:
        """`folders` are the method's own; `parts` has the names under `text`, `table`, `figure`."""
        self._folders = [*(f"sections/{folder}" for folder in folders), "sections"]
        self._parts = parts
        self._root = overrides
        self._built_in = wording_files(TEMPLATES)
        self._files = wording_files(overrides) if overrides else {}
        self._users: dict[str, str] = {}  # the text of those that the method can use
        self.notices: list[Message] = []
        for name, file in self._files.items():
            if name.startswith(f"{EXTRA}/") or Path(name).parent.as_posix() in self._folders:
                self._take(name, file)

    def _take(self, name: str, file: Path) -> None:
        source = _read(file)
        if format_1.is_unedited_skeleton(name, source):
            return
        parts = [f"{kind}.{part}" for kind, names in self._parts.items() for part in names]
        self._users[name], gone = format_1.migrated_skeleton(name, source, parts, built_in("en"))
        if gone:
            self.notices.append(Message("wording.gone.parts", path=file, names=gone))

    def problems(self, values: Collection[str]) -> Iterator[Message]:
        """Files that would be passed over, and misspelt names in those that would be used."""
        if self._root is None:
            return
        if not self._root.is_dir():
            yield Message("wording.no_folder", path=self._root)
        known = {**dict.fromkeys(values, ()), **self._parts}
        for file in sorted([*self._root.rglob("*.toml"), *self._root.rglob("*.qmd")]):
            name = file.relative_to(self._root).as_posix()
            if name not in self._files or not self._has_a_place(name):
                problem = Message("wording.no_place", path=file, extra=EXTRA)
                yield problem.then(closest(name, self._built_in))
            elif name in self._users:
                yield from sandbox.misspellings(self._users[name], known, str(file))

    def _has_a_place(self, name: str) -> bool:
        folders = [EXTRA, *(f"phrases/{lang}" for lang in LANGUAGES)]
        if name in self._built_in or name.startswith(tuple(f"{each}/" for each in folders)):
            return True
        # Any shared section can be replaced for one method alone.
        folder, _, file = name.rpartition("/")
        is_a_method = any(other.startswith(f"{folder}/") for other in self._built_in)
        return is_a_method and f"sections/{file}" in self._built_in

    def section(self, name: str, values: Mapping[str, Any]) -> Markdown:
        """The method's own skeleton of that name, or else the shared one."""
        for folder in self._folders:
            relative = f"{folder}/{name}.qmd"
            if relative in self._users or relative in self._built_in:
                return self._render(relative, values)
        names = {Path(name).stem for name in self._built_in if name.startswith("sections/")}
        raise Refusal(Message("wording.no_section", name=name).then(closest(name, names)))

    def extra_sections(self, values: Mapping[str, Any]) -> Markdown:
        """The user's own sections, in the order of their names."""
        names = [name for name in self._users if name.startswith(f"{EXTRA}/")]
        return Markdown("\n\n".join(self._render(name, values) for name in names))

    def _render(self, name: str, values: Mapping[str, Any]) -> Markdown:
        anchors = Anchors(prefix=f"{zlib.crc32(name.encode()):08x}/")
        if name in self._users:
            origin = str(self._files[name])
            return Markdown(sandbox.render_users(self._users[name], values, anchors, origin))
        return Markdown(sandbox.render(_read(self._built_in[name]), values, anchors))


def _read(file: Path) -> str:
    try:
        return file.read_text(encoding="utf-8-sig")
    except UnicodeDecodeError:
        raise Refusal(Message("options.not_utf8", path=file)) from None
