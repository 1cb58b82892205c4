"""Finds what the new result has in another place, as against what the student has moved."""

from difflib import SequenceMatcher
from itertools import groupby

from reportgen.refresh.anchors import Anchor
from reportgen.refresh.job import Job
from reportgen.refresh.names import HEADING, WORK, Kind


def in_order(old: list[str], new: list[str]) -> set[str]:
    """The keys that can stay where they are while the others are deleted or inserted."""
    blocks = SequenceMatcher(None, old, new, autojunk=False).get_matching_blocks()
    return {key for first, _, size in blocks for key in old[first : first + size]}


def moved_sentences(job: Job) -> set[str]:
    """The slots of untouched sentences that the result, and not the student, has reordered."""
    olds = list({old.name.slot: old for old in job.thesis.of(Kind.SENTENCE)}.values())
    slots = [old.name.slot for old in olds]
    new_slots = [new.name.slot for new in job.fresh.of(Kind.SENTENCE)]
    misplaced = set(new_slots) - in_order(slots, new_slots)
    captions = {caption.paragraph for caption in job.thesis.of(Kind.CAPTION)}
    is_renumbered = any(_is_renumbered(job, old) for old in olds if old.name.case == WORK)
    padded = ["0", *slots, "0"]
    moved: set[str] = set()
    for (is_misplaced, paragraph), group in groupby(
        range(len(olds)), lambda place: (slots[place] in misplaced, olds[place].paragraph)
    ):
        places = list(group)
        first, last = places[0], places[-1]
        stretch = slots[first : last + 1]
        copies = [copy for slot in stretch for copy in job.thesis.at(Kind.SENTENCE, slot)]
        is_free = all(copy.untouched and copy.name.case != HEADING for copy in copies)
        if is_misplaced and is_free and paragraph not in captions:
            if olds[first].name.case == WORK:
                moved.update(stretch if is_renumbered else ())
            elif _result_moved(job, stretch, padded[first][0] + padded[last + 2][0]):
                moved.update(stretch)
    return moved


def _is_renumbered(job: Job, work: Anchor) -> bool:
    new = job.fresh.first(Kind.VALUE, work.name.slot)
    return new is not None and any(label.name.source != new.name.source for label in work.inner)


def _result_moved(job: Job, stretch: list[str], neighbours: str) -> bool:
    """Whether it still has a neighbour that it was generated with, and now should have others."""
    old, new = (
        (roster.state(stretch[0]) or "????")[2] + (roster.state(stretch[-1]) or "????")[3]
        for roster in (job.roster, job.fresh_roster)
    )
    return old != new and (old[0] == neighbours[0] or old[1] == neighbours[1])
