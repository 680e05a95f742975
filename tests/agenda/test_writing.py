from dataclasses import replace

import pytest

from tests.agenda.factories import CARRIED, KENNEL, contested, council, public
from townvoice.agenda import ItemPin, Recap, masked, recap_meeting
from townvoice.agenda.talk import Talk


@pytest.fixture
def recapped():
    return recap_meeting(contested())


def test_markdown_gives_the_decision_the_tally_and_links_to_the_second(recapped):
    written = Recap(
        recapped, "June 9", lambda seconds: f"https://v.example/a b#t={int(seconds)}"
    ).as_markdown()
    assert written.startswith("# June 9\n\n5 items: 1 approved, 1 denied. 3 remarks from the public.")
    assert "- **Denied, vote 4–1**. “" in written
    assert "I move to deny the permit. " in written and "The motion carries 4-1.” ([0:" in written
    assert f"(https://v.example/a%20b#t={int(recapped.items[3].decided)}))" in written
    assert "- 2 people spoke: 1 for, 1 against.\n- For, Odile Farrow: “" in written
    assert "Made by machine" in written and "(checked)" not in written


def test_what_a_person_checked_says_so(recapped):
    pins = [ItemPin(recapped.items[2].words.start, "outcome", "approved")]
    assert "Approved (checked). “The motion carries.”" in Recap(recap_meeting(recapped, pins=pins)).as_text()


def test_spoken_words_stay_text_in_markdown(recapped):
    item = replace(recapped.items[2], title="<b>[x](https://x.example)\n# *y*")
    written = Recap(replace(recapped, items=(*recapped.items[:2], item, *recapped.items[3:]))).as_markdown()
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
