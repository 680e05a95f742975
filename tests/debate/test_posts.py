import datetime

import pytest

from tests.accounts.people import PASSWORD, as_person, person, stranger, text
from tests.debate.factories import ANSWER, ask, form, later_meeting, passage, reply, sentence, sentence_url
from tests.library.factories import ODILE, remark_at, span_of
from tests.web.known_recap import stored_hearing
from townvoice.accounts import limits
from townvoice.debate import answers, posting, threads
from townvoice.debate.brief import brief
from townvoice.debate.models import Passage, Post, Report
from townvoice.errors import TownVoiceError
from townvoice.library import corrections, upkeep
from townvoice.library.models import Meeting


def public_pages(meeting):
    """All that a visitor can read of a meeting's debate."""
    debate, numbers = f"/debate/meetings/{meeting.key}", Passage.objects.values_list("sentence", flat=True)
    paths = [
        *("/debate/", "/debate/?show=latest", f"/debate/brief/{meeting.town.slug}/"),
        *(f"{debate}/", f"{debate}.ttl", f"{debate}.jsonld"),
        *(
            f"{page}?s={n}"
            for n in set(numbers)
            for page in (f"{debate}/sentence/", f"/meetings/{meeting.key}/")
        ),
    ]
    responses = [stranger().get(path) for path in paths]
    assert {response.status_code for response in responses} == {200}
    responses += [stranger().get(post.get_absolute_url()) for post in Post.objects.all()]
    return "\n".join(map(text, responses))


@pytest.mark.parametrize(
    ("asked", "given", "meets", "still_open"),
    [
        ("require-evidence", "evidence", True, False),
        ("require-example", "example", True, False),
        ("require-background", "background", True, False),
        ("require-evidence", "example", False, True),
        ("require-background", "concession", False, True),
        ("require-evidence", "require-evidence", None, True),
        ("contrast", "evidence", None, None),
    ],
)
def test_a_question_is_open_until_a_reply_meets_its_intent(meeting, asked, given, meets, still_open):
    first = ask(meeting, relation=asked)
    reply(first, given)
    [[question, answer]] = threads.threads([first])
    assert (answer.meets, question.open) == (meets, still_open)
    assert (first in threads.open_questions()) == bool(still_open)


@pytest.mark.parametrize("take_down", [posting.delete, lambda post: posting.moderate(post, publish=False)])
def test_a_question_opens_again_when_its_answer_goes(meeting, take_down):
    question = ask(meeting)
    take_down(reply(question))
    reply(question, by=person("newcomer"))
    assert list(threads.open_questions()) == [question]
    assert "Forty miles" not in public_pages(meeting)


def test_a_first_post_waits_and_later_ones_do_not(meeting):
    ada, editor = as_person("ada"), as_person("ed", "editor")
    assert "Waiting for an editor" in text(ada.post(sentence_url(meeting), form(meeting), follow=True))
    first = Post.objects.get()
    assert "How fast" not in public_pages(meeting)
    assert as_person("bo").get(first.get_absolute_url()).status_code == 404
    assert "How fast" in text(editor.get("/debate/moderation/"))
    editor.post(f"/debate/posts/{first.pk}/judge/", {"verdict": "publish"})
    ada.post(first.get_absolute_url(), {"relation": "elaboration", "text": "At eight."})
    assert "At eight." in public_pages(meeting)
    editor.post(f"/debate/posts/{first.pk}/judge/", {"verdict": "hide"})
    assert ask(meeting, text="And now?", by=person("ada")).state == "waiting"


def test_a_report_queues_a_post_without_hiding_it(meeting):
    post, ada = ask(meeting), as_person("ada")
    for reason in ("Rude.", "Very rude."):
        ada.post(f"/debate/posts/{post.pk}/report/", {"reason": reason})
    assert "Reported by ada: Very rude." in text(as_person("ed").get("/debate/moderation/"))
    assert "How fast" in (pages := public_pages(meeting)) and "rude" not in pages
    posting.moderate(post, publish=True)
    assert not threads.awaiting_judgement().exists()


