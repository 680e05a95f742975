"""What speakers say of themselves: their street, their work, and the groups that they speak for."""

import re

from townvoice.words import CLAUSE_END, stem, subject_words

ABOUT_ONESELF = re.compile(
    r"\b(?:i(?:['’]m| am) (?:also )?(?:an?|the|with|from|on the)|i(?:['’]ve| have)? (?:live|work|teach"
    r"|own|run|represent|serve|chair|attend)(?:e?d)?|representing|on behalf of|speaking for|calling from"
    r"|resident of|member of)\b",
    re.IGNORECASE,
)
OPENING_CHARACTERS = 600  # people introduce themselves before they come to the point
MOST_WORDS = 10  # after each such phrase


def self_description(text: str) -> dict[str, str]:
    """Return the words in which a remark's speaker describes themselves, as spellings by their stems."""
    found: dict[str, str] = {}
    for cue in ABOUT_ONESELF.finditer(text, endpos=OPENING_CHARACTERS):
        clause = CLAUSE_END.split(text[cue.end() :], maxsplit=1)[0]
        found |= {stem(word): word for word in subject_words(" ".join(clause.split()[:MOST_WORDS]))}
    return found
