import os
import shutil
from contextlib import suppress

import pytest
from hypothesis import settings

# The tests read English, whatever the machine displays.
os.environ["REPORTGEN_LANG"] = "en"

settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=40)
settings.load_profile("seeded")


@pytest.fixture(scope="session")
def program():
    """Finds an outside program. Its absence skips the test on a user's machine, and fails in CI."""

    def find(name):
        path = shutil.which(name)
        if path is None:
            stop = pytest.fail if os.environ.get("CI") else pytest.skip
            stop(f"{name} is not on PATH")
        return path

    return find


@pytest.fixture(params=["pandoc", "quarto"])
def engine(request, program):
    if request.param == "quarto":
        program("quarto")
    return request.param


@pytest.fixture(scope="session")
def link():
    """Makes a symbolic link, or skips the test where that takes special rights, as on Windows."""

    def make(path, target):
        with suppress(OSError):
            path.symlink_to(target, target_is_directory=target.is_dir())
        if not path.is_symlink():  # Wine reports success, and makes none
            pytest.skip("symbolic links cannot be made here")

    return make
