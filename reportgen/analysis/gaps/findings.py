"""What the test for gaps between clusters finds, and the thresholds that a report states."""

from dataclasses import dataclass
from typing import Literal

Verdict = Literal["distinct", "typology", "none"]

LEVEL = 0.01  # of the binomial test, after Bonferroni's correction
# The thresholds below are reportgen's own.
MOST_FILL = 2 / 3  # a gap holds at most this share of the rows that the sparser cluster does
NEARLY_EMPTY = 1 / 5  # likewise, for `Pair.too_few_to_tell`
LEAST_REACH = 1.5  # see `Pair.reach`
LEAST_ROWS = 10  # a smaller cluster is not tested
LEAST_SHARE = 0.002  # nor is one with a smaller share of the rows
COUNTED_ROWS = 20_000  # the counts of a larger table come from a sample of this size
LINKED_ROWS = 2_000  # likewise for the reach
# A result is borderline if it would change with the level multiplied or divided by the first of
# these, or the other two thresholds by the second.
LEVEL_MARGIN = 2.5
THRESHOLD_MARGIN = 1.1


@dataclass(frozen=True)
class Counts:
    """The rows in three regions of equal size, on the line through two clusters' centres."""

    first: int  # where the first cluster is fullest
    between: int  # at the boundary of the two
    second: int
    # One-sided binomial test of `between` against the lesser of the other two, multiplied by the
    # number of comparisons made in the whole table, and at most 1.
    p_value: float
    width: float  # of each region, as a share of the distance between the centres

    @property
    def fill(self) -> float:
        """The rows between the clusters, as a share of those in the sparser one."""
        return self.between / max(min(self.first, self.second), 1)


@dataclass(frozen=True)
class Pair:
    """Two neighbouring clusters, and the evidence for a gap between them."""

    first: int
    second: int  # the higher label
    counts: Counts
    # Only for clusters that no straight cut divides, such as rings: the step needed to get from
    # one to the other, as a multiple of the step between neighbours within the sparser one.
    reach: float | None = None
    # Only where the counts suggest a gap that has rows in it: the fill once more, in thin tubes
    # through those rows. The halves of one ring have few rows between them, yet join at the rim.
    contact: float | None = None

    def shown_by(self, leniency: int = 0) -> Literal["counts", "reach"] | None:
        """What shows a gap, if anything. A leniency of 1 or −1 moves the thresholds by a margin."""
        margin = THRESHOLD_MARGIN**leniency
        significant = self.counts.p_value < LEVEL * LEVEL_MARGIN**leniency
        if significant and max(self.counts.fill, self.contact or 0) <= MOST_FILL * margin:
            return "counts"
        if self.reach is not None and self.reach >= LEAST_REACH / margin:
            return "reach"
        return None

    @property
    def apart(self) -> bool:
        """False means that no gap was shown, not that there is none."""
        return self.shown_by() is not None

    @property
    def too_few_to_tell(self) -> bool:
        """Whether the boundary is nearly empty, but the rows are too few to rule out chance."""
        counts = self.counts
        filled_sides = min(counts.first, counts.second) >= LEAST_ROWS / 2
        nearly_empty = filled_sides and counts.fill <= NEARLY_EMPTY
        return nearly_empty and counts.p_value >= LEVEL and not self.apart

    @property
    def borderline(self) -> bool:
        """Whether slightly different thresholds would give the other answer."""
        return self.shown_by(1) is not None and self.shown_by(-1) is None


@dataclass(frozen=True)
class Gaps:
    """Which of the reported clusters a gap in density divides. Clusters go by their labels."""

    verdict: Verdict
    # The tested clusters, in sets that stand apart from each other. Within a set they only adjoin.
    groups: tuple[tuple[int, ...], ...]
    # The nearest neighbours that link up all tested clusters: one pair fewer than there are
    # clusters. Empty where fewer than two are large enough, so that nothing was tested.
    pairs: tuple[Pair, ...]
    too_small: tuple[int, ...]  # clusters with fewer than `least_size` rows; they are in no group
    least_size: int
    sample_size: int | None = None  # set where the counts are of a sample of the rows
    reach_sample_size: int | None = None  # set where a reach was measured, and on a sample

    @property
    def borderline(self) -> bool:
        """Whether slightly different thresholds would give the other verdict."""
        if any(pair.apart and not pair.borderline for pair in self.pairs):
            return False
        return any(pair.borderline for pair in self.pairs)
