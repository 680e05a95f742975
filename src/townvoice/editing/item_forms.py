"""The forms with which an editor corrects an item, a remark's side, and a meeting's agenda."""

import hashlib
from typing import Any

from django import forms
from django.http import HttpRequest

from townvoice.accounts.forms import Form
from townvoice.editing.forms import AgendaField
from townvoice.library.item_corrections import LONGEST, MOST_VOTES, VERIFIED_FIELDS
from townvoice.library.models import Item

TYPES = {
    "business": "Business",
    "consent": "Consent agenda",
    "comment": "Comment period",
    "report": "Report",
    "procedure": "Procedure",
}
OUTCOMES = {
    "none": "No decision",
    "approved": "Approved",
    "denied": "Denied",
    "postponed": "Postponed",
    "unclear": "Result unclear",
}
SIDES = {"for": "For", "against": "Against", "mixed": "Mixed", "none": "No side", "unclear": "Unclear"}


class ItemForm(Form):
    """An item's fields. The form also sends back their first values, so that only changes are saved."""

    title = forms.CharField(required=False, max_length=LONGEST["title"])
    number = forms.CharField(required=False, max_length=LONGEST["number"])
    type = forms.ChoiceField(choices=TYPES)
    outcome = forms.ChoiceField(choices=OUTCOMES)
    yes = forms.IntegerField(label="Yes votes", required=False, min_value=0, max_value=MOST_VOTES)
    no = forms.IntegerField(label="No votes", required=False, min_value=0, max_value=MOST_VOTES)
    evidence = forms.CharField(
        label="The words that announce the result",
        help_text="As the transcript has them. They give the decision its time and its link.",
        required=False,
        max_length=LONGEST["evidence"],
    )

    def __init__(self, request: HttpRequest, item: Item) -> None:
        super().__init__(request, initial={name: getattr(item, name) for name in self.base_fields})
        self.is_bound = self.is_bound and "outcome" in self.data  # the page has other forms too
        for field in self.fields.values():
            field.show_hidden_initial = True

    def clean(self) -> dict[str, Any]:
        if self.cleaned_data.get("no") is not None and self.cleaned_data.get("yes") is None:
            raise forms.ValidationError("Give the yes votes as well as the no votes.")
        return self.cleaned_data

    def changes(self) -> dict[str, Any]:
        """Return the changed fields, as `correct_item` takes them."""
        given = self.cleaned_data
        changes = {name: given[name] for name in self.changed_data if name not in ("yes", "no")}
        if {"yes", "no"}.intersection(self.changed_data):
            changes["count"] = None if given["yes"] is None else (given["yes"], given["no"])
        return changes


class AgendaForm(Form):
    agenda = AgendaField(label="The town’s agenda")


def item_digest(item: Item) -> str:
    """Return a string that stays the same while all that an editor verifies of an item does."""
    return hashlib.sha256(repr([getattr(item, name) for name in VERIFIED_FIELDS]).encode()).hexdigest()[:24]
