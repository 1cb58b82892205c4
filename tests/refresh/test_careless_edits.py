"""Whatever was done to the file, the `refreshed` fixture's two promises hold, and nothing that the
student typed is lost."""

import random
from copy import deepcopy

import pytest

from tests.refresh.chapters import RESULTS
from tests.refresh.test_rewritten import NEW, OLD, chapter
from tests.refresh.word import END, ROW, RUN, START, TEXT, P, Word, drop, make, qn, run

MINE = "§"


def pick(word, chance, *tags):
    return chance.choice(list(word.body.iter(*tags)))


def plain_run(word, chance):
    return chance.choice(word.body.xpath("//w:p/w:r[w:t][not(../w:r/w:fldChar)]"))


def type_inside(word, chance):
    text = plain_run(word, chance).find(TEXT)
    place = chance.randint(0, len(text.text))
    text.text = text.text[:place] + MINE + text.text[place:]


def type_beside_a_marker(word, chance):
    # A caption's label goes with its object, whatever was typed into it.
    markers = "//w:p[not(contains(., 'SEQ'))]/*[self::w:bookmarkStart or self::w:bookmarkEnd]"
    chance.choice(word.body.xpath(markers)).addnext(run(MINE))


def delete_a_run(word, chance):
    drop(plain_run(word, chance))


def lose_a_marker(word, chance):
    drop(pick(word, chance, START, END))


def delete_a_block(word, chance):
    drop(chance.choice(word.body[:-1]))


def move_a_block(word, chance):
    block, place = chance.sample(word.body[:-1], 2)
    place.addnext(block)


def copy_a_block(word, chance):
    chance.choice(word.body[:-1]).addnext(deepcopy(chance.choice(word.body[:-1])))


def press_enter(word, chance):
    rest = plain_run(word, chance)
    rest.getparent().addnext(make("p", rest, *rest.itersiblings()))


def delete_a_row_or_cell(word, chance):
    node = pick(word, chance, ROW, qn("w:tc"))
    if len(node.getparent().findall(node.tag)) > 1:
        drop(node)


def empty_a_paragraph(word, chance):
    for piece in pick(word, chance, P).findall(RUN):
        drop(piece)


def track_an_insertion(word, chance):
    piece = plain_run(word, chance)
    piece.addprevious(make("ins", id=chance.randrange(10**5), author="Student"))
    piece.getprevious().append(piece)


EDITS = [
    *[type_inside, type_beside_a_marker, delete_a_run, lose_a_marker] * 2,
    *(delete_a_block, move_a_block, copy_a_block, press_enter),
    *(delete_a_row_or_cell, empty_a_paragraph, track_an_insertion),
]


@pytest.mark.parametrize("seed", range(12))
def test_careless_edits(generated, refreshed, seed):
    chance = random.Random(seed)
    thesis = Word(generated(**RESULTS[chance.choice(list(RESULTS))]))
    for _ in range(2):
        for edit in chance.choices(EDITS, k=12):
            edit(thesis, chance)
        typed = thesis.text().count(MINE)
        thesis = refreshed(thesis, **RESULTS[chance.choice(list(RESULTS))]).accepted
        assert thesis.text().count(MINE) == typed


@pytest.mark.parametrize("seed", [0, 1, 2, 35, 42, 130])
def test_careless_edits_before_a_rewrite(generated, refreshed, seed):
    chance = random.Random(seed)
    thesis = Word(generated(**chapter(OLD)))
    for edit in chance.choices(EDITS, k=10):
        edit(thesis, chance)
    accepted = refreshed(thesis, **chapter(NEW, True)).accepted
    assert accepted.text().count(MINE) == thesis.text().count(MINE)
