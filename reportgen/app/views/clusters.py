"""Each cluster's profile and members."""

import numpy as np

from reportgen.analysis.profiles import describe
from reportgen.app.draft import Draft
from reportgen.app.views import View
from reportgen.app.views.preview import cluster_list

SHOWN_FEATURES = 8  # of more, each cluster shows those in which it stands out most
LISTED_MEMBERS = 300


def clusters_view(draft: Draft) -> View:
    preview = draft.preview()
    dataset, labels = preview.analysis.dataset, preview.analysis.clustering.labels
    profiles = describe(dataset.values, labels)
    clusters = cluster_list(draft, preview)
    for cluster in clusters:
        label = cluster["label"]  # the noise is −1, and the last row of each profile
        telling = np.argsort(-np.abs(profiles.deviation[label]), kind="stable")[:SHOWN_FEATURES]
        cluster["features"] = [
            {
                "name": dataset.feature_names[feature],
                "mean": profiles.mean[label, feature],
                "overall": profiles.overall_mean[feature],
                "deviation": profiles.deviation[label, feature],
            }
            for feature in sorted(telling.tolist())
        ]
        members = np.flatnonzero(labels == label)[:LISTED_MEMBERS]
        cluster["members"] = [dataset.ids[row] for row in members.tolist()]
    return {
        "clusters": clusters,
        "allClusters": preview.analysis.clustering.n_clusters,
        "allFeatures": len(dataset.feature_names),
        "samples": len(labels),
        "onGround": dataset.are_coordinates,
    }
