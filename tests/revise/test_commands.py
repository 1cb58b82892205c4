"""diff, verify, assign and cluster names, through the command line."""

import json
import shutil
import subprocess

import openpyxl
import pytest
from click.testing import CliRunner
from python_calamine import CalamineWorkbook

from reportgen.cli import main
from reportgen.outputs.manifest import sha256
from reportgen.revise.stored import open_result

# On a line, with eps 1.5 and min_samples 3: clusters a, b and c, whose ends are border points,
# and one noise point. Between a and b lies a gap of 2.
POSITIONS = {
    **{f"a{n}": n for n in range(5)},
    **{f"b{n}": 6 + n for n in range(4)},
    **{f"00{n}": 20 + n for n in range(4)},
    "=far": 40,
}
QUICK = ("--lang", "en", "--to", "html", "--engine", "pandoc")
LINE = ("--normalization", "none", "--eps", "1.5", "--min-samples", "3")


def reportgen(*arguments, status=0):
    done = CliRunner().invoke(main, list(map(str, arguments)), catch_exceptions=False)
    assert done.exit_code == status, done.output
    return done


def folder_of(done, parent):
    return parent / done.stdout.splitlines()[-1]


def table(path, positions):
    rows = "".join(f"{name},{x}\n" for name, x in positions.items())
    path.write_text(f"id,x\n{rows}", encoding="utf-8")
    return path


def run(work, *options, positions=POSITIONS):
    data = table(work / "line.csv", positions)
    return folder_of(reportgen("run", data, *options, *QUICK, "--out", work / "results"), work)


def rerun(result, *options):
    done = reportgen("rerun", result, *options, "--out", result.parent / "later")
    return folder_of(done, result.parent), done.output


def rows(path):
    with CalamineWorkbook.from_path(path) as book:
        [name] = book.sheet_names
        return book.get_sheet_by_name(name, load_merged_cells=False).to_python()


@pytest.fixture(scope="module")
def original(tmp_path_factory):
    return run(tmp_path_factory.mktemp("original"), *LINE, "--brief")


@pytest.fixture(scope="module")
def tree(tmp_path_factory):
    return run(tmp_path_factory.mktemp("tree"), "--method", "hierarchical")


@pytest.fixture
def result(original, tmp_path):
    return shutil.copytree(original, tmp_path / "moved 结果")


def edit_workbook(result, change):
    path = result / open_result(result).manifest["workbook"]
    book = openpyxl.load_workbook(path)
    change(book)
    book.save(path)
    return path


def edit_manifest(result, change):
    manifest = json.loads((result / "manifest.json").read_bytes())
    change(manifest)
    (result / "manifest.json").write_text(json.dumps(manifest), encoding="utf-8")


def name_clusters(result, *names):
    with (result / "reportgen.toml").open("a", encoding="utf-8") as file:
        file.writelines(f'{label} = "{name}"\n' for label, name in enumerate(names))


def test_a_moved_folder_verifies_whatever_was_added_to_it(result):
    (result / "dbscan_repro.xlsx").touch()
    (result / ".quarto").mkdir()
    edit_manifest(result, lambda manifest: manifest["versions"].update(numpy="0.1"))
    output = reportgen("verify", result).output
    assert "numpy 0.1 (here" in output and output.endswith("Verified.\n")


def test_full_results_verify(tree, tmp_path):
    full = run(tmp_path, "--eps", "auto", "--min-samples", "3")
    assert "dbcv" in open_result(full).manifest["metrics"]
    reportgen("verify", full)
    reportgen("verify", tree)


def test_edited_documents_are_told_from_changed_results(result):
    (result / "report.html").write_text("rewritten", encoding="utf-8")
    (result / "repro_dbscan.py").unlink()
    name_clusters(result, "West")
    output = reportgen("verify", result, status=1).output
    assert "report.html: the document was edited" in output
    assert "reportgen.toml: the settings file was edited" in output
    assert "repro_dbscan.py: missing" in output
    assert "A fresh fit gives the recorded labels and metrics." in output


def test_a_sorted_workbook_holds_the_same_result(result, original):
    def reverse(book):
        cells = list(book["Labels"].iter_rows(min_row=2))
        for row, values in zip(cells, [[c.value for c in r] for r in cells][::-1], strict=True):
            for cell, value in zip(row, values, strict=True):
                cell.value = value
            row[0].data_type = "s"

    edit_workbook(result, reverse)
    assert "saved again, with the same" in reportgen("verify", result, status=1).output
    assert json.loads(reportgen("diff", original, result, "--json").stdout)["moved"] == []


