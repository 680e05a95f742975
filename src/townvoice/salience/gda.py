"""Sentences, their dependency trees and their salience as XML in the style of Global Document Annotation."""

import re
from collections.abc import Iterable, Iterator
from itertools import groupby
from typing import TYPE_CHECKING
from xml.sax.saxutils import escape, quoteattr

from townvoice.meeting import Meeting
from townvoice.salience.measuring import measure_parsed, parse, turns_of

if TYPE_CHECKING:
    from spacy.tokens import Span

NOT_XML = re.compile(r"[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")
WORD_CLASSES = {
    "n": ("NN", "PRP", "WP", "EX", "CD", "名詞", "代名詞", "接尾辞-名詞的"),
    "v": ("VB", "MD", "動詞", "助動詞"),
    "aj": ("JJ", "形容詞", "形状詞"),
    "ij": ("UH", "感動詞"),
    "ad": (
        "RB",
        "WRB",
        "IN",
        "TO",
        "RP",
        "DT",
        "WDT",
        "PDT",
        "CC",
        "POS",
        "副詞",
        "連体詞",
        "助詞",
        "接続詞",
    ),
}


def attributes(**values: object) -> str:
    given = ((name, NOT_XML.sub(" ", str(value))) for name, value in values.items() if value is not None)
    return "".join(f" {name}={quoteattr(value)}" for name, value in given)


def content(text: str) -> str:
    return escape(NOT_XML.sub(" ", text), {"\r": "&#13;"})


def words(sentence: "Span", name: str, text: str, offset: int) -> Iterator[str]:
    """Yield an element for each word, with the turn's own `text` inside and between them."""
    done = offset + sentence.start_char
    for word in sentence:
        first = offset + word.idx
        tag = next((tag for tag, starts in WORD_CLASSES.items() if word.tag_.startswith(starts)), "seg")
        # A run-on sentence that was cut has a root for each word whose head fell on the other side.
        depends = word.head.i != word.i and sentence.start <= word.head.i < sentence.end
        details = attributes(
            id=f"{name}.{word.i - sentence.start + 1}",
            pos=word.tag_,
            dep=f"{name}.{word.head.i - sentence.start + 1}" if depends else None,
            rel=word.dep_.removesuffix("_bunsetu") if depends else "root",
        )
        end = first + len(word)
        yield f"{content(text[done:first])}<{tag}{details}>{content(text[first:end])}</{tag}>"
        done = end


def gda_lines(meetings: Iterable[Meeting]) -> Iterator[str]:
    """Yield one XML document in pieces, with a `div` for each meeting."""
    yield '<?xml version="1.0" encoding="UTF-8"?>\n<gda>\n'
    for number, meeting in enumerate(meetings, 1):
        yield f"<div{attributes(title=meeting.name, lang=meeting.language)}>\n"
        yield from speeches(meeting, f"m{number}s" if number > 1 else "s")
        yield "</div>\n"
    yield "</gda>\n"


def speeches(meeting: Meeting, prefix: str) -> Iterator[str]:
    """Yield a `q` element for each turn. It holds the turn's own text, so it reads back as a transcript."""
    placed = list(parse(meeting, syntax=True))
    salience, turns = measure_parsed(meeting, placed), turns_of(meeting)
    for number, run in groupby(range(len(placed)), key=lambda at: placed[at][0]):
        turn, done = turns[number], 0
        yield f"<q{attributes(who=turn.speaker, start=turn.start, end=turn.end)}>"
        for at in run:
            sentence, (_, offset, parsed), name = salience.sentences[at], placed[at], f"{prefix}{at + 1}"
            yield content(turn.text[done : sentence.span[0]])
            # Line breaks go inside tags, where they add nothing to the text.
            yield f"<su\n {attributes(id=name, start=sentence.start, end=sentence.end)}>"
            yield "".join(words(parsed, name, turn.text, offset))
            yield "".join(
                f'<sal term={quoteattr(term)} p="{value}"/>' for term, value in salience.at(at).items()
            )
            yield "</su>"
            done = sentence.span[1]
        yield "</q>\n"
