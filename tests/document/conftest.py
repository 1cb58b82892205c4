import pytest

from reportgen.settings import Layout
from tests.document.chapters import CHINESE, ENGLISH, build

ALL = ("html", "docx", "pdf")


@pytest.fixture(scope="session")
def chinese(tmp_path_factory):
    """Chapter 3 of a Chinese thesis, in every format."""
    folder = tmp_path_factory.mktemp("chinese")
    layout = Layout(bilingual_captions=True)
    build(folder, CHINESE, to=ALL, chapter=3, author="张三", analysis_id="0a1b2c3d", layout=layout)
    return folder


@pytest.fixture(scope="session")
def english(tmp_path_factory):
    """An English report with no chapter number, in every format."""
    folder = tmp_path_factory.mktemp("english")
    build(folder, ENGLISH, to=ALL, lang="en")
    return folder
