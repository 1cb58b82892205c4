"""Writes the example tables again, from scikit-learn, and the source of the example chapter."""

import os
import shutil
from pathlib import Path
from tempfile import TemporaryDirectory

from make_synthetic import write as write_columns
from sklearn.datasets import load_iris, make_blobs

import reportgen

HERE = Path(__file__).parent


def write(name, header, rows):
    write_columns(name, dict(zip(header, zip(*rows, strict=True), strict=True)))


points, _ = make_blobs(750, centers=[[1, 1], [-1, -1], [1, -1]], cluster_std=0.4, random_state=0)
write(
    "blobs.csv",
    ["id", "x1", "x2"],
    [[f"S{number:03}", *point] for number, point in enumerate(points.round(6).tolist(), 1)],
)

iris = load_iris()
species = ["山鸢尾", "变色鸢尾", "维吉尼亚鸢尾"]
write(
    "iris.csv",
    ["编号", "花萼长度", "花萼宽度", "花瓣长度", "花瓣宽度", "品种"],
    [[f"{i + 1:03}", *row, species[iris.target[i]]] for i, row in enumerate(iris.data.tolist())],
)

os.environ["SOURCE_DATE_EPOCH"] = "1798761600"  # keeps the figure's path the same
with TemporaryDirectory() as out:
    options = {"eps": 0.3, "min_samples": 10, "chapter": 3, "brief": True, "engine": "pandoc"}
    folder = reportgen.run(HERE / "blobs.csv", out=out, **options).folder
    for pattern in ("report.qmd", "references.bib", "*_plots/*", "_document/report/*.*"):
        for path in folder.glob(pattern):
            copy = HERE / "chapter" / path.relative_to(folder)
            copy.parent.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(path, copy)
