"""The one sentence of a remark that best says what the speaker wants."""

import math
import re
from collections import Counter
from collections.abc import Iterator

from townvoice.meeting import CUT
from townvoice.sentences import sentence_spans
from townvoice.topics.taxonomy import Taxonomy
from townvoice.words import is_content, stems

MOST_WORDS = 45
RUN_ON_WORDS = 28  # taken at a time from speech that has no full stops
CLAUSE_OPENERS = frozenset({"i", "i'm", "i'd", "we", "we're", "please", "so", "but", "my", "let's"})
APPEAL = (
    r"urg(?:e|ing)|implor(?:e|ing)|my (?:request|ask|suggestion)|please (?!state|go ahead|let me|bear)\w+"
    r"|(?:i|we)(?:'m|'re)?(?: \w+){0,4} (?:(?:ask|request|demand)(?:ing)?|encourag(?:e|ing)|beg(?:ging)?"
    r"|call(?:ing)? (?:on|for|upon))"
)
STAND = (
    r"in (?:\w+ )?(?:support|favou?r|opposition)|(?:i|we|to)(?: \w+ly)? (?:support|oppose)|opposed to"
    r"|vot(?:e|ing) (?:yes|no|for|against|to)|(?:speak|speaking|i'm|am) against"
)
WISH = (
    r"(?:i|we)(?: \w+)? (?:hope|wish|suggest|propose|recommend)|like (?:to see|you|the city)"
    r"|we(?: \w+)? (?:need|want)|i want (?:you|the)|should|must|ought to|needs? to|let's|it's time"
)
SUBJECT = (
    r"(?:here|calling|come|came|like|want|wanted)(?: \w+){0,2} to (?:talk|speak|address|discuss|invite)"
    r"|concern(?:ed|s)? (?:is|about)|(?:here|calling|speaking)(?: \w+)? (?:about|regarding|because)"
)
INTRODUCTION = r"my name|i (?:live|reside)|my address|can you (?:\w+ )?hear"
COURTESY = r"thanks?|good (?:evening|morning|afternoon)|your time|next speaker|seconds left"
CUES = {APPEAL: 3.0, STAND: 2.5, WISH: 1.5, SUBJECT: 1.2, COURTESY: -1.0, INTRODUCTION: -1.5}
_CUES = [(re.compile(rf"\b(?:{pattern})\b"), weight) for pattern, weight in CUES.items()]


def gist(text: str, taxonomy: Taxonomy, topic: str) -> str | None:
    """Always an exact part of `text`, and never across an interruption."""
    uses = Counter(filter(is_content, stems(text)))
    column = taxonomy.names.index(topic)

    def merit(sentence: str) -> float:
        words = stems(sentence)
        content = set(filter(is_content, words))
        plain = sentence.casefold().replace("’", "'")
        cues = sorted((weight for cue, weight in _CUES if cue.search(plain)), reverse=True)
        wanting = sum(weight / (rank + 1) if weight > 0 else weight for rank, weight in enumerate(cues))
        on_topic = min(len(set(taxonomy.keywords_in(words)[column])), 2)
        central = math.fsum(math.log(uses[word] or 1) for word in content) / math.sqrt(len(content) + 1)
        too_bare = max(5 - len(content), 0)  # "Please vote no" does not say on what
        opens_well = any(word in CLAUSE_OPENERS for word in words[:1])
        return wanting + 0.3 * opens_well + 0.7 * on_topic + central - 0.8 * too_bare

    return max(_candidates(text), key=merit, default=None)


def _candidates(text: str) -> Iterator[str]:
    parts = text.split(CUT)
    for sentence in (part[start:end] for part in parts for start, end in sentence_spans(part)):
        words = list(re.finditer(r"\S+", sentence))
        if len(words) > MOST_WORDS:
            yield from _stretches(sentence, words)
        elif words:
            yield sentence


def _stretches(run_on: str, words: list[re.Match[str]]) -> Iterator[str]:
    """Stretches that begin, and if they can end, where a clause seems to open."""
    opens = [word[0].casefold().replace("’", "'") in CLAUSE_OPENERS for word in words] + [True]
    for first in range(len(words)):
        if opens[first] or first % RUN_ON_WORDS == 0:
            reach = range(min(first + RUN_ON_WORDS // 2, len(words)), min(first + MOST_WORDS, len(words)) + 1)
            end = next((at for at in reach if opens[at]), min(first + RUN_ON_WORDS, len(words)))
            yield run_on[words[first].start() : words[end - 1].end()].rstrip(",;")
