"""The forms for writing a post."""

from django import forms

from townvoice.accounts.forms import Form
from townvoice.debate import posting


class PostForm(Form):
    """A post's relation and text. It leaves them for `posting.write` to check, in the site's own words."""

    relation = forms.CharField(required=False)
    text = forms.CharField(required=False)
    preview = forms.BooleanField(required=False)  # the writer asks to see the post first
    previewed = forms.CharField(required=False)  # the text as they last saw it

    shown = ""  # the text as it would be published, while it awaits the writer's approval
    is_masked = False

    def is_approved(self) -> bool:
        """Return whether the post may be sent.

        If its writer must first see it masked, set `shown` instead.
        """
        sent = self.cleaned_data
        result = posting.publishable(sent["text"])
        self.is_masked = result != posting.tidied(sent["text"])
        if sent["preview"] or (self.is_masked and result != posting.tidied(sent["previewed"])):
            self.shown = result
        return not self.shown


class SentenceForm(PostForm):
    s = forms.IntegerField(min_value=0)
    quote = forms.CharField()
