"""Run the stages of the analysis in order. The command line, the library and the web app all call this."""

from __future__ import annotations

import re
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, replace
from functools import cached_property, partial
from operator import call
from pathlib import Path
from typing import TYPE_CHECKING, Any

from townvoice import readers, remarks, speech
from townvoice.meeting import Item, Meeting, Remark, Turn
from townvoice.recent import recalled

if TYPE_CHECKING:
    from townvoice.agenda import Agenda, RecapModel
    from townvoice.revision.fixes import Fix
    from townvoice.revision.publishing import Published
    from townvoice.revision.revised import Revised
    from townvoice.salience import Salience
    from townvoice.topics import Taxonomy

VERSION = 3  # raise it when a stage stores something new


@dataclass(frozen=True)
class Analysis:
    """The result of `analyze`. `meeting` and `salience` include the editors' fixes, and are not masked."""

    meeting: Meeting
    salience: Salience
    revised: Revised  # the permanent place of each of its words
    agenda: Agenda | None = None
    run: Callable[..., Any] = call  # runs a stage, or recalls its result

    @cached_property
    def published(self) -> Published:
        """The version that anyone may see, with private details and hidden words masked."""
        from townvoice import privacy
        from townvoice.revision.publishing import publish

        found = self.run(privacy.find_masks, self.meeting, self.agenda.text if self.agenda else "")
        return publish(self.meeting, self.revised, found)


def load(
    path: Path,
    options: speech.Options | None = None,
    *,
    progress: speech.Progress | None = None,
    public_by: remarks.Model | None = None,
) -> list[Meeting]:
    """Return the meetings in a transcript, or transcribe a recording and return its one meeting.

    If `public_by` is a remarks model, a recording is first transcribed roughly, and only the periods in which
    that model finds the public speaking are transcribed again accurately.
    """
    if not speech.is_recording(path):
        return readers.read_all(path)
    if public_by is None:
        return [speech.transcribe(path, options, progress=progress)]
    return [
        speech.transcribe_public(
            path, lambda draft: remarks.public_periods(draft, model=public_by), options, progress=progress
        )
    ]


def with_topics(meeting: Meeting, taxonomy: Taxonomy | None = None, llm: str | None = None) -> Meeting:
    """Return a recapped meeting with its remarks' topics and gists."""
    from townvoice import topics

    assigned = topics.assign_topics(meeting.remarks, meeting=meeting, taxonomy=taxonomy, llm=llm)
    return replace(meeting, remarks=tuple(assigned))


def with_items_and_topics(meeting: Meeting, taxonomy: Taxonomy | None, llm: str | None) -> Meeting:
    """Return a meeting with its topics and gists. It is recapped first, since items' titles are evidence."""
    from townvoice.agenda import recap_meeting

    return with_topics(recap_meeting(meeting), taxonomy, llm)


def extract(
    meeting: Meeting,
    *,
    topics: bool = False,
    model: remarks.Model | None = None,
    taxonomy: Taxonomy | None = None,
    llm: str | None = None,
) -> list[Remark]:
    """Return the public's remarks in a meeting, in order.

    With `topics`, or a `taxonomy` of your own, each remark also gets its topics and gist. `model` replaces
    the bundled remarks model, and `llm` names a chat model to consult as well.
    """
    meeting = remarks.find_remarks(meeting, model=model, llm=llm)
    return list((with_items_and_topics(meeting, taxonomy, llm) if topics or taxonomy else meeting).remarks)


def recap(
    meeting: Meeting,
    *,
    agenda: Agenda | None = None,
    model: remarks.Model | None = None,
    recap_model: RecapModel | None = None,
    taxonomy: Taxonomy | None = None,
    llm: str | None = None,
) -> Meeting:
    """Return the meeting with its items and their decisions, and its remarks with their topics and sides."""
    from townvoice.agenda import recap_meeting

    meeting = remarks.find_remarks(meeting, model=model, llm=llm)
    return with_topics(recap_meeting(meeting, agenda=agenda, model=recap_model, llm=llm), taxonomy, llm)


