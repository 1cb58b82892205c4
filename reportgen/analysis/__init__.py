"""From a checked table to all the numbers of the report."""

from dataclasses import replace

from reportgen.analysis.auto import choose_method
from reportgen.analysis.comparison import compare_methods
from reportgen.analysis.components import examine_components
from reportgen.analysis.descriptors import describe_columns
from reportgen.analysis.gaps import find_gaps
from reportgen.analysis.gaps.panels import find_gaps_in_panel
from reportgen.analysis.groups import compare_groups
from reportgen.analysis.levels import find_levels
from reportgen.analysis.movement import follow_units
from reportgen.analysis.profiles import describe
from reportgen.analysis.projection import project
from reportgen.analysis.stability import bootstrap
from reportgen.analysis.traps import find_traps
from reportgen.geometry.dispersion import dispersion
from reportgen.geometry.silhouette import silhouette
from reportgen.methods import AnyMethod
from reportgen.prepare import prepare
from reportgen.progress import stop_if_cancelled
from reportgen.results import Analysis, Dataset, Diagnostics, Score
from reportgen.settings import Examining, Preparing


def analyse(
    dataset: Dataset, method: AnyMethod, preparing: Preparing, examining: Examining
) -> Analysis:
    """Prepares the features and fits the method; then, unless `brief`, examines the result."""
    space = prepare(dataset.values, dataset.feature_names, preparing)
    choice = None
    if method.method_auto:
        choice = choose_method(space, examining.seed, dataset.tracked is not None)
        method, clustering = choice.method, choice.clustering
    else:
        clustering = method.fit(space, examining.seed)
    stop_if_cancelled()
    widths = silhouette(space, clustering.labels, examining.seed)
    analysis = Analysis(dataset, space, method, clustering, widths, diagnostics=None, choice=choice)
    analysis = replace(
        analysis,
        components=examine_components(analysis),
        descriptions=describe_columns(dataset, clustering.labels),
        movement=follow_units(dataset.tracked, clustering.labels) if dataset.tracked else None,
    )
    if examining.brief:
        return analysis
    return replace(analysis, diagnostics=_diagnose(analysis, preparing, examining.seed))


def metrics(analysis: Analysis) -> dict[str, Score]:
    """The rows of the Metrics sheet, in order."""
    samples, features = analysis.dataset.values.shape
    evidence = analysis.diagnostics.evidence if analysis.diagnostics else None
    spread = dispersion(analysis.space.points, analysis.clustering.labels)
    return {
        "n_samples": Score(samples),
        "n_features": Score(features),
        "n_clusters": Score(analysis.clustering.n_clusters),
        **analysis.method.metrics(analysis.clustering, analysis.silhouette, evidence),
        "calinski_harabasz": spread.calinski_harabasz,
        "davies_bouldin": spread.davies_bouldin,
    }


def _diagnose(analysis: Analysis, preparing: Preparing, seed: int) -> Diagnostics:
    dataset, space, clustering = analysis.dataset, analysis.space, analysis.clustering
    labels = clustering.labels
    evidence = analysis.method.examine(space, clustering, analysis.silhouette, seed)
    unrotated = analysis.components.unrotated if analysis.components else None
    panel, is_scaled = dataset.tracked, preparing.normalization != "none"
    if panel:
        gaps = find_gaps_in_panel(panel, space.points, labels, space.order, unrotated)
    else:
        gaps = find_gaps(space.points, labels, space.order, unrotated)
    units = panel.unit_of_row if panel else None
    stability = None
    if clustering.n_clusters:
        resampler = analysis.method.resampler(space, clustering, seed)
        stability = bootstrap(labels, resampler, seed, units)
    return Diagnostics(
        profiles=describe(dataset.values, labels),
        stability=stability,
        projection=None if analysis.components else project(space.points),
        groups=None if dataset.groups is None else compare_groups(labels, dataset.groups),
        levels=find_levels(dataset.values, labels),
        gaps=gaps,
        traps=find_traps(dataset.values, dataset.feature_names, is_scaled, units),
        evidence=evidence,
        comparison=compare_methods(analysis, evidence, seed),
    )
