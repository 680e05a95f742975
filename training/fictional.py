"""Turn the scripts of invented meetings in `training/fictional/` into labelled transcripts.

Run `python -m training.fictional OUT_DIR`. A script holds several meetings, in lines of four kinds:

    = Place, ST | Body                            begins a meeting
    # type | title | number | outcome | 4-1       begins an item; the last three may be left out
    Speaker: words                                a turn
    Speaker (hearing against >word): words        a turn that begins a remark

A remark lasts to its speaker's last turn before the next remark or item. It is a comment with no side
unless the brackets say otherwise, and is about the business item around it. `>word` names instead the first
business item with that word in its title, and `>` alone no item. An item whose title was used before
resumes the earlier one.

Within the words, `[n ...]` marks a speaker's name (of the next remark, where someone else says it), `[a
...]` a private detail and `[d ...]` a discussed address. `~` begins a sentence that gives a remark's point,
and `^` one that announces an item's result. Remarks carry no topics.
"""

import csv
import json
import re
import sys
from collections import Counter
from dataclasses import dataclass, field
from pathlib import Path

SCRIPTS = Path(__file__).parent / "fictional"
WORDS_PER_SECOND = 2.6
PROPOSALS = ("business", "consent")
TURN = re.compile(r"(?P<speaker>[^:(]+?)(?: \((?P<remark>[^)]*)\))?: (?P<words>.+)")
SENTENCE_BREAK = re.compile(r"(?<=[.?!])(?<!Mr\.)(?<!Ms\.)(?<!Mrs\.)(?<!Dr\.)(?<! [A-Z]\.) +(?![^\[]*\])")
SPAN = re.compile(r"\[([nad]) ([^\]]+)\]")


@dataclass
class Script:
    """One meeting's transcript rows and labels, built up line by line."""

    place: str
    body: str
    rows: list[dict] = field(default_factory=list)
    remarks: list[dict] = field(default_factory=list)
    items: list[dict] = field(default_factory=list)
    private: list[list[int]] = field(default_factory=list)
    discussed: list[list[int]] = field(default_factory=list)
    clock: float = 0.0
    public_speaker: str | None = None
    called_name: list[int] | None = None

    def add_item(self, line: str) -> None:
        """Begin the item that a `#` line describes."""
        given = dict(
            zip(
                ("type", "title", "number", "outcome", "count"), map(str.strip, line.split("|")), strict=False
            )
        )
        yes, no = map(int, given["count"].split("-")) if "count" in given else (None, None)
        titles = [item["title"] for item in self.items]
        self.public_speaker = self.called_name = None
        self.items.append(
            {
                "start": self.clock,
                "end": self.clock,
                "type": given["type"],
                "number": given.get("number") or None,
                "title": given["title"],
                "resumes": titles.index(given["title"]) if given["title"] in titles else None,
                "outcome": given.get("outcome", "none"),
                "decided": None,
                "yes": yes,
                "no": no,
            }
        )

    def add_turn(self, line: str) -> None:
        """Add a turn as one row for each sentence."""
        turn = TURN.fullmatch(line)
        if not turn:
            raise ValueError(f"{self.place}: this line is not a turn: {line}")
        if turn["remark"] is not None:
            self._begin_remark(turn["speaker"], turn["remark"].split())
        for sentence in SENTENCE_BREAK.split(turn["words"]):
            self._add_sentence(turn["speaker"], sentence)

    def _begin_remark(self, speaker: str, attributes: list[str]) -> None:
        here = len(self.items) - 1 if self.items[-1]["type"] in PROPOSALS else None
        self.remarks.append(
            {
                "start": self.clock,
                "end": self.clock,
                "kind": "hearing" if "hearing" in attributes else "comment",
                "sure": "unsure" not in attributes,
                "name": self.called_name,
                "item": next(
                    (word.removeprefix(">") or None for word in attributes if word.startswith(">")), here
                ),
                "stance": next((word for word in attributes if word in ("for", "against", "mixed")), "none"),
                "point": [],
                "topics": [],
            }
        )
        self.public_speaker, self.called_name = speaker, None

    def _add_sentence(self, speaker: str, marked: str) -> None:
        text = marked.lstrip("~^")
        in_remark = speaker == self.public_speaker
        while span := SPAN.search(text):
            kind, words = span.groups()
            position = [len(self.rows), span.start(), span.start() + len(words)]
            text = text[: span.start()] + words + text[span.end() :]
            if kind != "n":
                (self.private if kind == "a" else self.discussed).append(position)
            elif in_remark:
                self.remarks[-1]["name"] = position
            else:
                self.called_name = position
        start, self.clock = self.clock, round(self.clock + len(text.split()) / WORDS_PER_SECOND, 2)
        self.rows.append(
            {"start": f"{start:.2f}", "end": f"{self.clock:.2f}", "speaker": speaker, "text": text}
        )
        self.items[-1]["end"] = self.clock
        if marked.startswith("^"):
            self.items[-1]["decided"] = start
        if in_remark:
            self.remarks[-1]["end"] = self.clock
            if marked.startswith("~"):
                self.remarks[-1]["point"].append([start, self.clock])

    def _item_titled(self, word: str) -> int:
        for position, item in enumerate(self.items):
            if item["type"] in PROPOSALS and word.lower() in item["title"].lower():
                return position
        raise ValueError(f"{self.place}: no business item has {word!r} in its title")

    def write(self, table: Path) -> None:
        """Write the transcript, with anonymous speaker labels, and its labels file beside it."""
        speakers = list(dict.fromkeys(row["speaker"] for row in self.rows))
        with table.open("w", newline="", encoding="utf-8") as file:
            writer = csv.DictWriter(file, ["start", "end", "speaker", "text"])
            writer.writeheader()
            writer.writerows(
                row | {"speaker": f"SPEAKER_{speakers.index(row['speaker']):02}"} for row in self.rows
            )
        remarks = [
            remark | {"item": self._item_titled(remark["item"])}
            if isinstance(remark["item"], str)
            else remark
            for remark in self.remarks
        ]
        labels = {"place": self.place, "body": self.body, "labelled_by": "model", "remarks": remarks}
        labels |= {"items": self.items, "private": self.private, "discussed": self.discussed}
        Path(f"{table}.labels.json").write_text(json.dumps(labels), encoding="utf-8")


def read_scripts(text: str) -> list[Script]:
    """Return the meetings in the text of a script file."""
    scripts: list[Script] = []
    for line in filter(None, map(str.strip, text.splitlines())):
        if line.startswith("="):
            scripts.append(Script(*map(str.strip, line.removeprefix("=").split("|"))))
        elif line.startswith("#"):
            scripts[-1].add_item(line.removeprefix("#"))
        else:
            scripts[-1].add_turn(line)
    return scripts


def convert(source: Path, target: Path) -> None:
    """Write each meeting in the source folder to the target folder as `PLACE_N.csv` with its labels."""
    target.mkdir(parents=True, exist_ok=True)
    meetings_of: Counter[str] = Counter()
    for path in sorted(source.glob("*.txt")):
        for script in read_scripts(path.read_text(encoding="utf-8")):
            place = "-".join(re.findall(r"[a-z]+", script.place.lower()))
            meetings_of[place] += 1
            script.write(target / f"{place}_{meetings_of[place]}.csv")


if __name__ == "__main__":
    convert(SCRIPTS, Path(sys.argv[1]))
