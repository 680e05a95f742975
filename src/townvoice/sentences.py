"""Where a sentence ends, by its punctuation. Salience also parses, to divide speech that has none."""

import re

from townvoice.spans import Span

_ABBREVIATIONS = ("mr", "mrs", "ms", "dr", "st", "mt", "rev", "prof", "vs", "a.m", "p.m", "e.g", "i.e")
_NOT_ABBREVIATED = "".join(rf"(?<!\b(?i:{re.escape(each)}))" for each in _ABBREVIATIONS)
_CLOSERS = r"""["'”’)\]」』）]*"""
# A lone capital is an initial, and three dots are a hesitation.
_END = rf"(?:(?:{_NOT_ABBREVIATED}(?<!\b[A-HJ-Z])(?<!\.\.)\.|[?!]){_CLOSERS}(?!\S)|[。？！]+{_CLOSERS})"
_AT_A_MARK = "(?=[.?!。？！])"  # spares every other character the many checks for abbreviations
SENTENCE_END = re.compile(_AT_A_MARK + _END)
_AT_THE_END = re.compile(rf"{_AT_A_MARK}{_END}\Z")
_LONGEST_ENDING = 20  # characters


def ends_sentence(text: str) -> bool:
    """Return whether a word, or a longer text, ends as a sentence does."""
    text = text.rstrip()
    return bool(_AT_THE_END.search(text, max(len(text) - _LONGEST_ENDING, 0)))


def sentence_spans(text: str) -> list[Span]:
    """Return where each sentence of a text lies, without the white space around it."""
    spans, start = [], 0
    for end in [*(match.end() for match in SENTENCE_END.finditer(text)), len(text)]:
        if sentence := text[start:end].strip():
            first = text.index(sentence[0], start)
            spans.append((first, first + len(sentence)))
        start = end
    return spans