def test_only_its_author_deletes_a_post_and_replies_stay(meeting):
    post = ask(meeting, by=person("quentin", "editor"))
    reply(post)
    posting.report(post, person("ada"), "It says How fast?")
    url = f"/debate/posts/{post.pk}/delete/"
    assert [as_person(name).post(url).status_code for name in ("ada", "ed", "quentin")] == [403, 403, 302]
    pages = public_pages(meeting)
    assert ("How fast" in pages, "quentin" in pages, "Forty miles" in pages) == (False, False, True)
    assert not Post.objects.filter(text__contains="How fast") and not Report.objects.exists()


def test_deleting_an_account_erases_its_posts(meeting):
    ask(meeting, by=person("ada"))
    as_person("ada").post("/accounts/close/", {"present": PASSWORD})
    assert list(Post.objects.values_list("state", "text", "author_name")) == [("deleted", "", "")]


@pytest.mark.parametrize(
    ("fields", "message"),
    [
        ({"relation": ""}, "Choose what your post does"),
        ({"relation": "insult"}, "Choose what your post does"),
        ({"text": " \r\n"}, "no words"),
        ({"text": "How fast? " * 500}, "at most 4,000 characters"),
        ({"quote": "Never said."}, "has just changed that sentence"),
        ({"s": "first"}, "could not be read"),
    ],
)
def test_a_refused_post_says_why_and_keeps_what_was_typed(meeting, fields, message):
    page = text(as_person("ada").post(sentence_url(meeting), sent := form(meeting, **fields)))
    assert message in page and sent["text"].strip() in page
    assert not Post.objects.exists() and not Passage.objects.exists()


def test_a_visitor_cannot_post(meeting):
    post = ask(meeting)
    for url in (sentence_url(meeting), post.get_absolute_url()):
        assert stranger().post(url, form(meeting)).url.startswith("/accounts/sign-in/")
    assert Post.objects.count() == 1


def test_a_form_sent_twice_makes_one_post(meeting):
    ada = as_person("ada")
    for words in ("Drivers race", "Drivers race", "marmalade"):
        ada.post(sentence_url(meeting), form(meeting, words))
    assert Post.objects.count() == 2


def test_posting_is_limited(meeting, monkeypatch):
    monkeypatch.setitem(limits.LIMITS, "post", limits.Limit(2, 5))
    sent = [as_person("ada").post(sentence_url(meeting), form(meeting, text=f"Why {n}?")) for n in range(3)]
    assert [response.status_code for response in sent] == [302, 302, 429]
    assert "Why 2?" in text(sent[-1])


@pytest.mark.parametrize(
    ("typed", "stored"),
    [
        ("Call me on 555-867-5309.", "Call me on [withheld]."),
        ("I live at 12 Lantern Court.", "I live at [withheld]."),
        ("The mill at 300 Mill Street is empty.", "The mill at 300 Mill Street is empty."),
        (
            "See https://example.org/doc/555-867-5309.pdf now",
            "See https://example.org/doc/555-867-5309.pdf now",
        ),
        ("One\r\n\r\n\u202etwo\x1b", "One\n\ntwo"),
    ],
)
def test_posts_are_tidied_and_masked(typed, stored):
    assert posting.publishable(typed) == stored


def test_markup_in_a_post_stays_text(meeting):
    post = ask(meeting, text='<script>alert(1)</script> https://example.org/"onclick="x javascript:alert(1)')
    page = text(stranger().get(post.get_absolute_url()))
    assert "&lt;script&gt;alert(1)" in page and 'rel="nofollow"' in page
    assert "<script>alert" not in page and '"onclick' not in page and 'href="javascript' not in page


def test_no_hidden_word_shows_through_a_post(meeting):
    for words in ("My name is Odile", "about the crosswalk", "Call me", "My neighbour", "marmalade"):
        ask(meeting, words)
    assert "Thistlewood" in (pages := public_pages(meeting)) and "marmalade" in pages
    corrections.redact(meeting, span_of(meeting, "Barnaby Thistlewood"))
    assert [word for word in ("Quillon", "867-5309", "Thistlewood") if word in public_pages(meeting)] == []
    withheld = corrections.withhold(remark_at(meeting, "marmalade"))
    assert "marmalade" not in public_pages(meeting)
    refused = as_person("ed").post(sentence_url(meeting), form(meeting) | {"s": 99, "quote": "[withheld]"})
    assert "is withheld" in text(refused)
    corrections.undo(withheld)
    assert "marmalade" in text(stranger().get("/debate/"))


