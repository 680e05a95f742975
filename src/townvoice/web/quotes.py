"""Which of people's words a page quotes, and how it marks what it leaves out."""

from collections import Counter
from collections.abc import Sequence

from townvoice.library.models import Remark
from townvoice.meeting import CUT
from townvoice.sentences import ends_sentence
from townvoice.web.wording import quoted_from

BEST_LENGTH = 22  # words, under a title
BRIEF = 12  # words
SIDES_TAKEN = ("for", "against", "mixed")


def took_a_side(remark: Remark) -> bool:
    return remark.item_id is not None and remark.stance in SIDES_TAKEN


def side_quote(remark: Remark) -> str:
    """Return the words that show a speaker's side, or else their gist, or "" if the remark has neither."""
    words = remark.stance_evidence or remark.gist
    return quoted_from(remark, words) if words else ""


def side_quote_verified(remark: Remark) -> bool:
    """Whether an editor has checked the speaker's words, and their side if they took one."""
    return remark.verified and (remark.stance_verified or not took_a_side(remark))


def has_further_point(remark: Remark) -> bool:
    """Whether a remark's gist says more than the words that show its side."""
    gist, evidence = remark.gist, remark.stance_evidence
    return bool(gist and evidence and gist not in evidence and evidence not in gist)


def voices(remarks: Sequence[Remark], count: int = 2) -> list[Remark]:
    """Choose remarks to stand for many: one from each side, and then one from each of the largest topics.

    Once each side is heard, a whole sentence goes before a piece of one.
    """
    words = {remark: quoted for remark in remarks if (quoted := side_quote(remark))}

    def fitness(remark: Remark) -> tuple[bool, bool, bool, int]:
        length = len(words[remark].split())
        return (
            side_quote_verified(remark),
            CUT not in words[remark],
            bool(remark.name),
            -abs(length - BEST_LENGTH),
        )

    quotable = sorted(words, key=fitness)
    by_side = {remark.stance: remark for remark in quotable if took_a_side(remark)}
    by_topic = {remark.topic: remark for remark in quotable if not took_a_side(remark)}
    largest = Counter(remark.topic for remark in remarks).most_common()
    sides = [by_side[side] for side in SIDES_TAKEN if side in by_side]
    others = [*(by_topic[topic] for topic, _ in largest if topic in by_topic), *reversed(quotable)]
    return list(dict.fromkeys([*sides, *sorted(others, key=lambda remark: CUT in words[remark])]))[:count]


def with_cuts(evidence: str) -> str:
    """Return the words that announce a result, with a mark where they begin or end within a sentence."""
    return " ".join([CUT] * evidence[:1].islower() + evidence.split() + [CUT] * (not ends_sentence(evidence)))


def if_brief(evidence: str | None) -> str:
    """Return the words that announce a result if they are a short, whole sentence, and else nothing.

    Captions garble a vote more than anything else, so a piece of one tells a reader less than its link does.
    """
    is_whole = evidence and CUT not in with_cuts(evidence)
    return evidence if evidence and is_whole and len(evidence.split()) <= BRIEF else ""
