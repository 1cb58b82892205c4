"""Does to a Word file what a student would. It shares no code with refresh."""

import hashlib
import io
from copy import deepcopy

import docx
from docx.oxml import OxmlElement
from docx.oxml.ns import qn
from lxml import etree
from openxml_audit import OpenXmlValidator

P, RUN, TEXT, TABLE, ROW = map(qn, ("w:p", "w:r", "w:t", "w:tbl", "w:tr"))
START, END, ID = map(qn, ("w:bookmarkStart", "w:bookmarkEnd", "w:id"))


def make(tag, *children, text=None, **attributes):
    node = OxmlElement(f"w:{tag}", {qn(f"w:{key}"): str(v) for key, v in attributes.items()})
    node.extend(children)
    if text is not None:
        node.text = text
        node.set(qn("xml:space"), "preserve")
    return node


def run(text):
    return make("r", make("t", text=text))


def drop(node):
    node.getparent().remove(node)


def text_of(node):
    hyphen = qn("w:noBreakHyphen")
    parts = node.iter(TEXT, qn("m:t"), hyphen)
    return "".join("-" if part.tag == hyphen else part.text or "" for part in parts)


def findings(path):
    return sorted(error.description for error in OpenXmlValidator().validate(path).errors)


class Word:
    def __init__(self, path=None):
        self.document = docx.Document(path and str(path))
        self.body = self.document.element.body

    def save(self, path):
        self.document.save(str(path))
        return path

    def lines(self):
        """Each paragraph and table row as text, with a digest for a picture."""
        lines = []
        for block in self.body.iter(P, ROW):
            if block.tag == ROW:
                lines.append(" | ".join(map(text_of, block.iter(qn("w:tc")))))
            elif next(block.iterancestors(ROW), None) is None:
                parts = self.document.part.related_parts
                blobs = [parts[blip.get(qn("r:embed"))].blob for blip in block.iter(qn("a:blip"))]
                pictures = [f"<{hashlib.sha256(blob).hexdigest()[:8]}>" for blob in blobs]
                lines.append(text_of(block) + "".join(pictures))
        return lines

    def text(self):
        return "\n".join(self.lines())

    def comments(self):
        return [comment.text for comment in self.document.comments]

    def changes(self, author="reportgen"):
        return self.body.xpath(f"//w:ins[@w:author='{author}'] | //w:del[@w:author='{author}']")

    def accept(self):
        return self._settle("del", "ins")

    def reject(self):
        return self._settle("ins", "del")

    def _settle(self, losing, winning):
        def marks(path, kind):
            return self.body.xpath(f"//{path}w:{kind}[@w:author='reportgen']")

        for move, kind in (("moveFrom", "del"), ("moveTo", "ins")):
            for mark in marks("", move):
                mark.tag = qn(f"w:{kind}")
        for mark in marks("m:ctrlPr//", losing):
            drop(next(mark.iterancestors(qn("m:ctrlPr"))).getparent().getparent())
        for mark in marks("w:trPr/", losing):
            drop(mark.getparent().getparent())
        for table in self.body.xpath("//w:tbl[not(w:tr)]"):
            drop(table)
        for mark in marks("", losing):
            if mark.getparent().tag != qn("w:rPr"):
                self._remove_keeping_open_bookmarks(mark)
        for formula in self.body.xpath("//m:oMathPara[not(.//m:t)] | //m:oMath[not(.//m:t)]"):
            drop(formula)
        for mark in marks("w:pPr/w:rPr/", losing):
            paragraph = mark.getparent().getparent().getparent()
            following = next(paragraph.itersiblings(P, TABLE), None)
            if following is not None and following.tag == P:
                place = len(following.findall(qn("w:pPr")))
                following[place:place] = paragraph[1:]
            else:
                assert not text_of(paragraph)
            drop(paragraph)
        for mark in marks("", winning):
            for old, new in (("delText", "t"), ("delInstrText", "instrText")):
                for text in list(mark.iter(qn(f"w:{old}"))):
                    text.getparent().replace(text, make(new, text=text.text))
            for child in list(mark):
                mark.addprevious(child)
            drop(mark)
        return self

    def _remove_keeping_open_bookmarks(self, node):
        markers = list(node.iter(START, END))
        for marker in markers:
            if sum(other.get(ID) == marker.get(ID) for other in markers) == 1:
                node.addprevious(marker)
        drop(node)

    def paste(self, path):
        """Appends another file's text. Styles that this one lacks come with it."""
        source = docx.Document(str(path))
        known = {style.style_id for style in self.document.styles}
        for style in source.styles:
            if style.style_id not in known:
                self.document.styles.element.append(deepcopy(style.element))
        first = max(map(int, self.body.xpath("//w:bookmarkStart/@w:id")), default=0) + 1
        ids = {}
        for block in list(source.element.body.iterchildren(P, TABLE)):
            for blip in block.iter(qn("a:blip")):
                blob = source.part.related_parts[blip.get(qn("r:embed"))].blob
                blip.set(qn("r:embed"), self.document.part.get_or_add_image(io.BytesIO(blob))[0])
            for marker in block.iter(START, END):
                marker.set(ID, str(ids.setdefault(marker.get(ID), first + len(ids))))
            self.body[-1].addprevious(block)
        return self

    def paragraph(self, text):
        return next(p for p in self.body.iter(P) if text in text_of(p))

    def row(self, first_cell):
        return next(r for r in self.body.iter(ROW) if text_of(r.find(qn("w:tc"))) == first_cell)

    def run(self, text, within=None):
        """The run that is this text, or else the first that holds it."""
        runs = [
            r for r in (self.body if within is None else within).iter(RUN) if text in text_of(r)
        ]
        return next((r for r in runs if text_of(r) == text), runs[0])

    def reword(self, old, new, within=None):
        text = self.run(old, within).find(TEXT)
        text.text = text.text.replace(old, new)
        return self

    def type_over(self, old, new, within=None):
        """Selects a whole value and types, which takes its bookmark away."""
        target = self.run(old, within)
        drop(target.getprevious())
        drop(target.getnext())
        return self.reword(old, new, target)

    def sentence(self, text):
        """The nodes of the anchored sentence that holds the text, with its two markers."""
        return next(nodes for nodes in self._sentences() if text in "".join(map(text_of, nodes)))

    def sentences(self):
        """The nodes of each anchored sentence, by its slot."""
        return {nodes[0].get(qn("w:name"))[15:20]: nodes for nodes in self._sentences()}

    def _sentences(self):
        for start in self.body.iter(START):
            if start.get(qn("w:name"))[12:13] == "s":
                nodes = [start]
                for node in start.itersiblings():
                    nodes.append(node)
                    if node.tag == END and node.get(ID) == start.get(ID):
                        break
                yield nodes

    def delete_sentence(self, text):
        for node in self.sentence(text):
            drop(node)
        return self

    def delete_blocks(self, first, last):
        """From the paragraph that holds one text to just before the one that holds another."""
        block, stop = self.paragraph(first), self.paragraph(last)
        while block is not stop:
            block, gone = block.getnext(), block
            drop(gone)
        return self

    def drop_empty_bookmarks(self):
        place, passed = {}, 0
        for node in self.body.iter(START, END, RUN, qn("m:oMath")):
            if node.tag in (START, END):
                place.setdefault((node.get(ID), passed), []).append(node)
            else:
                passed += 1
        for markers in place.values():
            if len(markers) == 2:
                for marker in markers:
                    drop(marker)
        return self

    def reorder_markers(self, first):
        """Where starts and ends stand together, puts those of one kind first, as editors do."""
        for marker in list(self.body.iter(END if first == START else START)):
            while (following := marker.getnext()) is not None and following.tag in (START, END):
                if following.get(ID) == marker.get(ID):
                    break
                following.addnext(marker)
        return self

    def saved_by(self, application):
        (part,) = [p for p in self.document.part.package.iter_parts() if "app.xml" in p.partname]
        properties = etree.fromstring(part.blob)
        properties.find("{*}Application").text = application
        part._blob = etree.tostring(properties)
        return self

    def split_every_run(self):
        for whole in list(self.body.iter(RUN)):
            text = whole.find(TEXT)
            if text is not None and len(text.text or "") > 1:
                second = deepcopy(whole)
                text.text, second.find(TEXT).text = text.text[:1], text.text[1:]
                for later in list(text.itersiblings()):
                    drop(later)
                whole.addnext(second)
                whole.addnext(make("proofErr", type="spellStart"))
        return self

    def formatting(self):
        """Each character with its own and its paragraph's properties."""

        def properties(node, tag):
            found = node.find(qn(tag))
            parts = () if found is None else [part for part in found if len(part) or part.attrib]
            return [etree.tostring(part, method="c14n", exclusive=True) for part in parts]

        return [
            (character, properties(piece, "w:rPr"), properties(paragraph, "w:pPr"))
            for paragraph in self.body.iter(P)
            for piece in paragraph.iter(RUN)
            for character in text_of(piece)
        ]
