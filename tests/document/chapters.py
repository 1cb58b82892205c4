"""Synthetic chapters in the Markdown that the skeletons produce, and ways to read the outputs."""

# ruff: noqa: E501
import io
import zipfile

from lxml import etree, html
from openxml_audit import OpenXmlValidator
from PIL import Image, ImageDraw
from pypdf import PdfReader

from reportgen.document.conventions import usual_words
from reportgen.document.engines import render
from reportgen.document.project import write_project
from reportgen.settings import Writing

NAMES = {
    "w": "http://schemas.openxmlformats.org/wordprocessingml/2006/main",
    "m": "http://schemas.openxmlformats.org/officeDocument/2006/math",
    "wp": "http://schemas.openxmlformats.org/drawingml/2006/wordprocessingDrawing",
}

LONG_ROWS = "\n".join(f"| S{n:02} | {n * 1.25:.2f} | {n % 4} |" for n in range(1, 61))

CHINESE = rf"""# DBSCAN 聚类分析 {{#sec-chapter}}

## 数据与方法 {{#sec-data}}

[本文的数据共 [31]{{.val key="n"}} 个样本，见[@tbl-summary]和[@fig-scatter]。]{{.say key="size" case="1"}}[“邻域”由[@eq-near]给出[@ester1996; @sander1998]，结果见[@sec-results]。]{{.say key="method" case="1"}}
这一行
不加空格，半径为 $\varepsilon$，层次方法另见[@ward1963]。

$$N_\varepsilon(z_i)=\left\{{z_j \mid d(z_i,z_j)\le\varepsilon\right\}}$$ {{#eq-near}}

$$s(i)=\frac{{b(i)-a(i)}}{{\max\{{a(i),b(i)\}}}},\quad \text{{if }} n>1$$ {{#eq-silhouette}}

::: {{.where}}
[其中，$d$ 为距离。]{{.say key="where" case="1"}}
:::

## 结果 {{#sec-results}}

### 汇总 {{#sec-summary}}

| 聚类标签 | 样本数 | 占比 | 均值 | 成员 |
|:--|--:|--:|--:|:--|
| 0 | 1,243 | 97.6% | 12.3 ± 4.5 | {"、".join(["北京", "天津", "河北", "内蒙古"] * 5)} |
| 噪声 $-1$ | 18 | 2.4% | −1.25 ± 14.25 | 上海 |
| 2 | 5 | — | 100 ± 1 | 西藏 |

: [聚类结果汇总表]{{.say key="tbl-summary.caption" case="1"}}[Summary of the result]{{.second-caption}} {{#tbl-summary}}

::: {{.note}}
注：[噪声不计入。]{{.say key="note" case="1"}}
:::

![[聚类散点图]{{.say key="fig-scatter.caption" case="1"}}[Scatter plot]{{.second-caption}}](plots/scatter.png){{#fig-scatter}}

各样本见[@tbl-samples]，*另有*脚注^[脚注的文字。]和**列表**：

1. 第一项，见[@eq-silhouette]
2. 第二项

| 样本 | 数值 | 标签 |
|:--|--:|--:|
{LONG_ROWS}

: 各样本的标签 {{#tbl-samples}}

表后的段落。
"""

ENGLISH = rf"""# Cluster analysis {{#sec-chapter}}

## Data and method {{#sec-data}}

[The [31]{{.val key="n"}} samples are in [@tbl-samples] and [@fig-scatter].]{{.say key="size" case="1"}} [Neighbours follow [@eq-near] [@ester1996; @kaufman1990]; see [@sec-results].]{{.say key="method" case="1"}}

$$N_\varepsilon(z_i)=\left\{{z_j \mid d(z_i,z_j)\le\varepsilon\right\}}$$ {{#eq-near}}

## Results {{#sec-results}}

![Scatter plot](plots/scatter.png){{#fig-scatter}}

| Sample | Value | Label |
|:--|--:|--:|
{LONG_ROWS}

: Labels of the samples {{#tbl-samples}}

::: {{.note}}
Note: the data is synthetic.
:::
"""


def draw_picture(path, centimetres=(14.5, 8)):
    size = tuple(round(length / 2.54 * 300) for length in centimetres)
    picture = Image.new("L", size, 255)
    ImageDraw.Draw(picture).ellipse((0, 0, *size), fill=200)
    path.parent.mkdir(parents=True, exist_ok=True)
    picture.save(path, dpi=(300, 300))


def build(folder, body, title="Title", name="report", **options):
    """Writes and renders a project, by default as a DOCX file from the bundled pandoc."""
    settings = Writing(**{"engine": "pandoc", "to": ("docx",), **options})
    draw_picture(folder / "plots" / "scatter.png")
    write_project(folder, body, settings, usual_words(settings.lang), title=title, name=name)
    return render(folder, {name: settings})


def part(folder, name="document", file="report.docx"):
    with zipfile.ZipFile(folder / file) as archive:
        return etree.fromstring(archive.read(f"word/{name}.xml"))


def select(element, path):
    return element.xpath(path, namespaces=NAMES)


def paragraphs(element):
    def text(paragraph):
        parts = select(paragraph, ".//w:t/text() | .//w:noBreakHyphen")
        return "".join(piece if isinstance(piece, str) else "-" for piece in parts)

    return list(map(text, select(element, ".//w:p")))


def page(folder, file="report.html"):
    return html.fromstring((folder / file).read_text(encoding="utf-8"))


def pdf_pages(folder):
    reader = PdfReader(io.BytesIO((folder / "report.pdf").read_bytes()))
    return [sheet.extract_text() for sheet in reader.pages]


def findings(path):
    return [str(error) for error in OpenXmlValidator().validate(path).errors]


def styles_by_name(folder):
    return {
        select(s, "string(w:name/@w:val)"): s for s in select(part(folder, "styles"), "w:style")
    }


def fields(element):
    codes = select(element, ".//w:instrText/text() | .//w:fldSimple/@w:instr")
    return [code.strip() for code in codes]