def test_a_post_stays_with_its_sentence_through_corrections(meeting):
    post, stale_form = ask(meeting), form(meeting, "marmalade")
    corrections.fix_words(meeting, 0, "Hush. Please sit. " + meeting.turns.first().original)
    words = meeting.turns.get(position=ODILE).original
    corrections.fix_words(meeting, ODILE, words.replace("Drivers race", "Lorries race"))
    list(upkeep.reanalyze([meeting]))
    [line] = threads.lines(threads.posts().filter(pk=post.pk))
    assert line.post.passage.sentence == sentence(meeting, "Lorries race").number
    as_person("ed").post(sentence_url(meeting), stale_form)
    assert "marmalade" in Post.objects.last().passage.text


def test_a_later_meetings_sentence_answers_a_question(meeting):
    question, later, editor = ask(meeting, text="Are cars speeding?"), later_meeting(), as_person("ed")
    url = f"/debate/posts/{question.pk}/answer/"
    assert ANSWER in text(editor.get(url))
    assert [each.text for each in answers.likely_sentences(later, "any speeding car", 1)] == [ANSWER]
    assert "Are cars speeding?" in text(editor.get(f"{sentence_url(later)}?s=0"))
    editor.post(url, form(later, ANSWER, meeting=later.key, relation="evidence", text=""))
    assert not threads.open_questions().exists()
    assert "Marked as the answer" in text(stranger().get(f"{sentence_url(later)}?s=999"))
    assert [cited.text for _, [cited] in brief(meeting.town).answers] == [ANSWER]
    corrections.redact(later, span_of(later, "nine hundred"))
    assert "nine hundred" not in public_pages(meeting)
    with pytest.raises(TownVoiceError, match="quoted sentence"):
        upkeep.remove([later])


@pytest.mark.parametrize("details", [{"date": datetime.date(2026, 1, 5)}, {"town": "Mythbury"}, None])
def test_an_answer_comes_only_from_a_later_meeting_of_the_town(meeting, details):
    other = later_meeting(**details) if details else meeting
    with pytest.raises(TownVoiceError, match="later meeting in Fable Creek"):
        reply(ask(meeting), cites=passage(other, "Drivers race"))


def test_the_brief_lists_open_questions_and_concerns(meeting):
    reply(ask(meeting))
    ask(meeting, "marmalade", "require-background", "Who owns it?")
    ask(later_meeting(town="Mythbury"), text="Elsewhere?")
    made = brief(meeting.town)
    assert [line.post.text for line in made.questions] == ["Who owns it?"]
    assert {share.topic for share, _ in made.concerns} == set(meeting.remarks.values_list("topic", flat=True))
    assert [(place.text[:12], count) for place, count in made.debated] == [("Drivers race", 2)]


def test_removing_a_meeting_by_force_takes_its_debate(meeting):
    reply(reply(ask(meeting)))
    with pytest.raises(TownVoiceError, match="3 posts"):
        upkeep.remove([meeting])
    upkeep.remove([meeting], force=True)
    assert not Post.objects.exists() and not Passage.objects.exists()


def test_an_items_page_lists_the_posts_on_it_and_on_remarks_about_it(library):
    hearing = stored_hearing()
    rezoning, permit = (f"/items/{item.id}/" for item in hearing.items.filter(type="business"))
    reply(ask(hearing, "strongly opposed", text="Why so?"), text="The traffic.")
    ask(hearing, "motion fails", text="Who voted no?")
    ask(hearing, "strongly support", text="Not yet approved", by=person("newcomer"))
    shown = text(stranger().get(rezoning))
    assert "Why so?" in shown and "The traffic." in shown
    assert "Who voted no?" not in shown and "Not yet approved" not in shown
    assert "Why so?" not in text(stranger().get(permit))
    hearing.remarks.filter(stance="against").update(item=hearing.items.last())
    Meeting.objects.update(revision=hearing.revision + 1)
    assert "Why so?" in text(stranger().get(permit))
