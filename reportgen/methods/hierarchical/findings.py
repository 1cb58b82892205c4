"""What a hierarchical fit and its diagnostics hold."""

from dataclasses import dataclass

from reportgen.results import Floats, Ints, Score


@dataclass(frozen=True)
class Candidate:
    n_clusters: int
    silhouette: Score


@dataclass(frozen=True)
class TreeFit:
    merges: Floats  # SciPy's linkage matrix, by ascending height
    # Where the cut line is drawn: the height typed, else midway between the last merge made
    # and the first not made. None where a count of one cluster leaves no merge above it.
    cut_height: float | None
    cut_on_tie: bool  # the last merge made and the first not made have the same height
    candidates: tuple[Candidate, ...]  # with --clusters auto, else empty
    cophenetic: Score  # reason for no value: `undefined`
    computed_by: str = "scipy"  # or `reportgen`: see `tree.package_for`
    cut_on_merge: bool = False  # a merge lies at exactly the height typed, and was made


@dataclass(frozen=True)
class LinkageTrial:
    """One linkage on the user's data, cut into as many clusters as the reported result."""

    linkage: str
    sizes: Ints  # descending
    silhouette: Score
    cophenetic: Score
    ari: float  # against the reported partition
    chained: bool  # single linkage put nearly all samples in one cluster and peeled off the rest


@dataclass(frozen=True)
class TreeEvidence:
    trials: tuple[LinkageTrial, ...]  # the chosen linkage included; Ward only if Euclidean
    sample_size: int | None = None  # set where the comparison used a sample of the rows
