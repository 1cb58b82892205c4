"""Hot spots as a plain script: DBSCAN by the haversine formula, a map and a one-page report.

The silhouette is of at most 10,000 places. There are no diagnostics, outlines or GIS files. Quarto
must be on PATH.
"""

import numpy as np
import pandas as pd
from baseline import METHOD, PLOT, read_options, render, write_workbook
from matplotlib.figure import Figure
from sklearn import cluster, metrics

EARTH_RADIUS = 6_371_008.8
SCORED_ROWS = 10_000


def main() -> None:
    options = read_options(__doc__, metres=float, min_samples=int)
    table = pd.read_csv(options.data)[["lat", "lon"]]
    radians = np.radians(table.to_numpy())
    eps = options.metres / EARTH_RADIUS
    model = cluster.DBSCAN(eps, min_samples=options.min_samples, metric="haversine", n_jobs=-1)
    labels = model.fit_predict(radians)
    inside = labels != -1
    width = metrics.silhouette_score(
        radians[inside], labels[inside], metric="haversine", sample_size=SCORED_ROWS, random_state=0
    )
    scores = pd.Series({"n_clusters": labels.max() + 1, "silhouette": width}, name="value")

    result, centres = pd.DataFrame({"label": labels}), table[inside].groupby(labels[inside]).mean()
    write_workbook(options.out, table, radians, result, Centres=centres, Metrics=scores)
    axes = Figure().add_subplot(aspect=1 / np.cos(radians[:, 0].mean()))
    axes.scatter(table.lon[~inside], table.lat[~inside], s=1, c="lightgrey")
    axes.scatter(table.lon[inside], table.lat[inside], s=2, c=labels[inside], cmap="tab20")
    axes.figure.savefig(options.out / PLOT, dpi=300)
    render(options.out, METHOD, scores)


if __name__ == "__main__":
    main()
