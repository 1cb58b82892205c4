"""The reproduction bundle: the input file, a script that needs no reportgen, and its versions."""

import math
import re
from collections.abc import Mapping
from importlib.metadata import version
from pathlib import Path
from typing import Any

import numpy as np
from jinja2 import Environment, FileSystemLoader, StrictUndefined

from reportgen.geometry.distance import metric_arguments, working_shift
from reportgen.geometry.index import DOT_PRODUCT_RANGE, TREE_FEATURES
from reportgen.methods import load_method
from reportgen.resources import TEMPLATES
from reportgen.results import Analysis, Source, Space
from reportgen.settings import Settings

DISTRIBUTIONS = {
    "numpy": "numpy",
    "python_calamine": "python-calamine",
    "scipy": "scipy",
    "sklearn": "scikit-learn",
    "xlsxwriter": "xlsxwriter",
}
ONE_LINE = 80
EXTREME = 1e100  # the square of such a value, or of its inverse, nears the limit of a float
QUICK_TREE_ROWS = 2_000
MATRIX_ROWS = 5_000  # their distances take 200 MB
ACTIVE_TEXT = re.compile(r"[={<]|\w+:")  # XlsxWriter may take it for a formula, markup or a link


def write_bundle(
    folder: Path, analysis: Analysis, settings: Settings, *, script_name: str, workbook_name: str
) -> None:
    source = analysis.dataset.source
    (folder / "repro_inputs").mkdir(exist_ok=True)
    (folder / "repro_inputs" / source.name).write_bytes(source.content)
    script = _script(analysis, settings, workbook_name)
    (folder / script_name).write_bytes(script.encode())
    (folder / "requirements.txt").write_bytes(_requirements(script).encode())


def _script(analysis: Analysis, settings: Settings, workbook_name: str) -> str:
    environment = Environment(
        loader=FileSystemLoader(TEMPLATES / "repro"),
        undefined=StrictUndefined,
        trim_blocks=True,
        keep_trailing_newline=True,
    )
    environment.filters["literal"] = _literal
    dataset, source = analysis.dataset, analysis.dataset.source
    largest = np.abs(dataset.values).max(axis=0)
    sampled_rows = analysis.silhouette.overall.sample_size
    return environment.get_template(f"{settings.method}.py.jinja").render(
        settings=settings,
        dataset=dataset,
        source=source,
        space=analysis.space,
        clustering=analysis.clustering,
        details=analysis.clustering.details,
        method=load_method(settings.method),
        workbook_name=workbook_name,
        features=dict(zip(source.feature_columns, dataset.feature_names, strict=True)),
        width=1 + max(*source.feature_columns, source.id_column or 0),
        fill=settings.missing if source.missing_marks and settings.missing != "drop" else None,
        metric=metric_arguments(analysis.space.order),
        silhouette_rows=sampled_rows,
        has_extreme_values=largest.max() > EXTREME or largest.min() < 1 / EXTREME,
        all_distances_fit=len(dataset.ids) <= MATRIX_ROWS and not sampled_rows,
        has_active_ids=any(map(ACTIVE_TEXT.match, [dataset.id_name or "", *dataset.ids])),
        encoding="utf-8-sig" if source.encoding == "utf-8" else source.encoding,
        has_stray_marks=_has_stray_marks(source),
        working_shift=working_shift,
        dot_products_suffice=_dot_products_suffice,
    )


def _has_stray_marks(source: Source) -> bool:
    """A DOS end-of-file mark, or a byte-order mark that may stick to the first sample."""
    return b"\x1a" in source.content[-4:] or (source.rows.start == 0 and source.encoding != "utf-8")


def _literal(value: Any) -> str:
    """Python source for a value. `repr` escapes quotes, line breaks and all that is unprintable."""
    if isinstance(value, Mapping):
        return _bracketed("{", [f"{_literal(k)}: {_literal(v)}" for k, v in value.items()], "}")
    if isinstance(value, list):
        return _bracketed("[", [_literal(item) for item in value], "]")
    if isinstance(value, float):
        return "np.inf" if value == math.inf else repr(float(value))
    if isinstance(value, str) and not {'"', "'"} & set(value):
        return f'"{repr(value)[1:-1]}"'
    return repr(value)


def _bracketed(opening: str, items: list[str], closing: str) -> str:
    if len(", ".join(items)) <= ONE_LINE:
        return opening + ", ".join(items) + closing
    lines = ["   "]
    for item in items:
        if len(lines[-1]) + len(item) > ONE_LINE and lines[-1].strip():
            lines.append("   ")
        lines[-1] += f" {item},"
    return "\n".join([opening, *lines, closing])


def _dot_products_suffice(space: Space, radius: float) -> bool:
    """Whether a k-d tree would be slow here, and a brute-force search accurate."""
    rows, features = space.points.shape
    if rows <= QUICK_TREE_ROWS or features <= TREE_FEATURES or space.order != 2:
        return False
    with np.errstate(over="ignore"):
        reach = np.linalg.norm(space.points - np.median(space.points, axis=0), axis=1).max()
    return bool(reach <= DOT_PRODUCT_RANGE * radius < EXTREME)


def _requirements(script: str) -> str:
    imported = set(re.findall(r"^(?:from|import) (\w+)", script, re.MULTILINE))
    names = sorted(name for module, name in DISTRIBUTIONS.items() if module in imported)
    return "".join(f"{name}=={version(name)}\n" for name in names)
