from functools import cache

import pytest

from tests.chapter.runs import table_of
from tests.support import chapter_of, rewritten


@pytest.fixture(scope="session")
def chapter(tmp_path_factory):
    """The chapter of a named run. Each run is analysed once."""
    folder = tmp_path_factory.mktemp("tables")

    @cache
    def analysed(name, full):
        data, options = table_of(name, folder)
        if full:
            options = {**options, "brief": False}
        return chapter_of(data, **options)

    def written(name, lang="en", full=False, **changes):
        return rewritten(analysed(name, full), lang=lang, **changes)

    return written
