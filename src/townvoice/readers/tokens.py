"""Whole words from a recogniser's output that is cut into tokens, as whisper.cpp's `--max-len` cuts it."""

import re
from collections.abc import Sequence

# What can only be the end of a word: punctuation, or the tail of a contraction.
WORD_ENDING = re.compile(r"(?:[.,?!;:%]+[\"”’)]*|['’](?:s|t|m|d|re|ve|ll))(?=\s|$)")
FRAGMENT = re.compile(r"\S+")


def whole_words(texts: Sequence[str]) -> list[str]:
    """Return the texts with each piece of a word moved back to the text in which that word begins.

    Such a recogniser puts a space before every word, so a text without one goes on with the word before.
    Where those spaces have been trimmed, only punctuation and contractions can be put back.
    """
    written = [text for text in texts if text.strip()]
    if not any(WORD_ENDING.match(text) and text[:2] != ".." for text in written):
        return list(texts)
    if sum(text[0] == " " and text[1] != " " for text in written) > len(written) / 2:
        going_on = FRAGMENT
    elif sum(" " not in text.strip() for text in written) > 0.9 * len(written):
        going_on = WORD_ENDING
    else:
        return list(texts)
    joined: list[list[str]] = []
    open_word: list[str] = []
    for text in texts:
        if open_word and (piece := going_on.match(text)):
            open_word.append(piece[0])
            text = text[piece.end() :]
        joined.append([text.rstrip()])
        open_word = joined[-1] if text.strip() else open_word
    return ["".join(pieces) for pieces in joined]
