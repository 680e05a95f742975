"""The moments at which something may have been decided: votes, and rulings such as "it is deferred"."""

from dataclasses import dataclass, field

from townvoice.agenda.motions import Motion, motions_in
from townvoice.agenda.talk import Passage, Talk, phrase

_MATTER = (
    r"(?:motions?|items?|measure|resolutions?|ordinances?|amendment|request|appeal|application|variance"
    r"|permit"
    r"|petition|bill|matter|proposal|agenda|calendar|vote|rule|that|it|this|that's|it's|motion's|they)"
)
_IS = r"(?:is|are|was|has been|have been|stands|will be|is being|is hereby|is now|is therefore)"
CUES = {
    "call": phrase(
        r"(?:all|those|members|everyone|everybody)(?: \S+){0,2} favou?r|signify by|roll call|show of hands"
        r"|(?:call|take|open|close|calling)(?: for)? (?:the|a) (?:roll|role|vote|question)|please vote"
        r"|(?:cast|record|lock in|enter) your votes?|your machines?|(?:begin|start) voting"
        r"|proceed to(?: a| the)? vote"
        r"|any no votes|voting (?:has concluded|session|is (?:open|closed))|let's vote|tabulate the vote"
    ),
    "opposed": phrase(
        r"(?:any|all|those|anyone|anybody|aye|yes|i)(?: \S+)? opposed|opposed (?:no|nay|same|none)"
    ),
    "consent": phrase(
        r"without objection|(?:hearing|seeing|there's|there are|with) no objections?|same house same call"
        r"|unanimous consent|by (?:acclamation|consensus)|so ordered"
    ),
    "carried": phrase(
        rf"{_MATTER}(?: \S+)?(?: (?:does|has|will|is))? (?:carrie[sd]|carry|pass|passe[sd]|prevails)|carries"
        rf"|{_MATTER} (?:approved|adopted)"
        rf"|{_IS}(?: \S+ly)? (?:approved|adopted|granted|passed|confirmed|(?:re)?appointed|elected)"
        r"|(?:ayes|eyes|i's|yeas) have it"
        r"|(?:passes|passed|approved|adopted|vote is|vote was) unanimous(?:ly)?"
        r"|passes|lawfully adopted|(?:it's|that's|it is|that is) unanimous"
    ),
    "failed": phrase(
        rf"{_MATTER}(?: \S+)?(?: (?:has|is))? (?:fails?|failed|dies|died|defeated|lost)(?! to )|fails(?! to )"
        r"|(?:does|did|will) not (?:pass|carry|prevail)|(?:doesn't|didn't) (?:pass|carry)"
        r"|(?:lack|want) of (?:a )?(?:second|motion|majority)|(?:nays|noes|no's) have it"
    ),
    "denied": phrase(
        rf"(?:{_IS}|request|appeal|application|variance) (?:denied|rejected|not approved|disapproved)"
    ),
    "put_off": phrase(
        rf"(?:{_IS}|it's|that's|be|remains?)(?: (?:also|actually|being|now))* "
        r"(?:deferred|postponed|tabled|continued|referred|withdrawn|laid over|held over|carried over"
        r"|recommitted"
        r"|rescheduled|(?:held|left|kept) (?:in committee|on the table|until))"
        r"|(?:we're|we are|we'll|we will|i'll|i will|i'm|i am|let's"
        r"|like to)(?: (?:going to|gonna|be|just|go ahead and))* "
        r"(?:defer\w*|postpon\w+|tabl\w+|withdraw\w*"
        r"|(?:continu\w+|hold\w*) (?:this|that|it|the item|the hearing|item)"
        r"|(?:carry|lay) (?:it|this|that) over|bring (?:it|this|that) back"
        r"|leave (?:it|this) (?:right )?(?:here|on))"
    ),
    "seconded": phrase(r"second(?:ed)? (?:by|from)|(?:i|i'll|a) second|seconded|so moved"),
    "count": phrase(r"\S+ (?:ayes|yeas|yays|yeses|affirmative votes|yes votes)|no nays"),
}
OFFICE = (
    r"(?:mr|mrs|ms|miss|dr|director|commissioner|council\w*|trustee|supervisor|vice|mayor|chair|president)"
)
# Recognisers write "aye" as "I" or "hi".
ANSWER = phrase(rf"yes|aye|yea|no|nay|{OFFICE} \S+ (?:i|hi)")
RESULTS = ("failed", "denied", "carried", "put_off", "announced", "count", "consent")  # most telling first
LONGEST_GAP = 22  # words between two parts of one vote
LONGEST_PAUSE = 90  # and between a vote that is under way and its result
ANSWER_GAP, FEWEST_ANSWERS = 6, 3
LEAST_ANNOUNCED = -1.5  # the encoder's log odds


