"""Where a remark gives its speaker's name. A leak is worse than a word masked for nothing."""

import re
from collections.abc import Iterable, Iterator
from itertools import takewhile

from townvoice.names.introductions import MY_NAME, OPENING, implied_names, stated_names
from townvoice.names.phrases import AFTER_NAME, CONTRACTION, HESITATION, LONGEST, NEXT_WORD, WORD, likeness
from townvoice.names.vocabulary import NEVER_NAMES, OFFICES, PARTICLES, SUFFIXES, TITLES, is_ordinary
from townvoice.spans import Span

FIRST_WORDS = 120  # characters in which a name may stand alone
FIRST_NAME = 25  # and in which a full name is the speaker's, whoever else is introduced later
GARBLED = 6  # words that a recogniser may make of one name
SPELT_OUT = re.compile(r"(?<!['’])\b[^\W\d_](?:(?:[-.,] ?| )[^\W\d_]\b(?!['’])){2,}")
I_AM = re.compile(
    r"\b(?:i['’]m|i am|we['’]re|this is|it['’]s|my name \w+ \w+ is)(?: once)?(?: again)?(?= )", re.IGNORECASE
)
PAUSE = re.compile(
    r"^\W*|(?<!\bm[rs])(?<!\bmrs)(?<!\])[.?!,] |\b(?:hi|hello|morning|afternoon|evening|yeah|much|as) ",
    re.IGNORECASE,
)
# What people say next, when they have said their name.
GIVES_HOME = re.compile(
    r"[,.]? (?:(?:at |of |from )?\[withheld|(?:and )?(?:i|we) (?:live|reside)\b)", re.IGNORECASE
)
GIVES_ROLE = re.compile(
    r"[,.]? (?:here|again|calling|speaking|representing|on behalf|from|with)\b"
    r"|[,.] (?:\w+ ){0,2}(?:resident|ward|district)\b",
    re.IGNORECASE,
)
OFFICIAL = re.compile(rf"\b(?:{'|'.join(OFFICES)}|member|madam) (?:\w+ )?$", re.IGNORECASE)
ENDS_STATEMENT = re.compile(r"(?i)i|i['’]\w+|and|my|we|from|with|in|live|here|calling|speaking|thank|thanks")


def own_name_spans(speech: str, name: str | None) -> list[Span]:
    """Where `speech` gives its speaker's name: introductions, repeats, misspellings and spellings out."""
    sure = [(one.start, one.end) for one in stated_names(speech) or list(implied_names(speech))[:1]]
    introduced = [*sure, *_after_my_name(speech), *_in_a_names_place(speech, is_known=bool(sure))]
    parts = name_parts(" ".join([name or "", *(speech[start:end] for start, end in sure)]))
    for start, end in introduced:
        words = WORD.findall(speech[start:end].lower())
        parts |= name_parts(" ".join(filter(_is_rare, words if words[1:] else ())))
    spans = introduced + list(repeats(speech, parts))
    for letters in SPELT_OUT.finditer(speech):
        spelt = "".join(WORD.findall(letters[0].replace("-", " ")))
        follows = any(0 <= letters.start() - end < 30 for _, end in introduced)
        if follows or any(likeness(spelt, part) >= 0.7 for part in parts):
            spans.append(letters.span())
    return merged(speech, spans)


def name_parts(name: str) -> set[str]:
    return {part for part in set(WORD.findall(name.lower())) - TITLES - PARTICLES - SUFFIXES if len(part) > 1}


def merged(speech: str, spans: Iterable[Span]) -> list[Span]:
    """Spans that only spaces part become one."""
    runs: list[Span] = []
    for start, end in sorted(spans):
        if runs and not speech[runs[-1][1] : start].strip():
            runs[-1] = (runs[-1][0], max(end, runs[-1][1]))
        else:
            runs.append((start, end))
    return runs


def _after_my_name(speech: str) -> Iterator[Span]:
    """Whatever follows "my name is", though the recogniser made everyday words of it."""
    for cue in MY_NAME.finditer(speech):
        if not cue[0].lower().endswith("s"):
            continue
        words = _words_at(speech, cue.end(), GARBLED)
        ends = next((at for at, word in enumerate(words) if at and ENDS_STATEMENT.fullmatch(word[1])), None)
        if ends is None and len(words) >= LONGEST:  # no end in sight: as far as anything like a name
            ends = max((at + 1 for at, word in enumerate(words) if _may_be_name(word[1])), default=2)
        words = words[:ends]
        while words[1:] and words[-1][1] in NEVER_NAMES:
            words.pop()
        if words and words[0][1].lower() not in ("not", "on", "i"):
            yield words[0].start(1), words[-1].end()


