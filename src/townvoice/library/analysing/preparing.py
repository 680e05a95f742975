"""Turn a meeting's words and fixes into everything that the library stores about it."""

from __future__ import annotations

import hashlib
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace

from townvoice import cache, pipeline, related
from townvoice.agenda import Agenda
from townvoice.library.analysing.settings import AnalysisSettings
from townvoice.meeting import Meeting
from townvoice.revision.fixes import Fix
from townvoice.revision.masking import Masks, blanked
from townvoice.revision.places import Place
from townvoice.revision.publishing import Published
from townvoice.revision.revised import Revised
from townvoice.salience import Salience
from townvoice.spans import TurnSpan

Results = Mapping[bytes, bytes]  # cached results of the models, by their key in `townvoice.cache`


@dataclass(frozen=True)
class AnalysisInput:
    """Everything that a meeting is analysed from: its words, agenda and fixes, and any cached results."""

    original: Meeting
    agenda: Agenda | None = None
    fixes: Sequence[Fix] = ()
    document: bool = False
    results: Results = field(default_factory=dict)


@dataclass(frozen=True)
class StoredAnalysis:
    """A meeting's stored analysis, which lets a fix work out only what it changes."""

    meeting: Meeting
    edges: Sequence[Place]
    salience: bytes  # unmasked
    subjects_digest: str


@dataclass(frozen=True)
class SalienceAndPassages:
    """A meeting's salience, unmasked and as published, and its passages for the related index."""

    full_salience: bytes
    salience: bytes  # as published
    passages: related.Passages | None  # None after a fix, which does not wait for them
    digest: str  # of the turns and masks that these were made from


@dataclass(frozen=True)
class Prepared:
    """A meeting's analysis, ready to be written to the library."""

    meeting: Meeting  # corrected and unmasked, without its segments
    edges: Sequence[Place]  # where each turn begins
    published: Published
    subjects: SalienceAndPassages | None  # None where the turns and their masks are as they were
    results: Results  # the cached results that this analysis used
    version: str


class ResultsUsed:
    """A `cache.Store` for one meeting, which notes the results that its analysis needs."""

    def __init__(self, known: Results) -> None:
        self.known, self.used = dict(known), dict[bytes, bytes]()

    def fetch(self, keys: Sequence[bytes]) -> Results:
        found = {key: self.known[key] for key in keys if key in self.known}
        self.used |= found
        return found

    def keep(self, results: Results) -> None:
        self.known |= results
        self.used |= results


def prepare(
    material: AnalysisInput, settings: AnalysisSettings, earlier: StoredAnalysis | None = None
) -> Prepared:
    """Analyse a meeting, and return everything that the library stores about it."""
    with cache.kept_in(results := ResultsUsed(material.results)):
        analysis = pipeline.analyze(
            material.original,
            agenda=material.agenda,
            fixes=material.fixes,
            model=settings.model,
            recap_model=settings.recap_model,
            taxonomy=settings.taxonomy,
            document=material.document,
            earlier=(earlier.meeting.turns, Salience.from_bytes(earlier.salience)) if earlier else None,
        )
        return _prepared(analysis, results, earlier)


def mask_again(material: AnalysisInput, earlier: StoredAnalysis) -> Prepared:
    """Apply the fixes' masks to the stored analysis, without running the remarks model or finding topics."""
    revised = Revised(earlier.meeting.turns, earlier.edges, material.fixes)
    with cache.kept_in(results := ResultsUsed(material.results)):
        analysis = pipeline.Analysis(
            earlier.meeting, Salience.from_bytes(earlier.salience), revised, material.agenda
        )
        return _prepared(analysis, results, earlier)


def related_passages(meeting: Meeting, masks: Sequence[Masks], shown: Salience) -> related.Passages:
    """Describe the published words for the index of related passages."""
    turns = zip(meeting.turns, masks, strict=True)
    visible = tuple(replace(turn, text=blanked(turn.text, own)) for turn, own in turns)
    return related.prepare(Meeting("", language=meeting.language, turns=visible), shown)


def _prepared(analysis: pipeline.Analysis, results: ResultsUsed, earlier: StoredAnalysis | None) -> Prepared:
    """Gather what the library stores from an analysis, leaving out the salience if it has not changed."""
    meeting, published, subjects = replace(analysis.meeting, segments=()), analysis.published, None
    digest = hashlib.sha256(repr((pipeline.speech_of(meeting), published.masks)).encode()).hexdigest()
    if not earlier or digest != earlier.subjects_digest:
        hidden = (TurnSpan(turn, *span) for turn, spans in enumerate(published.masks) for span in spans)
        shown = analysis.salience.without(hidden)
        passages = None if earlier else related_passages(meeting, published.masks, shown)
        subjects = SalienceAndPassages(analysis.salience.to_bytes(), shown.to_bytes(), passages, digest)
    return Prepared(
        meeting, analysis.revised.edges, published, subjects, results.used, pipeline.analysis_version()
    )
