"""The query and its filters, as the search page, its downloads and the list of meetings take them."""

import datetime
from typing import Any

from django import forms
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest

from townvoice import topics
from townvoice.agenda.writing import RESULTS
from townvoice.errors import TownVoiceError
from townvoice.library import current_library
from townvoice.library.entries import typed_date
from townvoice.library.models import Meeting, Town
from townvoice.library.queries import NO_BODY, Filters
from townvoice.library.search.syntax import LONGEST
from townvoice.web.wording import PERIODS, SIDES

SCOPES = {"remarks": "Public remarks", "speech": "Everything said", "documents": "Documents"}
ORDERS = {"relevance": "Best match", "newest": "Newest"}
LAST_PAGE = 500


class DateField(forms.Field):
    widget = forms.DateInput(attrs={"type": "date"})

    def to_python(self, value: str | None) -> datetime.date | None:
        try:
            return typed_date(value) if value and value.strip() else None
        except TownVoiceError as error:
            raise forms.ValidationError(str(error)) from error


class SearchForm(forms.Form):
    q = forms.CharField(label="Search", required=False, max_length=LONGEST)
    town = forms.CharField(required=False, widget=forms.Select)
    body = forms.CharField(required=False, widget=forms.Select)
    topic = forms.CharField(required=False, widget=forms.Select)
    main_topic = forms.BooleanField(label="Only as a remark’s main topic", required=False)
    kind = forms.ChoiceField(label="Period", required=False, choices={"": "Any", **PERIODS})
    item = forms.CharField(label="Item’s title or number", required=False, max_length=200)
    outcome = forms.ChoiceField(
        label="Result", required=False, choices={"": "Any", **RESULTS, "none": "No decision"}
    )
    stance = forms.ChoiceField(
        label="Side", required=False, choices={"": "Any", **SIDES, "none": "No position"}
    )
    since = DateField(label="From", required=False)
    until = DateField(label="To", required=False)
    speaker = forms.CharField(required=False, max_length=200)
    meeting = forms.CharField(required=False, widget=forms.HiddenInput)
    scope = forms.ChoiceField(label="In", required=False, choices=SCOPES)
    order = forms.ChoiceField(required=False, choices=ORDERS)
    page = forms.IntegerField(required=False, min_value=1, max_value=LAST_PAGE)

    def __init__(self, request: HttpRequest) -> None:
        if request.GET.get("speaker") and not request.user.is_staff:
            raise PermissionDenied
        super().__init__(request.GET, label_suffix="")

    def clean(self) -> dict[str, Any]:
        data = self.cleaned_data
        self.filters = Filters(**{name: data.get(name) or None for name in Filters.__slots__})
        try:
            self.filters.check()
        except TownVoiceError as error:
            raise forms.ValidationError(str(error)) from error
        return data | {
            name: data.get(name) or first
            for name, first in [("scope", "remarks"), ("order", "relevance"), ("page", 1)]
        }

    @property
    def faults(self) -> list[str]:
        return [
            f"{self[name].label}: {message}" if name in self.fields else str(message)
            for name, messages in self.errors.items()
            for message in messages
        ]

    def offer_choices(self) -> None:
        """Fill in the lists of towns, bodies and topics.

        What was asked for stays selected, however it was typed.
        """
        bodies = Meeting.objects.order_by("body").values_list("body", flat=True).distinct()
        offered = {
            "town": ("All towns", dict(Town.objects.values_list("slug", "name"))),
            "body": ("All bodies", {body or NO_BODY: body or "No body named" for body in bodies}),
            "topic": (
                "All topics",
                {name: name for name in sorted(topics.library_taxonomy(current_library().folder).names)},
            ),
        }
        for name, (everything, choices) in offered.items():
            if typed := self.data.get(name):
                choices.setdefault(typed, typed)
            self.fields[name].widget.choices = [("", everything), *choices.items()]
