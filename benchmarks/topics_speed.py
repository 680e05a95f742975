"""What topics add to a meeting, and discovery beside BERTopic.

python -m benchmarks.topics_speed ../shared/data [--discover] [--peer PYTHON_WITH_BERTOPIC]

BERTopic is handed our embeddings, so it needs no PyTorch, and both sides are charged the same for them.
"""

import argparse
import json
import subprocess
import tempfile
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from unittest.mock import patch

import numpy as np

from benchmarks.stopwatch import Stopwatch
from townvoice import topics
from townvoice.embeddings import embed_long
from townvoice.topics import discovery
from training.topics_data import meetings_in, read_comments

PEER = """
import json, sys, numpy, bertopic
texts, meanings = json.load(sys.stdin), numpy.load(sys.argv[1])
print(json.dumps([int(topic) for topic in bertopic.BERTopic().fit_transform(texts, meanings)[0]]))
"""


@contextmanager
def timed(what: str) -> Iterator[None]:
    with Stopwatch() as spent:
        yield
    print(f"{what}: {spent}")


def assignment(comments: Sequence[topics.Record]) -> None:
    meetings = sorted(meetings_in(comments), key=len)
    middle = len(meetings) // 2
    cases = {"with the models' loading": middle + 1, "the median": middle, "crowded": -5, "the largest": -1}
    for title, rank in cases.items():
        texts = [comments[row].text for row in meetings[rank]]
        with timed(f"{len(texts)} remarks, {title}"):
            topics.choose_topics(texts)


def discoveries(comments: Sequence[topics.Record], peer: str | None) -> None:
    from sklearn.metrics import adjusted_mutual_info_score

    comments = [comment for comment in comments if len(comment.text.split()) >= discovery.FEWEST_WORDS]
    texts = [comment.text for comment in comments]

    def report(labels: Sequence[int]) -> None:
        score = adjusted_mutual_info_score([comment.topic for comment in comments], labels)
        placed = np.mean(np.array(labels) >= 0)
        print(f"  {len(set(labels) - {-1})} topics; {placed:.0%} placed; mutual information {score:.3f}")

    with timed(f"Embedding {len(texts)} comments"):
        meanings = embed_long(texts, word_budget=discovery.WORD_BUDGET, merit=len)
    with patch.object(discovery, "embed_long", return_value=meanings), timed("TownVoice"):
        proposals = topics.discover(comments)
    found = {row: number for number, proposal in enumerate(proposals) for row in proposal.members}
    report([found.get(row, -1) for row in range(len(comments))])
    if peer:
        with tempfile.TemporaryDirectory() as folder, timed("BERTopic, with its import and compilation"):
            np.save(saved := Path(folder, "meanings.npy"), meanings)
            answer = subprocess.check_output([peer, "-c", PEER, saved], input=json.dumps(texts), text=True)
        report(json.loads(answer))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--discover", action="store_true")
    parser.add_argument("--peer")
    options = parser.parse_args()
    comments = read_comments(options.data)
    assignment(comments)
    if options.discover or options.peer:
        discoveries(comments, options.peer)


if __name__ == "__main__":
    main()
