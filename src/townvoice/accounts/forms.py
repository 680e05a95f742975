"""The forms for signing in, passwords, invitations and removal requests."""

from typing import Any

from django import forms
from django.contrib.auth import password_validation
from django.http import HttpRequest

from townvoice.accounts import people

SHORTEST_PASSWORD = 10
LONGEST_PASSWORD = 200


class Form(forms.Form):
    """A form that is filled in from the request if that is a POST."""

    def __init__(self, request: HttpRequest, **options: Any) -> None:
        data, files = (request.POST, request.FILES) if request.method == "POST" else (None, None)
        super().__init__(data, files, label_suffix="", **options)


class PasswordField(forms.CharField):
    def __init__(self, autocomplete: str, **options: Any) -> None:
        widget = forms.PasswordInput({"autocomplete": autocomplete})
        super().__init__(max_length=LONGEST_PASSWORD, strip=False, widget=widget, **options)


def name_field(**options: Any) -> forms.CharField:
    typing = {"autocomplete": "username", "autocapitalize": "none", "spellcheck": "false"}
    return forms.CharField(max_length=150, widget=forms.TextInput(typing), **options)


class SignInForm(Form):
    name = name_field()
    password = PasswordField("current-password")


class NewPasswordForm(Form):
    password = PasswordField(
        "new-password", label="A new password", help_text=f"At least {SHORTEST_PASSWORD} characters."
    )
    again = PasswordField("new-password", label="The password again")

    def clean_password(self) -> str:
        password: str = self.cleaned_data["password"]
        validators: list[Any] = [
            password_validation.MinimumLengthValidator(SHORTEST_PASSWORD),
            password_validation.CommonPasswordValidator(),
            password_validation.NumericPasswordValidator(),
        ]
        password_validation.validate_password(password, password_validators=validators)
        return password

    def clean_again(self) -> None:
        if self.cleaned_data["again"] != self.data.get("password"):
            raise forms.ValidationError("The two passwords differ.")


class SignUpForm(NewPasswordForm):
    field_order = ["name"]
    name = name_field(help_text=f"It is shown with your posts. {people.NAME_RULE}")


class ChangePasswordForm(NewPasswordForm):
    field_order = ["present"]
    present = PasswordField("current-password", label="Your present password")


class CloseAccountForm(Form):
    present = PasswordField("current-password", label="Your password")


class InviteForm(Form):
    name = forms.CharField(max_length=150, help_text=people.NAME_RULE)
    role = forms.ChoiceField(choices=[("editor", "Editor"), ("resident", "Resident")])


class RemovalForm(Form):
    page = forms.CharField(required=False, max_length=2000, widget=forms.HiddenInput)
    text = forms.CharField(
        label="What should be removed, and why?", max_length=4000, widget=forms.Textarea({"rows": 6})
    )
    contact = forms.CharField(
        label="How can an editor reach you?",
        help_text="Optional. Only editors see your request, and all of it is erased when they close it.",
        required=False,
        max_length=200,
    )
