"""Reads the bookmarks of a Word file, and makes new ones."""

from collections import defaultdict
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from itertools import count, pairwise

from reportgen.document.package import Package
from reportgen.refresh.names import STOPS, Kind, Name, base36
from reportgen.refresh.ooxml import (
    END,
    ID,
    LEAVES,
    NAME,
    PPR,
    RUN,
    START,
    Element,
    P,
    content_of,
    element,
    enclosing,
    plain_text,
    remove,
)

# How deep an anchor lies among those that start with it. Other bookmarks are outermost.
_INNERMOST = 3
_DEPTHS: dict[str, int] = {
    Kind.CAPTION: 1,
    Kind.SENTENCE: 2,
    Kind.CELL: 2,
    Kind.VALUE: _INNERMOST,
    Kind.REFERENCE: _INNERMOST,
}


@dataclass(eq=False)
class Bookmark:
    start: Element
    end: Element
    story: str

    def extent(self) -> Iterator[Element]:
        """The runs and formulas between the two ends, deleted ones included."""
        node: Element | None = self.start
        while node is not None and node is not self.end:
            if node.tag in LEAVES:
                yield node
            elif len(node) and node.tag != PPR:
                node = node[0]
                continue
            while node is not None and node.getnext() is None:
                node = node.getparent()
            node = None if node is None else node.getnext()

    def remove(self) -> None:
        remove(self.start)
        remove(self.end)


class BookmarkMaker:
    """Makes bookmarks whose names and IDs are free in the thesis."""

    def __init__(self, package: Package, new_id: Callable[[], str]) -> None:
        self._new_id = new_id
        self._taken = {
            start.get(NAME, "").lower()
            for story in package.stories()
            for start in package.xml(story).iter(START)
        }

    def free_name(self, name: str) -> str:
        """The name, with two characters added if it is taken."""
        suffixes = (base36(number, 2) for number in count(1))
        free = name
        while free.lower() in self._taken:
            free = name + next(suffixes)
        self._taken.add(free.lower())
        return free

    def release(self, bookmark: Bookmark) -> None:
        """Removes a bookmark, so that its name can be used again."""
        self._taken.discard(bookmark.start.get(NAME, "").lower())
        bookmark.remove()

    def pair(self, name: str) -> list[Element]:
        """The start and the end of a new bookmark."""
        number = self._new_id()
        return [element("bookmarkStart", id=number, name=name), element("bookmarkEnd", id=number)]


def bookmarks(package: Package) -> Iterator[Bookmark]:
    """Each end closes the latest start with its ID, since merged files repeat IDs."""
    for story in package.stories():
        found: list[Bookmark] = []
        unclosed: dict[str | None, list[Bookmark]] = defaultdict(list)
        for marker in package.xml(story).iter(START, END):
            if marker.tag == START:
                found.append(Bookmark(marker, marker, story))
                unclosed[marker.get(ID)].append(found[-1])
            elif waiting := unclosed[marker.get(ID)]:
                bookmark = waiting.pop()
                # A text box is a story of its own, held in a run.
                if enclosing(bookmark.start, RUN) is enclosing(marker, RUN):
                    bookmark.end = marker
        for waiting in unclosed.values():
            for bookmark in waiting:
                _close_sentence(bookmark)
        found = [bookmark for bookmark in found if bookmark.end is not bookmark.start]
        _Nesting(package.xml(story)).restore(found)
        yield from found


def _close_sentence(bookmark: Bookmark) -> None:
    """A sentence that has lost its end marker reaches to its full stop, or to the next sentence."""
    if _kind(bookmark.start) != Kind.SENTENCE or enclosing(bookmark.start, P) is None:
        return
    last = bookmark.start
    for node in bookmark.start.itersiblings():
        if _kind(node) == Kind.SENTENCE:
            break
        last = node
        if plain_text([node]).endswith(STOPS) and not plain_text(node.itersiblings())[:1].isdigit():
            break
    bookmark.end = element("bookmarkEnd", id=bookmark.start.get(ID, ""))
    last.addnext(bookmark.end)


class _Nesting:
    """docxcompose gives the first end to the first start, and so on, so a sentence ends where its
    first value did. Every end is still in its place, and is given back to its own start."""

    def __init__(self, story: Element) -> None:
        self._place: dict[Element, int] = {}  # the runs and formulas before each marker, in order
        passed = 0
        for node in story.iter(START, END, *LEAVES):
            if node.tag in LEAVES:
                passed += bool(content_of(node))
            else:
                self._place[node] = passed
        self._order = {marker: index for index, marker in enumerate(self._place)}

    def restore(self, found: list[Bookmark]) -> None:
        groups: list[list[Bookmark]] = []  # of bookmarks that overlap
        reach = -1
        for bookmark in sorted(found, key=self._span):
            first, last = self._span(bookmark)
            if first < last:
                if first >= reach:
                    groups.append([])
                groups[-1].append(bookmark)
                reach = max(reach, last)
        for group in filter(self._is_renumbered, groups):
            self._nest(group)

    def _span(self, bookmark: Bookmark) -> tuple[int, int]:
        return self._place[bookmark.start], self._place[bookmark.end]

    def _is_renumbered(self, group: list[Bookmark]) -> bool:
        """None lies within another, and a value runs on past the end of its sentence."""
        pairs = list(pairwise(group))
        return all(self._place[a.end] <= self._place[b.end] for a, b in pairs) and any(
            self._place[b.start] < self._place[a.end] < self._place[b.end]
            and 0 < _depth(a) < _depth(b) == _INNERMOST
            for a, b in pairs
        )

    def _nest(self, group: list[Bookmark]) -> None:
        owners = {marker: each for each in group for marker in (each.start, each.end)}
        unclosed: list[Bookmark] = []
        for marker in sorted(owners, key=self._order.__getitem__):
            if marker.tag == START:
                unclosed.append(owners[marker])
                continue
            # An editor may since have put the markers at one place in another order.
            earlier = [b for b in unclosed if self._place[b.start] < self._place[marker]]
            bookmark = max(earlier or unclosed, key=lambda b: (self._place[b.start], _depth(b)))
            unclosed.remove(bookmark)
            bookmark.end = marker
            marker.set(ID, bookmark.start.get(ID, ""))


def _depth(bookmark: Bookmark) -> int:
    return _DEPTHS.get(_kind(bookmark.start), 0)


def _kind(start: Element) -> str:
    name = Name.parse(start.get(NAME, ""))
    return name.kind if name else ""
