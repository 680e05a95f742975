"""Turn typed text into an FTS5 expression. Every word is quoted, so nothing typed is read as syntax."""

import re
import unicodedata
from dataclasses import dataclass
from itertools import pairwise

from townvoice.errors import TownVoiceError
from townvoice.library.search.indexing import APART, CHARACTER, segmented
from townvoice.words import FUNCTION_WORDS


def _words(listed: str) -> frozenset[str]:
    return frozenset(listed.split())


LONGEST = 2000
SHORTEST_PREFIX = 3
PART = re.compile(r'(?<!\S)(-)?"([^"]*)"?|"([^"]*)"?|([^\s"]+)')
QUOTES = str.maketrans(dict.fromkeys("“”„«»「」『』", '"'))
# Between two words in kanji or katakana, these only say how the words relate.
PARTICLE = re.compile(
    r"(?<=[\u30a1-\u9fff])(?:について|に関する|から|[のとをはがにでや、])(?=[\u30a1-\u9fff]|$)"
)
ASKING = _words("""
    committee conclusion discuss discussed discussing discussion discussions meeting mention mentioned
    opinion presentation regarding said say summarise summarize talk talked talking think thought view views
""")
OPENERS = _words("""
    how summarise summarize what when where which who why
""")


@dataclass(frozen=True, slots=True)
class Query:
    expression: str = ""  # empty if there is nothing to look for
    loose: tuple[str, ...] = ()  # for a sentence: its content words, any of which may match
    pairs: tuple[str, ...] = ()  # the pairs of those words that stand side by side
    question: bool = False


def parse(typed: str) -> Query:
    """Turn a typed query into FTS5 expressions.

    All its words must match, and `"a phrase"`, `this OR that`, `-unwanted` and `prefix*` work as they do on
    the web.
    """
    if len(typed) > LONGEST:
        raise TownVoiceError(
            f"The query has {len(typed):,} characters, and the limit is {LONGEST:,}. Shorten it."
        )
    text = unicodedata.normalize("NFC", typed.encode(errors="replace").decode()).translate(QUOTES)
    groups: list[list[str]] = []
    unwanted, bare = [], []
    either = negate = False
    for match in PART.finditer(text):
        phrase, word = match[2] or match[3], match[4] or ""
        if groups and word in ("OR", "AND", "NOT"):
            either, negate = word == "OR", word == "NOT"
            continue
        if not (term := _term(phrase or word, exact=bool(phrase))):
            continue
        if negate or match[1] or (word[:1] == "-" and word[1:2].isalpha()):
            unwanted.append(term)
        elif either:
            groups[-1].append(term)
        else:
            groups.append([term])
            bare.append(word)
        either = negate = False
    fillers = {_quoted(word) for word in FUNCTION_WORDS}
    content = [group for group in groups if len(group) > 1 or group[0].lower() not in fillers] or groups
    expression = " AND ".join(dict.fromkeys(f"({' OR '.join(group)})" for group in content))
    if expression and unwanted:
        return Query(f"({expression}) NOT ({' OR '.join(unwanted)})")
    if not all(bare) or "*" in text or any(len(group) > 1 for group in groups) or CHARACTER.search(text):
        return Query(expression)
    return _sentence(expression, re.findall(r"[^\W_]+", text.lower()), text.rstrip().endswith("?"))


def _sentence(expression: str, words: list[str], question_mark: bool) -> Query:
    """Return the query for plain words. A question or a long sentence may also be matched loosely."""
    question = len(words) >= 3 and (question_mark or words[0] in OPENERS)
    if not question and len(words) < 6:
        return Query(expression)
    content = [word for word in dict.fromkeys(words) if word not in FUNCTION_WORDS | ASKING][:24]
    pairs = dict.fromkeys(f"{a} {b}" for a, b in pairwise(words) if a in content and b in content)
    return Query(
        expression, tuple(map(_quoted, content)), tuple(map(_quoted, pairs)), question and bool(content)
    )


def _term(text: str, *, exact: bool) -> str:
    """Return the FTS5 expression for one typed word, prefix or phrase, or "" if it has no letter or digit."""
    if not any(map(str.isalnum, text)):
        return ""
    if exact:
        return _quoted(text)
    if CHARACTER.search(text):
        parts = [part for part in PARTICLE.split(text) if any(map(str.isalnum, part))]
        return f"({' AND '.join(map(_quoted, parts))})"
    stem = text.rstrip("*")
    if stem != text and len(stem) >= SHORTEST_PREFIX:
        plain = segmented(stem).lstrip(APART)
        return f'("{plain}"* OR "{APART}{plain}"*)'
    return _quoted(stem)


def _quoted(text: str) -> str:
    return f'"{segmented(text)}"'
