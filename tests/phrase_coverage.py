"""A pytest plugin: every phrase in templates/phrases must be rendered by some test.

It runs with `--phrases`, and in CI when the whole suite is run. A misspelt key fails it too, since
the phrase that was meant is then never rendered. Only phrases rendered in pytest's own processes
count, and in any one language: tests/wording/test_phrases.py holds the languages alike.
"""

import os

import pytest

from reportgen.wording.phrases import Phrases, built_in

rendered = set()


def pytest_addoption(parser):
    parser.addoption("--phrases", action="store_true", help="fail if a phrase is never rendered")


def pytest_configure(config):
    render = Phrases._render

    def recorded(self, key, values, printer):
        rendered.add(key)
        return render(self, key, values, printer)

    patch = pytest.MonkeyPatch()
    patch.setattr(Phrases, "_render", recorded)
    config.add_cleanup(patch.undo)


@pytest.hookimpl(optionalhook=True)
def pytest_testnodedown(node):
    """Takes in what a worker of pytest-xdist rendered."""
    rendered.update(getattr(node, "workeroutput", {}).get("phrases", ()))


def pytest_sessionfinish(session):
    config = session.config
    if hasattr(config, "workeroutput"):
        config.workeroutput["phrases"] = sorted(rendered)
    elif _unrendered(config) and session.exitstatus == pytest.ExitCode.OK:
        session.exitstatus = pytest.ExitCode.TESTS_FAILED


def pytest_terminal_summary(terminalreporter, config):
    keys = _unrendered(config)
    if keys:
        terminalreporter.section(f"{len(keys)} phrases that no test rendered", red=True)
        terminalreporter.line("\n".join(keys))


def _unrendered(config):
    option = config.option
    is_chosen = option.file_or_dir or option.keyword or option.markexpr or option.collectonly
    if option.phrases or (os.environ.get("CI") and not is_chosen):
        return sorted(built_in("en").keys() - rendered)
    return []
