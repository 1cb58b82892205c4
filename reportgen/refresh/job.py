"""What the steps of one refresh share."""

from reportgen.messages import Message
from reportgen.refresh.anchors import Anchor, AnchoredText
from reportgen.refresh.bookmarks import BookmarkMaker
from reportgen.refresh.comments import Comments, Words
from reportgen.refresh.copying import Copier
from reportgen.refresh.formulas import shared_formulas
from reportgen.refresh.names import HEADING, Kind, base36
from reportgen.refresh.ooxml import Element, leaves_in, plain_text
from reportgen.refresh.outcome import RefreshReport, Typed
from reportgen.refresh.roster import CHAPTER, Roster
from reportgen.refresh.tracking import Tracker


class Job:
    """The two files, the tools that edit the thesis, and what one step tells the next."""

    def __init__(self, thesis: AnchoredText, fresh: AnchoredText, words: Words) -> None:
        self.thesis, self.fresh = thesis, fresh
        self.newest = max(anchor.name.generation for anchor in thesis.anchors)
        self.generation = base36(int(self.newest, 36) + 1, 2)
        # Each section opens with a roster, so a file with several headings should have one.
        headings = [old for old in thesis.of(Kind.SENTENCE) if old.name.case == HEADING]
        self.roster = Roster(thesis.roster_pages, CHAPTER, self.newest, expected=len(headings) > 2)
        self.fresh_roster = Roster(fresh.roster_pages, CHAPTER, self.newest)
        self.table_rosters: list[Roster] = []

        self.report = RefreshReport()
        self.track = Tracker(thesis.package)
        self.bookmarks = BookmarkMaker(thesis.package, self.track.new_id)
        self.copier = Copier(thesis, fresh, self.bookmarks, self.track, self.generation)
        self.comments = Comments(thesis, self.track, self.bookmarks, words, self.report)

        self.kept_slots: set[str] = set()  # gone from the result, but not deleted from the thesis
        self.moved: set[str] = set()  # slots that are deleted in one place and inserted in another
        self.outdated_texts: dict[str, str] = {}  # what a sentence said, and now says, if anything
        self.outdated_tables: set[str] = set()

    def count(self, thing: str, how: str, number: int = 1) -> None:
        if number:
            self.report.changes[thing, how] += number

    def notice(self, message: Message) -> None:
        if message not in self.report.notices:
            self.report.notices.append(message)

    def replace(self, old: Anchor, new: Anchor) -> None:
        """The old anchor stays around the deleted text, so whichever text is kept has its own."""
        inlines = self.copier.inlines(new, like=old)
        shared = shared_formulas(old.leaves, inlines) if new.name.kind == Kind.SENTENCE else {}
        for formula, kept in shared.items():
            place = inlines.index(formula)
            self.track.insert_before(kept, inlines[:place])
            del inlines[: place + 1]
        self.track.insert_after(old.end, inlines)
        self.track.delete(leaf for leaf in old.leaves if leaf not in shared.values())

    def keep_typed(self, anchor: Anchor, typed: str, new: Anchor) -> None:
        """Leaves a value that the student typed, and says so unless it is the new one."""
        if typed.replace("-", "−").split() != new.text.replace("-", "−").split():
            self.comments.ask(anchor, "value_typed", new.name.spot, typed=typed, value=new.text)
            self.report.typed.append(Typed(typed, new.text))

    def remaining_text(self, node: Element) -> str:
        return plain_text(filter(self.track.remains, leaves_in(node)))