@dataclass
class Vote:
    """The phrases of one vote or ruling, by kind, and the motions that are made or restated in it."""

    words: range
    cues: dict[str, list[range]] = field(default_factory=dict)
    motions: list[Motion] = field(default_factory=list)

    @property
    def result(self) -> range:
        """The words that announce the result or, where none do, those with which the vote ends."""
        return next((self.cues[kind][0] for kind in RESULTS if kind in self.cues), self.words[-3:])

    @property
    def is_over(self) -> bool:
        """Whether members have voted, so that the motion is disposed of."""
        told = self.cues.keys() & {"carried", "failed", "denied", "opposed"}
        return bool(told and len(self.cues) > 1) or {"call", "roll"} <= self.cues.keys()


def votes_in(talk: Talk, words: range) -> list[Vote]:
    """Return the votes and rulings in an item, in order."""
    passage = talk.official(words)
    by_start = {motion.words.start: motion for motion in motions_in(passage)}
    cues = [(said, kind) for kind, pattern in CUES.items() for said in passage.find(pattern)]
    cues += [(said, "roll") for said in _roll_calls(passage)]
    cues += [(said, "announced") for said in _announcements(talk, words)]
    cues += [(motion.words, "motion") for motion in by_start.values()]
    votes: list[Vote] = []
    for said, kind in sorted(cues, key=lambda cue: cue[0].start):
        if not votes or _is_another(votes[-1], said, kind):
            votes.append(Vote(said))
        vote = votes[-1]
        vote.words = range(vote.words.start, max(vote.words.stop, said.stop))
        vote.cues.setdefault(kind, []).append(said)
    for vote in votes:
        vote.motions = [by_start[said.start] for said in vote.cues.get("motion", ())]
    return votes


def _is_another(vote: Vote, said: range, kind: str) -> bool:
    over = vote.cues.keys() & {"opposed", "roll", "carried", "failed", "denied"}
    begins = kind in ("motion", "seconded") or (kind == "call" and vote.cues.keys() & {"carried", "failed"})
    # Members explain their votes in the middle of a roll call.
    unfinished = vote.cues.keys() & {"call", "roll"} and not vote.cues.keys() & {
        "carried",
        "failed",
        "opposed",
    }
    patience = (
        LONGEST_PAUSE if unfinished and kind in ("roll", "carried", "failed", "denied") else LONGEST_GAP
    )
    return said.start - vote.words.stop > patience or bool(over and begins and said.start >= vote.words.stop)


def _roll_calls(passage: Passage) -> list[range]:
    """Return the runs of answers, such as "Lee yes, Ortiz no, Park yes"."""
    runs: list[list[range]] = []
    for answer in passage.find(ANSWER):
        if runs and answer.start - runs[-1][-1].stop <= ANSWER_GAP:
            runs[-1].append(answer)
        else:
            runs.append([answer])
    return [range(run[0].start, run[-1].stop) for run in runs if len(run) >= FEWEST_ANSWERS]


def _announcements(talk: Talk, words: range) -> list[range]:
    """Return the few words around each place where the encoder hears a result, however it is worded."""
    peaks = talk.peaks("decided", words, LEAST_ANNOUNCED, 4)
    return [range(peak, min(peak + 4, words.stop)) for peak in peaks if not talk.public[peak]]
