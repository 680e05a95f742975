"""English words: their stems and plurals, and which of them say nothing of a subject."""

import re
from collections.abc import Iterator
from functools import lru_cache

WORD = re.compile(r"[^\W_]+(?:['’][^\W_]+)*")
CLAUSE_END = re.compile(r"\[[^\[\]]*\]|[.,;:!?…()]")  # brackets hold what was withheld, or was not speech
OBSCENITY = re.compile(
    r"\w*(?:fuck|cunt|nigger|nigga|faggot|asshole|bitch|whore|dildo|pussy|bollock|cocksuck|dickhead)\w*"
    r"|\b(?:bull|dip|horse|ape)?shit(?:ty|e|head|bag|show|ter|ting)?s?\b"
)
IRREGULAR = {"children": "child", "women": "woman", "men": "man", "buses": "bus", "taxes": "tax"}
SINGULAR_IN_S = frozenset({"news", "series", "species", "always", "perhaps", "sometimes", "does", "goes"})

_FUNCTION_WORDS = """
a about above across after against all along also although am among an and another any anybody anyone anything
are aren't around as at be because been before being between both but by can can't cannot could couldn't did
didn't do does doesn't doing don't during each either every everybody everyone everything few for from had
hadn't has hasn't have haven't having he he'd he'll her here herself him himself his how however i i'd i'll
i'm i've if in into is isn't it it'll its itself many may me might more most much must my myself neither no
nobody none nor not nothing of on onto or other others our ours ourselves over per several shall she she'd
should shouldn't since so some somebody someone something such than that the their theirs them themselves then
there therefore these they they'd they'll they're they've this those though through throughout to too toward
towards under until upon us via was wasn't we we'd we'll we're we've were weren't what whatever when where
whether which while who whom whose why will with within without won't would wouldn't you you'd you'll you're
you've your yours yourself
"""
_FILLERS = """
actually again ago ah almost already always anyway away back basically came certainly come comes coming done
down else enough especially etc even ever further get gets getting go goes going gonna got gotten including
instead just kind know let like literally lot made make makes making maybe mean never now off oh ok okay once
one only out own perhaps pretty probably put quite rather really said same say saying says see seem seems
sometimes sort still sure take thing things think two three uh um up very wanna want wanted wants way well
went yeah yes yet
"""
_COURTESIES = """
afternoon appreciate calling council councilman councilmember councilwoman evening good hello hey hi madam
member minute morning mr mrs ms name please resident second sorry speak speaking thank thanks today tonight
"""
_VAGUE = """
able ahead ask asked asking believe best better big bit bring called city comment continue day different
district feel find folk give given great guy happen happened happening hear heard help hope important issue
item keep last little live lived living long look looking love month need needed new next number oppose part
people person place point problem question reason right start support talk talked talking tell time told
trying understand urge use used vote week work working year
first four five six seven eight nine ten twenty thirty forty fifty hundred thousand half
"""
_CALENDAR = """
january february march april june july august september october november december
monday tuesday wednesday thursday friday saturday sunday yesterday tomorrow
"""


@lru_cache(maxsize=100_000)
def stem(word: str) -> str:
    """Return a word in lower case and in the singular.

    Nothing more is cut off, because "parking" is not "park", and "housing" is not "house".
    """
    word = word.casefold().replace("’", "'").removesuffix("'s")
    if word in IRREGULAR:
        return IRREGULAR[word]
    if len(word) < 3 or not word.endswith("s") or word.endswith(("ss", "us", "is")) or word in SINGULAR_IN_S:
        return word
    if word.endswith("ies") and len(word) > 4:
        return word[:-3] + "y"
    if word.endswith(("sses", "shes", "ches", "xes")):
        return word[:-2]
    return word if len(word) == 3 and word[1] in "aeiou" else word[:-1]


FUNCTION_WORDS = frozenset([*_FUNCTION_WORDS.split(), "s"])  # in lower case; "s" is what is left of "city's"
EMPTY_WORDS = frozenset(map(stem, [*FUNCTION_WORDS, *_FILLERS.split(), *_COURTESIES.split()]))
VAGUE_WORDS = frozenset(_VAGUE.split())
CALENDAR_WORDS = frozenset(_CALENDAR.split())


def counted(count: int, noun: str) -> str:
    """Return a count with its noun, such as "1 meeting" or "1,200 meetings"."""
    return f"{count:,} {noun}{'s' * (count != 1)}"


def stems(text: str) -> list[str]:
    return [stem(word) for word in WORD.findall(text)]


def is_content(word: str) -> bool:
    """Return whether a stem can say what a remark is about, unlike a function word, filler or courtesy."""
    return len(word) > 1 and word not in EMPTY_WORDS and word.isalpha()


def is_vague(phrase: str) -> bool:
    """Return whether a phrase of stems could be said on any subject, or names a month or a day."""
    return VAGUE_WORDS.issuperset(phrase.split()) or not CALENDAR_WORDS.isdisjoint(phrase.split())


def subject_words(text: str) -> list[str]:
    """Return the words that say what a text is about, in order and as they are spelt."""
    return [word for word in WORD.findall(text) if is_content(stem(word)) and stem(word) not in VAGUE_WORDS]


def phrases(text: str) -> Iterator[tuple[str, str]]:
    """Yield each content word, and each pair of adjacent ones in a clause, as (stems, spelling)."""
    for clause in CLAUSE_END.split(text):
        last = None
        for spelling in WORD.findall(clause):
            word = stem(spelling)
            if not is_content(word):
                last = None
                continue
            yield word, spelling
            if last:
                yield f"{last[0]} {word}", f"{last[1]} {spelling}"
            last = word, spelling
