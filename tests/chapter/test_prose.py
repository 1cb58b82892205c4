import re
from collections import Counter

import numpy as np
import pytest

from reportgen.chapter.sheets import diagnostic_sheets, result_sheets
from reportgen.messages import LANGUAGES
from reportgen.settings import Layout
from tests.chapter.runs import RUNS
from tests.support import chapter_of, markdown_of, prose, write_table


def assert_sound(markdown):
    placed = re.findall(r"\{#((?:tbl|fig|eq)-[\w-]+)\}", markdown)
    first_cited = {name: markdown.find(f"[@{name}]") for name in placed}
    assert all(0 <= first_cited[name] < markdown.index(f"{{#{name}}}") for name in placed)
    slots = Counter(re.findall(r'\.say key="([^"]*)"', markdown))
    assert max(slots.values()) == 1, slots.most_common(1)
    assert not re.findall(r'\[(|—|nan|None)\]\{\.val|\bnan\b|\binf\b|"\}\}', markdown)
    assert not re.findall(r"(?m)^##.*\n\n## ", markdown), "a section is empty"


@pytest.mark.parametrize("lang", LANGUAGES)
@pytest.mark.parametrize("name", RUNS)
def test_every_part_is_cited_before_it_appears_and_no_value_is_empty(chapter, name, lang):
    assert_sound(markdown_of(chapter(name, lang, layout=Layout(bilingual_captions=True))))


@pytest.mark.parametrize("seed", range(30))
def test_odd_little_tables_give_a_sound_chapter(tmp_path, seed):
    random = np.random.default_rng(seed)
    rows = int(random.choice([3, 4, 7, 25, 60]))
    values = random.integers(0, random.choice([2, 5, 1000]), (rows, random.choice([1, 2, 5])))
    values[:2] = [[0], [1]]
    options = random.choice(
        [
            {"eps": random.choice(["auto", "0.1", "1.5", "50"]), "min_samples": "auto"},
            {"eps": "auto", "min_samples": random.choice([1, 2, 5, 100])},
            {"method": "hierarchical", "linkage": random.choice(["ward", "single"])},
            {"method": "hierarchical", "height": random.choice([0, 1, 99])},
        ]
    )
    data = write_table(tmp_path / "t.csv", values * random.choice([1e-9, 1, 1e40]))
    written = chapter_of(data, lang=LANGUAGES[seed % 3], **options)
    assert_sound(markdown_of(written))
    assert result_sheets(written.context, written.method, {})
    assert diagnostic_sheets(written.context, written.parts)


@pytest.mark.parametrize(
    ("name", "said", "unsaid"),
    [
        (
            "blobs",
            ["3 dense clusters", "679 core points", "2.4% is within", "0.664", "Both lines"],
            ["default.\n", "first two features", "estimate"],
        ),
        ("brief", ["No sensitivity analysis", "Manhattan"], ["k-distance", "Jaccard", "seed"]),
        ("iris", ["chosen by a rule", "twice the number", "first two features"], ["by the author"]),
        ("rings", ["are stable under", "more dispersed"], ["no substantial", "Leaving out"]),
        ("uniform", ["could not be told apart"], ["well separated", "Both lines"]),
        ("uniform_auto", ["no clear density structure", "knee"], ["The rule gave"]),
        (
            "all_noise",
            ["no dense cluster", "As no cluster formed", "the software’s default"],
            ["Circles", "Jaccard", "Cluster 0"],
        ),
        ("much_noise", ["many scattered, low-density samples"], ["failed"]),
        (
            "one_cluster",
            ["as there is only one", "order $q$ is 3", "for Euclidean distance only"],
            ["grey crosses"],
        ),
        ("five_points", ["3 core points and 1 border point.", "only feature"], ["two features"]),
        ("singletons", ["Every cluster has a single sample", "too fine"], ["Kaufman"]),
        ("shared", ["1 lies within reach of more than one", "fewer members than"], []),
        ("traps", ["“x1” looks like a row number", "highly correlated", "“x1” alone"], []),
        ("wide", ["only the 15 largest are described", "Of the 24 features"], []),
        (
            "ratings",
            ["follows the discrete values of “x1”"],
            ["well separated", "evidence supports"],
        ),
        ("lattice", ["singled out no radius", "Both lines"], ["no clear density structure"]),
        ("no_curve", ["default of 0.5 was used", "MinPts fixed"], ["HDBSCAN", "knee"]),
        ("no_reference", ["too few samples to compare", "knee"], ["HDBSCAN"]),
        ("tree_few", ["too few distinct samples", "was not tested"], ["Both lines"]),
        ("tree", ["cuts into 2 to 10", "31 leaves", "square root of twice"], ["top 30"]),
        ("tree_iris", ["top 30 branches", "set to 3 by the author"], ["scored best"]),
        ("tree_uniform", ["does not establish natural groups"], ["Both lines"]),
        ("tree_chain", ["has chained", "Ward’s method needs Euclidean"], []),
        ("tree_tie", ["falls on a tie"], []),
        ("tree_height", ["including any at exactly that height", "a merge does fall"], []),
    ],
)
def test_the_numbers_decide_the_prose(chapter, name, said, unsaid):
    text = prose(markdown_of(chapter(name)))
    assert [words for words in said if words not in text] == []
    assert [words for words in unsaid if words in text] == []


