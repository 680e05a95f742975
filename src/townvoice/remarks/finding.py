"""The whole job on one meeting: turns, signals, joint inference, remarks."""

import math
from collections.abc import Sequence
from dataclasses import replace

from townvoice import names, psl
from townvoice.errors import TownVoiceError, naming
from townvoice.meeting import Kind, Meeting, Turn
from townvoice.remarks import atoms, encoder, genai, turns
from townvoice.remarks.assembly import assemble
from townvoice.remarks.atoms import Observed
from townvoice.remarks.evidence import gather
from townvoice.remarks.inference import decide, observe
from townvoice.remarks.model import Model, load_model
from townvoice.remarks.pieces import cut
from townvoice.remarks.pins import Pin, Pinned, kind_rows

LANGUAGES = {"es": "Spanish", "fr": "French", "de": "German", "pt": "Portuguese", "ja": "Japanese"}
DRAFT_DOUBT = 0.15  # a draft's words are poor, so this much chance of a public turn is worth a second listen
DRAFT_MARGIN = 8.0  # seconds, to take in the chair's call


def make_turns(meeting: Meeting, *, model: Model | None = None) -> Meeting:
    """Group the segments into turns or, where speakers are missing or unreliable, recover the turns."""
    model = model or load_model()
    segments = turns.spoken(meeting.segments)
    if not segments:
        return replace(meeting, turns=())
    pieces = cut(segments, model.rules.phrases)
    if meeting.language != "en":
        return replace(meeting, turns=turns.as_given(segments, pieces))
    return replace(
        meeting, turns=turns.recover(segments, pieces, model.spans.answer(pieces, model.vocabulary))
    )


def infer(
    spoken: Sequence[Turn],
    model: Model,
    *,
    pins: Sequence[Pin] = (),
    sections: Sequence[Kind] = (),
    hearings: bool = True,
) -> tuple[Observed, psl.State]:
    """The signals and the most probable state. `sections` are an LLM's, one for each turn."""
    evidence = gather(spoken, model.vocabulary, model.rules.phrases)
    pinned = Pinned.settle(pins, evidence.speaker)
    observed = observe(
        evidence,
        model.turns,
        pinned=pinned,
        genai=kind_rows(sections) if sections else None,
        encoder=encoder.classify(model.encoder, [turn.text for turn in spoken]) if model.encoder else None,
    )
    known = {"Section": pinned.section, "SpeakerRole": pinned.role, "RemarkType": pinned.kind}
    grounded = atoms.ground(
        model.rules.program if hearings else model.rules.two_class, [observed], hearings=hearings
    )
    return observed, psl.infer(grounded, pins=known if pins else None)


def find_remarks(
    meeting: Meeting, *, model: Model | None = None, pins: Sequence[Pin] = (), llm: str | None = None
) -> Meeting:
    """The meeting with its turns labelled and its remarks found. Turns that it already has are kept."""
    if meeting.language != "en":
        language = LANGUAGES.get(meeting.language, "another language")
        raise TownVoiceError(
            f"{meeting.name}: this meeting is in {language}, and the model knows only English, so it "
            "cannot tell whether the public spoke. Use an English transcript of the meeting."
        )
    model = model or load_model()
    spoken = meeting.turns or make_turns(meeting, model=model).turns
    if spoken:
        sections = genai_sections(meeting.name, spoken, llm)
        spoken = decide(
            spoken,
            *infer(spoken, model, pins=pins, sections=sections),
            [pin.turn for pin in pins if pin.field == "kind"],
        )
    continues = {pin.turn: pin.value == "continues" for pin in pins if pin.field == "remark"}
    found = assemble(meeting.name, spoken, continues)
    return names.name_speakers(replace(meeting, turns=spoken, remarks=found, model=model.version))


def genai_sections(name: str, spoken: Sequence[Turn], llm: str | None) -> Sequence[Kind]:
    with naming(name):
        return genai.sections(spoken, llm) if llm else ()


def public_periods(meeting: Meeting, *, model: Model | None = None) -> list[tuple[float, float]]:
    """The seconds in which the public may be speaking, erring on the side of too many."""
    found: list[tuple[float, float]] = []
    for turn in find_remarks(meeting, model=model).turns:
        doubt = max(1 - turn.confidence, turn.likeness or 0)
        if turn.kind != "other" or doubt >= DRAFT_DOUBT:
            start, end = max((turn.start or 0) - DRAFT_MARGIN, 0), (turn.end or math.inf) + DRAFT_MARGIN
            if found and start <= found[-1][1]:
                start = found.pop()[0]
            found.append((start, end))
    return found
