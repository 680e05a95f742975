"""The forms for a meeting's details, an upload and a fix."""

import datetime
from typing import Any

from django import forms

from townvoice.accounts.forms import Form
from townvoice.editing.uploads import SUFFIXES
from townvoice.errors import TownVoiceError
from townvoice.library.entries import typed_date
from townvoice.library.store.towns import town_slug
from townvoice.sources import is_web_url

AGENDA_SUFFIXES = (".pdf", ".docx", ".txt")


class AgendaField(forms.FileField):
    def __init__(self, **options: Any) -> None:
        widget = forms.FileInput({"accept": ",".join(AGENDA_SUFFIXES)})
        super().__init__(widget=widget, help_text="A PDF, Word or text file that lists the items.", **options)


class DetailsForm(Form):
    town = forms.CharField(max_length=200, widget=forms.TextInput({"list": "towns"}))
    body = forms.CharField(label="Council or board", required=False, max_length=200)
    date = forms.CharField(required=False, max_length=40, widget=forms.TextInput({"type": "date"}))
    play_url = forms.CharField(
        label="Where the town publishes the recording",
        help_text="Optional. Visitors are sent there to listen.",
        required=False,
        max_length=2000,
    )

    def clean_town(self) -> str:
        if not town_slug(self.cleaned_data["town"]):
            raise forms.ValidationError("Give the town’s name, such as Lansing, MI.")
        return str(self.cleaned_data["town"])

    def clean_date(self) -> datetime.date | None:
        try:
            return typed_date(self.cleaned_data["date"]) if self.cleaned_data["date"] else None
        except TownVoiceError as error:
            raise forms.ValidationError(str(error)) from error

    def clean_play_url(self) -> str:
        return _web_url(self.cleaned_data["play_url"])


class TranscriptForm(Form):
    file = forms.FileField(
        label="A transcript, recording or document",
        required=False,
        widget=forms.FileInput({"accept": ",".join(SUFFIXES)}),
    )
    url = forms.CharField(
        label="Or its web address",
        help_text="A video, a meeting’s page on a portal, or a file.",
        required=False,
        max_length=2000,
    )

    def clean_url(self) -> str:
        return _web_url(self.cleaned_data["url"])

    def clean(self) -> dict[str, Any]:
        if not self.errors and bool(self.cleaned_data["file"]) == bool(self.cleaned_data["url"]):
            raise forms.ValidationError("Choose a file or paste an address: one of the two.")
        return self.cleaned_data


class UploadForm(TranscriptForm, DetailsForm):
    field_order = ["file", "url", "town", "body", "date", "kind", "agenda"]
    agenda = AgendaField(label="The town’s agenda for the meeting, if you have it", required=False)
    kind = forms.ChoiceField(
        label="It is",
        choices=[("meeting", "A meeting"), ("document", "An agenda, report or article")],
        required=False,
    )

    def clean_kind(self) -> str:
        return self.cleaned_data["kind"] or "meeting"


class FixForm(Form):
    revision = forms.IntegerField(min_value=0, max_value=2**31)
    turn = forms.IntegerField(min_value=0)
    seen = forms.CharField(required=False)  # see `bench.turn_digest`
    fix = forms.CharField()  # such as "name", or "kind:hearing" from a button that carries its value
    value = forms.CharField(required=False)
    first = forms.IntegerField(required=False)  # counted from 1, as shown
    last = forms.IntegerField(required=False)
    near = forms.IntegerField(required=False)  # where in the turn the typed words were selected
    everywhere = forms.BooleanField(required=False)
    second_topic = forms.CharField(required=False)
    third_topic = forms.CharField(required=False)


def _web_url(url: str) -> str:
    if url and not is_web_url(url):
        raise forms.ValidationError("That is not a web address. Start it with https://.")
    return url