def _in_a_names_place(speech: str, is_known: bool) -> Iterator[Span]:
    """Words that could be a name: before a home anywhere, and where a remark opens with one."""
    introductions = {cue.end() for cue in I_AM.finditer(speech)}
    pauses = {cue.end() for cue in PAUSE.finditer(speech)}
    first_words = {word.start() for word in WORD.finditer(speech, 0, FIRST_NAME)}
    for at in introductions | pauses | first_words:
        if not (words := _name_like(speech, at)):
            continue
        start, end = words[0].start(1), words[-1].end()
        is_rare, is_full = any(_is_rare(word[1].lower()) for word in words), len(words) > 1
        if at in introductions:
            opens = start < OPENING and (is_full or words[0][1].istitle())
        else:
            has_role = at in pauses and bool(GIVES_ROLE.match(speech, end))
            opens = start < FIRST_WORDS and is_rare and (is_full or has_role)
        is_theirs = not is_known or (is_full and start < FIRST_NAME)
        is_official = OFFICIAL.search(speech, max(start - 40, 0), start)
        if (opens and is_theirs and not is_official) or (
            (is_full or is_rare) and GIVES_HOME.match(speech, end)
        ):
            yield start, end


def _name_like(speech: str, at: int) -> list[re.Match[str]]:
    words = _words_at(speech, at)
    name = list(takewhile(lambda word: _may_be_name(word[1]), words))
    if (
        len(name) == 1 and words[1:] and _may_be_name(words[1][1].title())
    ):  # a surname may be an everyday word
        ending = AFTER_NAME if name[0][1].istitle() else GIVES_HOME
        return words[: 2 if ending.match(speech, words[1].end()) else 1]
    if not name and words[2:] and _may_be_name(words[0][1].title()):  # and so may a first name
        return words[:3] if all(word[1][0].isupper() and _may_be_name(word[1]) for word in words[1:3]) else []
    return name


def _words_at(speech: str, at: int, most: int = LONGEST) -> list[re.Match[str]]:
    """The next few words, past any hesitation or title, as far as a stop."""
    if hesitation := HESITATION.match(speech, at):
        at = hesitation.end()
    words: list[re.Match[str]] = []
    while len(words) < most and (word := NEXT_WORD.match(speech, at)):
        is_title = not words and word[1].lower() in TITLES
        at = word.end() + ((is_title or len(word[1]) == 1) and speech.startswith(".", word.end()))
        words += [] if is_title else [word]
    return words


def _is_rare(word: str) -> bool:
    return len(word) > 2 and not CONTRACTION.search(word) and not is_ordinary(word)


def _may_be_name(word: str) -> bool:
    lower = word.lower()
    return lower not in NEVER_NAMES and not CONTRACTION.search(word) and (word.istitle() or _is_rare(lower))


def repeats(speech: str, parts: set[str]) -> Iterator[Span]:
    """A part of the name that is an everyday word counts only with a capital, or beside another part."""
    words = list(WORD.finditer(speech))
    bare = [CONTRACTION.sub("", word[0]) for word in words]
    named = {word for word in set(map(str.lower, bare)) if _is_part(word, parts)}
    for at, word in enumerate(bare):
        if word.lower() in named:
            start = words[at].start()
            beside = any(
                other.lower() in named for other in bare[max(at - 1, 0) : at] + bare[at + 1 : at + 2]
            )
            titled = at > 0 and bare[at - 1].lower() in TITLES
            if beside or titled or word[0].isupper() or not is_ordinary(word.lower()):
                yield start, start + len(word)


def _is_part(word: str, parts: set[str]) -> bool:
    if word in parts or not parts.isdisjoint(word.split("-")):
        return True
    if not 3 < len(word) < 30 or is_ordinary(word):
        return False
    # A likeness of 0.8 needs 0.6 of the letters in common, which is far quicker to rule out.
    near = (part for part in parts if 2 * sum(map(part.__contains__, word)) >= 0.6 * len(word + part))
    return any(likeness(word, part) >= 0.8 for part in near)
