"""Whether the PublicSpeak paper's findings surface unprompted. `benchmarks.topics` runs this."""

import random
from collections import Counter
from dataclasses import replace

import numpy as np
from scipy.stats import pearsonr

from townvoice import topics
from townvoice.topics import Record
from townvoice.words import stems

ELECTION_WORDS = ("election", "mayor", "candidate")


def findings(comments: list[Record], title: str) -> None:
    print(f"The paper's findings, with {title}:")
    for each in topics.distinctive(comments):
        if each.subject == "Police Reform" or each.town.startswith("Jackson"):
            print(f"  {each.sentence} p = {each.p:.2g}")
    for each in topics.rising([each for each in comments if each.town.startswith("Jackson")], history=True):
        print(f"  {each.sentence} p = {each.p:.2g}")


def run_up(comments: list[Record]) -> None:
    """Whether Jackson's data holds any trend that a more sensitive test than `rising` could find."""
    own = [each for each in comments if each.town.startswith("Jackson") and each.topic != topics.OTHER]
    days = np.array([each.date.toordinal() for each in own if each.date])
    late = days > np.median(days)
    raised = {"Governance": np.array([str(each.topic).startswith("Governance") for each in own])}
    raised |= {word: np.array([word in stems(each.text) for each in own]) for word in ELECTION_WORDS}
    for subject, said in raised.items():
        p = pearsonr(days, said.astype(float), alternative="greater").pvalue
        halves = " then ".join(f"{said[half].sum()} of {half.sum()}" for half in (~late, late))
        print(f"  Jackson, {subject}: {halves} remarks; for an upward trend, unadjusted, p = {p:.2f}")


def false_alarms(comments: list[Record], trials: int = 20) -> None:
    """With each town's dates shuffled among its comments, nothing truly rises."""
    shuffler, alarms = random.Random(0), Counter[str]()
    towns = sorted({comment.town for comment in comments})
    for town in towns * trials:
        own = [comment for comment in comments if comment.town == town]
        dates = shuffler.sample([comment.date for comment in own], len(own))
        shuffled = [replace(comment, date=date) for comment, date in zip(own, dates, strict=True)]
        alarms["raised" if topics.rising(shuffled) else "none"] += 1
    print(f"False alarms with shuffled dates: {alarms['raised']} of {alarms.total()} towns")
