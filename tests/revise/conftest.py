import shutil

import pytest

from tests.revise.folders import LINE, run


@pytest.fixture(scope="package")
def original(tmp_path_factory):
    return run(tmp_path_factory.mktemp("original"), *LINE, "--brief")


@pytest.fixture(scope="package")
def tree(tmp_path_factory):
    return run(tmp_path_factory.mktemp("tree"), "--method", "hierarchical", "--height", "1.5")


@pytest.fixture
def result(original, tmp_path):
    """A copy of `original`, free to be changed."""
    return shutil.copytree(original, tmp_path / "moved 结果")
