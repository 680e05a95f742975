"""A reporter's whole path, in Chromium."""

import csv
import re

from playwright.sync_api import expect


def test_from_what_is_rising_to_a_cited_quote(new_page):
    page = new_page(permissions=["clipboard-read", "clipboard-write"])
    page.goto("/")
    page.locator(".finding").get_by_role("link", name="Housing", exact=True).click()
    expect(page.get_by_label("Town")).to_have_value("fable-creek")

    page.get_by_role("searchbox").fill("veteran")
    page.keyboard.press("Enter")
    expect(page.locator("mark")).to_have_text(["veteran"])
    with page.expect_download() as download:
        page.get_by_role("link", name="Download CSV").click()
    [row] = csv.DictReader(download.value.path().read_text(encoding="utf-8-sig").splitlines())
    feed = page.request.get(page.get_by_role("link", name="Atom feed").get_attribute("href"))
    assert row["url"] in feed.text()

    page.locator("mark").click()
    expect(page).to_have_url(row["url"])
    expect(page.get_by_text("Unverified", exact=True)).to_be_visible()
    page.get_by_role("button", name="Copy quote").click()
    expect(page.locator("#copied")).to_contain_text("Copied")
    quote, citation = page.evaluate("navigator.clipboard.readText()").splitlines()
    assert quote == f"“{page.locator('.quote').inner_text()}”"
    assert citation.endswith(
        f"City Council, December 8, 2026, at 0:10:38. Unverified transcript. {row['url']}"
    )

    page.evaluate("window.find('Please make the limit cover fees too')")
    page.get_by_role("button", name="Copy selection").click()
    expect(page.locator("#copied")).to_contain_text("7 selected words")
    copied = page.evaluate("navigator.clipboard.readText()")
    assert copied.startswith("“[…] Please make the limit cover fees too […]”")

    page.get_by_role("link", name="Read it in the meeting").click()
    expect(page.locator(".turn:has(.current)")).to_contain_text("I'm a veteran")
    expect(page.locator(".current")).to_be_in_viewport()


def test_a_meeting_can_be_browsed_without_javascript(new_page, showpiece):
    page = new_page(java_script_enabled=False)
    page.goto(f"/meetings/{showpiece.key}/")
    expect(page.get_by_role("heading", level=1)).to_be_in_viewport()
    page.locator(".begins a").last.click()
    expect(page.locator(".current")).to_be_in_viewport()
    page.goto(f"/meetings/{showpiece.key}/?t=600")
    expect(page.locator(".current")).to_be_in_viewport()
    page.get_by_label("Any other term").fill("Shelters")
    page.get_by_role("button", name="Chart it").click()
    expect(page.locator(".lane:has(path) b").last).to_have_text("shelters")

    page.get_by_role("link", name="0:07:06", exact=True).click()
    page.get_by_role("link", name="Next sentence").click()
    expect(page.locator(".current")).to_contain_text("I'm Mateo Silverbirch")
    page.get_by_role("link", name=re.compile("Passages like")).click()
    expect(page.locator(".passage").first).to_contain_text("mobile home park")
