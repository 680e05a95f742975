"""What each vote comes to by the rules of procedure: a motion to deny that passes is a denial."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from townvoice.agenda.counts import Count
from townvoice.agenda.motions import Motion
from townvoice.agenda.votes import Vote
from townvoice.meeting import Outcome

MAIN = ("approve", "deny", "file")  # the other motions interrupt one of these, which then comes back
IF_CARRIED: dict[str, Outcome] = {"approve": "approved", "deny": "denied", "postpone": "postponed"}


@dataclass(frozen=True, slots=True)
class Reading:
    """The motion that a vote was on, and what became of the item. "none" if it did not settle the item."""

    outcome: Outcome
    motion: Motion | None
    failed: bool
    procedural: bool  # it is plainly on closing a hearing, adjourning or the like
    ruled: bool  # the outcome is said in so many words, as in "the appeal is denied"
    carried_over: bool  # the motion was made before an earlier vote

    @property
    def is_plain(self) -> bool:
        """Whether a motion that was just made is said to have failed, or the item to have been denied."""
        return self.outcome == "denied" and (
            self.ruled or (self.failed and self.motion is not None and not self.carried_over)
        )

    @property
    def rules_out_approval(self) -> bool:
        """Whether the words contradict an approval, whatever a model makes of them."""
        return self.failed or (self.outcome in ("denied", "postponed") and not self.carried_over)


def readings(votes: Sequence[Vote], counts: Sequence[Count | None]) -> Iterator[Reading]:
    """Follow the motions through an item's votes, and yield what each vote means."""
    main: Motion | None = None
    pending: Motion | None = None
    latest = None
    for vote, count in zip(votes, counts, strict=True):
        for motion in vote.motions:
            pending = latest = motion
            main = motion if motion.purpose in MAIN else main
        on = pending or main
        outvoted = count is not None and (count.no or 0) >= count.yes
        failed = "failed" in vote.cues or (outvoted and "carried" not in vote.cues)
        ruling = _ruling(vote, on)
        procedural = (
            not ruling and on in vote.motions and on is not None and on.purpose in ("hearing", "formality")
        )
        carried_over = pending is None and latest is not None
        yield Reading(
            ruling or _outcome(on, failed), on, failed, procedural, ruling is not None, carried_over
        )
        if vote.is_over:
            pending = None
            main = None if on is main and failed else main


def _ruling(vote: Vote, motion: Motion | None) -> Outcome | None:
    if "denied" in vote.cues:
        return "denied"
    if "put_off" not in vote.cues or "failed" in vote.cues:
        return None
    # "It was tabled last month", said before a vote to adopt, is history.
    voted_after = any(said.start > vote.cues["put_off"][-1].stop for said in vote.cues.get("carried", ()))
    return None if voted_after and motion and motion.purpose in MAIN else "postponed"


def _outcome(motion: Motion | None, failed: bool) -> Outcome:
    purpose = motion.purpose if motion else "approve"
    if failed:
        return "denied" if purpose == "approve" else "none"
    return IF_CARRIED.get(purpose, "none")
