"""Inserts new findings where their place is clear, and lists the others."""

from collections import defaultdict
from dataclasses import dataclass, field
from itertools import groupby

from reportgen.messages import Message
from reportgen.refresh.anchors import Anchor
from reportgen.refresh.job import Job
from reportgen.refresh.names import HEADING, Kind
from reportgen.refresh.ooxml import (
    TABLE,
    Element,
    P,
    W,
    content_of,
    enclosing,
    paragraph_of,
    put_after,
    text_run,
)
from reportgen.refresh.outcome import Unplaced


@dataclass(eq=False)
class _Block:
    """A paragraph or table of the new report."""

    node: Element
    anchors: list[Anchor] = field(default_factory=list)
    homes: list[Element] = field(default_factory=list)  # where it ends in each copy in the thesis
    openings: list[Element] = field(default_factory=list)  # and where it begins

    @property
    def units(self) -> list[Anchor]:
        return list({a.name.slot: a for a in self.anchors if a.name.is_unit}.values())

    @property
    def is_heading(self) -> bool:
        return any(anchor.name.case == HEADING for anchor in self.units)

    @property
    def is_prose(self) -> bool:
        kinds = {anchor.name.kind for anchor in self.anchors}
        return self.node.tag == P and not kinds & {Kind.CAPTION, Kind.FIGURE}


def insert_new(job: Job) -> set[str]:
    """Runs before anything is deleted or replaced. Returns the slots that it inserted."""
    placed: set[str] = set()
    blocks = _blocks(job)
    for block in blocks:
        if block.homes:
            placed |= _insert_sentences(job, block)
    for run in _new_runs(job, blocks):
        first, last = blocks.index(run[0]), blocks.index(run[-1])
        before = blocks[first - 1] if first else None
        after = blocks[last + 1] if last + 1 < len(blocks) else None
        if _insert_blocks(job, run, before, after):
            placed |= {unit.name.slot for block in run for unit in block.units}
    job.moved &= placed  # what has no new place stays in its old one
    _list_the_rest(job, blocks, placed)
    return placed


def _blocks(job: Job) -> list[_Block]:
    body = job.fresh.package.xml(job.fresh.package.main).find(f"{W}body")
    held: dict[Element, list[Anchor]] = defaultdict(list)
    for anchor in job.fresh.anchors:
        if top := list(anchor.leaves[0].iterancestors(P, TABLE)):
            held[top[-1]].append(anchor)
    blocks: list[_Block] = []
    for node in () if body is None else body.iterchildren(P, TABLE):
        if node in held:
            block = _Block(node, held[node])
            _locate(job, block)
            blocks.append(block)
    return blocks


def _locate(job: Job, block: _Block) -> None:
    anchors = {(a.name.kind, a.name.slot): a for a in block.anchors}.values()
    found = [olds for anchor in anchors if (olds := _counterparts(job, anchor))]
    if not found:
        return
    if block.node.tag == TABLE:
        tables = [enclosing(old.leaves[0], TABLE) for old in found[0]]
        homes = [old.paragraph if t is None else t for old, t in zip(found[0], tables, strict=True)]
        block.openings, block.homes = homes[:1], homes[-1:]
    else:
        block.openings = list(dict.fromkeys(old.paragraph for old in found[0]))
        block.homes = list(dict.fromkeys(paragraph_of(old.leaves[-1]) for old in found[-1]))


def _counterparts(job: Job, new: Anchor) -> list[Anchor]:
    if new.name.slot in job.moved:
        return []
    olds = job.thesis.at(Kind(new.name.kind), new.name.slot)
    olds = [old for old in olds if new.name.kind != Kind.CAPTION or old.name.part == new.name.part]
    return [old for old in olds if old.story == job.thesis.package.main]


def _is_here(job: Job, new: Anchor) -> bool:
    slot = new.name.slot
    kinds = (Kind(new.name.kind), Kind.VALUE)  # values may outlive their sentence's own anchor
    return slot not in job.moved and any(job.thesis.at(kind, slot) for kind in kinds)


