import json
from pathlib import Path

import townvoice as api

TRANSCRIPT = Path(api.__file__).parent / "demo/meetings/fable-creek_2026-09-08.vtt"


def test_the_command_prints_what_python_gives(townvoice):
    row = json.loads(townvoice("recap", TRANSCRIPT, "--format", "jsonl").stdout)
    meeting = api.recap(api.read(TRANSCRIPT))
    assert [(each["title"], each["outcome"]) for each in row["items"]] == [
        (each.title, each.outcome) for each in meeting.items
    ]
    assert [each["stance"] for each in row["remarks"]] == [each.stance for each in meeting.remarks]
    assert {"start", "end", "type", "number", "decided", "yes", "no", "evidence", "tally"} <= row["items"][
        0
    ].keys()
    assert {"name", "text", "topic", "gist", "item", "stance_evidence"} <= row["remarks"][0].keys()


def test_one_agenda_for_two_meetings_is_refused(townvoice, tmp_path):
    (tmp_path / "agenda.txt").write_text("1. Pool roof\n2. Kennel", encoding="utf-8")
    result = townvoice("recap", TRANSCRIPT.parent, "--agenda", tmp_path / "agenda.txt")
    assert (result.returncode, result.stdout) == (1, "") and "belongs to one meeting" in result.stderr


def test_in_the_demo_a_comment_period_keeps_its_last_speaker_and_a_stated_side_is_given():
    (path,) = TRANSCRIPT.parent.glob("port-pretend_2026-11-16.*")
    meeting = api.recap(api.read(path))
    (period,) = (item for item in meeting.items if item.type == "comment")
    assert all(remark.end <= period.end for remark in meeting.remarks if remark.kind == "comment")
    assert [remark.stance for remark in meeting.remarks if "I support the bond" in remark.text] == ["for"]