@pytest.mark.parametrize("lang", LANGUAGES)
@pytest.mark.parametrize("name", [name for name in RUNS if name.startswith("tree")])
def test_a_tree_has_no_word_of_noise_or_core_points(chapter, name, lang):
    written = chapter(name, lang)
    c = written.context
    tables = result_sheets(c, written.method, {}) + diagnostic_sheets(c, written.parts)
    cells = [[column.name, *map(str, column.values)] for t in tables for column in t.columns]
    text = prose(markdown_of(written)) + str(cells)
    assert not re.findall(r"(?i)noise|\bcore\b|dbscan|噪声|雜訊|核心", text)


def test_the_method_paragraph_keeps_the_order_and_terms_of_the_template(chapter):
    terms = (
        "DBSCAN 密度聚类分析 首列之外的全部数值特征 标准化 邻域半径 最小样本数 控制参数 -邻域 "
        "核心点、边界点与噪声点 密度可达 同一聚类 记为噪声点 聚类标签 核心点标记 噪声比例 轮廓系数 "
        "聚类结构与异常分布 sklearn.cluster.DBSCAN"
    )
    method = prose(markdown_of(chapter("blobs", "zh-CN"))).partition("#sec-method}\n\n")[2]
    assert re.search(".*".join(map(re.escape, terms.split())), method.partition("\n")[0])


def test_only_the_methods_used_are_cited_and_written_out(chapter):
    markdown = markdown_of(chapter("brief"))
    assert set(re.findall(r"@([a-z]+\d{4})", markdown)) == {
        "ester1996",
        "pedregosa2011",
        "rousseeuw1987",
        "schubert2017",
        "kaufman1990",
    }
    assert r"\sigma_j" in markdown
    assert r"\sqrt" not in markdown


def test_names_reach_the_prose_tables_figures_and_sheets(chapter):
    written = chapter("blobs", cluster_names={1: "West"})
    text = prose(markdown_of(written))
    assert "Cluster 1 (West) has 244 samples" in text
    assert "| 1 (West) | 244 |" in text
    assert written.figures["scatter"].spec.clusters.names[1] == "Cluster 1 (West)"
    summary = result_sheets(written.context, written.method, {})[4]
    assert summary.columns[-1].values == [None, None, "West", None]


def test_a_small_table_lists_every_member(chapter):
    text = prose(markdown_of(chapter("much_noise"))).partition("#sec-profiles")[2]
    assert sorted(re.findall(r"\bS\d+", text)) == sorted(f"S{i}" for i in range(31))


def test_what_was_dropped_or_filled_is_counted(tmp_path):
    rows = ["id,a,b,c,note", "p,1,2,1,x", "q,2,,3,y", "r,3,5,2,z", "s,,,7,w", "t,5,4,4,v"]
    (tmp_path / "t.csv").write_text("\n".join(rows), encoding="utf-8")

    def text(missing):
        written = chapter_of(tmp_path / "t.csv", missing=missing, exclude=["note"], lang="en")
        return prose(markdown_of(written))

    assert "2 samples were removed" in text("drop")
    assert "3 missing values in 2 samples were replaced by the median" in text("median")
    assert "1 column of the table: “note”" in text("zero")
    assert "after the first column" not in text("zero")
