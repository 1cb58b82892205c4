import json
import re
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest

from reportgen.methods.dbscan import fitting
from reportgen.outputs import bundle
from reportgen.wording.phrases import Phrases
from tests.places.towns import CENTRES, around, haversine, library_labels, places_file, town
from tests.support import invoke, manifest_of, prose, records, run, sheets

DEGREES = town(CENTRES["date_line"])
OPTIONS = ("--lon", "lon", "--lat", "lat", "--eps", "0.15km", "--brief", "--to", "html")


@pytest.fixture(scope="module")
def result(tmp_path_factory):
    folder = tmp_path_factory.mktemp("result")
    return run(places_file(folder, DEGREES), folder, *OPTIONS)


def test_the_folder_is_in_metres_and_verifies(result):
    book = sheets(result)
    assert [row["label"] for row in records(book["Labels"])] == [*library_labels(DEGREES, 150)]
    parameters = {row[0]: row[1] for row in book["Parameters"]}
    assert (parameters["eps"], parameters["metric"]) == (150, "haversine")
    assert parameters["eps_widened"] == pytest.approx(150, abs=1e-6)
    assert "gis/hot_spot_outlines.geojson" in manifest_of(result)["files"]
    assert invoke("verify", result).exit_code == 0


@pytest.mark.parametrize("is_large", [False, True])
def test_the_script_gives_the_same_result(is_large, result, tmp_path, monkeypatch):
    if is_large:
        monkeypatch.setattr(fitting, "LIBRARY_ROWS", 0)
        monkeypatch.setattr(fitting, "NEIGHBOUR_BUDGET", 0)
        monkeypatch.setattr(bundle, "MATRIX_ROWS", 0)
        result = run(places_file(tmp_path, DEGREES), tmp_path, *OPTIONS)
    (script,) = result.glob("repro_*.py")
    done = subprocess.run([sys.executable, script], capture_output=True, text=True, check=True)
    printed = dict(line.split(": ") for line in done.stdout.splitlines()[:-1])
    assert float(printed["silhouette"]) == pytest.approx(
        manifest_of(result)["metrics"]["silhouette"], abs=1e-12
    )


def test_assign_measures_along_the_ground(result, tmp_path):
    new = np.vstack([around(CENTRES["date_line"], [[-20, 0], [20, 0]]), [[170, 40]]])
    output = tmp_path / "dbscan_results_new.xlsx"
    done = invoke("assign", result, places_file(tmp_path, new), "-o", output)
    assert done.exit_code == 0, done.stderr
    rows = records(sheets(tmp_path)["Labels"])
    cores = DEGREES[[row["is_core"] == 1 for row in records(sheets(result)["Labels"])]]
    assert [row["cluster"] for row in rows] == [1, 1, ""]
    assert [row["distance"] for row in rows] == pytest.approx(haversine(new, cores).min(axis=1))


def test_rerun_takes_a_length(result):
    done = invoke("rerun", result, "--eps", "300m", "--json")
    assert done.exit_code == 0, done.stderr
    manifest = json.loads(done.stdout)
    assert manifest["settings"]["eps"] == 300
    assert manifest["metrics"]["n_noise"] == np.sum(library_labels(DEGREES, 300) < 0)


def test_the_change_note_speaks_of_hot_spots(result, tmp_path):
    more = np.vstack([DEGREES, around((179, -16), [[0, n] for n in range(9)])])
    done = invoke("rerun", result, "--data", places_file(tmp_path, more), "--out", tmp_path)
    note = prose((Path(done.stdout.splitlines()[-1]) / "changes.qmd").read_text(encoding="utf-8"))
    assert "热点4" in note and "各热点的对应关系" in note
    assert not re.search(r"第\d+类|各类", note)
    phrases = Phrases("zh-CN", variant="places")
    assert phrases.plain("changes.new_cluster", number=4).startswith("热点4")
    assert "热点3" in phrases.plain("changes.renumbered_cluster", number=1, former=3)
