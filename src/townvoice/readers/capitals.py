"""Put captions that are in capitals into sentence case."""

import re
from collections.abc import Iterator, Sequence
from itertools import groupby, pairwise

from townvoice.names.vocabulary import GRAMMAR, NEVER_NAMES, OFFICES, PROPER, TITLES, capitalise, is_ordinary

SHORTEST_RUN = 60  # characters; less than this among ordinary text is an acronym or a shout
WORD = re.compile(r"([^\W_]+(?:['’][^\W_]+)?)")
CAPITALS = re.compile(r"[A-Z]{2}")
LOWER_CASE = re.compile(r"(?<![A-Z\d])[a-z]")  # but not as in McDONALD or 2nd
STOP = re.compile(r"[.?!][\"”)\]]*\s")
ABBREVIATIONS = frozenset(("mr", "mrs", "ms", "dr", "st", "vs", "etc", "m"))
ACRONYMS = frozenset((
    "adu", "aclu", "arpa", "cdbg", "cdc", "ceo", "ceqa", "covid", "dc", "dda", "dpw", "ems", "epa",
    "fbi", "fema", "foia", "hoa", "hud", "hvac", "lgbt", "lgbtq", "llc", "naacp", "nyc", "nypd", "ok",
    "pfas", "pta", "pud", "rfp", "tif", "tv", "usa", "ymca", "ii", "iii",
))  # fmt: skip
SPELLINGS = (
    {word: word.upper() for word in ACRONYMS}
    | {word: word.title() for word in (*PROPER, "april", "june", "august", "mr", "mrs", "ms", "dr", "jr")}
    | {f"i{ending}": f"I{ending}" for ending in ("", "'m", "'ll", "'d", "'ve", "’m", "’ll", "’d", "’ve")}
    | {"youtube": "YouTube"}
)
STREETS = frozenset(("street", "avenue", "road", "boulevard", "lane", "parkway", "county", "township"))
PLACES = frozenset((
    ("united", "states"), ("new", "york"), ("new", "jersey"), ("new", "mexico"), ("new", "zealand"),
    ("new", "hampshire"), ("los", "angeles"), ("san", "francisco"), ("rhode", "island"),
))  # fmt: skip
CUES = TITLES | OFFICES | STREETS | {"is", "member", "i'm", "by", "city", "may", "march"}


def readable(texts: Sequence[str]) -> list[str]:
    """Return the texts with every stretch that is in capitals put into sentence case."""
    runs = [(shouted, list(run)) for shouted, run in groupby(texts, key=_in_capitals)]
    mostly = (
        sum(len(run) for shouted, run in runs if shouted and any(map(CAPITALS.search, run))) > len(texts) / 2
    )
    chosen = [
        run
        for shouted, run in runs
        if shouted and (mostly or sum(map(len, run)) > SHORTEST_RUN) and any(map(CAPITALS.search, run))
    ]
    recased = iter(_recase("\n".join(text for run in chosen for text in run)).split("\n"))
    for run in chosen:
        run[:] = [next(recased) for _ in run]
    return [text for _, run in runs for text in run]


def _in_capitals(text: str) -> bool:
    """Return whether a text is in capitals. Text with no case, such as a number, counts too."""
    return text.isupper() or len(LOWER_CASE.findall(text, 0, 200)) <= min(len(text), 200) // 8 * bool(
        CAPITALS.search(text, 0, 200)
    )


def _recase(text: str) -> str:
    """Return a text in sentence case, with capitals for acronyms and for what seem to be names."""
    pieces = WORD.split(text.lower())
    words, gaps = pieces[1::2], pieces[::2]  # each gap comes before its word
    named = set(_named(words, gaps))
    # A word that could only be a name is one wherever else it comes.
    spellings = {
        words[at]: capitalise(words[at])
        for at in named
        if not is_ordinary(words[at]) and words[at] not in CUES
    }
    spellings |= {f"{word}'s": f"{spelling}'s" for word, spelling in spellings.items()} | SPELLINGS
    spellings |= {word: word.upper() for word in set(words) if re.fullmatch(r"[a-z]{1,3}\d+[a-z]?", word)}
    cased = [spellings.get(word, word) for word in words]
    stops = {gap for gap in set(gaps) if STOP.search(gap)}
    for at in named | {0} | {at for at, gap in enumerate(gaps) if gap in stops and _ends(words, gaps, at)}:
        if at < len(cased):
            cased[at] = cased[at][0].upper() + cased[at][1:]
    pieces[1::2] = cased
    return "".join(pieces)


def _ends(words: Sequence[str], gaps: Sequence[str], at: int) -> bool:
    """Return whether a stop before the word at `at` ends a sentence, and not an abbreviation."""
    return not (at and words[at - 1] in ABBREVIATIONS and gaps[at].startswith("."))


def _named(words: Sequence[str], gaps: Sequence[str]) -> Iterator[int]:
    """Yield the positions of words that their neighbours show to name a person, street, town or month."""

    def joined(at: int) -> bool:
        return 0 < at < len(words) and (gaps[at].isspace() or gaps[at] == "-" or not _ends(words, gaps, at))

    def rare(at: int) -> bool:
        return len(words[at]) > 2 and words[at].replace("o'", "").isalpha() and not is_ordinary(words[at])

    def run(first: int, step: int, *, certain: int = 0) -> list[int]:
        found: list[int] = []
        for at in range(first, first + 3 * step, step):
            if not joined(at + (step < 0)) or words[at] in NEVER_NAMES or "'" in words[at][2:]:
                break
            if not (rare(at) or len(found) < certain):
                break
            found.append(at)
        return found

    for at in [at for at, word in enumerate(words) if word in CUES]:
        word, before, after = words[at], words[at - 1] if at else "", "".join(words[at + 1 : at + 2])
        if word in ("may", "march"):
            yield from [at] if after[:1].isdigit() or before in ("in", "of", "since", "until") else []
        elif word in STREETS:
            numbered = at > 1 and words[at - 2].isdigit() and before not in GRAMMAR
            yield from [*name, at] if (name := run(at - 1, -1, certain=numbered)) else []
        elif word == "city":
            yield from run(at + 2, 1) if after == "of" else run(at - 1, -1) if after == "council" else []
        elif word in ("is", "i'm", "by"):
            if word == "i'm" or before in ("name", "speaker", "this", "followed"):
                yield from run(at + 1, 1, certain=before == "name")
        elif word == "member":
            yield from [at - 1, at, *name] if before == "council" and (name := run(at + 1, 1)) else []
        elif name := run(at + 1, 1, certain=word in ("mr", "mrs", "ms", "dr")):
            yield from (at, *name)
    for at, pair in enumerate(pairwise(words)):
        if pair in PLACES:
            yield from (at, at + 1)
