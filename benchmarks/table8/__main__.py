"""The PublicSpeak paper's Table 8, on the test meetings in a data folder."""

import argparse
import sys
import time
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path

from benchmarks.table8 import baselines, ours, recorded, svm
from benchmarks.table8.table import Method, Table, score
from townvoice.errors import TownVoiceError
from townvoice.meeting import Kind
from townvoice.remarks import Model, load_model
from townvoice.remarks.labelled import Labelled
from training import folds, meetings

Rows = Iterator[tuple[str, Method]]
PARTS = ("ours", "paper", "svm", "held-out")
NOTES = """
A city with no comment has no F1 and is left out of the mean. Its false alarms count in the pooled figures.
"Recorded" is what the paper's authors released. The other baselines are rebuilt from its description.
Phrases+roles has our phrase lists. In both +roles rows, a public speaker is one with at most 3 utterances.
The SVMs learn from the paper's training and validation meetings only. Five cities have those just as sets of
words, so TF-IDF reads every utterance as a set, and MiniLM (8-bit ONNX, for the paper's MPNet) reads those
cities' utterances as sorted words, in training and test alike.
A city is left out together with a third of all places, from every folder. The phrase lists and the list of
common words are the same for every city, and were made with all the training meetings in view."""


def our_rows(model: Model) -> Rows:
    yield "Ours, 3-class", partial(ours.as_extract, model)
    yield "Ours, 2-class", partial(ours.two_class, model)
    yield "Ours, no joint inference: structure alone", partial(ours.signal_alone, ours.structure_alone, model)
    yield (
        "Ours, no joint inference: public x section",
        partial(ours.signal_alone, ours.public_times_section, model),
    )
    yield "Ours + recorded GPT-4 sections", partial(ours.with_recorded_sections, model)


def paper_rows(data: Path, model: Model) -> Rows:
    yield "PublicSpeak, from its recorded atoms", recorded.replay(recorded.publicspeak, data)
    yield "RoBERTa-large, recorded", recorded.replay(recorded.roberta, data)
    yield "GenAI+roles, recorded GPT-4 sections", baselines.genai_and_roles
    yield "Phrases+roles", partial(baselines.phrases_and_roles, model)


def svm_rows(data: Path, test: Sequence[Labelled]) -> Rows:
    training = unseen(meetings.paper_training(data), test)
    yield "TF-IDF+SVM", svm.tfidf(training)
    yield "TF-IDF+SVM, city left out", svm.tfidf(training, leave_out=True)
    yield "SBERT+SVM, with MiniLM", svm.sbert(training)


def encoder_rows(model: Model) -> Rows:
    reading = ours.WithEncoder(model)
    yield "Ours, adapted, + fine-tuned encoder", reading.joint
    yield "Ours, adapted, with the encoder taken out", partial(ours.as_extract, replace(model, encoder=None))
    yield "Fine-tuned encoder alone, on our turns", reading.alone


def llm_rows(model: Model, llm: str) -> Rows:
    yield "Ours + the LLM's sections", partial(ours.as_extract, model, llm=llm)
    yield "The LLM, zero-shot", partial(baselines.zero_shot, llm)


def held_out_rows() -> Rows:
    def left_out(
        method: Callable[[Model, Labelled], list[Kind] | None], labelled: Labelled
    ) -> list[Kind] | None:
        with folds.held_out(folds.fold_of(labelled.meeting.name)):
            return method(load_model(), labelled)

    if not folds.are_built():
        print(f"No city can be left out. {folds.HOW_TO_BUILD}", file=sys.stderr)
        return
    yield "Ours, city left out", partial(left_out, ours.as_extract)
    yield "Ours, city left out + recorded GPT-4 sections", partial(left_out, ours.with_recorded_sections)


def unseen(training: Sequence[Labelled], test: Sequence[Labelled]) -> list[Labelled]:
    """A clone of the paper's repository files a test meeting under validation too."""
    names = {each.meeting.name for each in test}
    return [each for each in training if each.meeting.name not in names]


def print_rows(table: Table, rows: Rows) -> bool:
    """False if a method failed. That does not stop the others."""
    whole = True
    print(flush=True)
    for name, method in rows:
        cpu, wall = time.process_time(), time.perf_counter()
        try:
            row = score(method, table.test)
        except TownVoiceError as error:
            print(f"{name}: {error}", file=sys.stderr)
            whole = False
        else:
            print(table.row(name, row, time.process_time() - cpu, time.perf_counter() - wall), flush=True)
    return whole


def parse(argv: Sequence[str] | None) -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.table8", description=__doc__)
    add = parser.add_argument
    add("data", type=Path, help="a clone of the paper's repository, or a folder with one as publicspeak/")
    add("--cities", nargs="+", type=str.upper, choices=list(meetings.CITIES), help="default: all")
    add("--only", nargs="*", choices=PARTS, default=PARTS, help="these groups of rows (default: all)")
    add("--model", type=Path, metavar="DIR", help="score this model in place of the bundled one")
    add("--encoder", type=Path, metavar="DIR", help="add rows for a model from `townvoice train --encoder`")
    add(
        "--llm",
        metavar="MODEL",
        help="add rows for this model at OPENAI_BASE_URL, which is sent the meetings",
    )
    return parser.parse_args(argv)


def run(options: argparse.Namespace) -> bool:
    nested = options.data / "data"
    data, model = nested if (nested / "publicspeak").is_dir() else options.data, load_model(options.model)
    places = {meetings.CITIES[code] for code in options.cities or meetings.CITIES}
    table = Table([each for each in meetings.paper_test(data) if each.place in places and each.sizes.sum()])
    if not table.test:
        raise TownVoiceError(f"{data}: its raw_test_data_examples holds no test meeting of these cities.")
    tuned = load_model(options.encoder) if options.encoder else None
    if tuned and not tuned.encoder:
        raise TownVoiceError(f"{options.encoder}: this model has no encoder. Train it with --encoder NAME.")

    # Generators, quickest first: a group does nothing until its turn comes.
    parts = our_rows(model), paper_rows(data, model), svm_rows(data, table.test)
    parts += (held_out_rows(),)
    groups = [rows for part, rows in zip(PARTS, parts, strict=True) if part in options.only]
    groups += [encoder_rows(tuned)] if tuned else []
    groups += [llm_rows(model, options.llm)] if options.llm else []
    print(f"Model {model.version}\n\n{table.head()}")
    outcomes = [print_rows(table, rows) for rows in groups]
    print(NOTES)
    return all(outcomes)


def main(argv: Sequence[str] | None = None) -> int:
    try:
        return 0 if run(parse(argv)) else 1
    except (TownVoiceError, OSError) as error:
        print(error, file=sys.stderr)
        return 1


if __name__ == "__main__":
    sys.exit(main())
