"""Small result folders, made and changed through the command line."""

import json

import openpyxl

from reportgen.revise.stored import open_result
from tests.support import invoke, manifest_of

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


def facts(messages):
    """Each message as its key and values, whether or not it is indented."""
    found = []
    for message in messages:
        if message.key == "diff.indented":
            found += facts([message.values["line"]])
        else:
            found.append((message.key, dict(message.values)))
    return found


def reportgen(*arguments, status=0):
    done = invoke(*arguments)
    assert done.exit_code == status, done.output
    return done


def folder_of(done, parent):
    return parent / done.stdout.splitlines()[-1]


def refused(*arguments):
    """The refusal of a command that has --json."""
    return json.loads(reportgen(*arguments, "--json", status=2).stdout)


def table(path, positions):
    rows = "".join(f"{name},{x}\n" for name, x in positions.items())
    path.write_text(f"id,x\n{rows}", encoding="utf-8")
    return path


def run_on(data, *options):
    out = data.parent / "results"
    return folder_of(reportgen("run", data, *options, *QUICK, "--out", out), out)


def run(work, *options, positions=POSITIONS):
    return run_on(table(work / "line.csv", positions), *options)


def rerun(result, *options):
    return folder_of(reportgen("rerun", result, *options), result.parent)


def diff(old, new):
    return json.loads(reportgen("diff", old, new, "--json").stdout)


def manifest(result):
    return open_result(result).manifest


def edit_workbook(result, change):
    path = result / manifest(result)["workbook"]
    book = openpyxl.load_workbook(path)
    change(book)
    book.save(path)
    return path


def edit_manifest(result, change):
    content = manifest_of(result)
    change(content)
    (result / "manifest.json").write_text(json.dumps(content), encoding="utf-8")


def name_clusters(result, *names):
    with (result / "reportgen.toml").open("a", encoding="utf-8") as file:
        file.writelines(f'{label} = "{name}"\n' for label, name in enumerate(names))
