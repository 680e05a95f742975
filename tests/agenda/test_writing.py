import json
from dataclasses import replace
from pathlib import Path

import townvoice as api
from tests.agenda.factories import CARRIED, KENNEL, contested, council, public
from townvoice.agenda import ItemPin, as_markdown, as_text, masked, recap_meeting
from townvoice.agenda.talk import Talk

MEETING = recap_meeting(contested())
TRANSCRIPT = Path(api.__file__).parent / "demo/meetings/fable-creek_2026-09-08.vtt"


def test_markdown_gives_the_decision_the_tally_and_links_to_the_second():
    written = as_markdown(
        MEETING, heading="June 9", link=lambda seconds: f"https://v.example/a b#t={int(seconds)}"
    )
    assert written.startswith("# June 9\n\n5 items: 1 approved, 1 denied. 3 remarks from the public.")
    assert "- **Denied**, vote 4–1. “The motion carries 4-1.” ([0:" in written
    assert f"(https://v.example/a%20b#t={int(MEETING.items[3].decided)}))" in written
    assert "- 2 people spoke: 1 for, 1 against.\n- For, Odile Farrow: “" in written
    assert "Made by machine" in written and "(checked)" not in written


def test_what_a_person_checked_says_so():
    pins = [ItemPin(MEETING.items[2].words.start, "outcome", "approved")]
    assert "Approved (checked). “The motion carries.”" in as_text(recap_meeting(MEETING, pins=pins))


def test_spoken_words_stay_text_in_markdown():
    item = replace(MEETING.items[2], title="<b>[x](https://x.example)\n# *y*")
    written = as_markdown(replace(MEETING, items=(*MEETING.items[:2], item, *MEETING.items[3:])))
    assert r"## 4\. \<b\>\[x\](https\://x.example) \# \*y\* (" in written.replace("4.", r"4\.")


def test_private_details_are_withheld_from_every_quotation():
    said = "I live at 14 Alder Lane and I oppose the kennel."
    meeting = recap_meeting(council(("business", KENNEL, public(said), CARRIED)))
    words = Talk(meeting).span_of(meeting.remarks[0])
    # The gist begins in the middle of the address.
    remark = replace(
        meeting.remarks[0], gist="Alder Lane and I oppose", stance_evidence=said, stance_words=words
    )
    item = replace(meeting.items[1], title="Complaint from 14 alder lane", title_words=None)
    meeting = replace(meeting, remarks=(remark,), items=(meeting.items[0], item, meeting.items[2]))
    shown = masked(meeting, [[], [], [(10, 23)], [], []])
    assert (
        shown.remarks[0].text
        == shown.remarks[0].stance_evidence
        == "I live at [withheld] and I oppose the kennel."
    )
    assert (shown.remarks[0].gist, shown.items[1].title) == (
        "[withheld] and I oppose",
        "Complaint from [withheld]",
    )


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
