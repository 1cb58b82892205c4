"""A small synthetic chapter, whose findings a test can vary."""

from pathlib import Path
from tempfile import TemporaryDirectory

from PIL import Image

from reportgen.document.engines import render_docx
from reportgen.settings import Layout, Writing
from reportgen.wording.phrases import Phrases

ANALYSIS = "0a1b2c3d"
RESULTS = {
    "first": {},
    "score": {"score": "0.701"},
    "values": {"sizes": (41, 30, 17), "score": "0.701", "tag": "second"},
    "weak": {"sizes": (40, 25, 15, 9), "score": "0.312"},
    "more": {"sizes": (40, 25, 15, 9), "score": "0.312", "noise": True, "metric": "3"},
    "fewer": {"sizes": (70, 21), "score": "0.801", "tag": "third"},
    "reordered": {"sizes": (20, 30, 45), "order": (2, 1, 0), "noise": True},
}


def say(key, text, case="1", **values):
    spans = {name: f'[{value}]{{.val key="{name}"}}' for name, value in values.items()}
    for name, span in spans.items():
        text = text.replace(f"<{name}>", span)
    return f'[{text}]{{.say key="{key}" case="{case}"}}'


def table(key, caption, header, rows, bilingual=False):
    lines = [header, [":--", *["--:"] * (len(header) - 1)], *rows]
    grid = "\n".join("| " + " | ".join(map(str, line)) + " |" for line in lines)
    second = f"[Second line of {key}]{{.second-caption}}" if bilingual else ""
    return f"{grid}\n\n: {say(f'{key}.caption', caption)}{second} {{#tbl-{key}}}"


def markdown(
    sizes=(40, 30, 20), score="0.664", metric="2", noise=False, order=None, tag="first", extra=""
):
    strong = float(score) > 0.5
    labels = order or range(len(sizes))
    blocks = [
        "# Clusters {#sec-chapter}",
        "## Method {#sec-method}",
        say("method", "We use DBSCAN [@ester1996] with the distance of [@eq-distance]."),
        f"$$d=\\left(\\sum_k x_k^{metric}\\right)$$ {{#eq-distance}}",
    ]
    if noise:
        blocks += [
            "## Noise {#sec-noise}",
            say("noise", "Noise [@schubert2017] is in [@tbl-noise] and [@eq-noise]."),
            "$$r=m/n$$ {#eq-noise}",
            table(
                "noise", "Noise points", ["Point", "Distance"], [["p1", "1.5"], ["p2", "2.5"]], True
            ),
            "::: {.note}\nNote: " + say("noise.note", "Far from all.") + "\n:::",
            f"![{say('noise.figure', 'Where the noise is')}](noise.png){{#fig-noise}}",
        ]
    verdict = "strong" if strong else "weak"
    blocks += [
        "## Results {#sec-results}",
        say("count", "There are <k> clusters of <n> samples in all.", k=len(sizes), n=sum(sizes))
        + " "
        + say(
            "quality",
            f"The silhouette [@rousseeuw1987] is <s>, so the structure is {verdict}.",
            case=verdict,
            s=score,
        )
        + " "
        + say("pointer", "See [@tbl-sizes], [@tbl-means] and [@fig-scatter]."),
        " ".join(
            say(f"cluster.{label}", "Cluster <label> has <size> members.", label=label, size=size)
            for label, size in enumerate(sizes)
        ),
        table(
            "sizes",
            "Sizes",
            ["Cluster", "Size", "Share"],
            [[f"C{i}", sizes[i], f"{sizes[i] / sum(sizes):.1%}"] for i in labels],
        ),
        table(
            "means",
            "Means",
            ["Feature", *(f"K{label}" for label in range(len(sizes)))],
            [[name, *(f"{size / by:.2f}" for size in sizes)] for name, by in (("x", 7), ("y", 9))],
        ),
        f"![{say('scatter', 'Scatter plot')}](scatter.png){{#fig-scatter}}",
        "## Summary {#sec-summary}",
        say("closing", "This is the <tag> run, as [@sec-results] shows.", tag=tag),
        say("radius", f"At radius $r_0$ and count $m$ it is {verdict}.", case=verdict),
        extra,
    ]
    return "\n\n".join(blocks)


def render(output, body=None, *, analysis=ANALYSIS, lang="en", chapter=3, field=True, **findings):
    settings = Writing(
        lang=lang, chapter=chapter, analysis_id=analysis, layout=Layout(chapter_field=field)
    )
    with TemporaryDirectory() as scratch:
        shade = sum(findings.get("sizes", (40, 30, 20))) % 256
        for name, colour in (("scatter", (shade, 90, 200)), ("noise", (200, 200, 0))):
            Image.new("RGB", (600, 300), colour).save(Path(scratch, f"{name}.png"), dpi=(300, 300))
        words = Phrases(lang).group("layout")
        text = body or markdown(**findings)
        render_docx(text, settings, words, Path(scratch), output, title="Clusters")
    return output
