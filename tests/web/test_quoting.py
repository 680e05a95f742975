"""Copying part of a remark, in Chromium."""

import re

import pytest
from playwright.sync_api import expect

from townvoice.clock import timestamp
from townvoice.library import corrections
from townvoice.spans import TurnSpan

ASKED = "Please make the limit cover fees too"
SELECT = """([first, last]) => {
  const words = document.querySelector(".quote").firstChild;
  const place = (at) => (typeof at === "number" ? [words, at] : [document.querySelector(at).firstChild, 3]);
  getSelection().setBaseAndExtent(...place(first), ...place(last));
}"""


@pytest.fixture
def remark(showpiece):
    return showpiece.remarks.get(text__contains=ASKED)


@pytest.fixture
def page(new_page):
    return new_page(permissions=["clipboard-read", "clipboard-write"])


def copied(page, remark, first, last):
    """Select between two offsets in the quote, or elements of the page, and return the clipboard's lines."""
    page.goto(f"/remarks/{remark.id}/")
    page.evaluate("navigator.clipboard.writeText('untouched')")
    page.evaluate(SELECT, [first, last])
    page.locator("#copy").click()
    expect(page.locator("#copied")).not_to_be_empty()
    return page.evaluate("navigator.clipboard.readText()").splitlines()


def test_a_partial_quote_cites_its_own_second_even_after_a_long_redaction(page, remark, showpiece):
    turn = showpiece.turns.get(original__contains=ASKED)
    second = int(turn.as_plain().time_at(turn.original.index(ASKED)))
    assert second > remark.start + 5
    corrections.redact(showpiece, TurnSpan(turn.position, 10, turn.original.index(ASKED) - 20))
    remark.refresh_from_db()

    start = remark.text.index(ASKED)
    quote, citation = copied(page, remark, start, start + len(ASKED))
    assert quote == f"“[…] {ASKED} […]”"
    assert f", at {timestamp(second)}. " in citation
    assert citation.endswith(f"/remarks/{remark.id}/?t={second}")
    assert page.goto(citation.split()[-1]).ok


def test_copying_takes_no_more_than_was_selected(page, remark):
    start = remark.text.index(ASKED)
    assert copied(page, remark, start, "#citation")[0] == f"“[…] {remark.text[start:]}”"
    assert copied(page, remark, start, "h1")[0] == f"“{remark.text[: start - 1]} […]”"
    assert copied(page, remark, start + 1, start + 11)[0] == "“[…]lease make […]”"
    assert copied(page, remark, "h1", ".kicker a") == ["untouched"]
    expect(page.locator("#copied")).to_have_text(re.compile("Nothing was copied"))