def test_a_workbook_saved_by_libreoffice_holds_the_same_result(program, tmp_path):
    soffice = program("soffice")
    result = run(tmp_path, "--brief", positions={k: x / 7 for k, x in POSITIONS.items()})
    path = result / open_result(result).manifest["workbook"]
    profile = f"-env:UserInstallation={(tmp_path / 'profile').as_uri()}"
    convert = ["--headless", "--convert-to", "xlsx", "--outdir", tmp_path, path]
    subprocess.run([soffice, profile, *convert], check=True, capture_output=True)
    (tmp_path / path.name).replace(path)
    assert "saved again, with the same" in reportgen("verify", result, status=1).output


@pytest.mark.parametrize(
    ("sheet", "cell", "named"),
    [
        ("Labels", "B2", "label is wrong for 1 sample: a0 (1, not 0)"),
        ("Labels", "C2", "is_core is wrong for 1 sample: a0 (1, not 0)"),
        ("Metrics", "B4", "n_clusters is 1 in the Metrics sheet, but 3 recomputed"),
        ("Summary", "B3", "the Summary sheet has other counts for label 0"),
        ("Parameters", "B3", "eps is 1 in the Parameters sheet, but 1.5 recomputed"),
        ("Features", "B2", "a0, x: 1 -> 0"),
        ("ProcessedData", "B2", "the ProcessedData sheet differs for 1 sample"),
    ],
)
def test_a_changed_cell_is_named_even_where_the_hash_was_updated(result, sheet, cell, named):
    path = edit_workbook(result, lambda book: book[sheet].__setitem__(cell, 1))
    edit_manifest(result, lambda manifest: manifest["files"].update({path.name: sha256(path)}))
    assert named in reportgen("verify", result, status=1).output


def test_a_changed_metric_in_the_manifest(result):
    edit_manifest(result, lambda manifest: manifest["metrics"].update(n_noise=0, purity=1))
    output = reportgen("verify", result, status=1).output
    assert "n_noise is 0 in manifest.json, but 1 recomputed" in output
    assert "purity is 1 in manifest.json, but (none) recomputed" in output


def test_changed_data(result):
    table(open_result(result).input_path, POSITIONS | {"=far": 24})
    output = reportgen("verify", result, status=1).output
    assert "the data file was changed" in output and "=far, x: 40 -> 24" in output
    assert "label is wrong for 1 sample: =far (-1, not 2)" in output


@pytest.mark.parametrize("key", ["input", "workbook"])
def test_a_result_without_its_data_or_workbook_cannot_be_checked(result, key):
    (result / open_result(result).manifest[key]).unlink()
    assert "could not be checked" in reportgen("verify", result, status=1).output


def test_no_script_in_the_folder_is_run(result, original, tmp_path):
    witness = tmp_path / "witness"
    script = f"open({str(witness)!r}, 'w')"
    (result / "repro_dbscan.py").write_text(script, encoding="utf-8")
    reportgen("verify", result, status=1)
    reportgen("diff", original, result)
    reportgen("assign", result, table(tmp_path / "new.csv", {"n": 2}), "-o", tmp_path / "o.xlsx")
    assert not witness.exists()


def test_a_merge_is_shown_and_only_the_kept_name_follows(result):
    name_clusters(result, "West", "Middle", "East")
    new, output = rerun(result, "--eps", "2")
    assert open_result(new).settings.writing.cluster_names == {1: "East"}
    assert "West" in output and "Middle" in output
    comparison = json.loads(reportgen("diff", result, new, "--json").stdout)
    assert comparison["settings"] == [{"key": "eps", "old": 1.5, "new": 2}]
    assert [(e["kind"], e["old"], e["new"]) for e in comparison["clusters"]] == [
        ("merged", [0, 1], [0]),
        ("kept", [2], [1]),
    ]
    assert [move["id"] for move in comparison["moved"]] == ["b0", "b1", "b2", "b3"]
    assert "split into clusters 0 (n = 5), 1 (n = 4)" in reportgen("diff", new, result).stdout


def test_reordered_and_corrected_data_renumbers_without_a_change(result, tmp_path):
    name_clusters(result, "West", "Middle", "East")
    corrected = table(tmp_path / "new.csv", dict(reversed((POSITIONS | {"=far": 41}).items())))
    new, _ = rerun(result, "--data", corrected)
    assert open_result(new).settings.writing.cluster_names == {0: "East", 1: "Middle", 2: "West"}
    lines = reportgen("diff", result, new).stdout.splitlines()
    assert {"Settings: unchanged", "    =far, x: 40 -> 41", "Clusters: unchanged"} <= set(lines)
    assert "Adjusted Rand index: 1.000 on 14 shared samples" in lines