def analyze(
    meeting: Meeting,
    *,
    agenda: Agenda | None = None,
    fixes: Sequence[Fix] = (),
    model: remarks.Model | None = None,
    recap_model: RecapModel | None = None,
    pins: Sequence[remarks.Pin] = (),
    taxonomy: Taxonomy | None = None,
    document: bool = False,
    earlier: tuple[Sequence[Turn], Salience] | None = None,
) -> Analysis:
    """Analyse a meeting's original words, as corrected by the `fixes` that editors have made.

    Adding, correcting and re-analysing all come through here. A document, or a meeting in Japanese, has no
    remarks. `earlier` are the turns and salience of the last analysis: with them, only what a fix has
    changed is worked out again.
    """
    from townvoice import salience
    from townvoice.agenda import recap_meeting
    from townvoice.revision import settling
    from townvoice.revision.replay import revise
    from townvoice.revision.settling_items import recap_pins

    run: Callable[..., Any] = recalled if earlier else call
    meeting, revised = revise(with_turns(meeting, model, document=document, run=run), fixes)
    measure = partial(run, salience.measure, speech_of(meeting), previous=earlier)
    # An editor is waiting for a fix. Salience needs none of the stages below, so it can have another core.
    measured = _begun_in_a_thread(measure) if earlier else measure
    if meeting.language != "ja" and not document:
        meeting = run(remarks.find_remarks, meeting, model=model, pins=(*settling.label_pins(revised), *pins))
        meeting = settling.with_settled_names(settling.with_settled_remarks(meeting, revised), revised)
        meeting = run(recap_meeting, meeting, agenda=agenda, pins=recap_pins(revised), model=recap_model)
        meeting = settling.with_settled_topics(run(with_topics, meeting, taxonomy), revised)
    return Analysis(meeting, measured().with_items(meeting.items, meeting.turns), revised, agenda, run)


def _begun_in_a_thread(job: Callable[[], Salience]) -> Callable[[], Salience]:
    """Start a job, and return a function that waits for its result."""
    pool = ThreadPoolExecutor(1)
    begun = pool.submit(job)
    pool.shutdown(wait=False)
    return begun.result


def speech_of(meeting: Meeting) -> Meeting:
    """Return only what salience is measured from: who says what and when, and where the items begin."""
    turns = tuple(Turn(turn.text, turn.start, turn.end, turn.speaker, turn.clock) for turn in meeting.turns)
    items = tuple(Item(item.words, item.start, item.end, item.type) for item in meeting.items)
    return Meeting(meeting.name, language=meeting.language, turns=turns, items=items)


def with_turns(
    meeting: Meeting,
    model: remarks.Model | None = None,
    *,
    document: bool = False,
    run: Callable[..., Meeting] = call,
) -> Meeting:
    """Return the meeting divided into turns, ready for fixes to be applied.

    A document's turns are its paragraphs.
    """
    if meeting.turns:
        return meeting
    has_words = str.strip if document else re.compile(r"[^\W_]").search
    meeting = replace(meeting, segments=tuple(part for part in meeting.segments if has_words(part.text)))
    if document:
        return replace(meeting, turns=tuple(Turn(segment.text) for segment in meeting.segments))
    return run(remarks.make_turns, meeting, model=model)


def explain(original: Meeting, revised: Revised, model: remarks.Model | None = None) -> list[list[str]]:
    """Return the model's reasons for each of the turns in `revised`, which hold the labels that it gave."""
    from townvoice.revision.replay import revise
    from townvoice.revision.settling import label_pins

    meeting, now = revise(with_turns(original, model, run=recalled), revised.fixes)
    if now.starts != revised.starts:
        return [["The model has changed since this meeting was analysed."] for _ in revised.turns]
    pairs = zip(meeting.turns, revised.turns, strict=True)
    turns = tuple(replace(turn, section=was.section, role=was.role, kind=was.kind) for turn, was in pairs)
    return remarks.explain(replace(meeting, turns=turns), model=model, pins=label_pins(now))


def load_networks() -> None:
    """Load the encoder and the embedding model now, so that the first fix to a meeting's words is quick.

    They are not loaded by analysing words whose results are already cached.
    """
    from townvoice import embeddings, encoder

    encoder.score_words(["Good evening."])
    embeddings.embed(["Good evening."])


def analysis_version() -> str:
    """Return a string that changes when stored meetings must be analysed again before they are published."""
    from townvoice import privacy

    return f"{VERSION}/{privacy.masks_version()}"
