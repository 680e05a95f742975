"""Why each turn was or was not taken, in plain words."""

from collections.abc import Sequence

import numpy as np

from townvoice import psl
from townvoice.clock import timestamp
from townvoice.meeting import KINDS, Meeting, Period
from townvoice.remarks.finding import genai_sections, infer
from townvoice.remarks.model import Model, load_model
from townvoice.remarks.pins import Pin

MOST_REASONS = 4
HEARD = {
    "Introduction": "The speaker introduces themselves.",
    "Plea": "They appeal to the body, or speak of their own home.",
    "SignOff": "They close as public speakers do.",
}


def setting(period: Period) -> str:
    name = "a public hearing" if period.kind == "hearing" else "a comment period"
    return f"It is in {name}" + (
        "." if period.start is None else f" that opens at {timestamp(period.start)}."
    )


def explain(
    meeting: Meeting, *, model: Model | None = None, pins: Sequence[Pin] = (), llm: str | None = None
) -> list[list[str]]:
    """For each turn of an analysed meeting: the rules that weigh most for its kind, and the most against."""
    model = model or load_model()
    if not meeting.turns:
        return []
    sections = genai_sections(meeting.name, meeting.turns, llm)
    observed, state = infer(meeting, model, pins=pins, sections=sections)
    supports = psl.explain(state, "RemarkType").by_rule()
    wording = [rule.description or rule.text for rule in model.rules.program.rules]
    periods = {at: period for period in meeting.periods for at in period.turns}
    corrected = {pin.turn for pin in pins}
    explained = []
    for at, turn in enumerate(meeting.turns):
        support = supports[at, KINDS.index(turn.kind)]
        order = np.argsort(-support)
        reasons = ["A person corrected this turn."] * (at in corrected)
        reasons += [setting(periods[at])] if at in periods else []
        strong = [wording[rule] for rule in order if support[rule] > max(0.02 * support.max(), 0)]
        reasons += list(dict.fromkeys(strong))[:MOST_REASONS]
        if turn.kind != "other":
            cues = observed.evidence.cues
            reasons += [said for name, said in HEARD.items() if name in cues and cues[name][at]]
        if -support[order[-1]] > 0.3 * support.max():
            reasons.append(f"Against: {wording[order[-1]]}")
        explained.append(list(dict.fromkeys(reasons)))
    return explained