def test_results_of_two_methods_can_be_compared(original, tree):
    assert "  method: dbscan -> hierarchical" in reportgen("diff", original, tree).stdout


def test_assign_gives_the_nearest_core_point_within_eps(result, tmp_path):
    name_clusters(result, "=West")
    new = tmp_path / "new.csv"
    new.write_text("id,note,x\n007,p,2.25\nedge,q,5.5\nout,r,5\n", encoding="utf-8")
    output = reportgen("assign", result, new, "-o", tmp_path / "o.xlsx").output
    assert rows(tmp_path / "o.xlsx") == [
        ["id", "label", "distance", "ambiguous", "name"],
        ["007", 0, 0.25, 0, "=West"],
        ["edge", 1, 1.5, 0, ""],
        ["out", -1, 2, 0, ""],
    ]
    assert "Assigned 2 of 3 new samples" in output


def test_assign_flags_a_row_within_reach_of_two_clusters(tmp_path):
    positions = {f"s{n}": x for n, x in enumerate([0, 1, 2, 5, 6, 7])}
    options = ("--normalization", "none", "--eps", "2", "--min-samples", "2", "--brief")
    result = run(tmp_path, *options, positions=positions)
    reportgen("assign", result, table(tmp_path / "n.csv", {"n": 3.75}), "-o", tmp_path / "o.xlsx")
    assert rows(tmp_path / "o.xlsx")[1] == ["n", 1, 1.25, 1]


def test_assign_scales_and_fills_as_the_original_but_reads_the_new_file_afresh(tmp_path):
    data = tmp_path / "old.csv"
    data.write_text("标题\n名,甲,乙\np,0,0\nq,1,10\nr,9,90\ns,10,100\n", encoding="gbk")
    options = ("--encoding", "gbk", "--header-row", "2", "--normalization", "minmax", "--brief")
    options += ("--metric", "manhattan", "--eps", "0.3", "--min-samples", "2", "--out", tmp_path)
    result = folder_of(reportgen("run", data, *options, *QUICK), tmp_path)
    new = tmp_path / "new.csv"
    new.write_text("名,乙,甲\n新,80,8\n缺,,1\n", encoding="utf-8")
    reportgen("assign", result, new, "-o", tmp_path / "o.xlsx", status=2)
    reportgen("assign", result, new, "-o", tmp_path / "o.xlsx", "--missing", "mean")
    assert [row[:3] for row in rows(tmp_path / "o.xlsx")[1:]] == [
        ["新", 1, pytest.approx(0.2)],
        ["缺", -1, pytest.approx(0.4)],
    ]


def test_the_original_samples_get_their_own_labels_back(result, tmp_path):
    stored = open_result(result)
    reportgen("assign", result, stored.input_path, "-o", tmp_path / "o.xlsx")
    labels = [row[1] for row in rows(tmp_path / "o.xlsx")[1:]]
    assert labels == stored.snapshot().labels.tolist() == [0] * 5 + [1] * 4 + [2] * 4 + [-1]


def test_assign_refuses_a_tree(tree, tmp_path):
    new = table(tmp_path / "new.csv", {"n": 2})
    output = reportgen("assign", tree, new, "-o", tmp_path / "o.xlsx", status=2).output
    assert "cannot take new samples" in output
    assert not (tmp_path / "o.xlsx").exists()


@pytest.mark.parametrize("far", [24, 41], ids=["other labels", "same labels"])
def test_assign_refuses_a_folder_whose_data_changed(result, tmp_path, far):
    data = table(open_result(result).input_path, POSITIONS | {"=far": far})
    output = reportgen("assign", result, data, "-o", tmp_path / "o.xlsx", status=2).output
    assert "no longer gives its recorded result" in output


def test_assign_overwrites_neither_its_input_nor_the_result(result, tmp_path):
    workbook = result / open_result(result).manifest["workbook"]
    new = shutil.copy(workbook, tmp_path / "new.xlsx")
    for output in (new, workbook):
        assert "overwrite" in reportgen("assign", result, new, "-o", output, status=2).output
    assert new.read_bytes() == workbook.read_bytes()
    reportgen("verify", result)
