"""What happens between typing a post and its being published."""

import pytest

from tests.accounts.people import PASSWORD, as_person, person, stranger, text
from tests.debate.factories import ANSWER, ask, form, later_meeting, passage, reply, sentence_url
from townvoice.debate import posting
from townvoice.debate.models import Post

TYPED = "The 2022 Census Bureau count is 410 385 4021. Call me on 555-867-5309."
MASKED = "The 2022 Census Bureau count is 410 385 4021. Call me on [withheld]."


def test_a_post_that_would_be_masked_is_shown_first(meeting):
    editor, url = as_person("ed", "editor"), sentence_url(meeting)
    page = text(editor.post(url, form(meeting, text=TYPED)))
    assert ("Not posted yet" in page, MASKED in page, f"{TYPED}</textarea>" in page) == (True, True, True)
    editor.post(url, form(meeting, text=f"{TYPED} I live at 12 Elm Street.", previewed=MASKED))
    assert not Post.objects.exists()
    editor.post(url, form(meeting, text=TYPED, previewed=MASKED))
    editor.post(url, form(meeting, text="Reworded.", previewed=MASKED))
    assert [post.text for post in Post.objects.all()] == [MASKED, "Reworded."]


def test_any_reply_or_answer_can_be_previewed(meeting):
    question, later, editor = ask(meeting), later_meeting(), as_person("ed")
    fields = form(later, ANSWER, meeting=later.key, relation="evidence", text="Like so.", preview="on")
    for url in (question.get_absolute_url(), f"{question.get_absolute_url()}answer/"):
        assert "This is how it will look" in text(editor.post(url, fields))
    assert Post.objects.count() == 1


@pytest.mark.parametrize("is_reply", [False, True])
def test_a_draft_waits_while_its_writer_signs_in_again(meeting, is_reply):
    page = ask(meeting).get_absolute_url() if is_reply else f"{sentence_url(meeting)}?s=3"
    ada, _ = stranger(), person("ada")
    sign_in = ada.post(page, form(meeting, text="Ten minutes of typing.", next=page)).url
    back = ada.post(sign_in, {"name": "ada", "password": PASSWORD}, follow=True)
    assert "Ten minutes of typing.</textarea>" in text(back)
    assert 'value="require-evidence" required checked' in text(back)
    assert "Ten minutes" not in text(ada.get(page))


@pytest.mark.parametrize("has_replies", [False, True])
@pytest.mark.parametrize("path", ["", "answer/"])
def test_a_reply_to_a_deleted_post_is_given_back(meeting, has_replies, path):
    question = ask(meeting)
    if has_replies:
        reply(question)
    posting.delete(question)
    sent = as_person("ada").post(
        question.get_absolute_url() + path, {"relation": "evidence", "text": "Mine."}
    )
    assert "Mine.</textarea>" in text(sent) and "deleted or taken down" in text(sent)


def test_an_expired_form_gives_its_text_back(meeting):
    sent = as_person("ada", enforce_csrf_checks=True).post(
        sentence_url(meeting), form(meeting, text="<Mine>")
    )
    assert "&lt;Mine&gt;</textarea>" in text(sent)


def test_a_stale_approval_does_not_publish_what_another_editor_hid(meeting):
    post, editor = ask(meeting, by=person("ada")), as_person("ed", "editor")
    url = f"/debate/posts/{post.pk}/judge/"
    as_person("flo", "editor").post(url, {"verdict": "hide", "seen_as": "waiting"})
    assert "just hidden" in text(editor.post(url, {"verdict": "publish", "seen_as": "waiting"}, follow=True))
    assert Post.objects.get().state == "hidden"
    assert 'name="seen_as" value="hidden"' in text(editor.get("/debate/moderation/?show=hidden"))
    editor.post(url, {"verdict": "publish", "seen_as": "hidden"})
    assert Post.objects.get().state == "published"


def test_a_double_tap_on_delete_ends_as_one_does(meeting):
    url, ada = f"/debate/posts/{ask(meeting, by=person('ada')).pk}/delete/", as_person("ada")
    assert [ada.post(url).status_code for _ in range(2)] == [302, 302]


def brief_page(meeting):
    return text(stranger().get(f"/debate/brief/{meeting.town.slug}/"))


def test_the_brief_prints_a_question_against_the_post_that_it_was_put_to(meeting):
    claim = ask(meeting, relation="contrast", text="Nobody speeds there.", by=person("flo", "editor"))
    reply(claim, "require-evidence", "Says who?")
    questions = brief_page(meeting).partition("Top concerns")[0]
    assert ("Nobody speeds" in questions, "flo" in questions, "Drivers race" in questions) == (
        True,
        True,
        False,
    )
    posting.moderate(claim, publish=False)
    questions = brief_page(meeting).partition("Top concerns")[0]
    assert ("Says who" in questions, "Nobody speeds" in questions, "Drivers" in questions) == (
        True,
        False,
        False,
    )


def test_the_brief_prints_a_long_question_whole_and_an_answer_once(meeting):
    long = "Consider this. " * 100 + "So how fast?"
    question, later = ask(meeting, text=long), later_meeting()
    assert long in brief_page(meeting)
    for name in ("ed", "flo"):
        reply(question, text="", by=person(name, "editor"), cites=passage(later, ANSWER))
    answered = brief_page(meeting).partition("Answered at those")[2]
    assert (answered.count(long), answered.count(ANSWER)) == (1, 1)
