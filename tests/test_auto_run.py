"""From a DBSCAN result of no use, by the command that it offers, to a k-means result folder."""

import os
import shlex
import subprocess
import sys
from pathlib import Path

import pytest

import reportgen
from tests.support import (
    SMALL,
    invoke,
    keys_of,
    manifest_of,
    records,
    rows,
    sheets,
    sheets_in,
    write_table,
)


@pytest.fixture(scope="module")
def first(tmp_path_factory):
    folder = tmp_path_factory.mktemp("a b&c")
    table = write_table(folder / "small.csv", SMALL)
    return reportgen.run(table, out=folder, engine="pandoc", to="html", brief=True)


@pytest.fixture(scope="module")
def automatic(first):
    program, *words = shlex.split(first.summary[-1], posix=os.name != "nt")
    assert program == "reportgen"
    done = invoke(*(word.strip('"') for word in words))
    assert done.exit_code == 0, done.stderr
    return Path(done.stdout.splitlines()[-1])


def test_the_command_gives_what_was_promised(first, automatic):
    promise = first.messages[-2]
    assert promise.key == "auto.retry.kmeans"
    counts = [row["count"] for row in records(sheets(automatic)["Summary"])]
    assert sorted(counts, reverse=True) == list(promise.values["sizes"].items)


def test_a_usable_result_offers_no_command(first):
    result = reportgen.rerun(first.folder, eps=2.5, min_samples=3)
    assert result.metrics["n_clusters"] > 1
    assert "auto.command" not in keys_of(result.messages)


def test_the_folder_names_the_method_and_remembers_the_rule(automatic):
    manifest = manifest_of(automatic)
    assert (manifest["settings"]["method"], manifest["settings"]["method_auto"]) == ("kmeans", True)
    assert list(manifest["metrics"])[3:] == [
        "silhouette",
        "inertia",
        "calinski_harabasz",
        "davies_bouldin",
    ]
    assert invoke("verify", automatic).exit_code == 0


def test_a_count_typed_on_rerun_ends_the_rule(automatic):
    settings = reportgen.rerun(automatic, clusters=4).manifest["settings"]
    assert (settings["method"], settings["clusters"]) == ("kmeans", 4)
    assert "method_auto" not in settings


def test_the_script_gives_the_same_metrics(automatic):
    (script,) = automatic.glob("repro_kmeans*.py")
    subprocess.run([sys.executable, script], check=True, capture_output=True)
    again = dict(sheets_in(automatic / "kmeans_repro.xlsx")["Metrics"][1:])
    assert again == pytest.approx(manifest_of(automatic)["metrics"])


def test_the_samples_are_assigned_to_their_own_clusters(automatic, tmp_path):
    output = tmp_path / "assigned.xlsx"
    done = invoke("assign", automatic, write_table(tmp_path / "new.csv", SMALL), "-o", output)
    assert done.exit_code == 0, done.stderr
    assigned = records(rows(output))
    own = records(sheets(automatic)["Labels"])
    assert [row["label"] for row in assigned] == [row["label"] for row in own]
    assert [row["distance"] for row in assigned] == pytest.approx([row["distance"] for row in own])


def test_the_change_note_names_the_new_method(automatic):
    assert "K-means" in (automatic / "changes.qmd").read_text(encoding="utf-8").replace("\\", "")
