"""Short passages with invented addresses, for the kinds that real meetings have few of."""

import re
from collections.abc import Iterator, Sequence
from random import Random

import numpy as np

from townvoice.encoder.columns import COLUMNS, POSITIONS
from townvoice.spans import true_runs
from training.encoder.variations import flags
from training.invented_addresses import filled, phrases, with_invented_addresses
from training.marked import Marked, held_out_transcript

BEFORE, AFTER = 30, 60  # words around the middle of a real passage
TIMES_EACH = 6  # that a phrase is used in a wholly invented exchange
PLACES = 6  # those exchanges are dealt out among as many made-up places
LAYOUTS = {
    "after_name": ("calls", "introductions", "after_name", "speech"),
    "statements": ("speech", "speech", "statements", "speech"),
    "officials": ("officials",),
}


def home_examples(meetings: Sequence[Marked]) -> list[Marked]:
    """Return wholly invented exchanges, and passages of the meetings with addresses put into them."""
    random = Random(0)
    invented = list(_invented_exchanges(random))
    return invented + [passage for meeting in meetings for passage in _changed_passages(meeting, random)]


def _example(name: str, words: Sequence[str], answers: np.ndarray) -> Marked:
    private, discussed = (
        [range(*run) for run in true_runs(flags(answers, column)).tolist()]
        for column in ("private", "discussed")
    )
    return Marked(name, held_out_transcript(name, " ".join(words)), [], private, discussed)


def _invented_exchanges(random: Random) -> Iterator[Marked]:
    for kind, layout in LAYOUTS.items():
        for phrase in phrases()[kind] * TIMES_EACH:
            script = " ".join(phrase if part == kind else random.choice(phrases()[part]) for part in layout)
            words, answers = filled(script.replace("{other}", "{topic}"), np.zeros(len(COLUMNS)), random)
            if random.random() < 0.3:  # as automatic captions have it
                words = [re.sub(r"(?<=\w)[.,?:]+$", "", word.lower()) for word in words]
            yield _example(f"example-{random.randrange(PLACES)}", words, answers)


def _changed_passages(meeting: Marked, random: Random) -> Iterator[Marked]:
    """For each remark: its opening, a place within it, and a place anywhere in the meeting."""
    written, answers = meeting.transcript.written, _answers(meeting)
    for remark in meeting.remarks:
        for middle in (remark.words.start, random.choice(remark.words), random.randrange(len(written))):
            passage = slice(max(middle - BEFORE, 0), middle + AFTER)
            words, changed = with_invented_addresses(written[passage], answers[passage], random)
            if words != written[passage]:
                yield _example(meeting.name, words, changed)


def _answers(meeting: Marked) -> np.ndarray:
    """The meeting's labels as a table with a row for each word, in the encoder's columns."""
    answers = np.zeros((len(meeting.transcript.words), len(COLUMNS)), np.int8)
    answers[1:, POSITIONS["sentence_start"]] = meeting.transcript.traits["pause"][:-1] == 2
    for column, labels in {
        "public": [remark.words for remark in meeting.remarks],
        "name": [remark.name for remark in meeting.remarks if remark.name],
        "private": meeting.private,
        "discussed": meeting.discussed,
    }.items():
        for words in labels:
            answers[words.start : words.stop, POSITIONS[column]] = 1
    return answers