def _is_new(job: Job, new: Anchor) -> bool:
    slot = new.name.slot
    return slot in job.moved or (job.roster.is_new(slot) and not _is_here(job, new))


def _insert_sentences(job: Job, block: _Block) -> set[str]:
    """New sentences in a paragraph that the thesis has go beside their neighbours there."""
    sentences = [unit for unit in block.units if unit.name.kind == Kind.SENTENCE]
    placed = set()
    for is_new, group in groupby(sentences, lambda sentence: _is_new(job, sentence)):
        run = list(group)
        if not is_new:
            continue
        place = sentences.index(run[0])
        earlier = [olds for new in sentences[:place] if (olds := _counterparts(job, new))]
        later = [olds for new in sentences[place:] if (olds := _counterparts(job, new))]
        captions = [_counterparts(job, a) for a in block.anchors if a.name.kind == Kind.CAPTION]
        for old in earlier[-1] if earlier else later[0] if later else (captions or [[]])[0]:
            inlines = []
            for new in run:
                sentence = job.copier.inlines(new, like=old)
                if earlier or not later:
                    inlines += _space(new, before=True) + sentence
                else:
                    inlines += sentence + _space(new, before=False)
            if earlier:
                job.track.insert_after(old.end, inlines)
            elif later:
                job.track.insert_before(old.start, inlines)
            else:
                job.track.insert_before(old.end, inlines)
            placed |= {new.name.slot for new in run}
            job.count("sentence", "inserted", len(run))
    return placed


def _space(new: Anchor, *, before: bool) -> list[Element]:
    """English joins its sentences with a space, and Chinese without."""
    marker = new.start if before else new.end
    beside = next(marker.itersiblings(f"{W}r", preceding=before), None)
    return [text_run(" ")] if beside is not None and content_of(beside) == " " else []


def _new_runs(job: Job, blocks: list[_Block]) -> list[list[_Block]]:
    """Stretches of new blocks. A heading starts another, as it may belong further on."""
    runs: list[list[_Block]] = []
    previous = None
    for block in blocks:
        if not block.homes and block.units and all(_is_new(job, unit) for unit in block.units):
            if not runs or runs[-1][-1] is not previous or block.is_heading:
                runs.append([])
            runs[-1].append(block)
        previous = block
    return runs


def _insert_blocks(
    job: Job, run: list[_Block], before: _Block | None, after: _Block | None
) -> bool:
    # A new section goes just before the next one, so that what the student added to the section
    # before it stays in that section. Anything else follows what it follows in the new report.
    ends_section = after is None or after.is_heading
    places: list[tuple[Element, bool]] = []
    if run[0].is_heading and after and ends_section and after.openings:
        places = [(opening, False) for opening in after.openings]
    elif before and before.homes:
        places = [(home, True) for home in before.homes]
    elif after and not ends_section and (before is None or before.is_prose):
        places = [(opening, False) for opening in after.openings]
    for beside, is_after in places:
        copies = [job.track.mark_inserted(job.copier.block(block.node)) for block in run]
        if is_after:
            put_after(beside, copies)
        else:
            for copy in copies:
                beside.addprevious(copy)
        run[-1].homes.append(copies[-1])
        for block in run:
            for unit in block.units:
                job.count(unit.name.noun, "inserted")
    return bool(places)


def _list_the_rest(job: Job, blocks: list[_Block], placed: set[str]) -> None:
    """What is new and has no place, and deleted sentences whose findings have changed."""
    absent = [
        unit
        for block in blocks
        for unit in block.units
        if unit.name.slot not in placed and not _is_here(job, unit)
    ]
    if absent and not job.roster.is_usable:
        job.notice(Message("refresh.notice.no_roster"))
    for unit in absent:
        slot = unit.name.slot
        is_sentence = unit.name.kind == Kind.SENTENCE
        has_changed = is_sentence and job.roster.content(slot) != job.fresh_roster.content(slot)
        if slot not in job.roster or has_changed:
            caption = job.fresh.first(Kind.CAPTION, slot)
            job.report.unplaced.append(Unplaced(unit.name.noun, (caption or unit).text))
