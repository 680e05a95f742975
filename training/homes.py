"""Rebuild the model of home addresses: `python -m training.homes ../shared/data`, after `training.names`."""

import argparse
from pathlib import Path

from townvoice.names.tagging import tag_names
from townvoice.privacy.evidence import address_evidence
from townvoice.privacy.homes import MODEL_FILE
from townvoice.privacy.mentions import find_mentions
from training.folds import fold_of, folder_of, names_without
from training.home_examples import home_examples
from training.marked import Marked, training_meetings
from training.scorers import Lesson, fit_in_folds

# With so few labelled homes, the trees are told which way each measure points.
RAISE = (
    "claimed", "may be claimed", "name just before", "name before", "name after", "tagged just before",
    "tagged before", "remark start before", "speaker change before", "given name before", "surname before",
    "likeness", "long", "suffix", "flat", "looks like one", "street word after", "since matter",
    "since nearness", "encoder private", "encoder private nearby", "rather private",
    "rather private overall", "private elsewhere", "claimed elsewhere",
)  # fmt: skip
LOWER = (
    "topic", "counts", "amount", "year", "one or two", "labelled", "times officials say it",
    "since oneself", "since naming", "since greeting", "since living", "since letter",
    "encoder discussed", "discussed elsewhere", "topic elsewhere", "an official said it first",
)  # fmt: skip
DISCUSSED_WEIGHT = 4  # addresses under discussion are few among the numbers that are no home
SETTINGS = {
    "rising": dict.fromkeys(RAISE, 1) | dict.fromkeys(LOWER, -1),
    "num_leaves": 8, "min_data_in_leaf": 10, "max_delta_step": 1.5,
    "num_iterations": 400, "extra_trees": True, "learning_rate": 0.05,
}  # fmt: skip


def home_lesson(meeting: Marked) -> Lesson:
    mentions = find_mentions(meeting.transcript)
    tagged = tag_names(meeting.transcript, names_without(fold_of(meeting.name)).tagger)
    private = {at for words in meeting.private for at in words}
    answers = [not private.isdisjoint(mention.words[:2]) for mention in mentions]
    discussed = {at for words in meeting.discussed for at in words}
    weights = [1 if discussed.isdisjoint(mention.words[:2]) else DISCUSSED_WEIGHT for mention in mentions]
    return Lesson(meeting.place, address_evidence(meeting.transcript, tagged, mentions), answers, weights)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    meetings = training_meetings(parser.parse_args().data)
    meetings += home_examples(meetings)
    for fold, scorer in fit_in_folds(list(map(home_lesson, meetings)), **SETTINGS).items():
        scorer.save(MODEL_FILE if fold is None else folder_of(fold) / MODEL_FILE.name)


if __name__ == "__main__":
    main()
