"""The declared dependencies are exactly what the program and its repro scripts use."""

import ast
import re
import sys
import tomllib
from importlib.metadata import packages_distributions

from reportgen.document.fonts import _PACKAGES as FONT_PACKAGES
from tests.support import ROOT


def plain(name):
    return re.sub(r"[-_.]+", "-", name).lower()


def used_modules():
    found = set(FONT_PACKAGES.values())
    for file in (ROOT / "reportgen").rglob("*.py"):
        source = file.read_text(encoding="utf-8")
        found.update(re.findall(r'package_folder\("(\w+)"\)', source))  # used for their files
        for node in ast.walk(ast.parse(source)):
            if isinstance(node, ast.Import):
                found.update(alias.name for alias in node.names)
            elif isinstance(node, ast.ImportFrom):
                found.add(node.module)
    for file in (ROOT / "templates" / "repro").rglob("*.jinja"):
        source = file.read_text(encoding="utf-8")
        found.update(re.findall(r"^(?:from|import) (\w+)", source, re.MULTILINE))
    tops = {name.partition(".")[0] for name in found}
    return tops - sys.stdlib_module_names - {"reportgen", "reportgen_templates"}


def test_each_dependency_is_used_and_each_library_is_declared():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    declared = {plain(re.match(r"[\w.-]+", line)[0]) for line in project["dependencies"]}
    providers = packages_distributions()
    used = {plain(name) for module in used_modules() for name in providers[module]}
    assert used == declared
