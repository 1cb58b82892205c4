"""The section skeletons: the built-in ones, and the user's that replace or join them."""

import shutil
import zlib
from collections.abc import Collection, Iterator, Mapping
from pathlib import Path
from typing import Any

from reportgen.errors import Refusal, closest
from reportgen.messages import LANGUAGES, Message
from reportgen.resources import TEMPLATES
from reportgen.wording import sandbox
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
    def __init__(self, method: str, overrides: Path | None) -> None:
        self._method = method
        self._root = overrides
        self._built_in = wording_files(TEMPLATES)
        self._users = wording_files(overrides) if overrides else {}

    def problems(self, known: Mapping[str, Collection[str]]) -> Iterator[Message]:
        """Files that would be passed over, and misspelt names in those that would be used."""
        if self._root is None:
            return
        if not self._root.is_dir():
            yield Message("wording.no_folder", path=self._root)
        languages = tuple(f"phrases/{lang}/" for lang in LANGUAGES)
        for file in sorted([*self._root.rglob("*.toml"), *self._root.rglob("*.qmd")]):
            name = file.relative_to(self._root).as_posix()
            placed = name in self._built_in or name.startswith((f"{EXTRA}/", *languages))
            if not placed or name not in self._users:
                problem = Message("wording.no_place", path=file, extra=EXTRA)
                yield problem.then(closest(name, self._built_in))
            elif Path(name).parent.as_posix() in ("sections", f"sections/{self._method}", EXTRA):
                yield from sandbox.misspellings(_read(file), known, str(file))

    def section(self, name: str, values: Mapping[str, Any]) -> Markdown:
        """The method's own skeleton of that name, or else the shared one."""
        for relative in (f"sections/{self._method}/{name}.qmd", f"sections/{name}.qmd"):
            if relative in self._built_in:
                return self._render(relative, values)
        names = {Path(name).stem for name in self._built_in if name.startswith("sections/")}
        raise Refusal(Message("wording.no_section", name=name).then(closest(name, names)))

    def extra_sections(self, values: Mapping[str, Any]) -> Markdown:
        names = [name for name in self._users if name.startswith(f"{EXTRA}/")]
        return Markdown("\n\n".join(self._render(name, values) for name in names))

    def _render(self, name: str, values: Mapping[str, Any]) -> Markdown:
        anchors = Anchors(prefix=f"{zlib.crc32(name.encode()):08x}/")
        if file := self._users.get(name):
            return Markdown(sandbox.render_users(_read(file), values, anchors, str(file)))
        return Markdown(sandbox.render(_read(self._built_in[name]), values, anchors))


def _read(file: Path) -> str:
    try:
        return file.read_text(encoding="utf-8-sig")
    except UnicodeDecodeError:
        raise Refusal(Message("options.not_utf8", path=file)) from None
