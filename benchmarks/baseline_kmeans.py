"""K-means as a plain script: the number of clusters by the silhouette, then a one-page report.

It tries 2 to 10 clusters with ten starts each, and scores each on at most 10,000 rows. There are no
other diagnostics. Quarto must be on PATH.
"""

import pandas as pd
from baseline import PLOT, read_options, render, write_workbook
from matplotlib.figure import Figure
from sklearn import cluster, decomposition, metrics, preprocessing

SCORED_ROWS = 10_000
METHOD = r"""The clusters minimise @eq-within.

$$ \sum_k \sum_{i \in C_k} \lVert z_i - \mu_k \rVert^2 $$ {#eq-within}"""


def main() -> None:
    options = read_options(__doc__)
    table = pd.read_csv(options.data, index_col=0)
    points = preprocessing.scale(table.to_numpy())
    models = {k: cluster.KMeans(k, n_init=10, random_state=0).fit(points) for k in range(2, 11)}
    widths = pd.Series(
        {
            k: metrics.silhouette_score(
                points, fit.labels_, sample_size=SCORED_ROWS, random_state=0
            )
            for k, fit in models.items()
        }
    )
    count = widths.idxmax()
    labels = models[count].labels_
    scores = pd.Series({"n_clusters": count, "silhouette": widths[count]}, name="value")

    result, means = pd.DataFrame({"label": labels}), table.groupby(labels).mean()
    write_workbook(options.out, table, points, result, Means=means, Metrics=scores, Counts=widths)
    curve, scatter = Figure(figsize=(9, 4)).subplots(1, 2)
    curve.plot(widths, marker="o")
    scatter.scatter(*decomposition.PCA(2).fit_transform(points).T, s=8, c=labels)
    scatter.figure.savefig(options.out / PLOT, dpi=300)
    render(options.out, METHOD, scores)


if __name__ == "__main__":
    main()
