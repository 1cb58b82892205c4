from functools import cache

import pytest

from reportgen.chapter.compose import Chapter
from tests.chapter.runs import table_of
from tests.support import chapter_of


@pytest.fixture(scope="session")
def chapter(tmp_path_factory):
    """The chapter of a named run. Each run is analysed once."""
    folder = tmp_path_factory.mktemp("tables")

    @cache
    def context(name, full):
        data, options = table_of(name, folder)
        if full:
            options = {**options, "brief": False}
        return chapter_of(data, **options).context

    def written(name, lang="en", full=False, **changes):
        c = context(name, full)
        return Chapter.of(c.analysis, c.settings.with_writing(lang=lang, **changes))

    return written
