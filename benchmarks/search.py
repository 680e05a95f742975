"""nDCG@10 on QMSum's Committee queries, within a meeting, over 100-word chunks.

A chunk is relevant if it has a word from a turn that QMSum's annotators marked. The ranking's constants were
chosen on the training and validation queries.

python -m benchmarks.search ../shared/data [--splits train val test]
"""

import argparse
import gzip
import json
import re
import sqlite3
import tempfile
from collections.abc import Iterator, Sequence
from contextlib import closing
from math import log2
from pathlib import Path
from statistics import fmean, stdev

from townvoice.library import open_library

CHUNK = 100
Query = tuple[str, set[int]]  # and its relevant chunks


def meetings(data: Path, split: str) -> Iterator[tuple[list[str], list[Query]]]:
    with gzip.open(data / "qmsum" / "Committee" / f"{split}.jsonl.gz", "rt", encoding="utf-8") as file:
        for meeting in map(json.loads, file):
            turns = enumerate(meeting["meeting_transcripts"])
            words = [(word, at) for at, turn in turns for word in turn["content"].split()]
            chunks = [words[at : at + CHUNK] for at in range(0, len(words), CHUNK)]
            queries = []
            for query in meeting["specific_query_list"]:
                marked = {at for a, b in query["relevant_text_span"] for at in range(int(a), int(b) + 1)}
                relevant = {at for at, chunk in enumerate(chunks) if any(turn in marked for _, turn in chunk)}
                queries += [(query["query"], relevant)] * bool(relevant)
            yield [" ".join(word for word, _ in chunk) for chunk in chunks], queries


def ndcg(ranked: Sequence[int], relevant: set[int]) -> float:
    gains = [1 / log2(rank + 2) for rank in range(10)]
    found = sum(gain for gain, chunk in zip(gains, ranked, strict=False) if chunk in relevant)
    return found / sum(gains[: len(relevant)])


def plain_bm25(chunks: list[str], queries: list[Query]) -> Iterator[list[int]]:
    """FTS5's own, with Porter stems, over any of the query's words."""
    with closing(sqlite3.connect(":memory:")) as database:
        database.execute("CREATE VIRTUAL TABLE chunks USING fts5(words, tokenize='porter unicode61')")
        database.executemany("INSERT INTO chunks (rowid, words) VALUES (?, ?)", enumerate(chunks))
        for query, _ in queries:
            any_word = " OR ".join(f'"{word}"' for word in re.findall(r"\w+", query))
            best = "SELECT rowid FROM chunks WHERE chunks MATCH ? ORDER BY rank LIMIT 10"
            yield [chunk for (chunk,) in database.execute(best, [any_word])]


def townvoice(chunks: list[str], queries: list[Query]) -> Iterator[list[int]]:
    """The product's index and search, with each chunk stored as a turn."""
    from townvoice.library.models import Meeting, Turn
    from townvoice.library.queries import Filters
    from townvoice.library.search import search
    from townvoice.library.search.indexing import write_index
    from townvoice.library.store.towns import ensure_town

    key, words = str(Meeting.objects.count()), sum(len(chunk.split()) for chunk in chunks)
    meeting = Meeting.objects.create(key=key, town=ensure_town("QMSum"), words=words)
    rows = (Turn(meeting=meeting, position=at, original=text, confidence=1) for at, text in enumerate(chunks))
    write_index(meeting, Turn.objects.bulk_create(rows), [])
    for query, _ in queries:
        yield list(dict.fromkeys(hit.turn for hit in search(query, Filters(meeting=key)).hits))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--splits", nargs="+", default=["train", "val", "test"])
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        open_library(folder)
        print("split  queries  plain BM25  TownVoice  gain (95% interval)")
        for split in arguments.splits:
            plain, ours = [], []
            for chunks, queries in meetings(arguments.data, split):
                for scores, system in ((plain, plain_bm25), (ours, townvoice)):
                    ranked = zip(system(chunks, queries), queries, strict=True)
                    scores += [ndcg(found, relevant) for found, (_, relevant) in ranked]
            gains = [a - b for a, b in zip(ours, plain, strict=True)]
            gain = f"{fmean(gains):+.3f} ± {1.96 * stdev(gains) / len(gains) ** 0.5:.3f}"
            print(f"{split:5}  {len(ours):7}  {fmean(plain):10.3f}  {fmean(ours):9.3f}  {gain}")


if __name__ == "__main__":
    main()
