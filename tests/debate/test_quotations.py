"""Posts that quote what an editor has hidden."""

import pytest

from tests.accounts.people import stranger, text
from tests.debate.factories import ANSWER, ask, later_meeting, passage, reply
from tests.library.factories import remark_at, span_of
from townvoice.debate import posting, rdf
from townvoice.debate.models import Post
from townvoice.library import corrections


def redact(meeting):
    return corrections.redact(meeting, span_of(meeting, "Barnaby Thistlewood"))


def withhold(meeting):
    return corrections.withhold(remark_at(meeting, "marmalade"))


def shown(post):
    return Post.objects.get(pk=post.pk).text


@pytest.mark.parametrize(
    ("hide", "written", "published"),
    [
        (redact, "Did BARNABY  Thistlewood see it?", "Did [withheld] see it?"),
        (redact, "Ask Mr. Thistlewood's wife.", "Ask Mr. [withheld]'s wife."),
        (withhold, "“My landlord raised the rent, by four hundred dollars”. Proof?", "“[withheld]”. Proof?"),
        (withhold, "Is Tobias Wren a tenant?", "Is [withheld] a tenant?"),
        (withhold, "My landlord likes rent control.", "My landlord likes rent control."),
        (withhold, "Hello, my name is Ada.", "Hello, my name is Ada."),
    ],
)
def test_hidden_words_leave_earlier_and_later_posts_until_that_is_undone(meeting, hide, written, published):
    earlier = ask(meeting, text=written)
    fix = hide(meeting)
    later = reply(earlier, text=written)
    assert [shown(earlier), shown(later)] == [published] * 2
    corrections.undo(fix)
    assert [shown(earlier), shown(later)] == [written] * 2


def test_no_page_or_export_has_them_after_an_edit_and_deleting_erases_them(meeting):
    post = ask(meeting)
    redact(meeting)
    posting.edit(post, post.relation, "Thistlewood saw it.")
    for output in (text(stranger().get(post.get_absolute_url())), rdf.export("turtle", unpublished=True)):
        assert "[withheld] saw it." in output and "Thistlewood" not in output
    posting.delete(post)
    assert Post.objects.get().as_written == ""


def test_an_answer_loses_what_is_hidden_in_the_meeting_that_it_cites(meeting):
    later = later_meeting()
    answer = reply(ask(meeting), text="They said nine hundred speeding cars.", cites=passage(later, ANSWER))
    corrections.redact(later, span_of(later, "nine hundred speeding"))
    assert shown(answer) == "They said [withheld] cars."
