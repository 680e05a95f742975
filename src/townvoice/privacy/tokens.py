"""Words, with the punctuation and capitals that a transcript may or may not have."""

import re
from typing import NamedTuple

from townvoice.names.vocabulary import is_ordinary
from townvoice.privacy import vocabulary as known

LETTER = "[A-Za-zÀ-ÖØ-öø-ɏ]"
TOKEN = re.compile(rf"\d+(?:[:.,/]\d+)*(?:{LETTER}{{1,2}}(?!{LETTER}))?|{LETTER}+(?:['’]{LETTER}+)?|#")
ORDINAL = re.compile(r"\d+(?:st|nd|rd|th)")


class Token(NamedTuple):
    word: str  # in lower case
    start: int
    end: int
    gap: str  # the punctuation before it
    capital: bool

    @property
    def is_number(self) -> bool:
        return self.word in known.NUMBERS or (self.word[0].isdigit() and not self.is_ordinal)

    @property
    def is_ordinal(self) -> bool:
        return self.word in known.ORDINALS or bool(ORDINAL.fullmatch(self.word))

    @property
    def is_rare(self) -> bool:
        """Perhaps a name."""
        everyday = (known.SMALL_WORDS, known.MEASURES, known.FILLERS, known.NUMBERS)
        is_word = len(self.word) > 2 and self.word[0].isalpha()
        return is_word and not any(self.word in words for words in everyday) and not is_ordinary(self.word)


def tokens_in(text: str, start: int, end: int) -> list[Token]:
    tokens: list[Token] = []
    for match in TOKEN.finditer(text, max(start, 0), end):
        word, gap = match[0], text[tokens[-1].end : match.start()].strip(" ") if tokens else ""
        if gap == "." and tokens[-1].word in known.ABBREVIATIONS:
            gap = ""
        capital = word[0].isupper() and (len(word) == 1 or not word.isupper())
        tokens.append(Token(word.lower().replace("’", "'"), *match.span(), gap, capital))
    return tokens


def joined(tokens: list[Token]) -> str:
    return " ".join(token.word for token in tokens)
