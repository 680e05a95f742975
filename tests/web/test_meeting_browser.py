"""The slider, the transcript and the player stay on one sentence."""

import re
import shutil

import pytest
from playwright.sync_api import expect

from tests.web.fixtures import DESKTOP, PHONE, body
from townvoice import demo
from townvoice.library.models import Meeting
from townvoice.web.views import meeting as meeting_views

RECORDING = next((demo.HERE / "recordings").iterdir())
# Speaks the embedded player's messages: reports that it is playing at whatever second it is sent to, plus 60.
YOUTUBE = """<script>addEventListener("message", ({data}) => {
  const {args} = JSON.parse(data), start = Number(new URLSearchParams(location.search).get("start"));
  const info = {playerState: 1, currentTime: (args ? args[0] : start) + 60};
  parent.postMessage(JSON.stringify({event: "infoDelivery", info}), "*");
})</script>"""


def sentence_saying(page, words):
    return page.locator(".s", has_text=words).get_attribute("id")[1:]


def test_slider_transcript_and_player_follow_each_other(new_page, editor, showpiece, tmp_path):
    recording = shutil.copy(RECORDING, tmp_path)
    Meeting.objects.filter(pk=showpiece.pk).update(recording=recording)
    page = new_page(editor)
    page.goto(f"/meetings/{showpiece.key}/")
    slider, current = page.get_by_role("slider"), page.locator(".current")
    page.evaluate("document.addEventListener('townvoice:sentence', ({detail}) => window.told = detail)")

    slider.fill(at := sentence_saying(page, "My pension is"))
    expect(current).to_contain_text("My pension is")
    expect(current).to_be_in_viewport()
    expect(page).to_have_url(re.compile(rf"\?s={at}&"))
    start = float(current.get_attribute("data-t"))
    assert page.evaluate("[told.index, told.start, told.cause]") == [int(at), start, "slider"]
    assert page.locator("audio").evaluate("audio => audio.currentTime") == pytest.approx(start, abs=0.1)

    page.locator("#transcript").press("ArrowDown")
    expect(slider).to_have_value(str(int(at) + 1))
    expect(page).to_have_url(re.compile(rf"\?s={int(at) + 1}&"))
    page.locator("audio").evaluate("audio => audio.currentTime = 95")
    expect(page.locator(".turn:has(.current)")).to_contain_text("Dana Wrenfield")

    page.locator("#transcript").evaluate("pane => pane.scrollTop = pane.scrollHeight")
    expect(page.locator("#position")).to_have_text(re.compile("0:1[1-4]:"))
    page.get_by_text("Drive safely").click()
    expect(slider).to_have_value(slider.get_attribute("max"))


def test_terms_zoom_vector_and_related_passages(page, showpiece):
    page.goto(f"/meetings/{showpiece.key}/?term=rent&term=fee")
    slider, lanes = page.get_by_role("slider"), page.locator(".lane b")
    last = slider.get_attribute("max")
    page.get_by_label("Any other term").fill("Water Main")
    page.keyboard.press("Enter")
    expect(lanes).to_have_text(["rent", "fee", "water main"])
    page.get_by_role("checkbox", name="fee", exact=True).uncheck()
    expect(lanes).to_have_text(["rent", "water main"])

    slider.fill(sentence_saying(page, "a new water main"))
    expect(page.locator("#vector li", has_text="water")).to_contain_text(re.compile(r"[1-9]\d%"))
    expect(page.get_by_role("tabpanel")).to_contain_text("water")
    page.get_by_role("tab").first.press("ArrowLeft")
    expect(page.get_by_role("tabpanel")).to_have_id(f"passage-{page.get_by_role('tab').count()}")

    plot = page.locator(".chart-surface")
    width = plot.bounding_box()["width"]
    ends = {"source_position": {"x": width / 4, "y": 60}, "target_position": {"x": width / 2, "y": 60}}
    plot.drag_to(plot, **ends)
    expect(page).to_have_url(re.compile("from="))
    page.reload()
    stretch = [int(slider.get_attribute(name)) / int(last) for name in ("min", "max")]
    assert stretch == pytest.approx([0.25, 0.5], abs=0.02)
    expect(lanes).to_have_text(["rent", "water main"])
    page.get_by_role("link", name="Whole meeting").click()
    expect(slider).to_have_attribute("max", last)


@pytest.mark.parametrize("viewport", [DESKTOP, PHONE])
def test_a_time_in_the_recap_leads_to_its_words_and_back_returns(new_page, showpiece, viewport):
    page = new_page(viewport=viewport)
    page.goto(f"/meetings/{showpiece.key}/")
    expect(page.get_by_role("heading", level=1)).to_be_in_viewport()
    for time in (page.locator(".begins a").last, page.locator(".begins a").first):
        time.click()
        expect(page.locator(".current")).to_have_id(f"s{time.get_attribute('data-sentence')}")
        expect(page.locator(".current")).to_be_in_viewport()
        page.go_back()
        expect(time).to_be_in_viewport()
    page.locator(".entry h3 a").last.click()
    page.locator(".excerpt .when").last.click()
    expect(page.locator(".current")).to_be_in_viewport()


def test_jumping_to_the_transcripts_top_takes_the_chart_along(page, showpiece):
    page.goto(f"/meetings/{showpiece.key}/")
    slider, pane = page.get_by_role("slider"), page.locator("#transcript")
    for _ in range(2):
        pane.evaluate("pane => pane.scrollTop = pane.scrollHeight")
        expect(slider).not_to_have_value("0")
        pane.evaluate("pane => pane.scrollTop = 0")
        expect(slider).to_have_value("0")
    pane.press("End")
    expect(slider).to_have_value(slider.get_attribute("max"))
    pane.press("Home")
    expect(slider).to_have_value("0")


def test_the_recordings_link_keeps_up_and_a_lost_recording_says_so(page, showpiece):
    address = "https://recordings.example/meeting.ogg"
    Meeting.objects.filter(pk=showpiece.pk).update(play_url=address)
    page.route(address, lambda route: route.fulfill(status=404))
    page.goto(f"/meetings/{showpiece.key}/")
    audio, notice = page.locator("audio"), page.get_by_text("could not be played")
    expect(notice).to_be_hidden()
    audio.evaluate("audio => { audio.play().catch(() => {}) }")
    expect(notice).to_be_visible()

    page.route(address, lambda route: route.fulfill(path=RECORDING, headers={"Accept-Ranges": "bytes"}))
    audio.evaluate("audio => { audio.preload = 'auto'; audio.load() }")
    expect(notice).to_be_hidden()
    audio.evaluate("audio => audio.currentTime = 95")
    expect(page.get_by_role("link", name="recording at 0:01:35")).to_have_attribute("href", f"{address}#t=95")


def test_youtube_is_contacted_only_on_play_and_then_leads(page, showpiece):
    Meeting.objects.filter(pk=showpiece.pk).update(play_url="https://youtu.be/fictional00")
    asked = []

    def answer(route):
        asked.append(route.request.url)
        route.fulfill(content_type="text/html", body=YOUTUBE)

    page.route("https://**/*", answer)
    page.goto(f"/meetings/{showpiece.key}/?t=93")
    expect(page.get_by_role("tablist").or_(page.locator(".passages .meta").first).first).to_be_visible()
    assert asked == []
    page.get_by_role("link", name="Play from 0:01:33").click()
    expect(page.locator("#position")).to_have_text(re.compile("0:02:[23]"))
    assert asked[0].startswith("https://www.youtube-nocookie.com/embed/fictional00?start=93&")
    page.get_by_role("slider").fill(sentence_saying(page, "My pension is"))
    expect(page.locator("#position")).to_have_text(re.compile("0:07:[01]"))


def test_a_very_long_meetings_curves_follow_its_page(page, visitor, showpiece, monkeypatch):
    address = f"/meetings/{showpiece.key}/"
    monkeypatch.setattr(meeting_views, "VERY_LONG", 10)
    markup = body(visitor.get(address))
    assert 'class="curve"' not in markup and 'class="curve"' in body(visitor.get(f"{address}?s=0"))
    page.route(f"**{address}", lambda route: route.fulfill(response=route.fetch(), body=markup))
    page.goto(address)
    expect(page.locator(".curve")).to_have_count(meeting_views.FIRST_TERMS)
    expect(page.locator("#vector .turning > *").first).to_be_attached()
    assert page.url.endswith(address)
